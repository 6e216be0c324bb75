//! `magic = b"..."`: bytes before the value, which a reader checks.

use super::Field;
use super::key::{Key, Layer, RustNames};
use super::site::{Lowering, Site, Types};
use crate::describe::{Action, Filler, Step};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Magic(#[serde(with = "hex")] Vec<u8>);

impl Field {
    /// `magic`
    pub fn with_magic(self, magic: &[u8]) -> Self {
        Self { magic: Magic(magic.into()).unless_idle(), ..self }
    }
}

/// A type has the same key as a field.
pub(crate) fn magic_key(magic: &[u8]) -> Option<String> {
    (!magic.is_empty()).then(|| format!("magic = b\"{}\"", magic.escape_ascii()))
}

impl Key for Magic {
    fn unless_idle(self) -> Option<Self> {
        (!self.0.is_empty()).then_some(self)
    }

    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        site.starts_inside_a_byte().then_some("starts inside a byte, where `magic` cannot go")
    }

    fn layer(&self) -> Layer {
        Layer::Filler
    }

    fn lower<'a>(&'a self, at: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        steps.splice(..0, Filler::constant(&self.0).map(|filler| at.step(Action::Filler(filler))));
    }

    fn layout(&self) -> Option<String> {
        Some(format!("magic {}", hex::encode(&self.0)))
    }

    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        magic_key(&self.0)
    }
}
