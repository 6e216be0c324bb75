//! What each key of a field must say about itself.

use super::Field;
use super::site::{Lowering, Site, Types};
use crate::describe::{Step, Type};
use crate::dialect::Endian;

/// What a key adds to a field's steps, from the innermost to the outermost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Value,
    Window,
    Filler,
    Condition,
    Presence,
}

/// What has changed, and why each version can still read the other.
pub(crate) type HarmlessChange = (String, &'static str);

/// How generated Rust names things, for the keys of one field.
pub(crate) trait RustNames {
    /// The identifier of a field of the struct `owner`, or of another field beside it.
    fn field(&self, owner: Option<&str>, name: &str) -> String;
    /// A value of an integer or enum.
    fn number(&self, ty: &Type, number: i128) -> String;
    /// Its own value when it is missing, unless `Default` gives that.
    fn missing_value(&self) -> Option<String>;
}

/// A key leaves out the methods that do not concern it.
pub(crate) trait Key {
    /// `None` for a value that means the same as no key, so that equal bytes have equal schemas.
    fn unless_idle(self) -> Option<Self>
    where
        Self: Sized,
    {
        Some(self)
    }

    /// Why the field cannot have it, as the end of a sentence that starts with the field's name.
    fn fault(&self, _site: Site<'_, '_>, _types: &Types) -> Option<&'static str> {
        None
    }

    /// Why the field cannot do without it.
    fn fault_if_absent(_site: Site<'_, '_>, _types: &Types) -> Option<&'static str>
    where
        Self: Sized,
    {
        None
    }

    fn layer(&self) -> Layer {
        Layer::Value
    }

    /// Adds to the `steps` that the inner layers have made. No key has a fault by now.
    fn lower<'a>(&'a self, _at: Lowering<'a, '_>, _steps: &mut Vec<Step<'a>>) {}

    /// All that it does to the bytes, in words. Two versions break each other if these differ.
    /// Names are not sent, so another field is given by its position.
    fn layout(&self) -> Option<String> {
        None
    }

    /// For `diff`, a change of the key that keeps the layout.
    fn harmless_change(_old: &Field, _new: &Field) -> Option<HarmlessChange>
    where
        Self: Sized,
    {
        None
    }

    /// As it is written in `#[wire(...)]`, if it is.
    fn spell(&self, field: &Field, rust: &dyn RustNames) -> Option<String>;

    /// The byte order that the field's format must have for it.
    fn endian(&self) -> Option<Endian> {
        None
    }

    /// Whether it has bytes after the value, which then cannot grow or take the rest.
    fn follows_the_value(&self) -> bool {
        false
    }

    /// Whether an earlier field can make this one take no bytes.
    fn depends_on_a_field(&self) -> bool {
        false
    }
}

/// For [`Key::fault`]: the first of these that is true.
pub(super) fn first_fault<const N: usize>(
    faults: [(bool, &'static str); N],
) -> Option<&'static str> {
    faults.into_iter().find_map(|(is_at_fault, fault)| is_at_fault.then_some(fault))
}
