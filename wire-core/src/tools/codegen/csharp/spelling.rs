//! Types and empty values, as they are spelled inside one class.

use super::facts::{Form, is_option};
use super::legacy::Shape;
use super::plan::{Plan, Role};
use super::{enums, names};
use crate::describe::{Char, Encoding, Length, ListKind, Number, Prefix, Primitive, Type};
use crate::dialect::{Endian, GuidOrder};
use std::prelude::rust_2024::*;

/// A longer tuple keeps the others in `Rest`.
const TUPLE_ITEMS: usize = 7;

/// The members and variables of the classes that read a whole enum.
const IN_STATIC_METHODS: &[&str] =
    &["Header", "Read", "Write", "IsValid", "frame", "id", "limits", "old", "tag", "unknown"];

#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) scope: &'a [String],
}

impl<'a> Speller<'a> {
    /// The shortest name that C# resolves to that item from here.
    pub(super) fn item(self, name: &str, role: Role) -> String {
        let path = &self.plan.item(name, role).path;
        let resolves = |start: &usize| {
            let (owner, first) = (&path[..*start], &path[*start]);
            let mut scopes = (0..=self.scope.len()).rev().map(|len| &self.scope[..len]);
            // `System` has more in it than the plan knows of.
            let found =
                scopes.find(|scope| self.plan.declares(scope, first) || *scope == ["System"]);
            found == Some(owner) && self.plan.declares(owner, first) && !is_member(first)
        };
        match (0..path.len()).rev().find(resolves) {
            Some(start) => names::dotted(&path[start..]),
            None => format!("global::{}", names::dotted(path)),
        }
    }

    pub(super) fn ty(self, ty: &Type) -> String {
        let facts = self.plan.facts;
        match ty {
            Type::Number(number) => keyword(number.primitive).into(),
            Type::Bool(_) => "bool".into(),
            Type::Char(Char::Utf16(_)) => "char".into(),
            Type::Char(Char::Utf8) => "WireRune".into(),
            Type::Guid(_) => "global::System.Guid".into(),
            Type::Text { .. } => "string".into(),
            Type::Array { item, .. } => format!("{}[]", self.ty(item)),
            Type::List { item, .. } if facts.is_array(ty) => format!("{}[]", self.ty(item)),
            Type::List { kind: ListKind::Set, item, .. } => format!("HashSet<{}>", self.ty(item)),
            Type::List { item, .. } => format!("List<{}>", self.ty(item)),
            Type::Map { key, value, .. } => {
                format!("Dictionary<{}, {}>", self.ty(key), self.ty(value))
            }
            Type::Option { item, .. } if facts.is_reference(ty) => self.ty(item),
            Type::Option { item, .. } => format!("{}?", self.ty(&some_type(item))),
            Type::Tuple(items) => self.tuple(items),
            Type::Boxed(item) => self.ty(item),
            Type::Named(name) => self.item(name, Role::Value),
            Type::Opaque(_) => unreachable!("refused before any language is chosen"),
        }
    }

    fn tuple(self, items: &[Type]) -> String {
        if items.is_empty() {
            return "global::System.ValueTuple".into();
        }
        let (first, rest) = items.split_at(items.len().min(TUPLE_ITEMS));
        let rest = (!rest.is_empty()).then(|| self.tuple(rest));
        let all: Vec<String> = first.iter().map(|item| self.ty(item)).chain(rest).collect();
        format!("ValueTuple<{}>", all.join(", "))
    }

    /// What a new object's field holds, unless that is the default of its type.
    pub(super) fn initial(self, ty: &Type) -> Option<String> {
        let facts = self.plan.facts;
        match ty {
            Type::Text { .. } => Some("\"\"".into()),
            Type::Array { len, item, .. } => Some(match self.least(item) {
                Some(value) => format!("WireItems.Filled({len}, {value})"),
                None => self.new_array(item, *len),
            }),
            Type::List { item, .. } if facts.is_array(ty) => {
                Some(format!("global::System.Array.Empty<{}>()", self.ty(item)))
            }
            Type::List { .. } | Type::Map { .. } => Some(format!("new {}()", self.ty(ty))),
            Type::Tuple(items) => self.tuple_value(items, Self::initial),
            Type::Named(name) => match facts.form(name) {
                Form::Class(_) => Some(format!("new {}()", self.ty(ty))),
                Form::Plain(_) => self.least(ty),
                Form::Variants(of) | Form::Framed(of, _) => of
                    .empty_variant()
                    .map(|at| format!("new {}()", self.item(name, Role::Case(Some(at))))),
            },
            _ => self.least(ty),
        }
    }

    /// The empty value that needs no object, unless that is the default of its type. It is not for
    /// an enum that lacks the tag 0.
    pub(super) fn least(self, ty: &Type) -> Option<String> {
        match ty {
            Type::Boxed(item) => self.least(item),
            Type::Tuple(items) => self.tuple_value(items, Self::least),
            Type::Named(name) => {
                let Form::Plain(of) = self.plan.facts.form(name) else { return None };
                let variant = &of.variants[of.empty_variant()?];
                let value = names::escaped(&enums::value_name(&variant.name));
                (variant.id != 0).then(|| format!("{}.{value}", self.ty(ty)))
            }
            _ => None,
        }
    }

    pub(super) fn or_default(self, value: Option<String>, ty: &Type) -> String {
        value.unwrap_or_else(|| format!("default({})", self.ty(ty)))
    }

    fn tuple_value(self, items: &[Type], of: fn(Self, &Type) -> Option<String>) -> Option<String> {
        let (first, rest) = items.split_at(items.len().min(TUPLE_ITEMS));
        let mut values: Vec<_> = first.iter().map(|item| (of(self, item), item.clone())).collect();
        if !rest.is_empty() {
            values.push((self.tuple_value(rest, of), Type::Tuple(rest.to_vec())));
        }
        values.iter().any(|(value, _)| value.is_some()).then(|| {
            let values: Vec<String> =
                values.into_iter().map(|(value, ty)| self.or_default(value, &ty)).collect();
            format!("new {}({})", self.tuple(items), values.join(", "))
        })
    }

    /// The length of an array of arrays goes in the first brackets.
    fn new_array(self, item: &Type, len: usize) -> String {
        let item = self.ty(item);
        let (element, ranks) = item.split_at(item.trim_end_matches("[]").len());
        format!("new {element}[{len}]{ranks}")
    }
}

/// Whether a parameter, variable or inherited member may have this name.
fn is_member(name: &str) -> bool {
    let shapes = [Shape::BaseData, Shape::Packet].map(|shape| shape.members(true));
    names::is_local(name)
        || shapes.iter().chain(&[enums::MEMBERS, IN_STATIC_METHODS]).any(|all| all.contains(&name))
}

/// What an option of `item` holds in C#. Null cannot mean two things, so an inner option is wrapped.
pub(super) fn some_type(item: &Type) -> Type {
    if is_option(item) { Type::Tuple(vec![item.clone()]) } else { item.clone() }
}

/// Each item of a tuple, with the expression for it.
pub(super) fn tuple_items<'t>(
    items: &'t [Type],
    tuple: &str,
) -> impl Iterator<Item = (&'t Type, String)> {
    items.iter().enumerate().map(move |(at, item)| {
        (item, format!("{tuple}{}.Item{}", ".Rest".repeat(at / TUPLE_ITEMS), at % TUPLE_ITEMS + 1))
    })
}

/// The type of a primitive, and the method that reads or writes it.
fn primitive(primitive: Primitive) -> (&'static str, &'static str) {
    match primitive {
        Primitive::U8 => ("byte", "Byte"),
        Primitive::I8 => ("sbyte", "SByte"),
        Primitive::U16 => ("ushort", "UInt16"),
        Primitive::I16 => ("short", "Int16"),
        Primitive::U32 => ("uint", "UInt32"),
        Primitive::I32 => ("int", "Int32"),
        Primitive::U64 => ("ulong", "UInt64"),
        Primitive::I64 => ("long", "Int64"),
        Primitive::U128 => ("WireUInt128", "UInt128"),
        Primitive::I128 => ("WireInt128", "Int128"),
        Primitive::F32 => ("float", "Single"),
        Primitive::F64 => ("double", "Double"),
    }
}

pub(super) fn keyword(of: Primitive) -> &'static str {
    primitive(of).0
}

fn ordered(name: &str, endian: Endian) -> String {
    format!("{name}{}", if endian == Endian::Big { "BigEndian" } else { "" })
}

pub(super) fn number_method(number: Number) -> String {
    ordered(primitive(number.primitive).1, number.endian)
}

/// The method of `WireReader` and `WireWriter` for a type that needs no further argument.
pub(super) fn scalar_method(ty: &Type) -> Option<String> {
    Some(match *ty {
        Type::Number(number) => number_method(number),
        Type::Bool(flag) => flag_method(flag),
        Type::Char(Char::Utf16(endian)) => ordered("Char", endian),
        Type::Char(Char::Utf8) => "Rune".into(),
        Type::Guid(GuidOrder::DotNet) => "Guid".into(),
        Type::Guid(GuidOrder::Rfc) => "RfcGuid".into(),
        Type::Guid(GuidOrder::Unreal) => "UnrealGuid".into(),
        _ => return None,
    })
}

pub(super) fn flag_method(flag: Number) -> String {
    ordered(if flag.size() == 1 { "Bool" } else { "Bool32" }, flag.endian)
}

pub(super) fn prefix(prefix: Prefix) -> String {
    match prefix {
        Prefix::Int(number) => format!("WirePrefix.{}", number_method(number)),
        Prefix::Var => "WirePrefix.Var".into(),
    }
}

pub(super) fn encoding(encoding: Encoding) -> String {
    match encoding {
        Encoding::Utf8 => "WireEncoding.Utf8".into(),
        Encoding::Utf16(endian) | Encoding::FString(endian) => {
            ordered("WireEncoding.Utf16", endian)
        }
    }
}

/// The last argument for a type with a `max`. No collection in C# can pass a larger one.
pub(super) fn max(ty: &Type) -> String {
    ty.max().map_or(String::new(), |max| format!(", max: {}", max.min(i32::MAX as usize)))
}

/// The method of `WireReader` and `WireWriter` for a string, and its arguments after the text.
pub(super) fn text_call(ty: &Type) -> Option<(&'static str, String)> {
    let Type::Text { encoding: kind, length, .. } = *ty else { return None };
    let (method, argument) = match (kind, length) {
        (Encoding::FString(_), _) => ("FString", String::new()),
        (_, Length::Prefix(length)) => ("Text", format!(", {}", prefix(length))),
        (_, Length::Fixed(size)) => ("FixedText", format!(", size: {size}")),
        (Encoding::Utf8, Length::Nul) => ("TerminatedText", ", terminator: 1".into()),
        (_, Length::Nul) => ("TerminatedText", ", terminator: 2".into()),
        (_, Length::Nul32) => ("TerminatedText", ", terminator: 4".into()),
    };
    Some((method, format!("{}{argument}{}", encoding(kind), max(ty))))
}
