//! What Mirror's code generator and LiteNetLib's reflection write for a type, which no source shows.

use super::calls::Arguments;
use super::members::Place;
use super::value::{Function, Kind, Value};
use super::{Machine, Node, Run, Term};
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{
    Call, Expr, FieldDecl, Method, Stmt, StmtKind, TypeKind, TypeRef,
};
use std::cell::OnceCell;
use std::rc::Rc;

const SUBSCRIBE: [&str; 3] = ["Subscribe", "SubscribeReusable", "SubscribeNetSerializable"];

#[derive(Default)]
pub(super) struct Libraries {
    /// Mirror's writers, each with its type, in the order in which Mirror finds them.
    writers: OnceCell<Vec<(Ty, Member<Method>)>>,
    /// Whether no `BinaryWriter` or `BinaryReader` is given another encoding than UTF-8.
    pub(super) has_usual_encoding: OnceCell<bool>,
}

fn function(method: Member<Method>) -> Value {
    let function = Function {
        methods: vec![method],
        type_arguments: Vec::new(),
        this: None,
        locals: None,
        copies: Vec::new(),
    };
    Value::new(Kind::Function(function.into()), Ty::Unknown)
}

fn is_sent_by_mirror(field: &FieldDecl) -> bool {
    !field.is_property && field.modifiers.attribute("NonSerialized").is_none()
}

fn is_in_mirror(class: &Class) -> bool {
    class.decl().namespace == "Mirror"
}

impl Machine<'_> {
    fn known_method(&self, name: &str) -> Option<Member<Method>> {
        self.program
            .classes_named(&"Known".into())
            .iter()
            .find(|class| class.is_known())?
            .ty()
            .methods(name)
            .pop()
    }

    /// Calls a method of `Known` that is written in C#.
    pub(super) fn call_known(&mut self, name: &str, values: &[Value]) -> Run<Option<Value>> {
        let callee = self.known_method(name).map(function).unwrap_or_default();
        self.call_value(&callee, &mut Arguments::of(values), false)
    }

    /// Mirror's generated code fills in `Writer<T>.write`.
    pub(super) fn mirror_writer(&self, field: &Member<FieldDecl>) -> Option<Value> {
        (field.scope.class.full_name == "Mirror.Writer" && &*field.name == "write")
            .then(|| self.known_method("Generated").map(function))?
    }

    pub(super) fn call_reflection(&mut self, name: &str, values: &[Value]) -> Run<Option<Value>> {
        let refusal = match (name, values) {
            ("Weave", [writer, value]) => self.weave(writer, value)?,
            ("Properties", [_, value])
                if value.ty.class().is_some_and(|class| {
                    class.is_abstract() || self.is_only_a_constraint(class)
                }) =>
            {
                Some(format!("the bytes depend on which class of `{}` this is", value.ty))
            }
            ("Properties", [writer, value]) => {
                (self.outcome.subject, self.outcome.is_subject_sent) =
                    (value.ty.class().cloned(), false);
                self.members(
                    value,
                    |field| field.is_property && field.can_be_set,
                    |this, value| this.property(writer, value),
                )?
            }
            ("Property", [writer, value]) => self.property(writer, value)?,
            ("ReadAs", [_, bytes, object]) => match bytes.view().zip(object.ty.class()) {
                Some((view, class)) => {
                    self.read_as_written(view, class);
                    None
                }
                None => Some(format!("the members of `{}` are not known", object.ty)),
            },
            ("ReadSubscribed", [processor, _]) => self.read_subscribed(processor)?,
            _ => return Ok(None),
        };
        refusal
            .inspect(|reason| self.spoil(&values[usize::from(name == "ReadSubscribed")], reason));
        Ok(Some(Value::default()))
    }

    /// Whether the entry is generic, and its type parameter stands for any heir of `class`.
    fn is_only_a_constraint(&self, class: &Rc<Class>) -> bool {
        let method = &self.entry.method;
        let mut constraints = method.type_parameters.iter().flat_map(|each| &each.1);
        self.entry.choice.is_none()
            && constraints.any(|ty| self.program.resolve(ty, &method.scope).class() == Some(class))
    }

    /// Writes each public member that is `wanted`. It gives the reason if it cannot.
    fn members(
        &mut self,
        object: &Value,
        wanted: impl Fn(&FieldDecl) -> bool,
        mut write: impl FnMut(&mut Self, &Value) -> Run<Option<String>>,
    ) -> Run<Option<String>> {
        let skips_protected = self.program.files_with("IsFamily").next().is_some();
        for ty in self.program.ancestors(&object.ty) {
            let Some(class) = ty.class() else {
                let is_interface = ty
                    .external_name()
                    .strip_prefix('I')
                    .is_some_and(|rest| rest.starts_with(char::is_uppercase));
                if is_interface && ty != object.ty {
                    continue;
                }
                return Ok(Some(format!("the members of `{ty}` are not known")));
            };
            if let Some(site) = class.damage() {
                return Ok(Some(format!("`{ty}` has a syntax error at {site}")));
            } else if class.kind == TypeKind::Interface {
                continue;
            }
            self.outcome.files.extend(class.parts.iter().map(|part| part.0.text.name.clone()));
            for field in ty
                .fields()
                .into_iter()
                .filter(|field| !field.modifiers.is_static() && wanted(field))
            {
                let shared = ["protected", "internal"]
                    .iter()
                    .filter(|word| !field.is_property && field.modifiers.has(word))
                    .count();
                if shared == 1 && !self.has_the_weaver() {
                    return Ok(Some(format!(
                        "only some versions of Mirror write `{}`, which is not public: add the folder with Mirror's source",
                        field.name
                    )));
                } else if field.modifiers.has("public") || shared > usize::from(skips_protected) {
                    let (site, value) = (
                        field.scope.site(field.line),
                        self.load(&Place::Field(Some(object.clone()), field))?,
                    );
                    // Bytes are written with their length, whatever one caller has put into them.
                    let value = match value.view().filter(|&view| !self.is_blank(view)) {
                        Some(_) => {
                            Value { path: value.path.clone(), ..self.new_unknown(&value.ty, &[]) }
                        }
                        None => value,
                    };
                    if let Some(reason) = write(self, &value)? {
                        return Ok(Some(format!("{reason} (for the member at {site})")));
                    }
                }
            }
        }
        Ok(None)
    }

    fn has_the_weaver(&self) -> bool {
        !self.program.classes_named(&"Writers".into()).is_empty()
    }

    /// An old Mirror fills in a message's `Serialize` if that is empty.
    pub(super) fn is_left_to_mirror(
        &self,
        method: &Member<Method>,
        receiver: Option<&Rc<Class>>,
    ) -> bool {
        let is_a_message = |class: &Rc<Class>| {
            self.program.ancestors(&class.ty()).iter().any(|base| {
                base.class().is_some_and(|base| base.full_name == "Mirror.IMessageBase")
            })
        };
        &*method.name == "Serialize"
            && matches!(&method.body, Some(Stmt { kind: StmtKind::Block(all), .. }) if all.is_empty())
            && receiver.is_some_and(is_a_message)
    }

    pub(super) fn weave_fields(&mut self, writer: &Value, message: &Value) -> Run {
        let has_a_base = self.program.ancestors(&message.ty)[1..].iter().any(|base| {
            base.class().is_some_and(|base| base.kind == TypeKind::Class && !is_in_mirror(base))
        });
        let refusal = match has_a_base {
            true => {
                Some("the versions of Mirror differ in what they write for a base class".into())
            }
            false => {
                self.members(message, is_sent_by_mirror, |this, field| this.weave(writer, field))?
            }
        };
        refusal.inspect(|reason| self.spoil(writer, reason));
        Ok(Value::default())
    }

    fn writers(&self) -> &[(Ty, Member<Method>)] {
        self.shared.libraries.writers.get_or_init(|| {
            let methods = self
                .program
                .files_with("NetworkWriter")
                .filter(|file| file.code.text.contains("this "))
                .flat_map(|file| self.program.bodies_in(file));
            let typed = |method: Member<Method>| {
                let [writer, value] = &method.parameters[..] else { return None };
                let ty = |ty: &TypeRef| self.program.resolve(ty, &method.scope);
                let is_writer = writer.is_this
                    && ty(&writer.ty).to_string() == "NetworkWriter"
                    && ty(&method.returns) == Ty::Void;
                let class = &method.scope.class;
                (is_writer
                    && !self.program.is_replaced(class)
                    && (!class.is_known() || !self.program.has_source_of("Mirror.NetworkWriter")))
                .then(|| (ty(&value.ty), method.clone()))
            };
            let mut writers: Vec<_> = methods.filter_map(typed).collect();
            writers.sort_by_key(|(_, method)| !is_in_mirror(&method.scope.class));
            writers
        })
    }

    fn weave(&mut self, writer: &Value, value: &Value) -> Run<Option<String>> {
        // A client and a server may each have their own copy of Mirror.
        let takes_it = |each: &&(Ty, Member<Method>)| {
            let own = self.program.resolve(&each.1.parameters[0].ty, &each.1.scope);
            own.class()
                .is_none_or(|class| class.is_known() || self.program.inherits(&writer.ty, class))
        };
        let writers: Vec<_> = self.writers().iter().filter(takes_it).cloned().collect();
        let fitting: Vec<&Member<Method>> = writers
            .iter()
            .filter(|(ty, method)| *ty == value.ty && method.type_parameters.is_empty())
            .map(|each| &each.1)
            .collect();
        let has_priority =
            |method: &&Member<Method>| method.modifiers.attribute("WeaverPriority").is_some();
        // From the version that has this attribute, the first writer counts. Before that, it was the last.
        let chosen = match writers.iter().any(|(_, method)| has_priority(&method)) {
            true => fitting.iter().copied().rfind(has_priority).or(fitting.first().copied()),
            false => fitting.last().copied(),
        };
        let collection = ["Array", "List", "HashSet", "ArraySegment"].into_iter().find(|&name| {
            name == value.ty.external_name() || name == "Array" && matches!(value.ty, Ty::Array(_))
        });
        let generic = collection
            .and_then(|name| {
                writers.iter().find(|each| each.1.name.strip_prefix("Write") == Some(name))
            })
            .map(|each| &each.1);
        let inherited = writers.iter().find(|(ty, _)| {
            ty.to_string() == "NetworkBehaviour"
                && ty.class().is_some_and(|base| self.program.inherits(&value.ty, base))
        });
        if fitting
            .iter()
            .filter(|method| {
                !is_in_mirror(&method.scope.class)
                    && chosen.is_some_and(|chosen| {
                        !Rc::ptr_eq(&chosen.scope.file, &method.scope.file)
                            && !is_in_mirror(&chosen.scope.class)
                    })
            })
            .count()
            > 0
        {
            return Ok(Some(format!(
                "`{}` has writers in several files, and Mirror may take any of them",
                value.ty
            )));
        } else if let Some(method) = chosen.or(generic).or(inherited.map(|each| &each.1)).cloned() {
            let called = self.call_value(
                &function(method),
                &mut Arguments::of(&[writer.clone(), value.clone()]),
                false,
            )?;
            return Ok(called
                .is_none()
                .then(|| format!("Mirror's writer for `{}` is not understood", value.ty)));
        } else if let Some(class) = value.ty.as_enum() {
            return self
                .weave(writer, &Value { ty: Ty::Int(class.enum_integer()), ..value.clone() });
        } else if self.weaving.contains(&value.ty)
            || value.ty.class().is_none_or(|class| {
                class.is_known() && class.decl().namespace != "Steamworks" || class.is_abstract()
            })
        {
            return Ok(Some(format!(
                "Mirror has no writer for `{}` that we know, or it contains itself",
                value.ty
            )));
        }
        // An old weaver takes an object to be there.
        let has_a_flag = value.ty.can_be_null()
            && (!self.has_the_weaver()
                || self.program.files_with("WriteNullCheck").next().is_some());
        let (is_there, mut refusal) =
            (if has_a_flag { self.terms.not(self.is_null(value)) } else { Term::ONE }, None);
        if has_a_flag {
            self.weave(writer, &Value::test(is_there))?;
        }
        self.weaving.push(value.ty.clone());
        let mut write = |this: &mut Self| {
            refusal =
                this.members(value, is_sent_by_mirror, |this, field| this.weave(writer, field))?;
            Ok(Value::default())
        };
        let result = self.fork(is_there, &mut write, &mut |_| Ok(Value::default()));
        self.weaving.pop();
        result.map(|_| refusal)
    }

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

    fn property(&mut self, writer: &Value, value: &Value) -> Run<Option<String>> {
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
    fn read_subscribed(&mut self, processor: &Value) -> Run<Option<String>> {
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
