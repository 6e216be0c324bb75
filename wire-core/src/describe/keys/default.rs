//! `default`: the input or frame may end just before the field, which then gets a stated value.

use super::Field;
use super::key::{HarmlessChange, Key, Layer, RustNames, first_fault};
use super::site::{Lowering, Site, Types};
use crate::Encode;
use crate::derive_support::links::bytes_of;
use crate::describe::{Action, Describer, EarlyEnd, Expr, Missing, Operator, Step, Type};
use crate::dialect::{BaseData, Context};
use serde::{Deserialize, Serialize};

/// Only a third, older version leaves the field out.
const BOTH_WRITE_IT: &str = "both sides write it";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trailing(bool);

/// The value, as its type alone is written. Without this, it is the empty value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DefaultBytes(#[serde(with = "hex")] pub(crate) Vec<u8>);

impl Field {
    /// `default`
    pub fn with_default(self) -> Self {
        Self { default: Some(Trailing(true)), ..self }
    }

    /// Whether its value when it is missing can contradict earlier fields.
    pub(super) fn can_end_output(&self) -> bool {
        let is_empty = !self.ty.is_option()
            && self.default_bytes.as_ref().is_none_or(|bytes| bytes.0.is_empty());
        self.default.is_some() && (self.when.is_some() || self.from.is_some() && is_empty)
    }

    /// The test of whether it does.
    fn demand(&self) -> Option<Expr<'_>> {
        let has_items = || {
            Some(Expr::binary(
                self.from.as_ref()?.0.count().expr,
                Operator::NotEqual,
                Expr::Number(0),
            ))
        };
        let condition = || self.when.as_ref().map(|when| when.0.condition().expr);
        self.can_end_output().then(|| condition().or_else(has_items))?
    }

    /// Records the value of a missing `default` field, which `make` gives to its argument. It comes
    /// after [`with_bits`](Self::with_bits).
    pub fn with_default_bytes<C: Context, T: Encode + ?Sized>(
        mut self,
        describer: &mut Describer,
        make: &dyn Fn(Write<'_, T>) -> Written,
    ) -> Self {
        let is_plainest = self.bits.is_some() && matches!(self.ty, Type::Scalar(_));
        let write = || make(&if is_plainest { bytes_of::<BaseData, T> } else { bytes_of::<C, T> });
        let fault = match write() {
            Err(error) => format!("cannot be written: {error}"),
            // Two entries of a `HashMap` keep their order only half of the time.
            Ok(bytes) if (0..32).any(|_| write().is_ok_and(|again| again != bytes)) => {
                "has other bytes each time, so no schema can record it".into()
            }
            Ok(bytes) => {
                self.default_bytes = Some(DefaultBytes(bytes));
                return self;
            }
        };
        describer.refuse(format!("the default of its field `{}` {fault}", self.name));
        self
    }
}

type Written = crate::Result<Vec<u8>>;
type Write<'a, T> = &'a dyn Fn(&T) -> Written;

impl Key for Trailing {
    fn unless_idle(self) -> Option<Self> {
        self.0.then_some(self)
    }

    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        let counts =
            |next: &&Field| next.default.is_some() || !next.keys().any(Key::depends_on_a_field);
        let next = site.list.fields[site.at + 1..].iter().find(counts);
        first_fault([
            (site.list.is_header, "is in a header, so it can have no `default`"),
            (
                next.is_some_and(|next| next.default.is_none()),
                "is `default`, so all fields after it must be too",
            ),
        ])
    }

    fn layer(&self) -> Layer {
        Layer::Presence
    }

    fn lower<'a>(&'a self, at: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        if at.site.starts_inside_a_byte() {
            return;
        }
        let missing = |site: &Site<'a, '_>| {
            let Field { missing: value, default_bytes, .. } = site.field();
            Missing {
                of: site.without_keys(),
                value,
                bytes: default_bytes.as_ref().map(|bytes| &bytes.0[..]),
            }
        };
        let missing: Vec<Missing<'a>> = at.group.iter().map(missing).collect();
        // A value of no bytes is read back as missing. That is wrong unless it is the default.
        let written = match &mut steps[..] {
            [Step { action: Action::If(_, present), .. }] => Some(present),
            _ => missing[0].bytes.is_some_and(|bytes| !bytes.is_empty()).then_some(&mut *steps),
        };
        if let Some(written) = written.filter(|written| Step::total(written).min == 0) {
            at.wrap(written, Action::NotEmpty);
        }
        let follows_another = at.site.list.first_end.is_some_and(|first| first < at.site.at);
        let end = EarlyEnd { demand: at.site.field().demand() };
        let end = (follows_another || end.demand.is_some()).then_some(end);
        at.wrap(steps, |steps| Action::Trailing(missing, end, steps));
    }

    fn harmless_change(old: &Field, new: &Field) -> Option<HarmlessChange> {
        let what =
            if new.default.is_some() { "is now `default`" } else { "is no longer `default`" };
        (old.default != new.default).then(|| (what.into(), BOTH_WRITE_IT))
    }

    fn spell(&self, _: &Field, rust: &dyn RustNames) -> Option<String> {
        Some(rust.missing_value().map_or("default".into(), |value| format!("default = {value}")))
    }
}

impl Key for DefaultBytes {
    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        let is_misplaced = site.field().default.is_none() || site.without_keys().is_conditional();
        is_misplaced.then_some("has `default_bytes`, so it must be `default` and have no `when`")
    }

    fn harmless_change(old: &Field, new: &Field) -> Option<HarmlessChange> {
        let differs = old.default_bytes.as_ref()? != new.default_bytes.as_ref()?
            && old.missing != new.missing;
        differs.then(|| {
            (format!("`default` changed from {} to {}", old.missing, new.missing), BOTH_WRITE_IT)
        })
    }

    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        None
    }
}
