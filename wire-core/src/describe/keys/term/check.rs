//! Refuses the expressions that the derive would not compile.

use super::{Node, Path, Term};
use crate::describe::Operator;
use crate::describe::keys::site::{Discrete, Types};

/// It bounds how deep generated code nests. The derive has the same limit.
const MOST_PARTS: usize = 100;

const NO_INTEGER: &str = "needs an earlier integer of at most 64 bits in its `from`";
const NO_FIELD: &str = "needs an earlier bool, integer or enum without fields in its expression";

type Checked = Result<(), &'static str>;

impl Term {
    pub(in crate::describe) fn fault_as_condition(&self, types: &Types) -> Option<&'static str> {
        self.0.check_size().and_then(|()| self.0.check_test(types)).err()
    }

    pub(in crate::describe) fn fault_as_count(&self, types: &Types) -> Option<&'static str> {
        let fault = self.0.check_size().and_then(|()| self.0.check_number(false, types)).err();
        fault.map(|fault| if matches!(self.0, Node::Field(_)) { NO_INTEGER } else { fault })
    }

    pub(in crate::describe) fn fault_as_tag(&self, types: &Types) -> Option<&'static str> {
        self.0.check_size().and_then(|()| self.0.check_number(true, types)).err()
    }
}

impl Path {
    fn kind<'a>(&self, types: &'a Types) -> Result<Discrete<'a>, &'static str> {
        let last = self.fields().nth(self.names.len() - 1);
        last.and_then(|field| Discrete::of(field.held(), types)).ok_or(NO_FIELD)
    }
}

impl Node {
    fn check_size(&self) -> Checked {
        let parts = self.parts();
        if parts.len() + self.paths().map(|path| path.names.len() - 1).sum::<usize>() > MOST_PARTS {
            return Err("has an expression that is too long");
        }
        let mut operators = parts.iter().filter(|part| !matches!(part, Self::Number(_)));
        match self.paths().next().is_some() && operators.all(|part| part.paths().next().is_some()) {
            true => Ok(()),
            false => Err("has an expression, or an operator in it, that names no field"),
        }
    }

    fn check_test(&self, types: &Types) -> Checked {
        match (self, self.is_test()) {
            (Self::Not(inner), _) => inner.check_test(types),
            (Self::Binary(left, operator, right), _) if operator.is_logical() => {
                left.check_test(types).and_then(|()| right.check_test(types))
            }
            (_, true) => self.check_operands(types),
            (_, false) => self.check_number(false, types),
        }
    }

    fn check_number(&self, may_be_any_field: bool, types: &Types) -> Checked {
        match self {
            Self::Field(path)
                if matches!(path.kind(types)?, Discrete::Int(_)) || may_be_any_field =>
            {
                Ok(())
            }
            Self::Field(_) => Err("can compare a bool or enum only by `==` or `!=`"),
            Self::Number(number) => i64::try_from(*number)
                .map(drop)
                .or(Err("has a constant that does not fit 64 signed bits")),
            Self::Binary(..) if !self.is_test() => self.check_operands(types),
            Self::Not(_) | Self::Binary(..) => {
                Err("has a test where its expression needs a number")
            }
        }
    }

    fn check_operands(&self, types: &Types) -> Checked {
        let Self::Binary(left, operator, right) = self else { return Ok(()) };
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        [left, right].into_iter().try_for_each(|side| {
            let (Self::Number(value), Some(field)) = (&**side, self.exact_operand()) else {
                return side.check_number(is_equality, types);
            };
            let fits = match field.kind(types)? {
                Discrete::Int(ty) => ty.has(*value),
                Discrete::Bool => matches!(value, 0 | 1),
                Discrete::Enum(of) => of.has_tag(*value),
            };
            fits.then_some(())
                .ok_or("has a value in its expression that the earlier field cannot have")
        })
    }
}
