//! `size = P`: the size of the value comes before it. With `extensible`, that may be more than it takes.

use super::Field;
use super::key::{HarmlessChange, Key, Layer, RustNames, first_fault};
use super::site::{Lowering, Site, Types};
use crate::derive_support::sized::SizeKey;
use crate::describe::words::Choice;
use crate::describe::{Action, SizePrefix, Step};
use crate::dialect::{Context, Endian};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Extensible(bool);

impl Field {
    /// `size`
    pub fn with_size<C: Context>(self, key: SizeKey) -> Self {
        Self { size: Some(key.under(C::ACTIVE.endian)), ..self }
    }

    /// `extensible`
    pub fn with_extensible(self) -> Self {
        Self { extensible: Some(Extensible(true)), ..self }
    }

    pub(crate) fn make_extensible(&mut self) {
        self.extensible = self.size.map(|_| Extensible(true));
    }

    /// If it has a size, whether a reader skips what its value leaves of that.
    pub(crate) fn skips_rest(&self) -> Option<bool> {
        self.size.map(|_| self.extensible.is_some())
    }
}

impl Key for SizePrefix {
    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        if !self.int.suits_a_prefix() {
            return Some("needs a `size` that a count could have too");
        }
        let most = self.int.ty.max().min(i32::MAX.into()) as usize;
        first_fault([
            (self.plus > most, "adds more to its `size` than that can hold"),
            (site.bit_place().is_some(), "has `bits`, so it can have no `size`"),
            (site.list.is_header, "is in a header, so it can have no `size`"),
        ])
    }

    fn layer(&self) -> Layer {
        Layer::Window
    }

    fn lower<'a>(&'a self, at: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        let skips_rest = at.site.field().extensible.is_some();
        steps.retain(|step| !matches!(step.action, Action::OpenEnd));
        at.wrap(steps, |steps| Action::Window { prefix: *self, skips_rest, steps });
    }

    fn layout(&self) -> Option<String> {
        Some(format!("size {} + {}", self.int, self.plus))
    }

    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        let added = if self.plus > 0 { format!(" + {}", self.plus) } else { String::new() };
        Some(format!("size = {}{added}", self.int.as_prefix().word()?))
    }

    fn endian(&self) -> Option<Endian> {
        self.int.endian()
    }
}

impl Key for Extensible {
    fn unless_idle(self) -> Option<Self> {
        self.0.then_some(self)
    }

    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        site.field().size.is_none().then_some("is `extensible`, so it needs a `size`")
    }

    fn harmless_change(old: &Field, new: &Field) -> Option<HarmlessChange> {
        extensible_change(old.skips_rest()?, new.skips_rest()?)
    }

    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        Some("extensible".into())
    }
}

/// A message has the same key as a field.
pub(crate) fn extensible_change(was: bool, is: bool) -> Option<HarmlessChange> {
    let what = if is { "is now `extensible`" } else { "is no longer `extensible`" };
    (was != is).then(|| (what.into(), "the bytes are the same"))
}
