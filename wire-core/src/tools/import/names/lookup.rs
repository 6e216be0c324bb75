//! From the name of a type to the type.

use super::{Class, Program, Scope, Ty};
use crate::tools::import::syntax::{Name, TypeDecl, TypeKind, TypeRef, Using};
use std::cmp::Reverse;
use std::rc::Rc;

impl Program {
    pub(crate) fn resolve(&self, ty: &TypeRef, scope: &Scope) -> Ty {
        let (path, arguments) = match ty {
            TypeRef::Inferred => return Ty::Unknown,
            TypeRef::Array(item) => return Ty::Array(self.resolve(item, scope).into()),
            TypeRef::Pointer(item) => return Ty::Pointer(self.resolve(item, scope).into()),
            TypeRef::Nullable(item) => return nullable(self.resolve(item, scope)),
            TypeRef::Tuple(items) => {
                return Ty::tuple(
                    items.iter().map(|(name, ty)| (&**name, self.resolve(ty, scope))),
                );
            }
            TypeRef::Named(path, arguments) => (path, arguments),
        };
        let name = &path[path.len() - 1];
        if let Some((_, bound)) =
            scope.bindings.iter().rfind(|each| each.0 == *name && path.len() == 1)
        {
            return bound.clone();
        }
        let arguments: Rc<[Ty]> = arguments.iter().map(|each| self.resolve(each, scope)).collect();
        let is_keyword = name.starts_with(char::is_lowercase);
        let class = || self.find(path, arguments.len(), scope);
        match (Ty::primitive(name), &**name, &arguments[..]) {
            (Some(primitive), ..) if is_keyword => primitive,
            (_, "var" | "dynamic", _) => Ty::Unknown,
            (_, "Nullable", [item]) => nullable(item.clone()),
            (_, "Task" | "ValueTask" | "UniTask", [result]) => result.clone(),
            (_, "ArrayList", []) if class().is_none() => Ty::external("List", [Ty::Object]),
            _ if ["FixedString", "NativeString"].iter().any(|start| name.starts_with(start))
                && class().is_none() =>
            {
                Ty::String
            }
            (primitive, ..) => (self.aliased(path, scope))
                .or_else(|| Some(Ty::Class(class()?, arguments.clone())))
                .or(primitive)
                .unwrap_or_else(|| Ty::External(name.clone(), arguments.clone())),
        }
    }

    fn usings<'s>(&'s self, scope: &'s Scope) -> impl Iterator<Item = &'s Using> {
        let files = self
            .with_global_usings
            .iter()
            .filter(|file| !scope.file.text.is_known && scope.file.nearness(file).0);
        scope.file.unit().usings.iter().chain(files.flat_map(|file| &file.unit().global_usings))
    }

    fn aliased(&self, path: &[Name], scope: &Scope) -> Option<Ty> {
        self.usings(scope).find_map(|using| match using {
            Using::Alias(alias, target) if path == [alias.clone()] => {
                Some(self.without_aliases(target, scope))
            }
            _ => None,
        })
    }

    /// The target of an alias is looked up with no aliases, so it cannot lead back to itself.
    fn without_aliases(&self, ty: &TypeRef, scope: &Scope) -> Ty {
        match ty {
            TypeRef::Named(path, arguments) => {
                let name = &path[path.len() - 1];
                let arguments: Rc<[Ty]> =
                    arguments.iter().map(|each| self.without_aliases(each, scope)).collect();
                let class = self
                    .find(path, arguments.len(), scope)
                    .map(|class| Ty::Class(class, arguments.clone()));
                class.or(Ty::primitive(name)).unwrap_or(Ty::External(name.clone(), arguments))
            }
            TypeRef::Array(item) => Ty::Array(self.without_aliases(item, scope).into()),
            _ => Ty::Unknown,
        }
    }

    pub(super) fn bases_of(&self, scope: &Scope, decl: &TypeDecl) -> Vec<Ty> {
        let bases = decl.bases.iter().filter(|_| decl.kind != TypeKind::Enum);
        bases.map(|base| self.resolve(base, scope)).collect()
    }

    /// The types whose static members `scope` can name directly.
    pub(crate) fn surrounding(&self, scope: &Scope) -> Vec<Ty> {
        let outer =
            std::iter::successors(Some(&scope.class), |class| class.outer.as_ref()).map(|class| {
                let bound = |name: &Name| {
                    scope
                        .bindings
                        .iter()
                        .find(|each| each.0 == *name)
                        .map_or(Ty::Unknown, |each| each.1.clone())
                };
                Ty::Class(class.clone(), class.decl().type_parameters.iter().map(bound).collect())
            });
        let used = self.usings(scope).filter_map(|using| match using {
            Using::Static(TypeRef::Named(path, _)) => {
                Some(self.in_namespaces(path, 0, scope)?.ty())
            }
            _ => None,
        });
        outer.chain(used).collect()
    }

    fn find(&self, path: &[Name], arity: usize, scope: &Scope) -> Option<Rc<Class>> {
        let (name, outer) = path.split_last()?;
        if !self.declaring.contains_key(name) {
            return None;
        }
        self.found.get(
            (scope.class.id, Rc::as_ptr(&scope.file).addr(), path.join(".").into(), arity),
            || {
                let owners = match outer {
                    [] => self.surrounding(scope),
                    _ => (0..3)
                        .find_map(|arity| self.find(outer, arity, scope))
                        .map(|class| class.ty())
                        .into_iter()
                        .collect(),
                };
                let nested_in = |owner: &Ty| {
                    let class = owner.class()?;
                    let mut nested = class.parts.iter().flat_map(|(file, decl)| {
                        decl.nested.iter().map(move |inner| (file, inner))
                    });
                    let (file, decl) = nested.find(|(_, inner)| {
                        inner.name == *name && inner.type_parameters.len() == arity
                    })?;
                    Some(self.class(file, decl, Some(class)))
                };
                // Only if such a type is nested somewhere, since a class's bases are looked up from inside it.
                let inherited = || {
                    self.classes_named(name).iter().find(|class| class.outer.is_some())?;
                    owners
                        .iter()
                        .flat_map(|owner| self.ancestors(owner))
                        .find_map(|base| nested_in(&base))
                };
                owners
                    .iter()
                    .find_map(nested_in)
                    .or_else(|| self.in_namespaces(path, arity, scope))
                    .or_else(inherited)
            },
        )
    }

    /// A folder may hold a client and a server, each with its own class of one name.
    fn in_namespaces(&self, path: &[Name], arity: usize, scope: &Scope) -> Option<Rc<Class>> {
        let candidates = self.classes_named(path.last()?);
        let written = path
            .join(".")
            .replace("Unity.Collections.DataStream", "Unity.Networking.Transport.DataStream");
        let ranked = candidates.iter().filter(|class| {
            class.decl().type_parameters.len() == arity && !self.is_replaced(class)
        });
        let ranked = ranked.filter_map(|class| {
            let full_name = class.full_name.replace('+', ".");
            let namespace = full_name
                .strip_suffix(&written)
                .filter(|rest| rest.is_empty() || rest.ends_with('.'))?;
            let rank = self.namespace_rank(namespace.trim_end_matches('.'), scope)?;
            let (is_same_project, folders) = scope.file.nearness(&class.parts[0].0);
            // Our models never mean a game's class, unless that is their own library's.
            let is_foreign =
                scope.file.text.is_known && class.decl().namespace.is_empty() && !class.is_known();
            (!is_foreign)
                .then_some(((!is_same_project && !class.is_known(), rank, Reverse(folders)), class))
        });
        ranked.min_by_key(|each| each.0).map(|each| each.1.clone())
    }

    /// Whether another class of the same full name counts in its place: a library's source in place of
    /// our model, unless the model is marked `[Always]`.
    pub(crate) fn is_replaced(&self, class: &Class) -> bool {
        let namesakes = self.classes_named(&class.name);
        let mut rivals = namesakes.iter().filter(|other| {
            other.full_name == class.full_name && other.is_known() != class.is_known()
        });
        rivals.any(|rival| {
            if class.is_known() {
                class.attribute("Always").is_none()
            } else {
                rival.attribute("Always").is_some()
            }
        })
    }

    /// How far `namespace` is from `scope`, if code there can see it.
    pub(super) fn namespace_rank(&self, namespace: &str, scope: &Scope) -> Option<usize> {
        let own = &scope.class.decl().namespace[..];
        let enclosing = || {
            std::iter::successors(Some(own), |inner| {
                (!inner.is_empty()).then(|| inner.rsplit_once('.').map_or("", |parts| parts.0))
            })
        };
        let is_used = |using: &Using| {
            let Using::Namespace(used) = using else { return false };
            // Unity moved its `DataStreamWriter` from one of these to the other.
            (namespace, &used[..]) == ("Unity.Networking.Transport", "Unity.Collections")
                || namespace.strip_suffix(used).is_some_and(|outer| {
                    enclosing().any(|each| each == outer.trim_end_matches('.'))
                })
        };
        let is_implicit = || namespace.starts_with("System") && namespace != "System.Numerics";
        (enclosing().position(|each| each == namespace))
            .or_else(|| self.usings(scope).any(is_used).then_some(usize::MAX - 1))
            .or_else(|| is_implicit().then_some(usize::MAX))
    }
}

/// For a class, `?` is only a hint to the compiler.
fn nullable(ty: Ty) -> Ty {
    if ty.can_be_null() { ty } else { Ty::Nullable(ty.into()) }
}
