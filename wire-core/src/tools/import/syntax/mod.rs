//! C# as a small tree of our own. Nothing here knows what a name means.

mod declarations;
mod expressions;
mod literals;
mod preprocess;
mod statements;

pub(super) use declarations::parse;
pub(super) use preprocess::{Preprocessed, preprocess};

use std::collections::BTreeSet;
use std::rc::Rc;

pub(super) type Name = Rc<str>;

/// One file.
#[derive(Default)]
pub(super) struct Unit {
    pub(super) usings: Vec<Using>,
    /// Those that hold for its whole project.
    pub(super) global_usings: Vec<Using>,
    pub(super) types: Vec<Rc<TypeDecl>>,
    /// The first line and the words of each part that could not be parsed, outside of any method.
    pub(super) damage: Vec<(usize, BTreeSet<Name>)>,
}

pub(super) enum Using {
    Namespace(String),
    Static(TypeRef),
    Alias(Name, TypeRef),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TypeRef {
    /// A dotted name or a keyword, with the type arguments of its last part.
    Named(Vec<Name>, Vec<TypeRef>),
    Array(Box<TypeRef>),
    Nullable(Box<TypeRef>),
    Pointer(Box<TypeRef>),
    /// With the name of each item, which may be empty.
    Tuple(Vec<(Name, TypeRef)>),
    /// `var`, or a type that never matters for bytes.
    Inferred,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum TypeKind {
    #[default]
    Class,
    Struct,
    Interface,
    Enum,
    Delegate,
}

/// A type's or member's keywords, such as `static`, and its attributes.
#[derive(Clone, Default)]
pub(super) struct Modifiers {
    pub(super) keywords: Vec<Name>,
    pub(super) attributes: Vec<(Name, Vec<Expr>)>,
}

#[derive(Default)]
pub(super) struct TypeDecl {
    pub(super) name: Name,
    pub(super) namespace: String,
    pub(super) kind: TypeKind,
    pub(super) line: usize,
    pub(super) modifiers: Modifiers,
    pub(super) type_parameters: Vec<Name>,
    pub(super) bases: Vec<TypeRef>,
    /// Also its properties, or an enum's members.
    pub(super) fields: Vec<Rc<FieldDecl>>,
    pub(super) methods: Vec<Rc<Method>>,
    pub(super) nested: Vec<Rc<TypeDecl>>,
    /// The line of a syntax error that may hide a member.
    pub(super) damaged_at: Option<usize>,
}

pub(super) struct FieldDecl {
    pub(super) name: Name,
    pub(super) ty: TypeRef,
    pub(super) line: usize,
    pub(super) modifiers: Modifiers,
    pub(super) initializer: Option<Rc<Method>>,
    /// These two are set for an accessor that has a body.
    pub(super) getter: Option<Rc<Method>>,
    pub(super) setter: Option<Rc<Method>>,
    pub(super) is_property: bool,
    pub(super) can_be_set: bool,
}

pub(super) const CONSTRUCTOR: &str = ".new";
pub(super) const INDEXER: &str = ".item";
pub(super) const INDEXER_SETTER: &str = ".set item";
pub(super) const CONVERSION: &str = ".implicit";
/// A keyword of our own, for a method that is declared as `void IPacket.Write()`.
pub(super) const FOR_AN_INTERFACE: &str = ".explicit";
/// Why a statement that cannot be parsed is not supported.
pub(super) const SYNTAX_ERROR: &str = "has a syntax error";
/// The local name of `a` in `a?.b`.
pub(super) const RECEIVER: &str = ".receiver";

/// The name of the type of an array with several dimensions. Its end makes it a collection.
pub(super) const GRID: &str = "2DArray";

/// Also a constructor, an accessor, an initializer or a lambda.
pub(super) struct Method {
    pub(super) name: Name,
    pub(super) line: usize,
    pub(super) modifiers: Modifiers,
    /// Each with its constraints.
    pub(super) type_parameters: Vec<(Name, Vec<TypeRef>)>,
    pub(super) parameters: Vec<Parameter>,
    pub(super) returns: TypeRef,
    /// `: base(...)` or `: this(...)`
    pub(super) chained: Option<Rc<Call>>,
    pub(super) body: Option<Stmt>,
    pub(super) mentions: Mentions,
}

/// What a method's text has in it, which is enough to decide whether to look closer.
#[derive(Clone, Default)]
pub(super) struct Mentions {
    /// Its names, keywords for types, `<<` and `>>`.
    pub(super) words: BTreeSet<Name>,
    pub(super) assigned: BTreeSet<Name>,
    /// The names that are changed as in `at += 4`.
    pub(super) stepped: BTreeSet<Name>,
    pub(super) created: Vec<(TypeRef, usize)>,
    pub(super) calls: Vec<Rc<Call>>,
}

pub(super) struct Parameter {
    pub(super) name: Name,
    pub(super) ty: TypeRef,
    pub(super) default: Option<Expr>,
    pub(super) is_by_reference: bool,
    pub(super) is_this: bool,
    pub(super) is_params: bool,
}

#[derive(Clone)]
pub(super) struct Stmt {
    pub(super) line: usize,
    pub(super) kind: StmtKind,
}

#[derive(Clone)]
pub(super) enum StmtKind {
    Block(Vec<Stmt>),
    Locals(TypeRef, Vec<(Name, Option<Expr>)>),
    Expr(Expr),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    Switch(Expr, Vec<(Vec<Pattern>, Vec<Stmt>)>),
    Return(Option<Expr>),
    Break,
    Continue,
    /// The body, and each `catch`.
    Try(Box<Stmt>, Vec<Stmt>),
    /// A statement, and what runs after it however it ends.
    Finally(Box<Stmt>, Vec<Stmt>),
    Function(Rc<Method>),
    /// What it is, in words.
    Unsupported(&'static str),
}

#[derive(Clone)]
pub(super) struct Loop {
    pub(super) head: LoopHead,
    pub(super) body: Stmt,
    pub(super) has_shift: bool,
}

#[derive(Clone)]
pub(super) enum LoopHead {
    While { test: Expr, updates: Vec<Expr>, tests_first: bool },
    Each { target: Expr, source: Expr },
}

#[derive(Clone)]
pub(super) enum Expr {
    /// With the keyword of its type. A bool is 0 or 1.
    Integer(i128, &'static str),
    Real(f64, &'static str),
    Text(Name),
    Null,
    This,
    Base,
    Name(Name, Vec<TypeRef>),
    Member(Box<Expr>, Name, Vec<TypeRef>),
    Index(Box<Expr>, Vec<Expr>),
    Call(Rc<Call>),
    New {
        ty: TypeRef,
        arguments: Vec<Argument>,
        members: Vec<Expr>,
        line: usize,
    },
    /// The type of the items, and either a length or the items.
    NewArray(TypeRef, Option<Box<Expr>>, Vec<Expr>),
    /// `{ a, b }` or `[a, b]`
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    /// With the operator of `+=` and its like.
    Assign(Box<Expr>, Option<&'static str>, Box<Expr>),
    /// `a++` or `a--`
    Postfix(Box<Expr>, &'static str),
    Unary(&'static str, Box<Expr>),
    Binary(Box<Expr>, &'static str, Box<Expr>),
    Conditional(Box<[Expr; 3]>),
    /// `a?.b`, where the second refers to the first as [`RECEIVER`].
    IfNotNull(Box<Expr>, Box<Expr>),
    Cast(TypeRef, Box<Expr>),
    Is(Box<Expr>, Box<Pattern>),
    Switch(Box<Expr>, Vec<(Pattern, Expr)>),
    Range(Option<Box<Expr>>, Option<Box<Expr>>),
    Lambda(Rc<Method>),
    /// `out int x`
    Declare(TypeRef, Name),
    SizeOf(TypeRef),
    TypeOf(TypeRef),
    Default(TypeRef),
    /// With the arguments of the exception, which may read its text.
    Throw(Vec<Expr>),
    /// A value that does not matter, of this type, made from parts that may.
    Opaque(TypeRef, Vec<Expr>),
}

pub(super) struct Call {
    pub(super) callee: Expr,
    pub(super) arguments: Vec<Argument>,
}

#[derive(Clone)]
pub(super) struct Argument {
    pub(super) name: Option<Name>,
    pub(super) value: Expr,
    pub(super) is_by_reference: bool,
}

#[derive(Clone)]
pub(super) enum Pattern {
    Any,
    /// `3` is `== 3`.
    Compare(&'static str, Expr),
    Type(TypeRef, Option<Name>),
    Not(Box<Pattern>),
    Binary(Box<Pattern>, &'static str, Box<Pattern>),
    When(Box<Pattern>, Expr),
    Unknown,
}

impl TypeRef {
    pub(super) fn named(name: &str) -> Self {
        Self::Named(vec![name.into()], Vec::new())
    }
}

impl Modifiers {
    pub(super) fn has(&self, keyword: &str) -> bool {
        self.keywords.iter().any(|each| **each == *keyword)
    }

    pub(super) fn is_static(&self) -> bool {
        self.has("static") || self.has("const")
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&[Expr]> {
        let found =
            self.attributes.iter().find(|each| each.0.trim_end_matches("Attribute") == name);
        found.map(|(_, arguments)| &arguments[..])
    }
}

impl Method {
    pub(super) fn mentions(&self, word: &str) -> bool {
        self.mentions.words.contains(word)
    }
}

impl Stmt {
    pub(super) fn only_breaks(&self) -> bool {
        match &self.kind {
            StmtKind::Block(inner) => matches!(&inner[..], [only] if only.only_breaks()),
            kind => matches!(kind, StmtKind::Break),
        }
    }

    pub(super) fn always_leaves(&self) -> bool {
        match &self.kind {
            StmtKind::Block(inner) => inner.last().is_some_and(Self::always_leaves),
            kind => matches!(kind, StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue),
        }
    }
}

impl TypeDecl {
    /// All that has code in it.
    pub(super) fn bodies(&self) -> impl Iterator<Item = &Rc<Method>> {
        let of_fields =
            self.fields.iter().flat_map(|each| [&each.initializer, &each.getter, &each.setter]);
        self.methods.iter().chain(of_fields.flatten())
    }
}

impl Expr {
    /// The `c` of `a.b.c`, with its type arguments.
    pub(super) fn last_name(&self) -> Option<(&Name, &[TypeRef])> {
        match self {
            Self::Name(name, types) | Self::Member(_, name, types) => Some((name, types)),
            _ => None,
        }
    }

    /// The type that it names, if it is a dotted name.
    pub(super) fn as_type(&self) -> Option<TypeRef> {
        match self {
            Self::Name(name, types) => Some(TypeRef::Named(vec![name.clone()], types.clone())),
            Self::Member(outer, name, types) => {
                let TypeRef::Named(path, _) = outer.as_type()? else { return None };
                Some(TypeRef::Named([path, vec![name.clone()]].concat(), types.clone()))
            }
            _ => None,
        }
    }
}

impl Call {
    /// Whether it is `a.Start...()`, where `a` ends in one of `receivers`.
    pub(super) fn is_on_one_of(&self, receivers: &[String], start: &str) -> bool {
        let Expr::Member(receiver, name, _) = &self.callee else { return false };
        name.starts_with(start)
            && receiver
                .last_name()
                .is_some_and(|(own, _)| receivers.iter().any(|each| **each == **own))
    }
}
