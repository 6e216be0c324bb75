//! Which keys exist, how each is written, and where it may stand.

use super::condition::Source;
use super::ends::{Count, Len, NullCode, Size, TagFrom};
use super::float::FloatCode;
use super::frame_length::FrameLength;
use super::values::{
    self, BoolWidth, CharEncoding, Endian, GuidOrder, IntCode, Side, Text, Transport, Width,
};
use Position::{BitField, Enum, Field, HeaderField, Struct, Variant};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::{Expr, LitStr, Path, Type, WherePredicate};

/// A key's value, and the key as it was written.
#[derive(Clone)]
pub(crate) struct Keyed<T> {
    pub(crate) key: Ident,
    pub(crate) value: T,
}

/// An error points at the key.
impl<T> ToTokens for Keyed<T> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.key.to_tokens(tokens);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Position {
    Struct,
    Enum,
    Variant,
    Field,
    /// A field that has `bits`.
    BitField,
    /// A field of a header struct.
    HeaderField,
}

impl Position {
    fn noun(self) -> &'static str {
        match self {
            Struct => "a struct",
            Enum => "an enum",
            Variant => "a variant",
            Field | BitField | HeaderField => "a field",
        }
    }
}

const TYPE: &[Position] = &[Struct, Enum];
const TYPE_OR_FIELD: &[Position] = &[Struct, Enum, Field, HeaderField];
const ANY_FIELD: &[Position] = &[Field, BitField, HeaderField];
const TYPE_OR_ANY_FIELD: &[Position] = &[Struct, Enum, Field, BitField, HeaderField];

macro_rules! keys {
    ($($member:ident: $value:ty = $parse:ident, $usage:literal on $positions:expr;)*) => {
        const KEYS: &[(&str, &[Position])] = &[$(($usage, $positions)),*];

        /// The keys on one type, variant or field.
        #[derive(Default)]
        pub(crate) struct Attrs {
            /// Every key that was accepted, in order.
            pub(crate) written: Vec<Ident>,
            /// The values of the `#[doc]` attributes.
            pub(crate) docs: Vec<Expr>,
            $(pub(crate) $member: Option<Keyed<$value>>,)*
        }

        impl Attrs {
            /// Reads the value of `key`. Returns false if that is not written as its usage says.
            pub(super) fn set(&mut self, key: &Ident, usage: &str, input: ParseStream<'_>) -> syn::Result<bool> {
                $(if usage == $usage {
                    let value = values::$parse(input)?;
                    self.$member = value.map(|value| Keyed { key: key.clone(), value });
                    return Ok(self.$member.is_some());
                })*
                Ok(false)
            }
        }
    };
}

keys! {
    dialect: Type = any, "dialect = Path" on TYPE_OR_ANY_FIELD;
    endian: Endian = any, "endian = little | big" on TYPE_OR_ANY_FIELD;
    int: IntCode = any, "int = fixed | var | zigzag | mirror" on TYPE_OR_FIELD;
    count: Count = any, "count = PREFIX | PREFIX + 1 | none | rest | flagged | until(BYTE) | until(b\"bytes\") | from(field)" on TYPE_OR_FIELD;
    len: Len = any, "len = PREFIX | PREFIX + 1 | PREFIX + nul | units(PREFIX) | nul | nul32 | N | rest | from(field)" on TYPE_OR_FIELD;
    text: Text = any, "text = utf8 | utf16 | utf16le | utf16be | fstring | ascii | latin1 | windows_1252 | java | gbk | euc_kr | shift_jis | big5" on TYPE_OR_FIELD;
    lossy: () = nothing, "lossy" on &[Struct, Enum, Field];
    null: NullCode = any, "null = -1 | flag" on &[Struct, Enum, Field];
    float: FloatCode = any, "float = scaled(INTEGER, N) | ieee" on &[Struct, Enum, Field];
    bool: BoolWidth = any, "bool = u8 | u32" on TYPE_OR_FIELD;
    char: CharEncoding = any, "char = utf16 | utf8" on TYPE_OR_FIELD;
    guid: GuidOrder = any, "guid = dotnet | rfc | unreal" on TYPE_OR_FIELD;
    via: Type = any, "via = Type" on TYPE_OR_ANY_FIELD;
    tag: Width = any, "tag = u8 | i8 | u16 | i16 | u24 | u32 | i32 | u64 | i64 | var | mirror | signed_mirror" on &[Enum];
    framed: () = nothing, "framed" on TYPE;
    header: Type = any, "header = Type" on TYPE;
    sent_by: Side = any, "sent_by = client | server" on TYPE;
    over: Transport = any, "over = tcp | udp" on TYPE;
    write_only: () = nothing, "write_only" on TYPE;
    krate: Path = any, "crate = path" on TYPE;
    bound: Vec<WherePredicate> = bounds, "bound(T: Trait, ...)" on TYPE;
    name: LitStr = string, "name = \"text\"" on &[Struct, Enum, Variant, Field, BitField, HeaderField];
    id: Expr = constant, "id = N" on &[Variant];
    other: () = nothing, "other" on &[Variant];
    skip: () = nothing, "skip" on &[Field, HeaderField];
    default: Option<Expr> = optional, "default [= VALUE]" on &[Field, BitField];
    extensible: () = nothing, "extensible" on &[Struct, Enum, Variant, Field, HeaderField];
    max: Expr = constant, "max = N" on &[Field, HeaderField];
    magic: Expr = bytes, "magic = b\"bytes\"" on TYPE_OR_ANY_FIELD;
    pad: Expr = constant, "pad = N" on ANY_FIELD;
    bits: Expr = constant, "bits = N" on ANY_FIELD;
    when: Source = any, "when = CONDITION" on &[Field, BitField];
    tag_from: TagFrom = any, "tag = from(field)" on &[Field];
    size: Size = any, "size = PREFIX | PREFIX + N" on &[Field];
    frame_id: () = nothing, "frame_id" on ANY_FIELD;
    frame_length: FrameLength = any, "frame_length = body | rest | frame [+ N | - N]" on ANY_FIELD;
    keep_alive: () = nothing, "keep_alive" on &[Variant, Field, BitField, HeaderField];
}

impl Attrs {
    /// The keys of a field that a field in this `position` cannot have.
    pub(crate) fn not_allowed_on(&self, position: Position) -> impl Iterator<Item = &Ident> {
        self.written.iter().filter(move |key| usage(key, position).is_err())
    }
}

fn name(usage: &str) -> &str {
    usage.split([' ', '(']).next().unwrap_or(usage)
}

/// How `key` is written, if it exists and may stand in `position`.
pub(super) fn usage(key: &Ident, position: Position) -> syn::Result<&'static str> {
    let mut rows = KEYS.iter().filter(|(usage, _)| key == name(usage));
    if let Some((usage, _)) = rows.clone().find(|(_, positions)| positions.contains(&position)) {
        return Ok(usage);
    }
    let message = match rows.next() {
        Some((_, positions)) => {
            let mut homes: Vec<&str> = positions.iter().map(|position| position.noun()).collect();
            homes.dedup();
            format!("`{key}` does not go on {}: put it on {}", position.noun(), homes.join(" or "))
        }
        None => format!("unknown key `{key}`; {}", expected(position)),
    };
    Err(syn::Error::new(key.span(), message))
}

pub(super) fn expected(position: Position) -> String {
    let valid = KEYS.iter().filter(|(_, positions)| positions.contains(&position));
    let names: Vec<&str> = valid.map(|(usage, _)| name(usage)).collect();
    format!("{} takes: {}", position.noun(), names.join(", "))
}
