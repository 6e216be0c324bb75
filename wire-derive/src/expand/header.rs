//! The `Header` impl of a struct that has a `frame_id`.

use super::fields::local;
use crate::bounds;
use crate::keys::{Fields, Step, TypeMagic, declare_group, sent_value};
use crate::model::Field;
use crate::scope::Direction;
use crate::tokens::{assert_at, at, replace_self};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub(super) fn implement(fields: &Fields<'_>) -> Option<TokenStream> {
    let container = fields.scope.container;
    let id = fields.steps(&local).find(|step| step.field.attrs.frame_id.is_some())?;
    let length = fields.steps(&local).find(|step| step.field.attrs.frame_length.is_some());
    let (ident, id_type, has_length) = (container.ident, filled_type(id.field), length.is_some());
    let length_field = length.map_or(quote!(__wire::None), |Step { field, .. }| {
        let (ty, covers) =
            (filled_type(field), field.attrs.frame_length.as_ref().map(|key| key.value));
        quote!(__wire::Some(const { #ty.covering(#covers) }))
    });
    let check = assert_at(
        id.field.ty,
        replace_self(quote!(#id_type.suits_an_id()), ident),
        "a `frame_id` has at most 32 bits".into(),
    );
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
            const HAS_LENGTH: __wire::bool = #has_length;
            const IDS: __wire::header::RangeInclusive<__wire::i64> = #id_type.range();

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

fn read(fields: &Fields<'_>, id: Step<'_>, length: Option<Step<'_>>) -> TokenStream {
    let container = fields.scope.container;
    let reads = fields.steps(&local).map(|step| {
        let (name, value, after) = (step.place(), step.read(), bytes_after(step));
        let length = step.field.attrs.frame_length.as_ref();
        let left = length.map(|_| quote!(let __left = __reader.remaining().len() #after;));
        quote!(let #name = #value; #left)
    });
    let number = |step: Step<'_>| {
        let (ty, value) = (step.field.ty, step.place());
        quote!(<#ty as __wire::header::Filled>::get(&#value))
    };
    let id = number(id);
    let (length, left) =
        length.map_or((quote!(0), quote!(0)), |length| (number(length), quote!(__left)));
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
