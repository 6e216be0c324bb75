//! Snapshots of the generated code, for review when it changes.

use super::fields::local;
use crate::errors::Errors;
use crate::keys::Fields;
use crate::model::Container;
use crate::scope::{Direction, Scope};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, parse_quote};

/// What every line would repeat, and what stands for it in a snapshot.
const SHORTENED: [(&str, &str); 9] = [
    ("__wire :: ", ""),
    ("__describe :: ", ""),
    // What is inside a macro would not be formatted.
    ("attempt !", "attempt"),
    ("if_schema !", "fn if_schema()"),
    ("__C :: Field < __C :: Root >", "Plain"),
    ("< __C : Context >", ""),
    ("# [cfg_attr (not (debug_assertions) , inline (always))]", "#[inline(always)]"),
    ("# [automatically_derived]", ""),
    ("# [inline] ", ""),
];

fn printed(code: &TokenStream) -> String {
    let short =
        SHORTENED.iter().fold(code.to_string(), |code, (long, short)| code.replace(long, short));
    prettyplease::unparse(&syn::parse_str(&short).unwrap())
}

/// The code for the last field of a struct, which shows what its keys do.
fn last_field(input: &DeriveInput) -> TokenStream {
    let container = Container::new(input, &mut Errors::default());
    let scope = Scope::new(&container);
    let fields = Fields::new(&scope, container.field_lists()[0]);
    let step = fields.steps(&local).last().unwrap();
    let (place, facts) = (step.place(), step.facts(Direction::Decode));
    let (size, write, read, read_into) =
        (step.size(&place), step.write(&place), step.read(), step.read_into(&place));
    let (shape, describe) = (step.shape(), step.describe());
    let items = step.layers().map(|layer| layer.items(step));
    quote! {
        fn size() { #size }
        fn write() { #write }
        fn read() { #read }
        fn read_into() { #read_into }
        fn facts() { #facts }
        fn shape() { #shape }
        fn describe() { #describe }
        #(#items)*
    }
}

macro_rules! snapshots {
    ($expand:path; $($name:ident: { $($item:tt)* })*) => {$(
        #[test]
        fn $name() {
            insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(printed(&$expand(&parse_quote!($($item)*))));
            });
        }
    )*};
}

snapshots! {
    last_field;
    key_bits: { struct S { #[wire(bits = 3)] kind: u8, #[wire(bits = 5)] level: u8 } }
    key_default: { struct S { #[wire(default = 7)] volume: u8 } }
    key_from: { struct S { n: u8, #[wire(count = from(n))] items: Vec<u8> } }
    key_float: { struct S { #[wire(float = scaled(u16, 65536.0 / 360.0))] angle: f32 } }
    key_len_rest: { struct S { #[wire(len = rest, lossy)] line: String } }
    key_null: { struct S { #[wire(len = zigzag, null = -1, text = windows_1252)] name: Option<String> } }
    key_until: { struct S { #[wire(count = until(b"\r\n"))] line: Vec<u8> } }
    key_magic: { struct S { #[wire(magic = b"HI")] id: u8 } }
    key_max: { struct S { #[wire(count = rest, max = 9)] tail: Vec<u8> } }
    key_pad: { struct S { #[wire(pad = 3)] id: u8 } }
    key_size: { struct S { #[wire(size = u8 + 1, extensible)] inner: Inner } }
    key_expression: { struct S { size: Size, #[wire(count = from(size.w * 2))] cells: Vec<u8> } }
    key_tag_from: { struct S { kind: u8, #[wire(tag = from(kind))] items: Vec<Item> } }
    key_via: { struct S { #[wire(via = u8)] share: Percent } }
    key_when: { struct S { flags: u8, #[wire(when = flags & 2)] id: Option<u8> } }
}

snapshots! {
    super::derive;
    header_struct: {
        struct Head { #[wire(frame_length = rest)] length: u16, #[wire(frame_id)] id: u8 }
    }
    named_struct: {
        struct Player { id: i32, r#type: String }
    }
    packed_tuple_struct: {
        #[repr(C, packed)]
        struct Pair(u8, u32);
    }
    generic_struct: {
        struct Page<T, K: Keyed, M, const N: usize = 4> {
            items: [T; N],
            key: K::Key,
            marker: PhantomData<M>,
        }
    }
    borrowed_struct: {
        struct Line<'a> { text: &'a str }
    }
    recursive_struct_with_bound: {
        #[wire(crate = net::wire, bound(T: Encode + Decode<'de>))]
        struct Tree<T> { value: T, children: Vec<Self> }
    }
    write_only_struct: {
        #[wire(write_only)]
        struct View<'a> { items: &'a [Item] }
    }
    skip_and_default: {
        struct Settings<C> { #[wire(skip)] cache: C, #[wire(default)] volume: u8 }
    }
    format_keys: {
        #[wire(write_only, endian = big, count = u8)]
        struct Keys {
            #[wire(text = utf16, len = 16)] name: String,
            #[wire(count = none)] position: [f32; 3],
            #[wire(dialect = Pdl)] inner: Inner,
        }
    }
    via_type: {
        #[wire(via = u8)]
        struct Percent(u8);
    }
    plain_enum: {
        #[wire(tag = u8)]
        enum Class { Knight = 1 << 3, Mage, #[wire(id = ROGUE)] Rogue }
    }
    data_enum: {
        enum Shape { Circle(f32), Rect { w: f32, h: f32 } }
    }
    framed_struct: {
        #[wire(framed, header = Head)]
        struct Batch { time: f64 }
    }
    header_with_offset_and_keep_alive: {
        struct Head(#[wire(frame_length = body - 4, keep_alive)] u32);
    }
    wide_tags: {
        #[wire(tag = u64, write_only)]
        enum Hashed { #[wire(id = u64::MAX)] Most, #[wire(other)] Unknown(u64) }
    }
    framed_enum_with_other: {
        #[wire(framed)]
        enum Request { #[wire(id = 1002)] Heartbeat, #[wire(other)] Unknown(i32, Vec<u8>) }
    }
}

#[test]
fn a_crate_path_cannot_stand_in_for_the_layout_proof() {
    let has_unsafe = |input| super::derive(&input).to_string().contains("unsafe");
    assert!(has_unsafe(parse_quote! { #[repr(C)] struct Plain(u64); }));
    assert!(!has_unsafe(parse_quote! { #[repr(C)] #[wire(crate = shim)] struct Plain(u64); }));
}
