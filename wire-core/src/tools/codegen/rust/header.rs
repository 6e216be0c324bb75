//! The `Default` of a header struct, which a bare message is written with.

use super::File;
use super::fields::identifier;
use crate::describe::{Field, Type};
use crate::tools::codegen::Language;
use crate::tools::schema::{Kind, NamedEnum};

impl<'a> File<'a> {
    pub(super) fn can_derive_default(&self, fields: &'a [Field]) -> bool {
        let is_default = |ty: &Type, number: i128| match self.plain_enum(ty) {
            Some(of) => {
                Language::Rust.empty_variant(&of).is_some_and(|at| of.variants[at].id == number)
            }
            None => number == 0,
        };
        self.traits.all_have_default(fields)
            && fields
                .iter()
                .all(|field| field.fold_initial(&is_default, &|_, all| !all.contains(&false)))
    }

    pub(super) fn header_default(&mut self, name: &str, fields: &'a [Field]) {
        self.code.gap();
        // Generated files stay as they are under rustfmt, which would lay this out by its length.
        self.code.line("#[rustfmt::skip]");
        self.code.line("#[allow(clippy::all)]");
        self.code.open(format!("impl ::core::default::Default for {name} {{"));
        self.code.open("fn default() -> Self {");
        self.code.open("Self {");
        for field in fields {
            let value = field.fold_initial(&|ty, number| self.number(ty, number), &|_, items| {
                format!("[{}]", items.join(", "))
            });
            self.code.line(format!("{}: {value},", identifier(&field.name, fields)));
        }
        (0..3).for_each(|_| self.code.close("}"));
    }

    fn plain_enum(&self, ty: &Type) -> Option<NamedEnum<'a>> {
        if let Kind::Plain(of) = self.schema.kind(ty.as_named()?) { Some(of) } else { None }
    }
}
