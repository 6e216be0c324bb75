//! What a class or field is for, as far as its text shows that.

use super::{Class, Member, Program, Ty};
use crate::tools::import::syntax::{
    CONSTRUCTOR, Call, Expr, FOR_AN_INTERFACE, FieldDecl, Method, Modifiers, Name, Parameter,
    TypeKind, TypeRef,
};
use std::rc::Rc;

/// Code with one of these may make or read bytes.
pub(crate) const BYTE_WORDS: [&str; 5] =
    ["byte", "Byte", "BitConverter", "BinaryPrimitives", "GetBytes"];

pub(crate) const SOCKETS: [&str; 10] = [
    "SslStream",
    "Socket",
    "TcpClient",
    "UdpClient",
    "NetworkStream",
    "NetManager",
    "NetworkDriver",
    "UdpNetworkDriver",
    "ClientWebSocket",
    "WebSocket",
];

/// The code of these is followed when a game gives it bytes, but has no messages of its own.
const LIBRARIES: [&str; 48] = [
    "FMODUnity",
    "ComponentAce",
    "zlib",
    "LiteDB",
    "Dissonance",
    "SQLite",
    "Pathfinding",
    "Oculus",
    "Valve",
    "Spine",
    "FMOD",
    "NAudio",
    "BestHTTP",
    "SevenZip",
    "Org",
    "ES3Types",
    "ES3Internal",
    "SimpleJSON",
    "Photon",
    "ExitGames",
    "BulletSharp",
    "Lidgren",
    "FishNet",
    "ENet",
    "Ionic",
    "LibSample",
    "WebSocketSharp",
    "Edgegap",
    "Steamworks",
    "XLua",
    "LitJson",
    "ProtoBuf",
    "ICSharpCode",
    "Mirror",
    "kcp2k",
    "Telepathy",
    "LiteNetLib",
    "DarkRift",
    "Riptide",
    "RiptideNetworking",
    "Mono",
    "MonoFN",
    "System",
    "UnityEngine",
    "UnityEditor",
    "TMPro",
    "Google",
    "Newtonsoft",
];

impl Class {
    pub(crate) fn is_in_library(&self) -> bool {
        let folders = self.parts[0].0.text.name.split('/').rev().skip(1).collect::<Vec<_>>();
        // DarkRift's demos are outside of any namespace, and use the same ids as the game.
        let is_a_demo = folders
            .iter()
            .skip_while(|folder| !folder.ends_with("Demo"))
            .any(|folder| LIBRARIES.contains(folder));
        // A game that has grown from one of Riptide's demos may keep its namespace.
        let namespace = &self.decl().namespace;
        let has_a_librarys_namespace = LIBRARIES
            .contains(&namespace.split('.').next().unwrap_or_default())
            && !namespace.contains(".Demos.");
        self.is_known()
            || is_a_demo
            || folders.contains(&"Easy Save 3")
            || &*self.name == "PlayerPrefsX"
            || has_a_librarys_namespace
    }
}

fn is_virtual(class: &Class, modifiers: &Modifiers) -> bool {
    class.kind == TypeKind::Interface
        || ["abstract", "virtual", "override"].iter().any(|word| modifiers.has(word))
}

impl Member<Method> {
    pub(crate) fn is_virtual(&self) -> bool {
        is_virtual(&self.scope.class, &self.modifiers)
    }
}

impl Member<FieldDecl> {
    pub(crate) fn is_virtual(&self) -> bool {
        is_virtual(&self.scope.class, &self.modifiers)
    }

    pub(crate) fn is_private(&self) -> bool {
        !["public", "internal", "protected"].iter().any(|word| self.modifiers.has(word))
    }
}

impl Program {
    /// Whether a value of it holds bytes that are being written or read.
    pub(crate) fn carries_bytes(&self, ty: &Ty) -> bool {
        ty.is_bytes()
            || ty.class().is_some()
                && self
                    .ancestors(ty)
                    .iter()
                    .any(|each| each.class().is_some_and(|class| self.is_carrier(class)))
    }

    /// Whether it carries bytes, or one of its fields does.
    pub(crate) fn holds_bytes(&self, ty: &Ty) -> bool {
        self.carries_bytes(ty)
            || ty.is_tuple() && ty.arguments().iter().any(|item| self.carries_bytes(item))
            || ty
                .fields()
                .iter()
                .any(|field| self.carries_bytes(&self.resolve(&field.ty, &field.scope)))
    }

    /// Whether the class itself declares a buffer, as a writer or reader does. An array of bytes alone
    /// may be plain data, so that needs a cursor beside it.
    pub(crate) fn is_carrier(&self, class: &Rc<Class>) -> bool {
        self.carriers.get(class.id, || {
            let fields = class.ty().fields();
            let stored = || {
                fields.iter().filter(|field| field.getter.is_none() && !field.modifiers.is_static())
            };
            let has_cursor = || stored().any(|field| self.is_cursor(field));
            let is_buffer = |field: &Member<FieldDecl>| match self.resolve(&field.ty, &field.scope)
            {
                ty if ty.is_bytes() => {
                    class.is_known()
                        || has_cursor()
                        || ty.external_name() == "List" && self.fills(class, field)
                }
                ty => self.carries_bytes(&ty),
            };
            // Mirror's connections have buffers too, but its messages are found by their types.
            let is_connection = class.full_name.starts_with("Mirror.")
                && !["Writer", "Reader"].iter().any(|word| class.name.contains(word));
            class.kind != TypeKind::Enum
                && !is_connection
                && !self.is_component(class)
                && stored().any(is_buffer)
        })
    }

    /// Whether its text names a buffer, or something that makes or reads one.
    pub(crate) fn touches_bytes(&self, method: &Member<Method>) -> bool {
        self.touching.get(method.key(), || {
            let surrounding = self.surrounding(&method.scope);
            let is_buffer = |word: &Name| {
                let as_field = surrounding
                    .iter()
                    .find_map(|ty| self.field(ty, word))
                    .map(|field| self.resolve(&field.ty, &field.scope));
                let as_type = || self.resolve(&TypeRef::named(word), &method.scope);
                BYTE_WORDS.contains(&&**word)
                    || self.carries_bytes(&as_field.unwrap_or_else(as_type))
            };
            method.mentions.words.iter().any(is_buffer)
        })
    }

    /// Whether it takes or gives a buffer, and nothing else but offsets and flags.
    pub(crate) fn is_serializer(&self, method: &Member<Method>) -> bool {
        let types: Vec<Ty> =
            method.parameters.iter().map(|each| self.resolve(&each.ty, &method.scope)).collect();
        let is_own =
            |ty: &Ty| ty.class() == Some(&method.scope.class) && method.modifiers.is_static();
        let (buffers, others): (Vec<&Ty>, Vec<&Ty>) =
            types.iter().partition(|ty| self.carries_bytes(ty));
        let gives_bytes = types.iter().all(is_own)
            && self.carries_bytes(&self.resolve(&method.returns, &method.scope));
        // A packet may have the buffer in its base class.
        let class = &method.scope.class;
        let has_its_own = method.modifiers.has("override")
            && types.iter().all(|ty| ty.item() == Some(Ty::Object))
            && self.resolve(&method.returns, &method.scope) == Ty::Void
            && !self.is_carrier(class)
            && self.carries_bytes(&class.ty());
        gives_bytes
            || has_its_own
            || buffers.len() == 1
                && others.iter().all(|ty| matches!(ty, Ty::Int(_) | Ty::Bool) || is_own(ty))
    }

    /// Whether its result is only a part of some message, such as a string or a vector.
    pub(crate) fn gives_a_value(&self, method: &Member<Method>) -> bool {
        match self.resolve(&method.returns, &method.scope) {
            Ty::Class(class, _) => class.is_known() && class.kind == TypeKind::Struct,
            other => matches!(other, Ty::Float(_) | Ty::String | Ty::Guid),
        }
    }

    /// Whether it only answers a question about its arguments, as `IsOver(state)` does.
    pub(crate) fn is_a_predicate(&self, method: &Member<Method>) -> bool {
        let resolve = |ty: &TypeRef| self.resolve(ty, &method.scope);
        let is_plain =
            |each: &Parameter| !each.is_by_reference && !self.holds_bytes(&resolve(&each.ty));
        method.modifiers.is_static()
            && resolve(&method.returns) == Ty::Bool
            && !method.parameters.is_empty()
            && method.parameters.iter().all(is_plain)
    }

    /// Whether it may be a message: it has data, or inherits from something, and can write or read itself.
    pub(crate) fn is_message(&self, class: &Rc<Class>) -> bool {
        self.messages.get(class.id, || {
            let ancestors = self.ancestors(&class.ty());
            let is_own = |method: &Member<Method>| {
                !method.scope.class.is_known()
                    && !self.is_carrier(&method.scope.class)
                    && self.is_serializer(method)
            };
            let is_inherited = ancestors.len() > 1
                && ancestors.iter().skip(1).any(|base| {
                    self.carries_bytes(base) && base.class().is_some_and(|base| !base.is_known())
                });
            !class.is_known()
                && !self.is_component(class)
                && !self.has_a_socket(class)
                && (is_inherited
                    || ancestors.iter().flat_map(Ty::bodies).any(|method| is_own(&method)))
        })
    }

    fn has_a_socket(&self, class: &Rc<Class>) -> bool {
        let mut fields = self.ancestors(&class.ty()).into_iter().flat_map(|ty| ty.fields());
        fields.any(|field| SOCKETS.contains(&&*self.resolve(&field.ty, &field.scope).to_string()))
    }

    /// Whether it has a socket, or an object of a library's that is no buffer.
    pub(crate) fn has_a_connection(&self, class: &Rc<Class>) -> bool {
        let is_a_librarys = |field: &Member<FieldDecl>| {
            let ty = self.resolve(&field.ty, &field.scope);
            let is_a_peer = ["Client", "Server", "Peer", "Connection"]
                .iter()
                .any(|end| ty.to_string().ends_with(end));
            is_a_peer && ty.class().is_none_or(|class| class.is_in_library())
        };
        self.connections.get(class.id, || {
            self.has_a_socket(class) || class.ty().fields().iter().any(is_a_librarys)
        })
    }

    /// Whether it has a connection, or one of its fields does.
    pub(crate) fn leads_to_a_socket(&self, class: &Rc<Class>) -> bool {
        let fields = class
            .ty()
            .fields()
            .into_iter()
            .filter_map(|field| self.resolve(&field.ty, &field.scope).class().cloned());
        fields.chain([class.clone()]).any(|each| self.has_a_connection(&each))
    }

    /// Whether the game's code has a `new` for it.
    pub(crate) fn is_created(&self, class: &Rc<Class>) -> bool {
        self.created.get(class.id, || {
            let makes_it = |body: &Member<Method>| {
                body.mentions
                    .created
                    .iter()
                    .any(|(ty, _)| self.resolve(ty, &body.scope).class() == Some(class))
            };
            self.bodies_with(&class.name)
                .iter()
                .any(|body| !body.scope.class.is_in_library() && makes_it(body))
        })
    }

    /// Whether the project has its own copy of a library's class.
    pub(crate) fn has_source_of(&self, full_name: &str) -> bool {
        self.classes_named(&crate::describe::short_name(full_name).into())
            .iter()
            .any(|class| class.full_name == full_name && !class.is_known())
    }

    /// The method that runs for `method` on an object of the type `ty`, unless that is abstract.
    pub(crate) fn implementation(
        &self,
        ty: &Ty,
        method: &Member<Method>,
    ) -> Option<Member<Method>> {
        let own_bindings = &method.scope.bindings
            [method.scope.bindings.len().saturating_sub(method.type_parameters.len())..];
        let types = |method: &Member<Method>| {
            method
                .parameters
                .iter()
                .map(|each| self.resolve(&each.ty, &method.scope))
                .collect::<Vec<_>>()
        };
        let wanted = types(method);
        let may_override = |found: &Member<Method>| {
            found.modifiers.has("override")
                || found.key() == method.key()
                || method.scope.class.kind == TypeKind::Interface
        };
        let mut methods = self.methods(ty, &method.name);
        methods.sort_by_key(|found| {
            !(found.modifiers.has(FOR_AN_INTERFACE) && ty.class() == Some(&found.scope.class))
        });
        methods
            .into_iter()
            .filter(may_override)
            .find_map(|mut found| {
                found.scope.bindings.extend(
                    found
                        .decl
                        .type_parameters
                        .iter()
                        .zip(own_bindings)
                        .map(|((name, _), (_, ty))| (name.clone(), ty.clone())),
                );
                let own = types(&found);
                let is_alike = own.len() == wanted.len()
                    && own
                        .iter()
                        .zip(&wanted)
                        .all(|(one, other)| one == other || [one, other].contains(&&Ty::Unknown));
                is_alike.then_some(found)
            })
            .filter(|found| found.body.is_some())
    }

    /// Whether the class appends numbers to its list of bytes.
    fn fills(&self, class: &Rc<Class>, list: &FieldDecl) -> bool {
        let appends =
            |method: &Member<Method>| ["Add", "AddRange"].iter().any(|word| method.mentions(word));
        class.ty().bodies().iter().any(|method| method.mentions(&list.name) && appends(method))
    }

    /// Whether it keeps its bytes in a list, and a copy of them in an array to read from.
    pub(crate) fn has_twin_buffers(&self, class: &Rc<Class>) -> bool {
        let types: Vec<Ty> = class
            .ty()
            .fields()
            .iter()
            .map(|field| self.resolve(&field.ty, &field.scope))
            .filter(Ty::is_bytes)
            .collect();
        matches!(&types[..], [one, other] if one != other)
    }

    /// Whether the engine creates it. Such a class is the game's logic, and never a buffer or a message.
    pub(crate) fn is_component(&self, class: &Rc<Class>) -> bool {
        let is_base = |ty: &Ty| {
            ["MonoBehaviour", "NetworkBehaviour", "Node", "Plugin"].contains(&&*ty.to_string())
                && ty.class().is_none_or(|base| base.is_known())
        };
        self.ancestors(&class.ty()).iter().any(is_base)
    }

    /// Whether it is an integer that its class counts up or down.
    pub(crate) fn is_cursor(&self, field: &Member<FieldDecl>) -> bool {
        let heirs = if field.modifiers.has("protected") {
            self.heirs(&field.scope.class)
        } else {
            Rc::default()
        };
        let mut bodies = heirs
            .iter()
            .chain([&field.scope.class])
            .flat_map(|class| &class.parts)
            .flat_map(|(_, decl)| decl.bodies());
        let moves = |body: &Rc<Method>| {
            let passes_on = || {
                body.mentions.calls.iter().flat_map(|call| &call.arguments).any(|each| {
                    each.is_by_reference
                        && each.value.last_name().is_some_and(|name| *name.0 == field.name)
                        && body.name.as_ref() != CONSTRUCTOR
                })
            };
            body.mentions.stepped.contains(&field.name)
                || !field.modifiers.has("public") && passes_on()
        };
        bodies.any(moves) && matches!(self.resolve(&field.ty, &field.scope), Ty::Int(_))
    }

    /// In how many methods something with the field's name is assigned.
    pub(crate) fn assignments(&self, field: &Member<FieldDecl>) -> usize {
        let count = |bodies: Vec<Member<Method>>| {
            bodies.iter().filter(|body| body.mentions.assigned.contains(&field.name)).count()
        };
        match !field.is_private() && field.can_be_set && !field.modifiers.has("readonly") {
            true => self.assigned.get(field.name.clone(), || count(self.bodies_with(&field.name))),
            false => count(field.scope.class.ty().bodies()),
        }
    }

    /// Whether it keeps the value of its initializer for good.
    pub(crate) fn is_constant(&self, field: &Member<FieldDecl>) -> bool {
        let modifiers = &field.modifiers;
        let is_set_in_the_editor = !modifiers.is_static()
            && self.is_component(&field.scope.class)
            && (modifiers.has("public") || modifiers.attribute("SerializeField").is_some());
        field.initializer.is_some()
            && (modifiers.has("const")
                || field.scope.class.is_known()
                || !is_set_in_the_editor && self.assignments(field) == 0)
    }
}

impl Method {
    /// Each call that has an argument such as `Id.Chat` or `(byte)Id.Chat`, with that member of `owner`.
    pub(crate) fn passed_members<'m>(
        &'m self,
        owner: &'m str,
    ) -> impl Iterator<Item = (&'m Call, &'m Name)> {
        fn member<'e>(expr: &'e Expr, owner: &str) -> Option<&'e Name> {
            match expr {
                Expr::Cast(_, inner) => member(inner, owner),
                Expr::Member(outer, name, _) => (**outer.last_name()?.0 == *owner).then_some(name),
                _ => None,
            }
        }
        let calls = self.mentions.calls.iter();
        calls.flat_map(move |call| {
            call.arguments
                .iter()
                .filter_map(move |each| Some((&**call, member(&each.value, owner)?)))
        })
    }
}
