//! Fields, and expressions over them, inside a method of their class.

use super::calls::keyword;
use crate::describe::{Expr, FieldAt, HeaderRole, Scalar, Type};
use crate::tools::codegen::csharp::model::Item;
use crate::tools::codegen::csharp::names;

/// The expression for a field. One of the type `()` has none.
pub(super) fn field(item: &Item<'_>, of: FieldAt<'_>) -> Option<String> {
    match (of.role, of.ty) {
        (Some(role), Type::Scalar(Scalar::Int(int))) if item.is_filled_in => {
            let parameter = if role == HeaderRole::Id { "frameId" } else { "frameLength" };
            let cast = format!("({}){parameter}", keyword(int.ty));
            Some(if int.ty.is_u64() { format!("unchecked({cast})") } else { cast })
        }
        _ => item.members[of.at].as_deref().map(names::in_method),
    }
}

pub(super) fn member(item: &Item<'_>, of: FieldAt<'_>) -> String {
    field(item, of).expect("only `()` has no member")
}

/// `expr` as a `bool`.
pub(super) fn test(item: &Item<'_>, expr: &Expr<'_>) -> String {
    match expr {
        Expr::Field(of) if of.is_bool() => member(item, *of),
        Expr::Not(inner) => format!("!({})", test(item, inner)),
        Expr::Binary(left, operator, right) if operator.gives_bool() => {
            format!("{} {} {}", number(item, left), operator.sign(), number(item, right))
        }
        Expr::Field(_) | Expr::Number(_) | Expr::Binary(..) => {
            format!("{} != 0", number(item, expr))
        }
    }
}

/// `expr` as a count or length, as far as a `long` reaches.
pub(super) fn long(item: &Item<'_>, expr: &Expr<'_>) -> String {
    let number = number(item, expr);
    if expr.source().is_u64() { format!("WireSizes.Clamped({number})") } else { number }
}

/// `expr` as an integer. A field keeps its own type, so that a `ulong` is compared exactly.
fn number(item: &Item<'_>, expr: &Expr<'_>) -> String {
    match expr {
        Expr::Number(number) => number.to_string(),
        Expr::Field(of) if of.ty.as_named().is_some() => format!("(long){}", member(item, *of)),
        Expr::Field(of) if !of.is_bool() => member(item, *of),
        Expr::Binary(left, operator, right) if !operator.gives_bool() => {
            format!("({} {} {})", number(item, left), operator.sign(), number(item, right))
        }
        Expr::Field(_) | Expr::Not(_) | Expr::Binary(..) => {
            format!("({} ? 1 : 0)", test(item, expr))
        }
    }
}
