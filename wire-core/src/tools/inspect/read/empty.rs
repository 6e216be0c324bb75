//! The value of a `default` field that is missing. Keys are compared with it filled in.

use super::{Reader, Result};
use crate::describe::{Definition, Primitive, Type};
use crate::tools::inspect::{Event, Group, Leaf};

impl<'a> Reader<'a, '_> {
    /// Gives the events that reading the empty value of `ty` would give.
    pub(super) fn empty(&mut self, ty: &'a Type) -> Result {
        self.within_limits(|this| {
            let scalar = match ty {
                Type::Number(number) => match number.primitive {
                    Primitive::F32 => Leaf::F32(0.0),
                    Primitive::F64 => Leaf::F64(0.0),
                    _ => Leaf::Unsigned(0),
                },
                Type::Bool(_) => Leaf::Bool(false),
                Type::Char(_) => Leaf::Text("\0"),
                Type::Guid(_) => Leaf::Guid(uuid::Uuid::nil()),
                Type::Text { .. } => Leaf::Text(""),
                Type::Option { .. } => Leaf::None,
                Type::List { .. } | Type::Map { .. } => return this.all_empty([]),
                Type::Array { len, item, .. } => {
                    return this.all_empty(std::iter::repeat_n(&**item, *len));
                }
                Type::Tuple(items) => return this.all_empty(items),
                Type::Boxed(item) => return this.empty(item),
                Type::Named(name) => return this.empty_named(name),
                Type::Opaque(_) => unreachable!("a target has no opaque types"),
            };
            this.emit(this.position, Event::Leaf(scalar));
            Ok(())
        })
    }

    fn empty_named(&mut self, name: &str) -> Result {
        match &self.target.schema.definitions[name] {
            Definition::Struct { fields, .. } => {
                self.all_empty(fields.iter().map(|field| &field.ty))
            }
            // A schema does not record Rust's `Default`. This is the one of generated Rust.
            Definition::Enum { variants, .. } => {
                let first = variants.iter().find(|variant| variant.fields.is_empty());
                if let Some((label, _)) =
                    first.and_then(|first| self.target.variant(name, first.id))
                {
                    self.emit(self.position, Event::Leaf(Leaf::Name(label)));
                }
                Ok(())
            }
        }
    }

    fn all_empty(&mut self, parts: impl IntoIterator<Item = &'a Type>) -> Result {
        self.group(Group::Parts, |this| parts.into_iter().try_for_each(|part| this.empty(part)))
    }
}
