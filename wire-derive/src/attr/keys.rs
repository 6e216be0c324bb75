//! Which keys exist, how each is written, and where it may stand.

use Place::{Enum, Field, Struct, Variant};
use proc_macro2::Ident;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Struct,
    Enum,
    Variant,
    Field,
}

impl Place {
    fn noun(self) -> &'static str {
        match self {
            Struct => "a struct",
            Enum => "an enum",
            Variant => "a variant",
            Field => "a field",
        }
    }
}

const TYPE: &[Place] = &[Struct, Enum];
const TYPE_OR_FIELD: &[Place] = &[Struct, Enum, Field];

const KEYS: &[(&str, &[Place])] = &[
    ("dialect = Path", TYPE_OR_FIELD),
    ("endian = little | big", TYPE_OR_FIELD),
    ("count = u8 | i16 | u16 | i32 | u32 | var | none | rest", TYPE_OR_FIELD),
    ("len = u8 | i16 | u16 | i32 | u32 | var | nul | nul32 | N", TYPE_OR_FIELD),
    ("text = utf8 | utf16 | fstring", TYPE_OR_FIELD),
    ("bool = u8 | u32", TYPE_OR_FIELD),
    ("char = utf16 | utf8", TYPE_OR_FIELD),
    ("guid = dotnet | rfc | unreal", TYPE_OR_FIELD),
    ("via = Type", TYPE_OR_FIELD),
    ("tag = u8 | i8 | u16 | i16 | u32 | i32", &[Enum]),
    ("framed", &[Enum]),
    ("write_only", TYPE),
    ("crate = path", TYPE),
    ("bound(T: Trait, ...)", TYPE),
    ("name = \"text\"", &[Struct, Enum, Variant, Field]),
    ("id = N", &[Variant]),
    ("other", &[Variant]),
    ("skip", &[Field]),
    ("default", &[Field]),
    ("max = N", &[Field]),
];

fn name(usage: &str) -> &str {
    usage.split([' ', '(']).next().unwrap_or(usage)
}

/// How `key` is written, if it exists and may stand in `place`.
pub(super) fn usage(key: &Ident, place: Place) -> syn::Result<&'static str> {
    let message = match KEYS.iter().find(|(usage, _)| key == name(usage)) {
        Some((usage, places)) if places.contains(&place) => return Ok(usage),
        Some((_, places)) => {
            let homes: Vec<&str> = places.iter().map(|place| place.noun()).collect();
            format!("`{key}` does not go on {}: put it on {}", place.noun(), homes.join(" or "))
        }
        None => format!("unknown key `{key}`; {}", expected(place)),
    };
    Err(syn::Error::new(key.span(), message))
}

pub(super) fn expected(place: Place) -> String {
    let valid = KEYS.iter().filter(|(_, places)| places.contains(&place));
    let names: Vec<&str> = valid.map(|(usage, _)| name(usage)).collect();
    format!("{} takes: {}", place.noun(), names.join(", "))
}
