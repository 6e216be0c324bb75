//! The `Header` impl of a struct that has a `frame_id` or a `frame_length`.

use super::fields::local;
use crate::bounds;
use crate::keys::{Fields, Step, TypeMagic, declare_group, sent_value};
use crate::model::{Container, Field};
use crate::scope::Direction;
use crate::tokens::{assert_at, at, replace_self};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub(super) fn implement(fields: &Fields<'_>) -> Option<TokenStream> {
    let container = fields.scope.container;
    if !container.is_header {
        return None;
    }
    let id = fields.steps(&local).find(|step| step.field.attrs.frame_id.is_some());
    let length = fields.steps(&local).find(|step| step.field.attrs.frame_length.is_some());
    let (ident, constants) = (container.ident, constants(container));
    let id_type =
        id.map_or(quote!(__wire::header::FilledType::NOTHING), |id| filled_type(id.field));
    let length_field = length.and_then(|Step { field, .. }| {
        let (ty, length) = (filled_type(field), &field.attrs.frame_length.as_ref()?.value);
        let (covers, offset) = (length.covers, length.offset());
        Some(quote!(__wire::Some(const { #ty.covering(#covers, #offset, <Self as __wire::Header>::HAS_KEEP_ALIVE) })))
    });
    let length_field = length_field.unwrap_or(quote!(__wire::None));
    let check = id.filter(|_| has_keep_alive(container)).map(|id| {
        assert_at(
            id.field.ty,
            replace_self(quote!(#id_type.is_narrow()), ident),
            "with `keep_alive`, a `frame_id` has at most 32 bits".into(),
        )
    });
    let (size_and_write, read) = (size_and_write(fields, length), read(fields, id, length));
    let others = fields.all.iter().filter(|field| field.is_on_wire() && !field.is_filled_in());
    let comparisons = others.map(|field| {
        let [own, other] = [quote!(self), quote!(__other)]
            .map(|of| sent_value(field, &container.place(&of, field)));
        quote_spanned!(at(field.wire_type())=> __wire::header::Value::is_same(#own, #other))
    });
    // A struct with no `Default` is reported at its name.
    let name = quote_spanned!(at(ident)=> __wire::Header for #ident);
    Some(quote! {
        #check
        #[automatically_derived]
        impl #name {
            #constants
            const IDS: __wire::header::RangeInclusive<__wire::i128> = #id_type.range();

            #[inline]
            fn form<__C: __wire::Context>() -> __wire::header::Form {
                __wire::header::form(#id_type, #length_field, <Self as __wire::Encode>::__write_facts::<__C>())
            }

            #size_and_write
            #read

            fn has_same_fields(&self, __other: &Self) -> __wire::bool {
                true #(&& #comparisons)*
            }

            __wire::if_schema! {
                fn describe<__C: __wire::Context>(
                    __describer: &mut __wire::describe::Describer,
                ) -> __wire::Option<__wire::describe::Description> {
                    __wire::Some(<Self as __wire::Encode>::describe::<__C>(__describer))
                }
            }
        }
    })
}

/// Those that the keys alone decide.
pub(super) fn constants(container: &Container<'_>) -> TokenStream {
    let has_id = container.all_fields().any(|field| field.attrs.frame_id.is_some());
    let has_length = container.all_fields().any(|field| field.attrs.frame_length.is_some());
    let has_keep_alive = has_keep_alive(container);
    quote! {
        const HAS_LENGTH: __wire::bool = #has_length;
        const HAS_ID: __wire::bool = #has_id;
        const HAS_KEEP_ALIVE: __wire::bool = #has_keep_alive;
    }
}

fn has_keep_alive(container: &Container<'_>) -> bool {
    container.all_fields().any(|field| field.attrs.keep_alive.is_some())
}

fn filled_type(field: &Field<'_>) -> TokenStream {
    let (ty, bits) = (field.ty, field.attrs.bits.iter().map(|bits| &bits.value));
    quote!(<#ty as __wire::header::Filled>::TYPE #(.in_bits(#bits))*)
}

/// Terms to add for the bytes that the keys of a field put after its value.
fn bytes_after(step: Step<'_>) -> TokenStream {
    let sizes = step.layers().filter_map(|layer| layer.bytes_after());
    quote!(#(+ #sizes)*)
}

fn size_and_write(fields: &Fields<'_>, length: Option<Step<'_>>) -> TokenStream {
    let container = fields.scope.container;
    let place = |at: usize| {
        let Field { ty, attrs, .. } = &fields.all[at];
        match (&attrs.frame_id, &attrs.frame_length) {
            (Some(_), _) => quote!(<#ty as __wire::header::Filled>::of(__id)),
            (_, Some(_)) => quote!(<#ty as __wire::header::Filled>::of(__length)),
            (None, None) => container.place(&quote!(self), &fields.all[at]),
        }
    };
    let TypeMagic { size: magic_size, write: write_magic, .. } = TypeMagic::of(container);
    let (whole, write) = (fields.size(&place), fields.write(&place, &quote!(0)));
    let after_length = length.map(|length| {
        let later = fields.sent(&place).filter(|step| step.at > length.at);
        let (own, later) = (bytes_after(length), later.map(|step| step.size(&step.place())));
        quote!(#own #(+ #later)*)
    });
    quote! {
        #[inline]
        fn size<__C: __wire::Context>(&self, __id: __wire::i64, __length: __wire::i64) -> __wire::header::HeaderSize {
            let __depth = __wire::header::DEPTH;
            __wire::header::HeaderSize { whole: #whole #magic_size, after_length: 0 #after_length }
        }

        #[inline]
        fn write<__C: __wire::Context>(
            &self,
            __writer: &mut __wire::Writer<'_>,
            __id: __wire::i64,
            __length: __wire::i64,
        ) -> __wire::Result {
            #write_magic #write __wire::Ok(())
        }
    }
}

fn read(fields: &Fields<'_>, id: Option<Step<'_>>, length: Option<Step<'_>>) -> TokenStream {
    let container = fields.scope.container;
    let reads = fields.steps(&local).map(|step| {
        let (name, value, after) = (step.place(), step.read(), bytes_after(step));
        let length = step.field.attrs.frame_length.as_ref();
        let left = length.map(|_| quote!(let __left = __reader.remaining().len() #after;));
        quote!(let #name = #value; #left)
    });
    let number = |step: Step<'_>, method: TokenStream| {
        let (ty, value) = (step.field.ty, step.place());
        quote!(<#ty as __wire::header::Filled>::#method(&#value))
    };
    let id = id.map_or(quote!(0), |id| number(id, quote!(bits)));
    let (length, left) = length
        .map_or((quote!(0), quote!(0)), |length| (number(length, quote!(get)), quote!(__left)));
    let (group, members) =
        (declare_group(fields.all), fields.all.iter().map(|field| &field.member));
    let (locals, de) = ((0..fields.all.len()).map(local), bounds::input_lifetime(container));
    let (read_magic, min) = (TypeMagic::of(container).read, fields.sum(Direction::Decode));
    quote! {
        #[inline]
        fn read<#de, __C: __wire::Context>(
            __reader: &mut __wire::Reader<#de, '_>,
        ) -> __wire::Result<(Self, __wire::header::Found)> {
            #read_magic
            __wire::attempt!(__wire::require_input(__reader, #min.min(), ""));
            #group
            #(#reads)*
            let __found = __wire::header::Found { id: #id, length: #length, left_after_length: #left };
            __wire::Ok((Self { #(#members: #locals),* }, __found))
        }
    }
}
