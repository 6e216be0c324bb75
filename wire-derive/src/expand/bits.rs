//! The groups of fields with `bits`, as constants that the compiler works out and checks.

use super::tags::{assert_at, replace_self};
use crate::model::{Container, Field};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

/// The place of a field in its group, from its `bit_run`.
pub(super) fn place((run, index): (usize, usize)) -> TokenStream {
    let name = format_ident!("__BITS{run}");
    quote!(#name[#index])
}

pub(super) fn constants(container: &Container<'_>) -> TokenStream {
    let fields: Vec<&Field<'_>> =
        container.all_fields().filter(|field| field.bit_run.is_some()).collect();
    let runs = fields.chunk_by(|_, next| next.bit_run.is_some_and(|(_, index)| index > 0));
    let define = |(number, run): (usize, &[&Field<'_>])| {
        let (name, len) = (format_ident!("__BITS{number}"), run.len());
        let widths = run.iter().filter_map(|field| field.attrs.bits.as_ref());
        let widths = widths.map(|bits| replace_self(bits.value.to_token_stream(), container.ident));
        let checks =
            (0..len).map(|at| checks(run[at], run[..at].last().copied(), &place((number, at))));
        quote! {
            const #name: [__wire::bits::BitPlace; #len] = __wire::bits::places([#(#widths),*]);
            #(#checks)*
        }
    };
    runs.enumerate().map(define).collect()
}

fn checks(field: &Field<'_>, previous: Option<&Field<'_>>, place: &TokenStream) -> TokenStream {
    let (attrs, ty, name) = (&field.attrs, field.wire_type(), field.name());
    let width = attrs.bits.as_ref().map(|bits| &bits.value);
    let mut checks = vec![
        assert_at(
            &width,
            quote!(#place.suits::<#ty>()),
            format!(
                "`{name}` needs at least one bit, and can have no more than its type has (32 for a bool or an enum)"
            ),
        ),
        assert_at(
            &width,
            quote!(#place.holds::<#ty>()),
            format!(
                "these bits cannot hold every tag of `{name}`: add bits, or use smaller tags that are not negative"
            ),
        ),
        assert_at(
            &width,
            quote!(!#place.leaves_a_gap()),
            format!(
                "the `bits` that end with `{name}` do not fill whole bytes: add a field for the unused bits"
            ),
        ),
        assert_at(
            &width,
            quote!(!#place.overflows()),
            format!(
                "with `{name}`, these `bits` take more than 8 bytes before they fill a whole byte"
            ),
        ),
    ];
    let (is_first, is_last) = (quote!(#place.is_first()), quote!(#place.is_last()));
    if let Some(magic) = &attrs.magic {
        checks.push(assert_at(
            magic,
            is_first.clone(),
            format!("`{name}` starts inside a byte, where `magic` cannot go"),
        ));
    }
    if let Some(pad) = &attrs.pad {
        checks.push(assert_at(
            pad,
            is_last,
            format!("`{name}` ends inside a byte, where `pad` cannot go"),
        ));
    }
    if previous.is_some_and(|previous| shared_keys(previous) != shared_keys(field)) {
        checks.push(assert_at(&width, is_first, format!(
            "`{name}` shares a byte with the field before it: give both the same `endian`, `dialect` and `default`"
        )));
    }
    checks.into_iter().collect()
}

/// The keys that apply to a whole group.
fn shared_keys(field: &Field<'_>) -> (String, bool) {
    let endian = field.attrs.endian.as_ref().map(|endian| endian.value);
    let dialect = field.attrs.dialect.as_ref().map(|dialect| &dialect.value);
    (quote!(#endian #dialect).to_string(), field.attrs.default.is_some())
}
