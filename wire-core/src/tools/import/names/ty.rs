//! Types, once their names have been looked up.

use super::Class;
use crate::describe::IntType;
use crate::tools::import::syntax::{GRID, Name, TypeKind};
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Ty {
    #[default]
    Unknown,
    Void,
    Object,
    Bool,
    Char,
    Int(IntType),
    /// With its size.
    Float(usize),
    String,
    Guid,
    Class(Rc<Class>, Rc<[Ty]>),
    Array(Rc<Ty>),
    Nullable(Rc<Ty>),
    Pointer(Rc<Ty>),
    /// One that no file declares, by the last part of its name.
    External(Name, Rc<[Ty]>),
}

/// Each keyword, its name in .NET, and its type.
const PRIMITIVES: [(&str, &str, Ty); 16] = [
    ("void", "Void", Ty::Void),
    ("object", "Object", Ty::Object),
    ("bool", "Boolean", Ty::Bool),
    ("char", "Char", Ty::Char),
    ("byte", "Byte", Ty::BYTE),
    ("sbyte", "SByte", Ty::Int(IntType::signed(1))),
    ("short", "Int16", Ty::Int(IntType::signed(2))),
    ("ushort", "UInt16", Ty::Int(IntType::unsigned(2))),
    ("int", "Int32", Ty::INT),
    ("uint", "UInt32", Ty::Int(IntType::unsigned(4))),
    ("long", "Int64", Ty::Int(IntType::signed(8))),
    ("ulong", "UInt64", Ty::Int(IntType::unsigned(8))),
    ("float", "Single", Ty::Float(4)),
    ("double", "Double", Ty::Float(8)),
    ("string", "String", Ty::String),
    ("Guid", "Guid", Ty::Guid),
];

/// The collections that only point into an array.
const VIEWS: [&str; 5] = ["Span", "ReadOnlySpan", "Memory", "ReadOnlyMemory", "ArraySegment"];

impl Ty {
    pub(crate) const BYTE: Self = Self::Int(IntType::U8);
    pub(crate) const INT: Self = Self::Int(IntType::I32);

    pub(crate) fn primitive(name: &str) -> Option<Self> {
        PRIMITIVES.iter().find(|each| each.0 == name || each.1 == name).map(|each| each.2.clone())
    }

    pub(crate) fn bytes() -> Self {
        Self::Array(Self::BYTE.into())
    }

    pub(crate) fn external(name: &str, arguments: impl Into<Rc<[Self]>>) -> Self {
        Self::External(name.into(), arguments.into())
    }

    /// It is named as in `(x, y)Tuple`, so that it keeps the names of its items.
    pub(crate) fn tuple<'n>(items: impl Iterator<Item = (&'n str, Self)>) -> Self {
        let (names, types): (Vec<&str>, Vec<Self>) = items.unzip();
        Self::external(&format!("({})Tuple", names.join(",")), types)
    }

    pub(crate) fn is_tuple(&self) -> bool {
        self.external_name().ends_with("Tuple")
    }

    /// The position of a tuple's item, by its own name or as `Item1`.
    pub(crate) fn tuple_position(&self, name: &str) -> Option<usize> {
        let mut names = self.external_name().split(['(', ',', ')']).skip(1);
        let numbered = || name.strip_prefix("Item")?.parse::<usize>().ok()?.checked_sub(1);
        names.position(|own| own == name).or_else(numbered).filter(|_| self.is_tuple())
    }

    pub(crate) fn class(&self) -> Option<&Rc<Class>> {
        if let Self::Class(class, _) = self { Some(class) } else { None }
    }

    /// As .NET's `FullName`, unless it has type arguments.
    pub(crate) fn full_name(&self) -> Option<String> {
        let primitive =
            || Some(format!("System.{}", PRIMITIVES.iter().find(|each| each.2 == *self)?.1));
        self.class()
            .filter(|_| self.arguments().is_empty())
            .map(|class| class.full_name.clone())
            .or_else(primitive)
    }

    /// A number that no other class or primitive type has.
    pub(crate) fn number(&self) -> Option<i128> {
        let primitive = || Some(!(PRIMITIVES.iter().position(|each| each.2 == *self)? as i128));
        self.class().map(|class| class.id as i128).or_else(primitive)
    }

    pub(crate) fn is_delegate(&self) -> bool {
        self.class().is_some_and(|class| class.kind == TypeKind::Delegate)
            || ["Action", "Func", "UnityAction", "EventHandler", "Delegate"]
                .contains(&self.external_name())
    }

    pub(crate) fn as_enum(&self) -> Option<&Rc<Class>> {
        self.class().filter(|class| class.kind == TypeKind::Enum)
    }

    pub(crate) fn arguments(&self) -> &[Self] {
        match self {
            Self::Class(_, arguments) | Self::External(_, arguments) => arguments,
            Self::Array(item) | Self::Nullable(item) | Self::Pointer(item) => {
                std::slice::from_ref(item)
            }
            _ => &[],
        }
    }

    pub(crate) fn external_name(&self) -> &str {
        if let Self::External(name, _) = self { name } else { "" }
    }

    pub(crate) fn without_null(&self) -> &Self {
        if let Self::Nullable(inner) = self { inner } else { self }
    }

    /// Of any number of dimensions.
    pub(crate) fn is_array(&self) -> bool {
        matches!(self, Self::Array(_)) || self.external_name() == GRID
    }

    pub(crate) fn is_view(&self) -> bool {
        VIEWS.contains(&self.external_name())
    }

    pub(crate) fn is_map(&self) -> bool {
        ["Dictionary", "SortedList"].iter().any(|end| self.external_name().ends_with(end))
            && self.arguments().len() == 2
    }

    /// What `foreach` gives, if it is one of .NET's collections.
    pub(crate) fn item(&self) -> Option<Self> {
        let is_list = ["List", "Set", "Queue", "Stack", "Collection", "Enumerable", "Bag", "Array"]
            .iter()
            .any(|end| self.external_name().ends_with(end));
        match self.arguments() {
            entry if self.is_map() => Some(Self::external("KeyValuePair", entry)),
            [item]
                if is_list
                    || self.is_view()
                    || matches!(self, Self::Array(_) | Self::Pointer(_)) =>
            {
                Some(item.clone())
            }
            _ => None,
        }
    }

    pub(crate) fn is_bytes(&self) -> bool {
        self.item() == Some(Self::BYTE) && !self.external_name().ends_with("Set")
    }

    /// The integer that holds it.
    pub(crate) fn integer(&self) -> Option<IntType> {
        match self.without_null() {
            Self::Int(int) => Some(*int),
            Self::Char => Some(IntType::unsigned(2)),
            other => other.as_enum().map(|class| class.enum_integer()),
        }
    }

    /// The bytes of a number or bool in memory.
    pub(crate) fn size(&self) -> Option<usize> {
        match self {
            Self::Bool => Some(1),
            Self::Float(size) => Some(*size),
            Self::Nullable(_) => None,
            other => other.integer().map(|int| int.size),
        }
    }

    /// Whether it inherits from `base`, which is one of .NET's own classes or interfaces.
    pub(crate) fn is_of_the_framework(&self, base: &Self) -> bool {
        let has_its_items =
            self.item().is_some() && (base.item().is_none() || base.item() == self.item());
        match base.external_name() {
            "Enum" => self.as_enum().is_some(),
            "ValueType" | "IFormattable" => self.size().is_some(),
            "IConvertible" | "IComparable" => self.size().is_some() || *self == Self::String,
            "Array" => self.is_array(),
            "IDictionary" => self.is_map(),
            "IList" => has_its_items && (self.is_array() || self.external_name() == "List"),
            "ICollection" => has_its_items,
            "IEnumerable" => has_its_items || *self == Self::String && base.item().is_none(),
            _ => false,
        }
    }

    pub(crate) fn can_be_null(&self) -> bool {
        let is_struct = self.class().is_some_and(|class| class.kind == TypeKind::Struct)
            || self.external_name().starts_with('(');
        self.size().is_none() && !is_struct && !self.is_view() && *self != Self::Guid
    }

    /// Whether C# makes a number of the type `other` from it, with no cast.
    pub(crate) fn widens_to(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(from), Self::Int(to)) => {
                to.size > from.size && (to.is_signed || !from.is_signed)
            }
            (Self::Char, Self::Int(to)) => to.size > 2 || *to == IntType::unsigned(2),
            (Self::Int(_) | Self::Char, Self::Float(_)) | (Self::Float(4), Self::Float(8)) => true,
            _ => false,
        }
    }
}

/// As C# spells it.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Class(class, _) => f.write_str(&class.name),
            Self::External(name, _) => f.write_str(name),
            Self::Array(item) => write!(f, "{item}[]"),
            Self::Nullable(item) => write!(f, "{item}?"),
            Self::Pointer(item) => write!(f, "{item}*"),
            _ => f.write_str(
                PRIMITIVES.iter().find(|each| each.2 == *self).map_or("unknown", |each| each.0),
            ),
        }
    }
}
