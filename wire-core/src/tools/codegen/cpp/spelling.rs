//! The C++ for a field's type and for its first value.

use super::forms::word;
use super::model::{Enumerator, Item, Kind, Model};
use crate::describe::{Array, Char, IntType, Scalar, Type};

/// Spells types as seen from inside `user`.
pub(super) struct Speller<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) user: &'a Item<'a>,
    /// Whether they are seen from its layout instead, which is in another namespace.
    pub(super) is_in_layout: bool,
}

impl Speller<'_> {
    /// The shortest name that is sure to mean the item at `index`.
    pub(super) fn item(&self, index: usize) -> String {
        if self.is_in_layout {
            return self.model.items[index].qualified();
        }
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
        let parts: Vec<String> = ty.parts().iter().map(|part| self.ty(part)).collect();
        let parts = parts.join(", ");
        match ty {
            Type::Scalar(of) => scalar(of).0,
            Type::Text(of) if of.encoding.is_code_page() => {
                format!("wire::{}String", word(of.encoding))
            }
            Type::Text(_) => "std::string".into(),
            Type::Collection(of) if of.is_map() => format!("std::vector<std::pair<{parts}>>"),
            Type::Collection(_) => format!("std::vector<{parts}>"),
            Type::Array(array) => format!("std::array<{parts}, {}>", array.len),
            Type::Option { .. } => format!("std::optional<{parts}>"),
            Type::Tuple(_) => format!("std::tuple<{parts}>"),
            Type::Untagged(_) => parts,
            Type::Boxed(_) => format!("wire::Box<{parts}>"),
            Type::Named(name) => self.item(self.model.named[&name[..]]),
        }
    }

    /// What follows a member's name, so that a new struct holds only values that can be written.
    pub(super) fn initializer(&self, ty: &Type) -> String {
        let value = if let Type::Scalar(of) = ty {
            scalar(of).1.map(String::from)
        } else {
            self.first_value(ty)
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
            Type::Named(name) => {
                Some(format!("{}::{}", self.ty(ty), self.enumerators(name)?.first()?.name))
            }
            Type::Array(Array { len, item, .. }) => {
                Some(format!("wire::detail::filled<{len}>({})", self.first_value(item)?))
            }
            Type::Untagged(item) => self.first_value(item),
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
            Type::Scalar(_) | Type::Text(_) | Type::Collection(_) | Type::Option { .. } => None,
        }
    }

    /// Whether it has no constructor. Those that have one get no `{}`, which would make some
    /// compilers instantiate it while a recursive type is incomplete.
    fn starts_undefined(&self, ty: &Type) -> bool {
        match ty {
            Type::Scalar(of) => scalar(of).1.is_some(),
            Type::Array(array) => self.starts_undefined(&array.item),
            Type::Untagged(item) => self.starts_undefined(item),
            Type::Named(name) => self.enumerators(name).is_some(),
            Type::Text(_)
            | Type::Collection(_)
            | Type::Option { .. }
            | Type::Tuple(_)
            | Type::Boxed(_) => false,
        }
    }

    fn enumerators(&self, name: &str) -> Option<&[Enumerator<'_>]> {
        let Kind::Enum(_, enumerators) = &self.model.items[self.model.named[name]].kind else {
            return None;
        };
        Some(enumerators)
    }
}

/// The type, and its zero unless it has a constructor.
fn scalar(scalar: &Scalar) -> (String, Option<&'static str>) {
    match *scalar {
        Scalar::Int(of) => (int(of.ty), (of.ty.size < 16).then_some("0")),
        Scalar::Float(float) => {
            (if float.size == 4 { "float" } else { "double" }.into(), Some("0"))
        }
        Scalar::Bool(_) | Scalar::Bit => ("bool".into(), Some("false")),
        Scalar::Char(Char::Utf16(_) | Char::Prefixed(_)) => ("char16_t".into(), Some("0")),
        Scalar::Char(Char::Utf8) => ("char32_t".into(), Some("0")),
        Scalar::Guid(_) => ("wire::Guid".into(), None),
        Scalar::Opaque(_) => unreachable!("refused before any language is generated"),
    }
}

pub(super) fn int(IntType { size, is_signed }: IntType) -> String {
    match size {
        16 => format!("wire::{}Int128", if is_signed { "" } else { "U" }),
        _ => format!(
            "std::{}int{}_t",
            if is_signed { "" } else { "u" },
            8 * size.next_power_of_two()
        ),
    }
}

pub(super) fn integer(value: i64) -> String {
    // The digits alone do not fit the type, and the macros for these two may be hidden.
    let is_lowest = value == i64::MIN || value == i64::from(i32::MIN);
    if is_lowest { format!("({} - 1)", value + 1) } else { value.to_string() }
}

/// A value of an `enum class`.
pub(super) fn tag(id: i128) -> String {
    i64::try_from(id).map_or(format!("{id}u"), integer)
}
