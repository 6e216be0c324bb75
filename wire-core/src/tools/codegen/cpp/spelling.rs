//! The C++ for a field's type and for its first value.

use super::model::{Item, Kind, Model};
use crate::describe::{Char, Primitive, Type};
use std::prelude::rust_2024::*;

/// Spells types as seen from inside `user`.
pub(super) struct Speller<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) user: &'a Item<'a>,
}

impl Speller<'_> {
    /// The shortest name that is sure to mean the item at `index`.
    pub(super) fn item(&self, index: usize) -> String {
        let alias = self.user.aliases.iter().find(|&&(_, part)| part == index);
        alias.map_or_else(|| self.without_alias(index), |(alias, _)| alias.clone())
    }

    pub(super) fn without_alias(&self, index: usize) -> String {
        let item = &self.model.items[index];
        // In a `OneOf`, the private members of the base may hide a name too.
        let may_be_hidden = matches!(self.user.kind, Kind::OneOf(_))
            || self.user.members().contains(&item.name)
            || self.user.aliases.iter().any(|(alias, _)| *alias == item.name);
        if may_be_hidden { item.qualified() } else { self.outside(index) }
    }

    /// The name as seen from the namespace of `user`.
    pub(super) fn outside(&self, index: usize) -> String {
        let item = &self.model.items[index];
        if item.namespace == self.user.namespace { item.name.clone() } else { item.qualified() }
    }

    pub(super) fn ty(&self, ty: &Type) -> String {
        match ty {
            Type::Number(number) => primitive(number.primitive),
            Type::Bool(_) => "bool".into(),
            Type::Char(Char::Utf16(_)) => "char16_t".into(),
            Type::Char(Char::Utf8) => "char32_t".into(),
            Type::Guid(_) => "wire::Guid".into(),
            Type::Text { .. } => "std::string".into(),
            Type::List { item, .. } => format!("std::vector<{}>", self.ty(item)),
            Type::Map { key, value, .. } => {
                format!("std::vector<std::pair<{}, {}>>", self.ty(key), self.ty(value))
            }
            Type::Array { len, item, .. } => format!("std::array<{}, {len}>", self.ty(item)),
            Type::Option { item, .. } => format!("std::optional<{}>", self.ty(item)),
            Type::Tuple(items) => {
                let items: Vec<String> = items.iter().map(|item| self.ty(item)).collect();
                format!("std::tuple<{}>", items.join(", "))
            }
            Type::Boxed(item) => format!("wire::Box<{}>", self.ty(item)),
            Type::Named(name) => self.item(self.model.named[&name[..]]),
            Type::Opaque(_) => unreachable!("refused before any language is generated"),
        }
    }

    /// What follows a member's name, so that a new struct holds only values that can be written.
    pub(super) fn initializer(&self, ty: &Type) -> String {
        let value = match ty {
            Type::Number(number) if number.size() < 16 => Some("0".into()),
            Type::Char(_) => Some("0".into()),
            Type::Bool(_) => Some("false".into()),
            _ => self.first_value(ty),
        };
        match value {
            Some(value) => format!(" = {value}"),
            None if self.starts_undefined(ty) => "{}".into(),
            None => String::new(),
        }
    }

    /// A value with the first enumerator for each enum in it, if there is any: zero may be none.
    fn first_value(&self, ty: &Type) -> Option<String> {
        match ty {
            Type::Named(name) => match &self.model.items[self.model.named[&name[..]]].kind {
                Kind::Enum { enumerators, .. } => {
                    Some(format!("{}::{}", self.ty(ty), enumerators.first()?.name))
                }
                _ => None,
            },
            Type::Array { len, item, .. } => {
                Some(format!("wire::detail::filled<{len}>({})", self.first_value(item)?))
            }
            Type::Boxed(item) => Some(format!("{}({})", self.ty(ty), self.first_value(item)?)),
            Type::Tuple(items) => {
                let values: Vec<_> = items.iter().map(|item| self.first_value(item)).collect();
                values.iter().flatten().next()?;
                let values = items.iter().zip(values);
                let values: Vec<String> = values
                    .map(|(item, value)| value.unwrap_or_else(|| self.ty(item) + "{}"))
                    .collect();
                Some(format!("std::make_tuple({})", values.join(", ")))
            }
            _ => None,
        }
    }

    /// Whether it has no constructor. Those that have one get no `{}`, which would make some
    /// compilers instantiate it while a recursive type is incomplete.
    fn starts_undefined(&self, ty: &Type) -> bool {
        match ty {
            Type::Number(number) => number.size() < 16,
            Type::Bool(_) | Type::Char(_) => true,
            Type::Array { item, .. } => self.starts_undefined(item),
            Type::Named(name) => {
                matches!(self.model.items[self.model.named[&name[..]]].kind, Kind::Enum { .. })
            }
            _ => false,
        }
    }
}

pub(super) fn primitive(primitive: Primitive) -> String {
    match primitive {
        Primitive::F32 => "float".into(),
        Primitive::F64 => "double".into(),
        Primitive::I128 => "wire::Int128".into(),
        Primitive::U128 => "wire::UInt128".into(),
        _ if primitive.is_signed() => format!("std::int{}_t", 8 * primitive.size()),
        _ => format!("std::uint{}_t", 8 * primitive.size()),
    }
}

pub(super) fn integer(value: i64) -> String {
    // MSVC takes `2147483648` for unsigned, and so cannot negate it.
    if value == i64::from(i32::MIN) { "INT32_MIN".into() } else { value.to_string() }
}
