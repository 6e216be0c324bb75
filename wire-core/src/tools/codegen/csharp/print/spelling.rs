//! Types and empty values, as they are spelled inside one class.

use super::calls;
use crate::describe::{Array, Collection, CollectionKind, Type};
use crate::tools::codegen::Language;
use crate::tools::codegen::csharp::model::{Base, Model, Role};
use crate::tools::codegen::csharp::names;
use crate::tools::schema;

/// A longer tuple keeps the others in `Rest`.
pub(super) const TUPLE_ITEMS: usize = 7;

/// The members and variables of the classes that read a whole enum.
const IN_STATIC_METHODS: &[&str] = &[
    "Header",
    "Read",
    "ReadFrame",
    "Write",
    "IsValid",
    "error",
    "frame",
    "id",
    "limits",
    "old",
    "tag",
    "unknown",
];

#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) scope: &'a [String],
}

impl<'a> Speller<'a> {
    /// The shortest name that C# resolves to that item from here.
    pub(super) fn item(self, name: &str, role: Role) -> String {
        let path = &self.model.item(name, role).path;
        let resolves = |start: &usize| {
            let (owner, first) = (&path[..*start], &path[*start]);
            let mut scopes = (0..=self.scope.len()).rev().map(|len| &self.scope[..len]);
            // `System` has more in it than the model knows of.
            let found =
                scopes.find(|scope| self.model.declares(scope, first) || *scope == ["System"]);
            found == Some(owner) && self.model.declares(owner, first) && !is_member(first)
        };
        match (0..path.len()).rev().find(resolves) {
            Some(start) => names::dotted(&path[start..]),
            None => format!("global::{}", names::dotted(path)),
        }
    }

    pub(super) fn ty(self, ty: &Type) -> String {
        let types = &self.model.types;
        match ty {
            Type::Scalar(scalar) => calls::scalar(scalar).0.into(),
            Type::Text(_) => "string".into(),
            Type::Array(array) => format!("{}[]", self.ty(&array.item)),
            Type::Collection(of) => {
                let parts: Vec<String> = of.parts.iter().map(|part| self.ty(part)).collect();
                let class = match of.kind {
                    CollectionKind::Array if types.is_array(of) => {
                        return format!("{}[]", parts[0]);
                    }
                    CollectionKind::Array | CollectionKind::List => "List",
                    CollectionKind::Set => "HashSet",
                    CollectionKind::Map => "Dictionary",
                };
                format!("{class}<{}>", parts.join(", "))
            }
            Type::Option { item, .. } if types.is_reference(ty) => self.ty(item),
            Type::Option { item, .. } => format!("{}?", self.ty(&some_type(item))),
            Type::Tuple(items) => self.tuple(items),
            Type::Boxed(item) | Type::Untagged(item) => self.ty(item),
            Type::Named(name) => match types.engine_type(name) {
                Some(engine) => format!("global::UnityEngine.{}", engine.name),
                None => self.item(name, Role::Value),
            },
        }
    }

    pub(super) fn tuple(self, items: &[Type]) -> String {
        if items.is_empty() {
            return "global::System.ValueTuple".into();
        }
        let (first, rest) = items.split_at(items.len().min(TUPLE_ITEMS));
        let rest = (!rest.is_empty()).then(|| self.tuple(rest));
        let all: Vec<String> = first.iter().map(|item| self.ty(item)).chain(rest).collect();
        format!("ValueTuple<{}>", all.join(", "))
    }

    /// What a new object's field holds, unless that is the default of its type.
    pub(super) fn initial(self, ty: &Type) -> Option<String> {
        let types = &self.model.types;
        match ty {
            Type::Text(_) => Some("\"\"".into()),
            Type::Array(Array { len, item, .. }) => Some(match self.empty_without_objects(item) {
                Some(value) => format!("WireItems.Filled({len}, {value})"),
                None => self.new_array(item, *len),
            }),
            Type::Collection(of) if types.is_array(of) => {
                Some(format!("global::System.Array.Empty<{}>()", self.ty(&of.parts[0])))
            }
            Type::Collection(of) => Some(self.new_collection(of)),
            Type::Tuple(items) => self.tuple_value(items, Self::initial),
            Type::Untagged(item) => self.initial(item),
            Type::Named(name) => match types.schema.kind(name) {
                schema::Kind::Struct(_) => {
                    types.is_class(name).then(|| format!("new {}()", self.ty(ty)))
                }
                schema::Kind::Plain(_) => self.empty_without_objects(ty),
                schema::Kind::Variants(of) | schema::Kind::Framed(of, _) => Language::CSharp
                    .empty_variant(&of)
                    .map(|at| format!("new {}()", self.item(name, Role::Case(Some(at))))),
            },
            Type::Scalar(_) | Type::Option { .. } | Type::Boxed(_) => {
                self.empty_without_objects(ty)
            }
        }
    }

    /// An empty list, set or map.
    pub(super) fn new_collection(self, of: &Collection) -> String {
        let comparer = if self.has_color_keys(of) { "WireColor32Keys.Comparer" } else { "" };
        format!("new {}({comparer})", self.ty(&Type::Collection(of.clone())))
    }

    /// The list, set or map in `place` with no items, or a new one if that is null.
    pub(super) fn cleared(self, of: &Collection, place: &str) -> String {
        match self.has_color_keys(of) {
            true => format!("WireItems.Cleared({place} ?? {})", self.new_collection(of)),
            false => format!("WireItems.Cleared({place})"),
        }
    }

    fn has_color_keys(self, of: &Collection) -> bool {
        of.key().is_some_and(|key| self.model.types.is_color32(key))
    }

    /// The empty value that needs no object, unless that is the default of its type. It is not for
    /// an enum that lacks the tag 0.
    pub(super) fn empty_without_objects(self, ty: &Type) -> Option<String> {
        match ty {
            Type::Boxed(item) | Type::Untagged(item) => self.empty_without_objects(item),
            Type::Tuple(items) => self.tuple_value(items, Self::empty_without_objects),
            Type::Named(name) => {
                let schema::Kind::Plain(of) = self.model.types.schema.kind(name) else {
                    return None;
                };
                let variant = &of.variants[Language::CSharp.empty_variant(&of)?];
                let value = names::escaped(&names::of_value(&variant.name));
                (variant.id != 0).then(|| format!("{}.{value}", self.ty(ty)))
            }
            Type::Scalar(_)
            | Type::Text(_)
            | Type::Collection(_)
            | Type::Array(_)
            | Type::Option { .. } => None,
        }
    }

    pub(super) fn or_default(self, value: Option<String>, ty: &Type) -> String {
        value.unwrap_or_else(|| format!("default({})", self.ty(ty)))
    }

    fn tuple_value(self, items: &[Type], of: fn(Self, &Type) -> Option<String>) -> Option<String> {
        let (first, rest) = items.split_at(items.len().min(TUPLE_ITEMS));
        let mut values: Vec<_> = first.iter().map(|item| (of(self, item), item.clone())).collect();
        if !rest.is_empty() {
            values.push((self.tuple_value(rest, of), Type::Tuple(rest.to_vec())));
        }
        values.iter().any(|(value, _)| value.is_some()).then(|| {
            let values: Vec<String> =
                values.into_iter().map(|(value, ty)| self.or_default(value, &ty)).collect();
            format!("new {}({})", self.tuple(items), values.join(", "))
        })
    }

    /// The length of an array of arrays goes in the first brackets.
    fn new_array(self, item: &Type, len: usize) -> String {
        let item = self.ty(item);
        let (element, ranks) = item.split_at(item.trim_end_matches("[]").len());
        format!("new {element}[{len}]{ranks}")
    }
}

/// Whether a parameter, variable or inherited member may have this name.
fn is_member(name: &str) -> bool {
    let shapes = [Base::Data, Base::Packet].map(|base| base.members(true));
    names::is_local(name)
        || shapes
            .iter()
            .chain(&[names::VARIANT_MEMBERS, IN_STATIC_METHODS])
            .any(|all| all.contains(&name))
}

/// What an option of `item` holds in C#. Null cannot mean two things, so an inner option is wrapped.
pub(super) fn some_type(item: &Type) -> Type {
    if item.is_option() { Type::Tuple(vec![item.clone()]) } else { item.clone() }
}

/// Each item of a tuple, with the expression for it.
pub(super) fn tuple_items<'t>(
    items: &'t [Type],
    tuple: &str,
) -> impl Iterator<Item = (&'t Type, String)> {
    items.iter().enumerate().map(move |(at, item)| {
        (item, format!("{tuple}{}.Item{}", ".Rest".repeat(at / TUPLE_ITEMS), at % TUPLE_ITEMS + 1))
    })
}
