//! Mirror's messages have no code of their own. Each struct that is a `NetworkMessage` is one.

use super::Finding;
use crate::describe::{Int, IntType, Side};
use crate::dialect::{Endian, Width};
use crate::tools::import::interpret::{
    Entry, Flow, Form, Interpreter, Label, Node, PathEnd, Piece, Term, Trace,
};
use crate::tools::import::names::{Class, Program, Ty};
use crate::tools::import::source::Fault;
use crate::tools::import::syntax::{Expr, TypeRef};
use std::collections::HashMap;
use std::rc::Rc;

pub(super) fn messages(interpreter: &Interpreter<'_>) -> Vec<Finding> {
    // An old Mirror has a struct named `NetworkMessage`, and another interface.
    let mut bases = ["NetworkMessage", "IMessageBase"]
        .into_iter()
        .map(|name| in_mirror(interpreter.program, name));
    let bases = bases.find(|all| all.iter().any(|class| class.is_abstract())).unwrap_or_default();
    bases.iter().flat_map(|base| messages_of(base, interpreter)).collect()
}

/// The class with this name in each copy of Mirror.
fn in_mirror(program: &Program, name: &str) -> Vec<Rc<Class>> {
    let (has_source, classes) =
        (program.has_source_of("Mirror.NetworkWriter"), program.classes_named(&name.into()));
    classes
        .iter()
        .filter(|class| class.decl().namespace == "Mirror" && class.is_known() != has_source)
        .cloned()
        .collect()
}

fn messages_of(base: &Rc<Class>, interpreter: &Interpreter<'_>) -> Vec<Finding> {
    let (program, terms, has_source) = (interpreter.program, &interpreter.terms, !base.is_known());
    let in_mirror = |name: &str| {
        in_mirror(program, name)
            .into_iter()
            .max_by_key(|class| class.site().file.nearness(&base.site().file))
    };
    let packers =
        ["NetworkMessages", "MessagePacking", "MessagePacker"].into_iter().filter_map(in_mirror);
    let packs = packers
        .flat_map(|class| class.ty().methods("Pack"))
        .filter(|pack| pack.type_parameters.len() == 1);
    let Some(pack) = packs
        .max_by_key(|pack| (pack.scope.file.nearness(&base.site().file), pack.parameters.len()))
    else {
        return Vec::new();
    };
    // From version 81 on, a batch has the size of each message before it.
    let has_size = !has_source
        || in_mirror("Batcher").is_some_and(|batcher| {
            batcher.ty().bodies().iter().any(|body| body.mentions("CompressVarUInt"))
        });
    let (senders, mut findings) = (senders(program), Vec::new());
    let too_old = (!has_source).then(|| sign_of_an_old_version(program)).flatten();
    let is_sample = |class: &Rc<Class>| class.decl().namespace.starts_with("Mirror.");
    for class in program.heirs(base).iter().filter(|class| {
        !class.is_abstract() && !is_sample(class) && class.decl().type_parameters.is_empty()
    }) {
        let mut method = pack.clone();
        method.scope.bindings.push((pack.type_parameters[0].0.clone(), class.ty()));
        let mut outcome = interpreter.run(&Entry::of(method.clone()));
        let starts_with_an_id = |trace: &Trace| {
            trace.pieces.first().and_then(Piece::number).is_some_and(|id| terms.is_constant(id.0))
        };
        let best = outcome
            .traces
            .drain(..)
            .filter(|trace| !trace.pieces.is_empty())
            .min_by_key(|trace| (trace.flow != Flow::Appended, !starts_with_an_id(trace)));
        let Some(mut trace) = best else { continue };
        let is_a_datagram = is_for_discovery(program, class);
        // A changed copy of Mirror may have ids that only its program knows.
        let has_an_id = trace.pieces[0].is_fault() || starts_with_an_id(&trace) && !is_a_datagram;
        if has_an_id {
            trace.pieces[0].about.label = Some(Label { is_id: true, ..Label::default() });
        }
        if has_size && has_an_id {
            let size = terms.size_of(&trace.pieces);
            let length = Form::Number(size, Width::Mirror.int(Endian::Little));
            trace.pieces.insert(0, trace.pieces[0].beside(length, terms.of(Node::VarSize(size))));
        }
        trace.pieces.extend(
            too_old.clone().map(|fault| trace.pieces[0].beside(Form::Fault(fault), Term::ZERO)),
        );
        let id = (!has_an_id).then(|| trace.pieces.remove(0));
        // A datagram of Mirror's discovery has the game's own number in place of an id.
        if let Some(id) = id.filter(|_| is_a_datagram) {
            let mut handshake = id.beside(
                Form::Number(Term::NULL, Int::fixed(IntType::signed(8), Endian::Little)),
                terms.int(8),
            );
            let message = pack
                .parameters
                .iter()
                .find(|each| each.ty == TypeRef::named(&pack.type_parameters[0].0));
            let message = message.and_then(|each| PathEnd::named(None, &each.name, &class.ty()));
            handshake.about.path =
                PathEnd::named(message.as_ref(), "secretHandshake", &Ty::Unknown);
            trace.pieces.insert(0, handshake);
        }
        (trace.flow, trace.subject) =
            (if has_an_id { Flow::Handed } else { Flow::Appended }, Some(class.clone()));
        let senders = senders.get(&class.id).cloned().unwrap_or_default();
        findings.push(Finding {
            trace,
            run: outcome.into(),
            entry: method,
            supposed: Some(class.clone()),
            is_own: !has_an_id,
            constructor: None,
            case: None,
            reads_id: false,
            senders,
            transport_fault: None,
        });
    }
    findings
}

/// These methods had lost their `NetworkConnection` before Mirror began to compress its integers.
fn sign_of_an_old_version(program: &Program) -> Option<Fault> {
    ["OnServerAddPlayer", "OnServerConnect", "OnServerDisconnect", "OnClientConnect"].into_iter().find_map(|name| {
let classes = program.files_with(name).flat_map(|file| program.classes_in(file));
let old = classes.flat_map(|class| class.ty().methods(name)).find(|method| {
method.modifiers.has("override") && method.parameters.first().is_some_and(|first| first.ty == TypeRef::named("NetworkConnection"))
})?;
Some(old.scope.site(old.line).fault("this is for an old Mirror, whose bytes are not those of the version that we know: add the folder with Mirror's source"))
})
}

fn is_for_discovery(program: &Program, class: &Rc<Class>) -> bool {
    let users =
        program.files_with("NetworkDiscoveryBase").flat_map(|file| program.classes_in(file));
    let mut bases = users.flat_map(|user| program.ancestors(&user.ty()));
    bases.any(|base| {
        base.to_string() == "NetworkDiscoveryBase" && base.arguments().contains(&class.ty())
    })
}

/// Who sends each class, as far as `NetworkServer.RegisterHandler<T>` and its like tell.
fn senders(program: &Program) -> HashMap<usize, Vec<Side>> {
    let mut senders: HashMap<usize, Vec<Side>> = HashMap::new();
    for body in
        ["RegisterHandler", "ReplaceHandler"].into_iter().flat_map(|name| program.bodies_with(name))
    {
        for call in &body.mentions.calls {
            let Some((_, types)) = call
                .callee
                .last_name()
                .filter(|(name, _)| name.ends_with("Handler") && name.starts_with("Re"))
            else {
                continue;
            };
            let receiver = if let Expr::Member(outer, ..) = &call.callee {
                outer.last_name().map(|name| name.0)
            } else {
                Some(&body.scope.class.name)
            };
            let sender = match receiver.map(|name| &**name) {
                Some("NetworkServer") => Side::Client,
                Some("NetworkClient") => Side::Server,
                _ => continue,
            };
            let handler = call
                .arguments
                .first()
                .and_then(|first| first.value.last_name())
                .map(|name| program.methods(&body.scope.class.ty(), name.0));
            let stated: Vec<&TypeRef> = types
                .iter()
                .chain(
                    handler
                        .iter()
                        .flatten()
                        .filter(|_| types.is_empty())
                        .flat_map(|each| &each.parameters)
                        .map(|each| &each.ty),
                )
                .collect();
            for class in stated
                .into_iter()
                .filter_map(|ty| program.resolve(ty, &body.scope).class().cloned())
            {
                senders.entry(class.id).or_default().push(sender);
            }
        }
    }
    senders
}
