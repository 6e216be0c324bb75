//! Snapshots of the generated code, for review when it changes.

use syn::parse_quote;

macro_rules! snapshots {
    ($($name:ident: { $($item:tt)* })*) => {$(
        #[test]
        fn $name() {
            let expansion = syn::parse2(super::derive(&parse_quote!($($item)*))).unwrap();
            insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(prettyplease::unparse(&expansion));
            });
        }
    )*};
}

snapshots! {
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
            #[wire(count = rest, max = 9)] tail: Vec<u8>,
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
