//! A [`Type`] as a schema's JSON spells it. A released name keeps its meaning for good.

use super::{Char, Count, Encoding, Length, ListKind, Number, Prefix, Type};
use crate::dialect::GuidOrder;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum SavedType {
    Number(Number),
    Bool(Number),
    Char(Char),
    Guid,
    GuidRfc,
    GuidUnreal,
    Text {
        encoding: Encoding,
        length: Length,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<usize>,
    },
    List {
        kind: ListKind,
        count: Count,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<usize>,
        item: Box<Type>,
    },
    Map {
        count: Count,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<usize>,
        key: Box<Type>,
        value: Box<Type>,
    },
    Array {
        len: usize,
        count: Option<Prefix>,
        item: Box<Type>,
    },
    Option {
        flag: Number,
        item: Box<Type>,
    },
    Tuple(Vec<Type>),
    Boxed(Box<Type>),
    Named(String),
    Opaque(String),
}

/// Implements `From` both ways. Each pair is a pattern and an expression at once.
macro_rules! both_ways {
    ($([$($model:tt)*] [$($saved:tt)*],)*) => {
        impl From<Type> for SavedType {
            fn from(ty: Type) -> Self {
                match ty {
                    $(Type::$($model)* => Self::$($saved)*,)*
                }
            }
        }

        impl From<SavedType> for Type {
            fn from(saved: SavedType) -> Self {
                match saved {
                    $(SavedType::$($saved)* => Self::$($model)*,)*
                }
            }
        }
    };
}

both_ways! {
    [Number(number)] [Number(number)],
    [Bool(flag)] [Bool(flag)],
    [Char(char)] [Char(char)],
    [Guid(GuidOrder::DotNet)] [Guid],
    [Guid(GuidOrder::Rfc)] [GuidRfc],
    [Guid(GuidOrder::Unreal)] [GuidUnreal],
    [Text { encoding, length, max }] [Text { encoding, length, max }],
    [List { kind, count, max, item }] [List { kind, count, max, item }],
    [Map { count, max, key, value }] [Map { count, max, key, value }],
    [Array { len, count, item }] [Array { len, count, item }],
    [Option { flag, item }] [Option { flag, item }],
    [Tuple(items)] [Tuple(items)],
    [Boxed(item)] [Boxed(item)],
    [Named(name)] [Named(name)],
    [Opaque(name)] [Opaque(name)],
}
