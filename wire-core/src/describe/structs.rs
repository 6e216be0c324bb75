//! A named list of fields.

use super::{Field, Filler, Route, Size, Step, steps};
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Struct {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "hex")]
    pub(crate) magic: Vec<u8>,
    #[serde(default, skip_serializing_if = "Route::is_any")]
    pub(crate) route: Route,
    pub(crate) fields: Vec<Field>,
}

impl Struct {
    pub(crate) fn new(doc: String, fields: Vec<Field>) -> Self {
        Self { doc, magic: Vec::new(), route: Route::ANY, fields }
    }

    /// The primitive that its magic comes to.
    pub(crate) fn filler(&self) -> Option<Filler<'_>> {
        Filler::constant(&self.magic)
    }

    /// `named` gives the size of a named type.
    pub(crate) fn size(&self, named: &dyn Fn(&str) -> Size) -> Size {
        [Size::exactly(self.magic.len()), Step::total(&steps(&self.fields, named))]
            .into_iter()
            .sum()
    }
}
