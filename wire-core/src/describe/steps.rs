//! The few primitives that every list of fields comes to. The inspector runs them, and the
//! generators of C#, C++ and the dissector print them. None of those sees a key.

use super::{BitPlace, Expr, FieldAt, Formula, Size, SizePrefix, Type, Value};
use crate::dialect::Endian;
use alloc::vec::Vec;

/// One thing for a reader or writer to do.
pub(crate) struct Step<'a> {
    /// The field that an error names. For a step of several fields, it is the first.
    pub(crate) of: FieldAt<'a>,
    pub(crate) size: Size,
    pub(crate) action: Action<'a>,
}

pub(crate) enum Action<'a> {
    /// The field's [value](FieldAt::value_type). With a `count`, it has no count or length of its own.
    Value {
        count: Option<Formula<'a>>,
        /// That of each [untagged](Type::Untagged) enum in it.
        tag: Option<Formula<'a>>,
    },
    Filler(Filler<'a>),
    Bits(BitGroup<'a>),
    /// A size in bytes, and then the steps, for which the input ends there. They must take it all,
    /// unless a reader `skips_rest`.
    Window {
        prefix: SizePrefix,
        skips_rest: bool,
        steps: Vec<Step<'a>>,
    },
    /// The steps, if the expression is true. The field has a value just then.
    If(Formula<'a>, Vec<Step<'a>>),
    /// The steps, unless the input has ended. Then these fields get their values.
    Trailing(Vec<Missing<'a>>, Option<EarlyEnd<'a>>, Vec<Step<'a>>),
    /// The steps. A writer refuses them if they take no bytes, as they would be read back as missing.
    NotEmpty(Vec<Step<'a>>),
    /// The value before this takes the rest of the input, so a writer must let no bytes follow.
    OpenEnd,
}

/// Bytes that belong to no value.
#[derive(Clone, Copy)]
pub(crate) struct Filler<'a> {
    pub(crate) size: usize,
    /// The bytes, which a reader checks. Without them, a writer puts zeros and a reader skips any.
    pub(crate) checked: Option<&'a [u8]>,
}

/// Fields that travel as one integer.
pub(crate) struct BitGroup<'a> {
    pub(crate) endian: Endian,
    pub(crate) size: usize,
    /// Whether its first byte is the last one of the group before it.
    pub(crate) is_joined: bool,
    /// Whether the next group is joined to it.
    pub(crate) is_open: bool,
    pub(crate) fields: Vec<(FieldAt<'a>, BitPlace)>,
}

/// A writer leaves these fields out once the output has ended. They must then have their missing
/// values, and no bytes may follow.
pub(crate) struct EarlyEnd<'a> {
    /// The output ends here if this is true of a field that is `None` or empty.
    pub(crate) demand: Option<Expr<'a>>,
}

/// A field that the input has ended before.
#[derive(Clone, Copy)]
pub(crate) struct Missing<'a> {
    pub(crate) of: FieldAt<'a>,
    pub(crate) value: &'a Value,
    /// The value as its type alone is written. Without them, it is the empty value.
    pub(crate) bytes: Option<&'a [u8]>,
}

impl<'a> Filler<'a> {
    /// Checked `bytes`, unless there are none.
    pub(crate) fn constant(bytes: &'a [u8]) -> Option<Self> {
        (!bytes.is_empty()).then_some(Self { size: bytes.len(), checked: Some(bytes) })
    }

    /// What it is called where bytes are shown.
    pub(crate) fn label(self) -> &'static str {
        if self.checked.is_some() { "magic" } else { "padding" }
    }
}

impl<'a> Step<'a> {
    /// `named` gives the size of a named type.
    pub(super) fn new(of: FieldAt<'a>, action: Action<'a>, named: &dyn Fn(&str) -> Size) -> Self {
        let size = match &action {
            Action::Value { .. } => of.value_type().size(named),
            Action::Filler(filler) => Size::exactly(filler.size),
            Action::Bits(group) => Size::exactly(group.size - usize::from(group.is_joined)),
            Action::Window { prefix, steps, .. } => {
                Size::at_least(Self::total(steps).min.saturating_add(prefix.int.size(0)))
            }
            Action::If(..) | Action::Trailing(..) | Action::NotEmpty(_) | Action::OpenEnd => {
                Size::at_least(0)
            }
        };
        Self { of, size, action }
    }

    /// The size of `steps` in a row.
    pub(crate) fn total(steps: &[Self]) -> Size {
        steps.iter().map(|step| step.size).sum()
    }

    /// Whether a writer may stop at one of `steps`.
    pub(crate) fn may_end_early(steps: &[Self]) -> bool {
        steps.iter().any(|step| matches!(step.action, Action::Trailing(_, Some(_), _)))
    }

    /// The type of its field, if this step is just a value of that type.
    pub(crate) fn plain_value(&self) -> Option<&'a Type> {
        let is_plain = matches!(self.action, Action::Value { count: None, tag: None });
        (is_plain && self.of.role.is_none()).then_some(self.of.ty)
    }

    /// The fields that it and the steps inside it have in groups of bits.
    pub(crate) fn bit_fields(&self) -> Vec<FieldAt<'a>> {
        match &self.action {
            Action::Bits(group) => group.fields.iter().map(|&(of, _)| of).collect(),
            Action::Window { steps, .. }
            | Action::If(_, steps)
            | Action::Trailing(_, _, steps)
            | Action::NotEmpty(steps) => steps.iter().flat_map(Self::bit_fields).collect(),
            Action::Value { .. } | Action::Filler(_) | Action::OpenEnd => Vec::new(),
        }
    }
}
