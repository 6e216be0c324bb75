//! The statements for the steps of a class's fields.

use super::method::Method;
use crate::describe::{Step, steps};
use crate::tools::codegen::csharp::model::{Item, Kind};
use crate::tools::codegen::csharp::names;

impl Method<'_, '_> {
    pub(super) fn size_steps(&mut self, item: &Item<'_>) {
        let (mut base, mut varying) = (0, Vec::new());
        for step in steps(&item.fields) {
            match step {
                Step::Value(at, field) | Step::Trailing(at, field) => {
                    base = self.base_size(&field.ty).saturating_add(base);
                    varying.extend(
                        place(item, at).filter(|_| self.varies(&field.ty)).zip(Some(&field.ty)),
                    );
                }
                Step::OpenEnd(..) => {}
            }
        }
        // Any value of such a size is refused, and the number must stay a literal of C#.
        let base = base.min(u32::MAX as usize);
        if varying.is_empty() {
            return self.line(format!("return {base};"));
        }
        self.line(format!("long size = {base};"));
        varying.iter().for_each(|(place, ty)| self.add_size(ty, place, "depth"));
        self.line("return size;");
    }

    pub(super) fn write_steps(&mut self, item: &Item<'_>) {
        for step in steps(&item.fields) {
            match step {
                Step::Value(at, field) | Step::Trailing(at, field) => {
                    place(item, at).iter().for_each(|place| self.write_value(&field.ty, place));
                }
                // Nothing can follow the last field of a message.
                Step::OpenEnd(..) if matches!(item.kind, Kind::Message(..)) => {}
                Step::OpenEnd(at, field) => {
                    let name = item.members[at].as_deref().expect("a collection has a member");
                    self.leave_open(
                        &field.ty,
                        &names::in_method(name),
                        &format!("{}.{name}", item.name()),
                    );
                }
            }
        }
    }

    pub(super) fn read_steps(&mut self, item: &Item<'_>) {
        self.require(self.types.schema.least_size(&item.fields));
        for step in steps(&item.fields) {
            match step {
                Step::Value(at, field) => {
                    place(item, at).iter().for_each(|place| self.read_into(&field.ty, place))
                }
                Step::Trailing(at, field) => {
                    let Some(place) = &place(item, at) else { continue };
                    self.block("if (reader.HasEnded(input))", |this| this.reset(&field.ty, place));
                    self.block("else", |this| this.read_into(&field.ty, place));
                }
                Step::OpenEnd(..) => {}
            }
        }
    }
}

/// The expression for a field, if it has a member.
fn place(item: &Item<'_>, at: usize) -> Option<String> {
    item.members[at].as_deref().map(names::in_method)
}
