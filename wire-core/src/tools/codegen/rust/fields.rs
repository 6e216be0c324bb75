//! Writes the fields of a struct or variant.

use super::{File, doc, names};
use crate::describe::{Field, Scalar, Type};
use crate::dialect::Format;
use crate::tools::codegen::names::Scope;
use crate::tools::schema::Problem;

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

impl<'a> File<'a> {
    pub(super) fn fields(&mut self, owner: Owner<'_>, fields: &'a [Field]) {
        let (visibility, end) = if owner.is_struct { ("pub ", ";") } else { ("", ",") };
        let (is_tuple, mut scope) = (are_positional(fields), Scope::default());
        let mut written = Vec::new();
        for field in fields {
            let place = format!("{}.{}", owner.place, field.name);
            let (mut keys, mut label) = (self.keys(&place, field, owner.format), String::new());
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

    fn keys(&mut self, place: &str, field: &Field, format: Format) -> Vec<String> {
        let mut refuse =
            |cause: &str| self.problems.push(Problem::new(format!("`{place}` {cause}")));
        let mut keys = self.dialects.of_field(&field.ty, format).unwrap_or_else(|| {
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
        keys.extend(field.layout_keys());
        if field.default {
            if !self.traits.has_default(&field.ty) {
                refuse("is `default`, but Rust cannot derive `Default` for its type");
            }
            keys.push("default".into());
        }
        keys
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
            Type::Scalar(Scalar::Bool(_)) => "bool".into(),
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
            Type::Named(name) => self.names.of(name).into(),
            Type::Scalar(Scalar::Opaque(_)) => {
                unreachable!("refused before any language is generated")
            }
        }
    }
}
