//! One file for each key of a field.
//!
//! A field's keys lie around its value in [`Layer`]s. `describe/keys/` in `wire-core` has the same
//! order for the tools.

mod bits;
mod default;
mod format;
mod frame;
mod from;
mod idle;
mod layer;
mod magic;
mod pad;
mod size;
mod skip;
mod source;
mod tag_from;
mod term;
mod value;
mod via;
mod when;

pub(crate) use bits::declare_group;
pub(crate) use default::declare_end;
pub(crate) use layer::{Fields, Places, Step};
pub(crate) use magic::TypeMagic;
pub(crate) use via::{Via, sent_value};

use crate::model::{Container, Field};
use crate::scope::Scope;
use layer::Layer;

impl<'a> Fields<'a> {
    pub(crate) fn new(scope: &'a Scope<'a>, all: &'a [Field<'a>]) -> Self {
        Self {
            scope,
            all,
            layers: all.iter().map(|field| layers(scope.container, field)).collect(),
        }
    }
}

/// From the outside in.
fn layers<'a>(container: &'a Container<'a>, field: &'a Field<'a>) -> Vec<Box<dyn Layer + 'a>> {
    fn boxed<'a>(layer: Option<impl Layer + 'a>) -> Option<Box<dyn Layer + 'a>> {
        Some(Box::new(layer?))
    }
    let attrs = &field.attrs;
    let layers = [
        boxed((!field.is_on_wire()).then_some(skip::Skip)),
        boxed(container.is_header.then_some(frame::InHeader)),
        boxed(Some(format::Format)),
        boxed(attrs.default.as_ref().map(default::Trailing)),
        boxed(field.condition().map(when::When)),
        boxed(attrs.magic.as_ref().map(magic::Magic)),
        boxed(attrs.pad.as_ref().map(pad::Pad)),
        boxed(attrs.size.as_ref().map(size::Size)),
        boxed(field.length_source().map(from::FromField)),
        boxed(field.tag_source().map(tag_from::TagFrom)),
        boxed(attrs.bits.as_ref().map(bits::Bits)),
        boxed(attrs.via.as_ref().map(|via| Via::of_field(field, &via.value))),
        boxed(Some(value::Value)),
    ];
    layers.into_iter().flatten().collect()
}
