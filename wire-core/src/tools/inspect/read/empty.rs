//! The value of a `default` field that is missing. Keys are compared with it filled in.

use super::{Reader, Result};
use crate::describe::{Array, Definition, Scalar, Type};
use crate::tools::inspect::{Event, Group, Leaf};

impl<'a> Reader<'a, '_> {
    /// Gives the events that reading the empty value of `ty` would give.
    pub(super) fn empty(&mut self, ty: &'a Type) -> Result {
        self.within_limits(|this| {
            let scalar = match ty {
                Type::Scalar(Scalar::Int(_)) => Leaf::Unsigned(0),
                Type::Scalar(Scalar::Float(_)) => Leaf::F32(0.0),
                Type::Scalar(Scalar::Bool(_) | Scalar::Bit) => Leaf::Bool(false),
                Type::Scalar(Scalar::Char(_)) => Leaf::Text("\0"),
                Type::Scalar(Scalar::Guid(_)) => Leaf::Guid(uuid::Uuid::nil()),
                Type::Text(_) => Leaf::Text(""),
                Type::Option { .. } => Leaf::None,
                Type::Collection(_) => return this.all_empty([]),
                Type::Array(Array { len, item, .. }) => {
                    return this.all_empty(std::iter::repeat_n(&**item, *len));
                }
                Type::Tuple(items) => return this.all_empty(items),
                Type::Boxed(item) => return this.empty(item),
                Type::Named(name) => return this.empty_named(name),
                Type::Scalar(Scalar::Opaque(_)) => unreachable!("a target has no opaque types"),
            };
            this.emit(this.position, Event::Leaf(scalar));
            Ok(())
        })
    }

    fn empty_named(&mut self, name: &str) -> Result {
        match &self.target.schema.definitions[name] {
            Definition::Struct(of) => self.all_empty(of.fields.iter().map(|field| &field.ty)),
            // A schema does not record Rust's `Default`. This is the one of generated Rust.
            Definition::Enum(of) => {
                let first = of.variants.iter().find(|variant| variant.fields.is_empty());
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
