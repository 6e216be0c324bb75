//! What LiteNetLib's `NetPacketProcessor` writes for a type, and which types it reads.

use super::calls::Arguments;
use super::value::{Kind, Value};
use super::{Machine, Node, Run, Term};
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::{Call, Expr, Method, TypeRef};
use std::rc::Rc;

const SUBSCRIBE: [&str; 3] = ["Subscribe", "SubscribeReusable", "SubscribeNetSerializable"];

impl Machine<'_> {
    /// The calls of a method whose name starts so, each with the code that it is in.
    fn calls_of(&self, names: &[&str]) -> Vec<(Member<Method>, Rc<Call>)> {
        let bodies = names
            .iter()
            .flat_map(|name| self.program.bodies_with(name))
            .filter(|body| !body.scope.class.full_name.starts_with("LiteNetLib."));
        let calls = bodies.flat_map(|body| {
            body.mentions.calls.iter().map(|call| (body.clone(), call.clone())).collect::<Vec<_>>()
        });
        calls
            .filter(|(_, call)| {
                call.callee.last_name().is_some_and(|name| names.contains(&&**name.0))
            })
            .collect()
    }

    /// The arguments of `call`, as if it were reached in `body`.
    fn arguments_in(&mut self, body: &Member<Method>, call: &Call) -> Run<Vec<Value>> {
        let this = self.new_unknown(&body.scope.class.ty(), &[]);
        self.in_frame(body, Some(this), None, None, |machine| {
            call.arguments.iter().map(|each| machine.eval(&each.value)).collect()
        })
    }

    /// The type that a call of `Subscribe` or `RegisterNestedType` is about.
    fn subject_of(&mut self, body: &Member<Method>, call: &Call, parameter: usize) -> Run<Ty> {
        if let Some([ty, ..]) = call.callee.last_name().map(|name| name.1) {
            return Ok(self.program.resolve(ty, &body.scope));
        }
        let values = self.arguments_in(body, call)?;
        let Some(Kind::Function(first)) = values.first().map(|value| &value.kind) else {
            return Ok(Ty::Unknown);
        };
        let stated = first.methods[0]
            .parameters
            .get(parameter)
            .map(|each| self.program.resolve(&each.ty, &first.methods[0].scope));
        let (mark, source) = (self.mark(), self.input.source);
        let reader = self.new_unknown(
            &self.program.resolve(
                &TypeRef::Named(
                    ["LiteNetLib", "Utils", "NetDataReader"].map(Into::into).into(),
                    Vec::new(),
                ),
                &body.scope,
            ),
            &[],
        );
        let inputs = if values.len() > 1 { vec![reader] } else { Vec::new() };
        let made = self.call_value(&values[values.len() - 1], &mut Arguments::of(&inputs), true);
        (_, self.input.source) = (self.rewind(mark), source);
        Ok(stated
            .filter(|ty| *ty != Ty::Unknown)
            .or(made.ok().flatten().map(|made| made.ty))
            .unwrap_or_default())
    }

    pub(super) fn property(&mut self, writer: &Value, value: &Value) -> Run<Option<String>> {
        let item = value
            .ty
            .item()
            .filter(|_| matches!(value.ty, Ty::Array(_)) || value.ty.external_name() == "List");
        let is_built_in = value.ty.size().is_some() || value.ty == Ty::String;
        let value = Value {
            ty: value.ty.as_enum().map_or(value.ty.clone(), |class| Ty::Int(class.enum_integer())),
            ..value.clone()
        };
        let arguments = [value.clone()];
        let called = match item {
            Some(Ty::BYTE) => self.call_named(writer, "PutBytesWithLength", &[], &arguments)?,
            Some(Ty::Int(int)) if int.size == 1 && matches!(value.ty, Ty::Array(_)) => {
                self.call_named(writer, "PutSBytesWithLength", &[], &arguments)?
            }
            Some(_) => self.call_known("Items", &[writer.clone(), value.clone()])?,
            None if is_built_in => self.call_named(writer, "Put", &[], &arguments)?,
            None => {
                for (body, call) in self
                    .calls_of(&["RegisterNestedType"])
                    .into_iter()
                    .filter(|(_, call)| call.arguments.len() == 2)
                {
                    if self.subject_of(&body, &call, 1)? == value.ty {
                        let write = self.arguments_in(&body, &call)?.swap_remove(0);
                        let called = self.call_value(
                            &write,
                            &mut Arguments::of(&[writer.clone(), value.clone()]),
                            true,
                        )?;
                        return Ok(called.is_none().then(|| {
                            format!(
                                "the writer that is registered for `{}` is not understood",
                                value.ty
                            )
                        }));
                    }
                }
                match value.ty {
                    Ty::Guid => self.call_named(writer, "Put", &[], &arguments)?,
                    _ => self.call_named(&value, "Serialize", &[], std::slice::from_ref(writer))?,
                }
            }
        };
        Ok(called
            .is_none()
            .then(|| format!("LiteNetLib has no writer for `{}` that we know", value.ty)))
    }

    /// The processor reads what it would write, for the type that the hash names.
    pub(super) fn read_subscribed(&mut self, processor: &Value) -> Run<Option<String>> {
        let mut calls = self.calls_of(&SUBSCRIBE);
        // A bus for events has a `Subscribe` too, but that needs nothing to make the packet.
        calls.retain(|(_, call)| {
            call.arguments.len() == 2
                || call.callee.last_name().is_some_and(|name| &**name.0 != SUBSCRIBE[0])
        });
        let mut calls: Vec<_> =
            calls.into_iter().map(|(body, call)| (body, call.clone(), 0, call)).collect();
        // The game may have a generic method of its own around one of those.
        for (body, inner, ..) in
            calls.clone().into_iter().filter(|each| !each.0.type_parameters.is_empty())
        {
            let stated = inner.callee.last_name().and_then(|name| name.1.first());
            let at = body
                .type_parameters
                .iter()
                .position(|each| stated.is_none_or(|ty| *ty == TypeRef::named(&each.0)));
            calls.extend(
                self.calls_of(&[&body.name])
                    .into_iter()
                    .filter_map(|(outer, call)| Some((outer, inner.clone(), at?, call))),
            );
        }
        // Or a local function.
        for (body, inner, ..) in
            calls.clone().into_iter().filter(|each| each.0.type_parameters.is_empty())
        {
            let is_local = |call: &&Rc<Call>| matches!(&call.callee, Expr::Name(name, types) if name.contains("Subscribe") && !SUBSCRIBE.contains(&&**name) && types.len() == 1);
            calls.extend(
                body.mentions
                    .calls
                    .iter()
                    .filter(is_local)
                    .map(|call| (body.clone(), inner.clone(), 0, call.clone())),
            );
        }
        let here = self.stack().site().file;
        let nearest = calls.iter().map(|(body, ..)| here.nearness(&body.scope.file)).max();
        calls.retain(|(body, ..)| Some(here.nearness(&body.scope.file)) == nearest);
        let packet = Value::of(self.terms.of(Node::Named("packet".into())), Ty::Unknown);
        let mut classes = Vec::new();
        for (body, inner, at, call) in calls {
            let stated = call
                .callee
                .last_name()
                .and_then(|name| name.1.get(at))
                .map(|ty| self.program.resolve(ty, &body.scope));
            let Some(class) =
                stated.map_or_else(|| self.subject_of(&body, &call, 0), Ok)?.class().cloned()
            else {
                continue;
            };
            if self.entry.choice.as_ref().is_some_and(|choice| choice.class == class) {
                let is_by_hand =
                    inner.callee.last_name().is_some_and(|name| &**name.0 == SUBSCRIBE[2]);
                let packet = self.unknown(
                    packet.term().unwrap_or(Term::NULL),
                    &class.ty(),
                    super::value::PathEnd::named(None, super::THIS, &class.ty()),
                );
                let written = self.call_named(
                    processor,
                    if is_by_hand { "WriteNetSerializable" } else { "Write" },
                    &[],
                    &[packet],
                )?;
                return Ok(written
                    .and_then(|bytes| bytes.view())
                    .map(|view| self.read_as_written(view, &class))
                    .map_or(Some("the packet is not understood".into()), |()| None));
            }
            if !class.is_abstract() && !classes.contains(&class) {
                classes.push(class);
            }
        }
        self.need_class(&packet, classes);
        self.outcome.reads_subscribed = true;
        Ok(Some("no packet is subscribed to".into()))
    }
}
