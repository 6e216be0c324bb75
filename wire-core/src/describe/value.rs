//! A value of any type of a schema.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// It means something only together with its [`Type`](super::Type). Two values of one type are equal
/// just if Rust would read them as equal keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    /// An option with no value. One that has a value is just that value, or, if that is an option too,
    /// one of [`Parts`](Self::Parts).
    #[default]
    None,
    Bool(bool),
    /// A `u128` is cast to this.
    Int(i128),
    /// By its bits.
    F32(u32),
    F64(u64),
    /// A string or a `char`.
    Text(String),
    /// As it is printed.
    Guid(u128),
    /// The fields of a struct, or the items of a tuple, array or collection. An entry of a map is its
    /// key and its value, and entries are sorted. A message that keeps its header is that struct,
    /// without its id and length, and then the variant.
    Parts(Vec<Value>),
    /// A variant by its [label](super::Enum::labelled_variants), with its fields. Those of `other`
    /// are its tag or id, and then the bytes of a frame's body.
    Variant(String, Vec<Value>),
}

impl Value {
    pub(crate) fn parts(&self) -> &[Self] {
        if let Self::Parts(parts) | Self::Variant(_, parts) = self { parts } else { &[] }
    }

    /// This one and all inside it.
    pub(crate) fn count(&self) -> usize {
        1 + self.parts().iter().map(Self::count).sum::<usize>()
    }
}

/// For people to read.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::F32(bits) => write!(f, "{:?}", f32::from_bits(*bits)),
            Self::F64(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Guid(guid) => uuid::Uuid::from_u128(*guid).fmt(f),
            Self::Variant(name, fields) if fields.is_empty() => name.escape_debug().fmt(f),
            Self::Variant(name, fields) => write!(f, "{}({})", name.escape_debug(), joined(fields)),
            Self::Parts(parts) => write!(f, "[{}]", joined(parts)),
        }
    }
}

fn joined(values: &[Value]) -> String {
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}
