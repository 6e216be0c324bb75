//! What an expression gives.

use super::piece::Log;
use super::term::Term;
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{Method, Name, TypeKind};
use std::rc::Rc;

#[derive(Clone, Default)]
pub(crate) struct Value {
    pub(crate) kind: Kind,
    /// As the compiler sees it, which decides between overloads.
    pub(crate) ty: Ty,
    /// Where it was taken from, which names its field.
    pub(crate) path: Option<Path>,
    pub(crate) label: Option<Label>,
    /// The integer whose bits it is, from this one up.
    pub(crate) whole: Option<Rc<(Value, i128)>>,
    /// Whether it is a number of the input whose bytes have been swapped.
    pub(crate) is_swapped: bool,
}

#[derive(Clone, Default)]
pub(crate) enum Kind {
    /// No value yet, or `void`.
    #[default]
    Unset,
    /// A number, a string, null, or an object or collection by its identity.
    Term(Term),
    Bytes(View),
    Function(Rc<Function>),
    /// `typeof(T)`
    Type(Ty),
    /// These two are only stored, and no expression has them. A collection's items have keys in a map.
    Items(Rc<Vec<(Option<Value>, Value)>>),
    Log(Log),
}

/// An array or list of bytes, or a part of one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct View {
    pub(crate) buffer: Term,
    pub(crate) at: Term,
    /// None for the whole buffer, which may grow.
    pub(crate) len: Option<Term>,
}

#[derive(Clone)]
pub(crate) struct Function {
    /// The overloads that its name may mean.
    pub(crate) methods: Vec<Member<Method>>,
    pub(crate) type_arguments: Vec<Ty>,
    pub(crate) this: Option<Value>,
    pub(crate) locals: Locals,
    /// The locals of a lambda from another run, whose cells are gone.
    pub(crate) copies: Vec<(Name, Value)>,
}

impl Function {
    /// A group of methods as a value. It captures no locals.
    pub(crate) fn group(
        methods: Vec<Member<Method>>,
        type_arguments: Vec<Ty>,
        this: Option<Value>,
    ) -> Value {
        let function = Self { methods, type_arguments, this, locals: None, copies: Vec::new() };
        Value::new(Kind::Function(function.into()), Ty::Unknown)
    }
}

/// The innermost local variable, and so all.
pub(crate) type Locals = Option<Rc<Local>>;

pub(crate) struct Local {
    pub(crate) name: Name,
    pub(crate) ty: Ty,
    pub(crate) cell: usize,
    /// What a `ref` variable stands for.
    pub(super) alias: Option<super::members::Place>,
    pub(crate) outer: Locals,
}

/// The name of a constant.
#[derive(Clone, Default)]
pub(crate) struct Label {
    pub(crate) name: Option<Name>,
    /// Its enum or class.
    pub(crate) owner: Option<Rc<Class>>,
    /// Whether a library says that this is a message's id.
    pub(crate) is_id: bool,
}

/// Such as `player.items[i].name`.
pub(crate) type Path = Rc<PathEnd>;

pub(crate) struct PathEnd {
    pub(crate) start: Option<Path>,
    pub(crate) step: Step,
    pub(crate) ty: Ty,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Step {
    Name(Name),
    Item(Term),
}

/// The name of an entry's own object in a path.
pub(crate) const THIS: &str = "this";

impl Label {
    /// Its enum, if that is one of the game's.
    pub(crate) fn in_enum(&self) -> Option<&Rc<Class>> {
        self.owner.as_ref().filter(|owner| owner.kind == TypeKind::Enum && !owner.is_in_library())
    }
}

impl PathEnd {
    pub(crate) fn new(start: Option<&Path>, step: Step, ty: &Ty) -> Path {
        Rc::new(Self { start: start.cloned(), step, ty: ty.clone() })
    }

    pub(crate) fn named(start: Option<&Path>, name: &str, ty: &Ty) -> Option<Path> {
        Some(Self::new(start, Step::Name(name.into()), ty))
    }

    /// From the first to the last.
    pub(crate) fn steps(&self) -> Vec<(Step, Ty)> {
        let ends = std::iter::successors(Some(self), |end| end.start.as_deref());
        let mut steps: Vec<(Step, Ty)> =
            ends.map(|end| (end.step.clone(), end.ty.clone())).collect();
        steps.reverse();
        steps
    }
}

impl std::fmt::Display for PathEnd {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&self.start, &self.step) {
            (None, Step::Name(name)) => f.write_str(name),
            (Some(start), Step::Name(name)) => write!(f, "{start}.{name}"),
            (start, Step::Item(_)) => {
                write!(f, "{}[]", start.as_ref().map(ToString::to_string).unwrap_or_default())
            }
        }
    }
}

impl Value {
    pub(crate) fn new(kind: Kind, ty: Ty) -> Self {
        Self { kind, ty, path: None, label: None, whole: None, is_swapped: false }
    }

    pub(crate) fn of(term: Term, ty: Ty) -> Self {
        Self::new(Kind::Term(term), ty)
    }

    pub(crate) fn int(term: Term) -> Self {
        Self::of(term, Ty::INT)
    }

    pub(super) fn is_log(&self) -> bool {
        matches!(self.kind, Kind::Log(_))
    }

    pub(crate) fn test(term: Term) -> Self {
        Self::of(term, Ty::Bool)
    }

    pub(crate) fn term(&self) -> Option<Term> {
        if let Kind::Term(term) = self.kind { Some(term) } else { None }
    }

    pub(crate) fn view(&self) -> Option<View> {
        if let Kind::Bytes(view) = self.kind { Some(view) } else { None }
    }

    /// Its term, or that of its buffer.
    pub(crate) fn identity(&self) -> Option<Term> {
        self.term().or(self.view().map(|view| view.buffer))
    }

    pub(crate) fn is_null(&self) -> bool {
        self.term() == Some(Term::NULL)
    }

    /// Another value that was worked out from this one alone.
    pub(crate) fn derived(&self, term: Term, ty: Ty) -> Self {
        Self { path: self.path.clone(), ..Self::of(term, ty) }
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Unset, Kind::Unset) => true,
            (Kind::Term(one), Kind::Term(other)) => one == other,
            (Kind::Bytes(one), Kind::Bytes(other)) => one == other,
            (Kind::Function(one), Kind::Function(other)) => Rc::ptr_eq(one, other),
            (Kind::Type(one), Kind::Type(other)) => one == other,
            (Kind::Items(one), Kind::Items(other)) => Rc::ptr_eq(one, other),
            (Kind::Log(one), Kind::Log(other)) => one.is_same(other),
            _ => false,
        }
    }
}

impl Step {
    pub(crate) fn name(&self) -> Option<String> {
        if let Self::Name(name) = self { Some(name.to_string()) } else { None }
    }
}
