//! Whether a file is part of a client or of a server: the nearest code that connects or listens decides.

use crate::describe::Side;
use crate::tools::import::names::{Class, Member, Program, SOCKETS};
use crate::tools::import::source::{File, Site};
use crate::tools::import::syntax::{Call, Expr, Method, TypeRef};
use std::rc::Rc;

pub(crate) struct Sides<'p> {
    program: &'p Program,
    /// What the user said.
    stated: Option<Side>,
    evidence: Vec<(Rc<File>, Side)>,
}

impl<'p> Sides<'p> {
    pub(crate) fn new(program: &'p Program, stated: Option<Side>) -> Self {
        let mut sides = Self { program, stated, evidence: Vec::new() };
        let words = [
            "Connect",
            "BeginConnect",
            "ConnectAsync",
            "TcpClient",
            "TcpListener",
            "Listen",
            "NetManager",
        ];
        let files = SOCKETS
            .iter()
            .chain(&["TcpListener"])
            .flat_map(|word| program.files_with(word))
            .filter(|file| !file.text.is_known);
        // A client and a server may inherit their socket from one class.
        let with_heirs = |file: &Rc<File>| {
            let mut classes: Vec<Rc<Class>> = program
                .bodies_in(file)
                .iter()
                .map(|body| body.scope.class.clone())
                .filter(|class| !class.is_in_library())
                .collect();
            classes.dedup();
            let heirs = classes.into_iter().flat_map(|class| program.heirs(&class).to_vec());
            heirs.map(|heir| heir.site().file).chain([file.clone()])
        };
        let mut files: Vec<Rc<File>> = files.flat_map(with_heirs).collect();
        files.sort_by(|one, other| one.text.name.cmp(&other.text.name));
        files.dedup_by(|one, other| Rc::ptr_eq(one, other));
        for body in files
            .iter()
            .flat_map(|file| program.bodies_in(file))
            .filter(|body| !body.scope.class.is_in_library())
        {
            let Some(side) = (body.mentions("Start")
                || words.iter().any(|word| body.mentions(word)))
            .then(|| sides.shown_by(&body))
            .flatten() else {
                continue;
            };
            // A library of the game's may have a listener and a connector, of which each program uses one.
            let users = sides.users_of(&body);
            let is_unused =
                ["Listener", "Connector"].contains(&&*body.scope.class.name) && users.is_empty();
            let is_its_own =
                users.is_empty() && !is_unused || side_in_the_name(&body.scope.file) == Some(side);
            let own = is_its_own.then(|| body.scope.file.clone());
            sides.evidence.extend(users.into_iter().chain(own).map(|file| (file, side)));
        }
        // With UDP, nothing has to connect or to listen. A server may have a `Client.cs` for one of its players.
        if sides.evidence.is_empty() {
            let has_udp = |file: &&Rc<File>| {
                ["UdpClient", "Dgram"].iter().any(|word| program.has_word(file, word))
                    && !file.text.name.ends_with("/Client.cs")
            };
            sides.evidence.extend(
                files
                    .iter()
                    .filter(has_udp)
                    .filter_map(|file| Some((file.clone(), side_in_the_name(file)?))),
            );
        }
        sides
    }

    fn shown_by(&self, body: &Member<Method>) -> Option<Side> {
        let creates = |name: &str| {
            body.mentions.created.iter().any(|(ty, _)| matches!(ty, TypeRef::Named(path, _) if path.last().is_some_and(|last| **last == *name)))
        };
        let of_call = |call: &Rc<Call>| {
            let Expr::Member(receiver, name, _) = &call.callee else { return None };
            let field = self
                .program
                .surrounding(&body.scope)
                .iter()
                .find_map(|ty| self.program.field(ty, receiver.last_name()?.0));
            let ty = field.map(|field| self.program.resolve(&field.ty, &field.scope).to_string());
            let is_socket = ty.as_ref().map_or(
                SOCKETS.iter().any(|word| body.mentions(word))
                    && body.parameters.iter().all(|each| each.ty != TypeRef::named("TcpClient")),
                |ty| SOCKETS.contains(&&ty[..]),
            );
            match &**name {
                "Listen" if is_socket => Some(Side::Server),
                "Start" if ty.as_deref() == Some("NetManager") && !call.arguments.is_empty() => {
                    Some(Side::Server)
                }
                "Connect" | "BeginConnect" | "ConnectAsync"
                    if is_socket
                        && (ty.is_some()
                            || SOCKETS.iter().any(|word| creates(word))
                            || &**name != "Connect") =>
                {
                    Some(Side::Client)
                }
                _ => None,
            }
        };
        (creates("TcpListener").then_some(Side::Server))
            .or_else(|| body.mentions.calls.iter().find_map(of_call))
            .or(creates("TcpClient").then_some(Side::Client))
    }

    pub(crate) fn connects(&self, file: &Rc<File>) -> bool {
        self.program.bodies_in(file).iter().any(|body| self.shown_by(body) == Some(Side::Client))
    }

    /// The other files that create an object with this `method`. Those that call it too are the surer ones.
    fn users_of(&self, method: &Member<Method>) -> Vec<Rc<File>> {
        let class = &method.scope.class;
        let heirs = if class.is_abstract() { self.program.heirs(class) } else { Rc::default() };
        let files = heirs
            .iter()
            .chain([class])
            .flat_map(|class| self.creations(class))
            .map(|site| site.file);
        let files: Vec<Rc<File>> =
            files.filter(|file| !Rc::ptr_eq(file, &method.scope.file)).collect();
        let calls_it = |file: &Rc<File>| self.program.has_word(file, &method.name);
        let has_a_caller = files.iter().any(calls_it);
        files.into_iter().filter(|file| !has_a_caller || calls_it(file)).collect()
    }

    /// Each `new` of the class outside of itself.
    pub(crate) fn creations(&self, class: &Rc<Class>) -> Vec<Site> {
        let bodies = self
            .program
            .bodies_with(&class.name)
            .into_iter()
            .filter(|body| body.scope.class != *class);
        let in_body = |body: Member<Method>| {
            let is_it = |ty: &TypeRef| {
                self.program
                    .resolve(if *ty == TypeRef::Inferred { &body.returns } else { ty }, &body.scope)
                    .class()
                    == Some(class)
            };
            body.mentions
                .created
                .iter()
                .filter(|(ty, _)| is_it(ty))
                .map(|&(_, line)| body.scope.site(line))
                .collect::<Vec<_>>()
        };
        bodies.flat_map(in_body).collect()
    }

    pub(crate) fn of(&self, file: &File) -> Option<Side> {
        let nearest = |side: Side| {
            let own = self.evidence.iter().filter(|each| each.1 == side);
            own.map(|each| (file.nearness(&each.0), &*each.0)).max_by_key(|each| each.0)
        };
        let found = match (nearest(Side::Client), nearest(Side::Server)) {
            (None, None) => side_in(&file.text.project),
            (Some(client), Some(server)) => {
                nearer(file, client, server).or_else(|| side_of_path(file))
            }
            (client, server) => {
                let only = if client.is_some() { Side::Client } else { Side::Server };
                // Another project's code says less than the file's own folders do.
                let is_far =
                    client.or(server).is_some_and(|((is_same_project, _), _)| !is_same_project);
                side_in(&file.text.project)
                    .or_else(|| side_of_path(file))
                    .filter(|_| is_far)
                    .or(Some(only))
            }
        };
        self.stated.or(found)
    }
}

/// A file that shows a side, with its nearness to another.
type Near<'f> = ((bool, usize), &'f File);

/// In one program, a folder tells a side only if it is named for one.
fn nearer(file: &File, client: Near<'_>, server: Near<'_>) -> Option<Side> {
    let ((is_one_program, shared), own) = (client.0.min(server.0), client.0.max(server.0).1);
    let is_named = |other: &File| {
        let folders = other.text.name.rsplit_once('/').map_or("", |parts| parts.0);
        folders.split('/').skip(shared).any(|folder| side_in(folder).is_some())
    };
    let is_sure = !is_one_program
        || own == file.text.name.split('/').count()
        || is_named(client.1)
        || is_named(server.1);
    (is_sure && client.0 != server.0).then_some(if client.0 > server.0 {
        Side::Client
    } else {
        Side::Server
    })
}

/// In a project that is both, the two often have a folder each, or files such as `ClientSend.cs`.
fn side_of_path(file: &File) -> Option<Side> {
    let ends = ["", "send.cs", "sender.cs", "handle.cs", "handler.cs"];
    file.text.name.to_lowercase().rsplit('/').find_map(|part| {
        let sides = [("client", Side::Client), ("server", Side::Server)].into_iter();
        sides
            .filter(|each| part.strip_prefix(each.0).is_some_and(|end| ends.contains(&end)))
            .map(|each| each.1)
            .next()
    })
}

/// As for `GameClient.cs`.
pub(crate) fn side_in_the_name(file: &File) -> Option<Side> {
    side_in(&file.text.name)
}

fn side_in(path: &str) -> Option<Side> {
    let name = path.trim_end_matches('/').rsplit('/').next()?;
    let has = |word: &str| name.contains(word) || name.eq_ignore_ascii_case(word);
    match (has("Client"), has("Server")) {
        (true, false) => Some(Side::Client),
        (false, true) => Some(Side::Server),
        _ => None,
    }
}
