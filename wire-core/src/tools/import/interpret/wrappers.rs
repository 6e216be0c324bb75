//! A field that one method sets up for all others, as in `writer = new BinaryWriter(stream);`. It shares its bytes with what it wraps.

use super::value::Value;
use super::{Machine, Node, Term};
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::{Expr, FieldDecl, Method, Name, Stmt, StmtKind, TypeRef};

const WRAPPERS: [&str; 6] =
    ["MemoryStream", "BinaryWriter", "StreamWriter", "NetworkStream", "BufferedStream", "Stream"];

/// The statement, and those inside it that run at most once.
fn flattened(statement: &Stmt) -> Vec<&Stmt> {
    let inner: Vec<&Stmt> = match &statement.kind {
        StmtKind::Block(all) => all.iter().collect(),
        StmtKind::If(_, then, other) => {
            [then].into_iter().chain(other).map(|each| &**each).collect()
        }
        StmtKind::Try(body, _) | StmtKind::Finally(body, _) => vec![body],
        _ => Vec::new(),
    };
    [statement].into_iter().chain(inner.into_iter().flat_map(flattened)).collect()
}

fn statements_of(method: &Method) -> impl Iterator<Item = &Stmt> {
    method.body.iter().flat_map(flattened)
}

/// What is assigned to `name` there, other than null.
fn assigned<'s>(statement: &'s Stmt, name: &Name) -> Option<&'s Expr> {
    let StmtKind::Expr(Expr::Assign(target, None, value)) = &statement.kind else { return None };
    (target.last_name()?.0 == name && !matches!(**value, Expr::Null)).then_some(value)
}

/// The class of the wrapper that `value` makes, and what that wraps.
fn as_wrapper(value: &Expr) -> Option<(TypeRef, &Expr)> {
    match value {
        Expr::New { ty, arguments, .. } => Some((ty.clone(), &arguments.first()?.value)),
        Expr::Call(call) => match &call.callee {
            Expr::Member(client, name, _) if &**name == "GetStream" => {
                Some((TypeRef::named("NetworkStream"), client))
            }
            _ => None,
        },
        _ => None,
    }
}

impl Machine<'_> {
    /// The value of `field`, if its class always makes that in one way. `symbol` stands for the field.
    pub(super) fn as_set_up(
        &mut self,
        holder: Option<&Value>,
        field: &Member<FieldDecl>,
        symbol: Term,
    ) -> Option<Value> {
        WRAPPERS.into_iter().any(|name| field.ty == TypeRef::named(name)).then_some(())?;
        let mut bodies = field.scope.class.ty().bodies();
        bodies.retain(|body| body.mentions.assigned.contains(&field.name));
        let mut values = bodies.iter().flat_map(|body| {
            statements_of(body)
                .filter_map(|each| assigned(each, &field.name))
                .map(move |value| (body, value))
        });
        let (body, value) = values.next()?;
        let (class, inner) = as_wrapper(value)?;
        values
            .all(|other| as_wrapper(other.1).is_some_and(|other| other.0 == class))
            .then_some(())?;
        // A stream over the bytes of one message is made again for the next.
        let is_an_array = |name: &Name| {
            field
                .scope
                .class
                .ty()
                .field(name)
                .is_some_and(|own| matches!(own.ty, TypeRef::Array(_)))
        };
        let has_a_writer = body.mentions("BinaryWriter")
            && matches!(inner, Expr::Name(name, _) if is_an_array(name));
        (class != TypeRef::named("MemoryStream") || has_a_writer).then_some(())?;
        let is_the_inner = |name: &Name| matches!(inner, Expr::Name(own, _) if own == name);
        let local = statements_of(body).find(|each| matches!(&each.kind, StmtKind::Locals(_, all) if all.iter().any(|local| is_the_inner(&local.0))));
        let ty = self.program.resolve(&field.ty, &field.scope);
        let set_up = |machine: &mut Self| {
            for each in &body.parameters {
                let (term, ty) = (
                    machine.terms.of(Node::Member(symbol, each.name.clone())),
                    machine.resolve(&each.ty),
                );
                let unknown = machine.unknown(term, &ty, None);
                machine.declare(&each.name, ty, unknown);
            }
            local.into_iter().try_for_each(|local| machine.statement(local).map(drop))?;
            machine.eval_as(value, &ty)
        };
        self.in_frame(body, holder.cloned(), None, None, set_up)
            .ok()
            .filter(|value| value.ty != Ty::Unknown)
    }
}
