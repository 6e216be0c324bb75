//! Writes the fields of a struct or variant.

use super::{File, doc, names};
use crate::describe::{Field, RustNames, Scalar, Type};
use crate::dialect::Format;
use crate::tools::codegen::names::Scope;
use crate::tools::schema::{Kind, Problem};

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

/// How a key names the field `name` among `all`.
pub(super) fn identifier(name: &str, all: &[Field]) -> String {
    if are_positional(all) { name.into() } else { names::raw_if_keyword(&names::field(name)) }
}

/// What the keys of `field` can name.
struct NamesAround<'a> {
    file: &'a File<'a>,
    field: &'a Field,
    all: &'a [Field],
}

impl RustNames for NamesAround<'_> {
    fn field(&self, owner: Option<&str>, name: &str) -> String {
        identifier(name, owner.map_or(self.all, |owner| self.file.schema.fields_of(owner)))
    }

    fn number(&self, ty: &Type, number: i128) -> String {
        self.file.number(ty, number)
    }

    fn missing_value(&self) -> Option<String> {
        self.file.missing_value(self.field)
    }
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
        let names = NamesAround { file: self, field, all };
        let own_keys: Vec<String> =
            field.keys().filter_map(|key| key.spell(field, &names)).collect();
        let mut refuse =
            |cause: &str| self.problems.push(Problem::new(format!("`{place}` {cause}")));
        let mut keys = self.dialects.of_field(field, format).unwrap_or_else(|| {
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
        keys.extend(own_keys);
        keys
    }

    /// A bool, a number or a variant without fields.
    pub(super) fn number(&self, ty: &Type, tag: i128) -> String {
        let Some(Kind::Plain(of)) = ty.as_named().map(|name| self.schema.kind(name)) else {
            return ty.literal(tag);
        };
        let variants = names::variants(&of.case_names().collect::<Vec<_>>());
        let variant = match of.variants.iter().position(|variant| variant.id == tag) {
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
            Type::Untagged(_) => parts,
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
