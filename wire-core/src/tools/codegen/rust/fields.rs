//! Writes the fields of a struct or variant.

use super::{File, doc, names};
use crate::describe::words::Choice;
use crate::describe::{Condition, Covers, Field, HeaderRole, Scalar, SizePrefix, Type};
use crate::dialect::Format;
use crate::tools::codegen::names::Scope;
use crate::tools::schema::{Kind, NamedEnum, Problem};

/// The standard library has `Debug` and `PartialEq` for tuples up to this long.
const LONGEST_TUPLE: usize = 12;

/// A struct or variant, whose fields come next.
pub(super) struct Owner<'a> {
    /// Its name in the schema.
    pub(super) place: &'a str,
    /// Its code up to the fields.
    pub(super) head: String,
    pub(super) is_struct: bool,
    pub(super) format: Format,
}

pub(super) fn are_positional(fields: &[Field]) -> bool {
    fields.iter().enumerate().all(|(index, field)| field.name == index.to_string())
}

pub(super) fn magic_key(magic: &[u8]) -> Option<String> {
    (!magic.is_empty()).then(|| format!("magic = b\"{}\"", magic.escape_ascii()))
}

/// How a key names the field `name` among `all`.
pub(super) fn identifier(name: &str, all: &[Field]) -> String {
    if are_positional(all) { name.into() } else { names::raw_if_keyword(&names::field(name)) }
}

impl<'a> File<'a> {
    pub(super) fn fields(&mut self, owner: Owner<'_>, fields: &'a [Field]) {
        let (visibility, end) = if owner.is_struct { ("pub ", ";") } else { ("", ",") };
        let (is_tuple, mut scope) = (are_positional(fields), Scope::default());
        let mut written = Vec::new();
        for field in fields {
            let place = format!("{}.{}", owner.place, field.name);
            let (mut keys, mut label) =
                (self.keys(&place, field, fields, owner.format), String::new());
            if !is_tuple {
                let identifier = names::field(&field.name);
                scope.claim(&identifier, &place, self.problems);
                keys.splice(..0, super::name_key(&field.name, &identifier));
                label = names::raw_if_keyword(&identifier) + ": ";
            }
            written.push((
                &field.doc,
                keys,
                format!("{visibility}{label}{}", self.spell(&field.ty)),
            ));
        }

        let head = owner.head;
        if fields.is_empty() {
            return self.code.line(head + end);
        }
        if is_tuple && written.iter().all(|(doc, keys, _)| doc.is_empty() && keys.is_empty()) {
            let types: Vec<String> = written.into_iter().map(|(.., ty)| ty).collect();
            return self.code.line(format!("{head}({}){end}", types.join(", ")));
        }
        self.code.open(head + if is_tuple { "(" } else { " {" });
        for (text, keys, declaration) in written {
            doc(&mut self.code, text);
            self.attribute(&keys);
            self.code.line(declaration + ",");
        }
        self.code.close(match (is_tuple, owner.is_struct) {
            (true, _) => format!("){end}"),
            (false, true) => "}".into(),
            (false, false) => "},".into(),
        });
    }

    fn keys(
        &mut self,
        place: &str,
        field: &Field,
        all: &'a [Field],
        format: Format,
    ) -> Vec<String> {
        let (source, layout_keys) =
            (field.from.as_ref().map(|name| identifier(name, all)), self.layout_keys(field, all));
        let mut refuse =
            |cause: &str| self.problems.push(Problem::new(format!("`{place}` {cause}")));
        let mut keys = self.dialects.of_field(field, source, format).unwrap_or_else(|| {
            refuse("has parts in different formats, which one Rust field cannot say: make the inner part a struct");
            Vec::new()
        });
        let is_too_long =
            |ty: &Type| matches!(ty, Type::Tuple(items) if items.len() > LONGEST_TUPLE);
        if field.ty.walk().into_iter().any(is_too_long) {
            refuse(
                "has a tuple of more than 12 items, which Rust cannot compare: make it a struct",
            );
        }
        keys.extend(layout_keys);
        keys.extend(field.default.then(|| self.default_key(field)));
        keys
    }

    /// The keys that are no part of a field's type.
    fn layout_keys(&self, field: &Field, all: &'a [Field]) -> Vec<String> {
        let Field {
            name: _,
            csharp_name: _,
            doc: _,
            ty: _,
            default: _,
            default_bytes: _,
            missing: _,
            extensible,
            when,
            magic,
            size,
            from: _,
            bits,
            pad,
            mark,
            initial: _,
        } = field;
        let size = size.and_then(|SizePrefix { int, plus }| {
            let added = if plus > 0 { format!(" + {plus}") } else { String::new() };
            Some(format!("size = {}{added}", int.as_prefix().word()?))
        });
        let keys = [
            when.as_ref().map(|when| format!("when = {}", self.condition(when, all))),
            magic_key(magic),
            size,
            extensible.then(|| "extensible".into()),
            bits.map(|bits| format!("bits = {}", bits.width)),
            pad.map(|size| format!("pad = {size}")),
            mark.map(|mark| match mark {
                HeaderRole::Id => "frame_id",
                HeaderRole::Length(Covers::Body) => "frame_length = body",
                HeaderRole::Length(Covers::Rest) => "frame_length = rest",
                HeaderRole::Length(Covers::Frame) => "frame_length = frame",
            })
            .map(String::from),
        ];
        keys.into_iter().flatten().collect()
    }

    fn condition(&self, condition: &Condition, all: &'a [Field]) -> String {
        let Condition { field, test, value } = condition;
        let source = all.iter().find(|source| source.name == *field).expect("the schema is valid");
        let (name, sign) = (identifier(field, all), test.sign());
        if let Type::Scalar(Scalar::Bool(_)) = source.ty {
            return format!("{}{name}", if condition.holds(1) { "" } else { "!" });
        }
        let Some(Kind::Plain(of)) = source.ty.as_named().map(|name| self.schema.kind(name)) else {
            return format!("{name} {sign} {value}");
        };
        format!("{name} {sign} {}", self.enum_value(of, *value))
    }

    pub(super) fn enum_value(&self, of: NamedEnum<'a>, tag: i128) -> String {
        let variants = names::variants(&of.case_names().collect::<Vec<_>>());
        let variant = match of.variants.iter().position(|variant| i128::from(variant.id) == tag) {
            Some(at) => variants[at].clone(),
            None => format!("{}({tag})", variants[of.variants.len()]),
        };
        format!("{}::{variant}", self.names.of(of.name))
    }

    fn spell(&mut self, ty: &'a Type) -> String {
        let parts: Vec<String> = ty.parts().iter().map(|part| self.spell(part)).collect();
        let (is_single, parts) = (parts.len() == 1, parts.join(", "));
        let mut collection = |name: &str| {
            self.imports.insert(format!("std::collections::{name}"));
            format!("{name}<{parts}>")
        };
        match ty {
            Type::Scalar(Scalar::Int(int)) => int.ty.to_string(),
            Type::Scalar(Scalar::Float(float)) => format!("f{}", 8 * float.size),
            Type::Scalar(Scalar::Bool(_) | Scalar::Bit) => "bool".into(),
            Type::Scalar(Scalar::Char(_)) => "char".into(),
            Type::Scalar(Scalar::Guid(_)) => "uuid::Uuid".into(),
            Type::Text(_) => "String".into(),
            Type::Collection(of) => {
                match (of.key().is_some_and(|key| self.traits.can_be_key(key)), of.is_map()) {
                    (true, true) => collection("BTreeMap"),
                    (true, false) => collection("BTreeSet"),
                    (false, true) => format!("Vec<({parts})>"),
                    (false, false) => format!("Vec<{parts}>"),
                }
            }
            Type::Array(array) => format!("[{parts}; {}]", array.len),
            Type::Option { .. } => format!("Option<{parts}>"),
            Type::Tuple(_) => format!("({parts}{})", if is_single { "," } else { "" }),
            Type::Boxed(_) => format!("Box<{parts}>"),
            Type::Named(name) if self.schema.kept_header(name).is_some() => {
                format!("wire_core::frame::WithHeader<{}>", self.names.of(name))
            }
            Type::Named(name) => self.names.of(name).into(),
            Type::Scalar(Scalar::Opaque(_)) => {
                unreachable!("refused before any language is generated")
            }
        }
    }
}
