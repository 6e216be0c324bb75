//! A field and its keys. Each key has a file, which says all that the tools know of it: see [`Key`].

mod bits;
mod default;
mod frame;
mod from;
mod key;
mod length;
mod magic;
mod pad;
mod site;
mod size;
mod tag_from;
mod term;
mod when;

pub(crate) use key::{HarmlessChange, RustNames};
pub(crate) use magic::magic_key;
pub(crate) use site::{FieldList, Lowering};
pub(crate) use size::extensible_change;
pub use term::Term;
pub(crate) use term::resolve_terms;

use super::{FieldAt, HeaderRole, Type, Value};
use key::Key;
use serde::{Deserialize, Deserializer, Serialize};
use site::{Site, Types};

macro_rules! field_with_keys {
    ($($(#[$attribute:meta])* $key:ident: $type:ty,)*) => {
        /// A field that travels.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Field {
            /// `0`, `1` and so on in a tuple struct or tuple variant.
            pub(crate) name: String,
            /// The field's name in C#, if that is not `name`.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pub(crate) csharp_name: Option<String>,
            #[serde(default, skip_serializing_if = "String::is_empty")]
            pub(crate) doc: String,
            #[serde(rename = "type")]
            pub(crate) ty: Type,
            /// Its value if the input ends before it. A schema fills this in when it is checked.
            #[serde(skip)]
            pub(crate) missing: Value,
            $(
                $(#[$attribute])*
                #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "saved_key")]
                pub(crate) $key: Option<$type>,
            )*
        }

        impl Field {
            pub(crate) fn new(name: impl Into<String>, ty: Type) -> Self {
                let (name, doc) = (name.into(), String::new());
                Self { name, csharp_name: None, doc, ty, missing: Value::None, $($key: None),* }
            }

            /// The keys that it has.
            pub(crate) fn keys(&self) -> impl Iterator<Item = &dyn Key> {
                [$(self.$key.as_ref().map(|key| key as &dyn Key)),*].into_iter().flatten()
            }

            /// What differs in the `new` version, though the bytes are laid out alike.
            pub(crate) fn harmless_changes(&self, new: &Self) -> impl Iterator<Item = HarmlessChange> {
                [$(<$type>::harmless_change(self, new)),*].into_iter().flatten()
            }

            fn faults(&self, site: Site<'_, '_>, types: &Types) -> impl Iterator<Item = &'static str> + use<> {
                let faults = [$(match &self.$key {
                    Some(key) => key.fault(site, types),
                    None => <$type>::fault_if_absent(site, types),
                }),*];
                faults.into_iter().flatten()
            }
        }
    };
}

// Each row is a member of a field in JSON, in this order. A new key needs a row, and a file.
field_with_keys! {
    default: default::Trailing,
    default_bytes: default::DefaultBytes,
    when: when::Condition,
    magic: magic::Magic,
    size: super::SizePrefix,
    extensible: size::Extensible,
    from: from::CountFrom,
    tag_from: tag_from::TagFrom,
    bits: bits::Bits,
    pad: pad::Pad,
    #[serde(rename = "frame")]
    role: HeaderRole,
    length_offset: length::Offset,
    keep_alive: length::KeepAlive,
    initial: frame::Initial,
}

fn saved_key<'de, D: Deserializer<'de>, K: Key + Deserialize<'de>>(
    json: D,
) -> Result<Option<K>, D::Error> {
    Ok(Option::deserialize(json)?.and_then(K::unless_idle))
}

impl Field {
    /// As readers and writers see it, if it has the position `at`.
    pub(super) fn at(&self, at: usize) -> FieldAt<'_> {
        FieldAt { at, name: &self.name, ty: &self.ty, role: self.role }
    }

    /// Whether it has a key that changes its bytes and is no part of its type.
    pub(crate) fn has_layout_keys(&self) -> bool {
        self.keys().any(|key| key.layout().is_some())
    }

    /// Whether no bytes of the field come after its value.
    pub(crate) fn ends_with_its_value(&self) -> bool {
        !self.keys().any(Key::follows_the_value)
    }
}
