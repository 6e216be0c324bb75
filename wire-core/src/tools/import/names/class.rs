//! A declared type, with all its `partial` parts, and its members.

use super::Ty;
use crate::describe::IntType;
use crate::tools::import::source::{File, Site};
use crate::tools::import::syntax::{Expr, FieldDecl, Method, Name, TypeDecl, TypeKind, TypeRef};
use std::ops::Deref;
use std::rc::Rc;

pub(crate) struct Class {
    /// Its place in the order in which classes were first needed.
    pub(crate) id: usize,
    pub(crate) name: Name,
    /// As .NET's `FullName`, such as `Game.Outer+Inner`.
    pub(crate) full_name: String,
    pub(crate) kind: TypeKind,
    pub(crate) outer: Option<Rc<Class>>,
    pub(crate) parts: Vec<(Rc<File>, Rc<TypeDecl>)>,
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Where a name is looked up from.
#[derive(Clone)]
pub(crate) struct Scope {
    pub(crate) class: Rc<Class>,
    pub(crate) file: Rc<File>,
    /// What its type parameters stand for.
    pub(crate) bindings: Vec<(Name, Ty)>,
}

/// A field or method, with where it is declared.
pub(crate) struct Member<T> {
    pub(crate) scope: Scope,
    pub(crate) decl: Rc<T>,
}

impl<T> Clone for Member<T> {
    fn clone(&self) -> Self {
        self.with(&self.decl)
    }
}

impl<T> Deref for Member<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.decl
    }
}

impl<T> Member<T> {
    /// Something else in the same place, such as a property's getter.
    pub(crate) fn with<U>(&self, decl: &Rc<U>) -> Member<U> {
        Member { scope: self.scope.clone(), decl: decl.clone() }
    }

    /// Tells it from every other member.
    pub(crate) fn key(&self) -> usize {
        Rc::as_ptr(&self.decl).addr()
    }
}

impl Scope {
    pub(crate) fn site(&self, line: usize) -> Site {
        Site { file: self.file.clone(), line }
    }
}

impl Class {
    pub(crate) fn decl(&self) -> &TypeDecl {
        &self.parts[0].1
    }

    pub(crate) fn site(&self) -> Site {
        Site { file: self.parts[0].0.clone(), line: self.decl().line }
    }

    /// Whether it is one of our models, and not the user's.
    pub(crate) fn is_known(&self) -> bool {
        self.parts[0].0.text.is_known
    }

    pub(crate) fn is_abstract(&self) -> bool {
        self.kind == TypeKind::Interface
            || self.parts.iter().any(|(_, decl)| decl.modifiers.has("abstract"))
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&[Expr]> {
        self.parts.iter().find_map(|(_, decl)| decl.modifiers.attribute(name))
    }

    /// Where a syntax error may hide one of its members.
    pub(crate) fn damage(&self) -> Option<Site> {
        self.parts
            .iter()
            .find_map(|(file, decl)| Some(Site { file: file.clone(), line: decl.damaged_at? }))
    }

    pub(crate) fn enum_integer(&self) -> IntType {
        let stated = match self.decl().bases.first() {
            Some(TypeRef::Named(path, _)) => {
                path.last().and_then(|name| Ty::primitive(name)?.integer())
            }
            _ => None,
        };
        stated.unwrap_or(IntType::I32)
    }

    /// With nothing known of its type arguments.
    pub(crate) fn ty(self: &Rc<Self>) -> Ty {
        Ty::Class(self.clone(), self.decl().type_parameters.iter().map(|_| Ty::Unknown).collect())
    }
}

impl Ty {
    /// The scope of each part of its class.
    pub(crate) fn scopes(&self) -> impl Iterator<Item = (Scope, &TypeDecl)> {
        self.class().into_iter().flat_map(move |class| {
            class.parts.iter().map(move |(file, decl)| {
                let bindings = decl
                    .type_parameters
                    .iter()
                    .cloned()
                    .zip(self.arguments().iter().cloned())
                    .collect();
                (Scope { class: class.clone(), file: file.clone(), bindings }, &**decl)
            })
        })
    }

    fn members<'a, T: 'a, I: Iterator<Item = &'a Rc<T>> + 'a>(
        &'a self,
        of: impl Fn(&'a TypeDecl) -> I,
    ) -> Vec<Member<T>> {
        let each = self.scopes().flat_map(|(scope, decl)| {
            of(decl).map(move |decl| Member { scope: scope.clone(), decl: decl.clone() })
        });
        each.collect()
    }

    /// These four leave out what it inherits.
    pub(crate) fn fields(&self) -> Vec<Member<FieldDecl>> {
        self.members(|decl| decl.fields.iter())
    }

    pub(crate) fn field(&self, name: &str) -> Option<Member<FieldDecl>> {
        self.members(|decl| decl.fields.iter().filter(|field| *field.name == *name)).pop()
    }

    pub(crate) fn methods(&self, name: &str) -> Vec<Member<Method>> {
        self.members(|decl| decl.methods.iter().filter(|method| *method.name == *name))
    }

    pub(crate) fn bodies(&self) -> Vec<Member<Method>> {
        self.members(TypeDecl::bodies)
    }
}
