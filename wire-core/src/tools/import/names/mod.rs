//! What the names in a project mean: its types, their members, and which overload a call takes.

mod class;
mod lookup;
mod overloads;
mod roles;
mod ty;

pub(super) use class::{Class, Member, Scope};
pub(super) use overloads::{Choice, Given};
pub(super) use roles::{BYTE_WORDS, SOCKETS};
pub(super) use ty::Ty;

use super::source::File;
use super::syntax::{FieldDecl, Method, Name, TypeDecl};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::rc::Rc;

const DECLARING_WORDS: [&str; 5] = ["class", "struct", "interface", "enum", "record"];

/// A class that inherits more types than this inherits from itself.
const MOST_ANCESTORS: usize = 64;

/// Answers that are worked out once.
pub(super) struct Memo<K, V>(RefCell<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash + Clone, V: Clone + Default> Memo<K, V> {
    /// A question that needs its own answer gets the default one.
    pub(super) fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        if let Some(known) = self.0.borrow().get(&key) {
            return known.clone();
        }
        self.0.borrow_mut().insert(key.clone(), V::default());
        let value = work_out();
        self.0.borrow_mut().insert(key, value.clone());
        value
    }
}

#[derive(Default)]
pub(super) struct Program {
    pub(super) files: Vec<Rc<File>>,
    /// For each word, the files that have it.
    mentioning: HashMap<Name, Vec<usize>>,
    /// For each word, the files in which it follows `class` or its like.
    declaring: HashMap<Name, Vec<usize>>,
    with_global_usings: Vec<Rc<File>>,
    /// By the address of their first part.
    classes: RefCell<HashMap<usize, Rc<Class>>>,
    named: Memo<Name, Rc<[Rc<Class>]>>,
    found: Memo<(usize, usize, Name, usize), Option<Rc<Class>>>,
    bases: Memo<usize, Rc<[Ty]>>,
    heirs: Memo<usize, Rc<[Rc<Class>]>>,
    extensions: Memo<Name, Rc<[Member<Method>]>>,
    carriers: Memo<usize, bool>,
    connections: Memo<usize, bool>,
    messages: Memo<usize, bool>,
    created: Memo<usize, bool>,
    touching: Memo<usize, bool>,
    assigned: Memo<Name, usize>,
}

impl Program {
    pub(super) fn new(files: Vec<Rc<File>>) -> Self {
        let mut program = Self::default();
        for (index, file) in files.iter().enumerate() {
            let mut names_ahead: i32 = 0;
            for word in file.words() {
                note(&mut program.mentioning, word, index);
                if names_ahead > 0 {
                    note(&mut program.declaring, word, index);
                }
                // A delegate's name follows its result, which may be several words.
                names_ahead = if word == "delegate" {
                    5
                } else {
                    (names_ahead - 1).max(DECLARING_WORDS.contains(&word).into())
                };
            }
            program
                .with_global_usings
                .extend(file.code.text.contains("global using ").then(|| file.clone()));
        }
        Self { files, ..program }
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &Name> {
        self.mentioning.keys()
    }

    pub(super) fn files_with(&self, word: &str) -> impl Iterator<Item = &Rc<File>> {
        self.mentioning.get(word).into_iter().flatten().map(|&index| &self.files[index])
    }

    pub(super) fn has_word(&self, file: &Rc<File>, word: &str) -> bool {
        self.files_with(word).any(|other| Rc::ptr_eq(file, other))
    }

    /// All the types that `file` has a part of.
    pub(super) fn classes_in(&self, file: &Rc<File>) -> Vec<Rc<Class>> {
        let mut classes: Vec<Rc<Class>> =
            file.unit().types.iter().map(|decl| self.class(file, decl, None)).collect();
        let mut at = 0;
        while let Some(outer) = classes.get(at).cloned() {
            let own = outer.parts.iter().filter(|part| Rc::ptr_eq(&part.0, file));
            classes.extend(
                own.flat_map(|part| &part.1.nested)
                    .map(|decl| self.class(file, decl, Some(&outer))),
            );
            at += 1;
        }
        classes
    }

    /// All the code in `file`.
    pub(super) fn bodies_in(&self, file: &Rc<File>) -> Vec<Member<Method>> {
        let all = self.classes_in(file).into_iter().flat_map(|class| class.ty().bodies());
        all.filter(|body| Rc::ptr_eq(&body.scope.file, file)).collect()
    }

    /// The user's code that has `word` in it.
    pub(super) fn bodies_with(&self, word: &str) -> Vec<Member<Method>> {
        let files = self.files_with(word).filter(|file| !file.text.is_known);
        files.flat_map(|file| self.bodies_in(file)).filter(|body| body.mentions(word)).collect()
    }

    fn class(&self, file: &Rc<File>, decl: &Rc<TypeDecl>, outer: Option<&Rc<Class>>) -> Rc<Class> {
        let key = |decl: &Rc<TypeDecl>| Rc::as_ptr(decl).addr();
        if let Some(class) = self.classes.borrow().get(&key(decl)) {
            return class.clone();
        }
        let parts = if decl.modifiers.has("partial") {
            self.parts(file, decl, outer)
        } else {
            vec![(file.clone(), decl.clone())]
        };
        let full_name = match outer {
            Some(outer) => format!("{}+{}", outer.full_name, decl.name),
            None if decl.namespace.is_empty() => decl.name.to_string(),
            None => format!("{}.{}", decl.namespace, decl.name),
        };
        let mut classes = self.classes.borrow_mut();
        let class = Rc::new(Class {
            id: classes.len(),
            name: decl.name.clone(),
            full_name,
            kind: decl.kind,
            outer: outer.cloned(),
            parts,
        });
        classes.extend(class.parts.iter().map(|part| (key(&part.1), class.clone())));
        class
    }

    /// All parts of a `partial` type in the same project.
    fn parts(
        &self,
        file: &Rc<File>,
        decl: &TypeDecl,
        outer: Option<&Rc<Class>>,
    ) -> Vec<(Rc<File>, Rc<TypeDecl>)> {
        let beside = |file: &Rc<File>, types: &[Rc<TypeDecl>]| {
            types.iter().map(|each| (file.clone(), each.clone())).collect::<Vec<_>>()
        };
        let mut parts: Vec<_> = match outer {
            Some(outer) => {
                outer.parts.iter().flat_map(|(file, outer)| beside(file, &outer.nested)).collect()
            }
            None => {
                let files = self
                    .declaring_files(&decl.name)
                    .filter(|other| file.nearness(other).0 && !Rc::ptr_eq(file, other));
                files.chain([file]).flat_map(|file| beside(file, &file.unit().types)).collect()
            }
        };
        parts.retain(|(_, other)| {
            other.modifiers.has("partial")
                && (&other.name, &other.namespace) == (&decl.name, &decl.namespace)
        });
        parts.sort_by(|one, other| one.0.text.name.cmp(&other.0.text.name));
        parts
    }

    fn declaring_files(&self, name: &str) -> impl Iterator<Item = &Rc<File>> {
        self.declaring.get(name).into_iter().flatten().map(|&index| &self.files[index])
    }

    /// Every type with this last name.
    pub(super) fn classes_named(&self, name: &Name) -> Rc<[Rc<Class>]> {
        self.named.get(name.clone(), || {
            self.declaring_files(name)
                .flat_map(|file| self.classes_in(file))
                .filter(|class| class.name == *name)
                .collect()
        })
    }

    /// The type itself, then its base classes, then its interfaces.
    pub(super) fn ancestors(&self, ty: &Ty) -> Vec<Ty> {
        let (mut all, mut at) = (vec![ty.clone()], 0);
        while let Some(next) = all.get(at).cloned().filter(|_| at < MOST_ANCESTORS) {
            let resolve = || {
                next.scopes()
                    .flat_map(|(scope, decl)| self.bases_of(&scope, decl))
                    .collect::<Rc<[Ty]>>()
            };
            let bases = match next.class() {
                Some(class) if next.arguments().is_empty() => self.bases.get(class.id, resolve),
                _ => resolve(),
            };
            for base in bases.iter() {
                if !all.contains(base) {
                    all.push(base.clone());
                }
            }
            at += 1;
        }
        all[1..].sort_by_key(|ty| {
            ty.class().is_none_or(|class| class.kind == super::syntax::TypeKind::Interface)
        });
        all
    }

    pub(super) fn inherits(&self, ty: &Ty, class: &Class) -> bool {
        self.ancestors(ty).iter().any(|each| each.class().is_some_and(|each| **each == *class))
    }

    /// The user's types that inherit from `class`, directly or not, and can be created.
    pub(super) fn heirs(&self, class: &Rc<Class>) -> Rc<[Rc<Class>]> {
        self.heirs.get(class.id, || {
            let (mut found, mut seen, mut at) =
                (vec![class.clone()], BTreeSet::from([class.id]), 0);
            while let Some(base) = found.get(at).cloned() {
                let candidates = self
                    .files_with(&base.name)
                    .filter(|file| !file.text.is_known)
                    .flat_map(|file| self.classes_in(file));
                found.extend(candidates.filter(|each| {
                    !seen.contains(&each.id)
                        && self.inherits(&each.ty(), &base)
                        && seen.insert(each.id)
                }));
                at += 1;
            }
            found.into_iter().skip(1).filter(|each| !each.is_abstract()).collect()
        })
    }

    pub(super) fn field(&self, ty: &Ty, name: &str) -> Option<Member<FieldDecl>> {
        ty.field(name)
            .or_else(|| self.ancestors(ty).iter().skip(1).find_map(|each| each.field(name)))
    }

    /// Those of the type itself come first.
    pub(super) fn methods(&self, ty: &Ty, name: &str) -> Vec<Member<Method>> {
        self.ancestors(ty).iter().flat_map(|each| each.methods(name)).collect()
    }

    /// The extension methods with this name that code in `scope` can see.
    pub(super) fn extensions(&self, name: &Name, scope: &Scope) -> Vec<Member<Method>> {
        let all = self.extensions.get(name.clone(), || {
            let files = self.files_with(name).filter(|file| {
                file.code.text.contains("(this ") || file.code.text.contains(" this ")
            });
            let methods =
                files.flat_map(|file| self.bodies_in(file)).filter(|method| method.name == *name);
            methods
                .filter(|method| method.parameters.first().is_some_and(|first| first.is_this))
                .collect()
        });
        let is_seen = |method: &&Member<Method>| {
            let class = &method.scope.class;
            self.namespace_rank(&class.decl().namespace, scope).is_some()
                && !self.is_replaced(class)
        };
        let mut seen: Vec<Member<Method>> = all.iter().filter(is_seen).cloned().collect();
        seen.sort_by_key(|method| std::cmp::Reverse(scope.file.nearness(&method.scope.file)));
        seen
    }
}

fn note(index: &mut HashMap<Name, Vec<usize>>, word: &str, file: usize) {
    match index.get_mut(word) {
        Some(files) if files.last() == Some(&file) => {}
        Some(files) => files.push(file),
        None => drop(index.insert(word.into(), vec![file])),
    }
}
