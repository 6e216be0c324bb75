//! An expression as text, with Rust's precedence.

use super::{Node, Path, Term};
use crate::describe::{Operator, RustNames};

struct Words<'a> {
    field: &'a dyn Fn(&Path) -> String,
    /// Without it, a bool or a variant is spelled as its number.
    rust: Option<&'a dyn RustNames>,
}

impl Term {
    /// For an error.
    pub(super) fn by_names(&self) -> String {
        self.0.spell(&Words { field: &|path| path.names.join("."), rust: None })
    }

    /// For `diff`, as names are not sent. It counts from one.
    pub(in crate::describe) fn by_positions(&self) -> String {
        let field = |path: &Path| {
            let positions: Vec<String> =
                path.fields().map(|field| (field.at + 1).to_string()).collect();
            format!("field {}", positions.join("."))
        };
        self.0.spell(&Words { field: &field, rust: None })
    }

    pub(in crate::describe) fn in_rust(&self, rust: &dyn RustNames) -> String {
        let is_simple = self.0.as_simple().is_some() || matches!(self.0, Node::Field(_));
        let field = |path: &Path| {
            let (mut owner, mut names) = (None, Vec::new());
            for field in path.fields() {
                names.push(rust.field(owner, field.name));
                owner = field.held().as_named();
            }
            let needs_self =
                names[0].starts_with(char::is_numeric) && !(is_simple && names.len() == 1);
            format!("{}{}", if needs_self { "self." } else { "" }, names.join("."))
        };
        self.0.spell(&Words { field: &field, rust: Some(rust) })
    }
}

impl Node {
    fn spell(&self, words: &Words<'_>) -> String {
        if let Some((path, wanted)) = words.rust.and_then(|_| self.as_flag()) {
            return match ((words.field)(path), wanted) {
                (flag, true) => flag,
                (flag, false) if path.is_optional() => format!("{flag} == false"),
                (flag, false) => format!("!{flag}"),
            };
        }
        let operand = |part: &Self, least_rank: u8| {
            let like = self.exact_operand().and_then(|path| path.fields().last());
            match (part, words.rust.zip(like)) {
                (Self::Number(number), Some((rust, like))) => rust.number(like.held(), *number),
                _ if part.rank() < least_rank => format!("({})", part.spell(words)),
                _ => part.spell(words),
            }
        };
        match self {
            Self::Field(path) => (words.field)(path),
            Self::Number(number) => number.to_string(),
            Self::Not(inner) => format!("!{}", operand(inner, self.rank())),
            Self::Binary(left, operator, right) => {
                format!(
                    "{} {} {}",
                    operand(left, self.rank()),
                    operator.sign(),
                    operand(right, self.rank() + 1)
                )
            }
        }
    }

    /// A higher one binds more tightly.
    fn rank(&self) -> u8 {
        use Operator::*;
        let Self::Binary(_, operator, _) = self else { return 7 };
        match operator {
            Or => 0,
            And => 1,
            Equal | NotEqual | Less | AtMost | Greater | AtLeast => 2,
            BitAnd => 3,
            Shift => 4,
            Add | Subtract => 5,
            Multiply | Divide => 6,
        }
    }
}
