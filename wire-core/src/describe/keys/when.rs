//! `when = ...`: the field is an option with no flag, and an earlier field says whether it has a value.

use super::Field;
use super::key::{Key, Layer, RustNames, position};
use super::site::{Discrete, Lowering, Site, Types};
use crate::describe::{Action, Expr, Flag, Operator, Scalar, Step, Type};
use serde::{Deserialize, Serialize};

const NEEDS_BOTH: &str = "needs both a `when` and an option with the flag `when`, or neither";

/// `f` is `f != 0`, and `!f` is `f == 0`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Condition {
    /// The name of an earlier field.
    field: String,
    test: Operator,
    value: i128,
}

impl Field {
    /// `when`, for a field that was described by the type inside its option.
    pub fn with_condition(self, field: &str, sign: &str, value: i128) -> Self {
        let test = Operator::of_sign(sign).expect("the derive has checked it");
        let ty = Type::Option { flag: Flag::When, item: Box::new(self.ty) };
        Self { ty, when: Some(Condition { field: field.into(), test, value }), ..self }
    }
}

impl Condition {
    /// For a bool, whether that must be true.
    fn wants_true(&self) -> bool {
        self.test.apply(1, self.value) != 0
    }
}

fn options_with_no_flag(ty: &Type) -> usize {
    ty.walk().into_iter().filter(|ty| matches!(ty, Type::Option { flag: Flag::When, .. })).count()
}

impl Key for Condition {
    fn fault(&self, site: Site<'_, '_>, types: &Types) -> Option<&'static str> {
        if !site.without_keys().is_conditional() || options_with_no_flag(&site.field().ty) != 1 {
            return Some(NEEDS_BOTH);
        }
        let source =
            site.earlier(&self.field).and_then(|source| Discrete::of(&source.field().ty, types));
        let fits = match source {
            None => {
                return Some("needs an earlier bool, integer or enum without fields in its `when`");
            }
            Some(Discrete::Int(ty)) => ty.has(self.value),
            Some(_) if !matches!(self.test, Operator::Equal | Operator::NotEqual) => {
                return Some("can compare a bool or enum only by `==` or `!=`");
            }
            Some(Discrete::Bool) => matches!(self.value, 0 | 1),
            Some(Discrete::Enum(of)) => of.has_tag(self.value),
        };
        (!fits).then_some("has a value in its `when` that the earlier field cannot have")
    }

    fn fault_if_absent(site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        (options_with_no_flag(&site.field().ty) > 0).then_some(NEEDS_BOTH)
    }

    fn layer(&self) -> Layer {
        Layer::Condition
    }

    fn lower<'a>(&'a self, at: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        let source = at.source(&self.field);
        let field = Expr::Field(source);
        let expr = match (source.is_bool(), self.wants_true()) {
            (true, true) => field,
            (true, false) => Expr::Not(field.into()),
            (false, _) => Expr::Binary(field.into(), self.test, Expr::Number(self.value).into()),
        };
        at.wrap(steps, |steps| Action::If(expr, steps));
    }

    fn layout(&self, fields: &[Field]) -> Option<String> {
        Some(format!(
            "when field {} {} {}",
            position(&self.field, fields),
            self.test.sign(),
            self.value
        ))
    }

    fn spell(&self, _: &Field, rust: &dyn RustNames) -> Option<String> {
        let (name, ty) = rust.field(&self.field);
        if let Type::Scalar(Scalar::Bool(_)) = ty {
            return Some(format!("when = {}{name}", if self.wants_true() { "" } else { "!" }));
        }
        Some(format!("when = {name} {} {}", self.test.sign(), rust.number(ty, self.value)))
    }

    fn depends_on_a_field(&self) -> bool {
        true
    }
}
