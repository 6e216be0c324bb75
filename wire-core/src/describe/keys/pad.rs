//! `pad = N`: zeros after the value, which a reader skips.

use super::Field;
use super::key::{Key, Layer, RustNames, first_fault};
use super::site::{Lowering, Site, Types};
use crate::describe::{Action, Filler, Step};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pad(usize);

impl Field {
    /// `pad`
    pub fn with_pad(self, size: usize) -> Self {
        Self { pad: Pad(size).unless_idle(), ..self }
    }
}

impl Key for Pad {
    fn unless_idle(self) -> Option<Self> {
        (self.0 > 0).then_some(self)
    }

    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        first_fault([
            (site.ends_inside_a_byte(), "ends inside a byte, where `pad` cannot go"),
            (i32::try_from(self.0).is_err(), "has a `pad` of more than 2 GiB"),
        ])
    }

    fn layer(&self) -> Layer {
        Layer::Filler
    }

    fn lower<'a>(&'a self, at: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        steps.push(at.step(Action::Filler(Filler { size: self.0, checked: None })));
    }

    fn layout(&self) -> Option<String> {
        Some(format!("pad {}", self.0))
    }

    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        Some(format!("pad = {}", self.0))
    }

    fn follows_the_value(&self) -> bool {
        true
    }
}
