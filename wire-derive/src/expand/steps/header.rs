//! The `Header` impl of a struct that has a `frame_id`.

use super::{Step, at, bit_group};
use crate::expand::Scope;
use crate::expand::magic::Magic;
use crate::expand::tags::{assert_at, replace_self};
use crate::model::Field;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};

impl Scope<'_> {
    pub(in crate::expand) fn header_impl(&self, fields: &[Field<'_>]) -> Option<TokenStream> {
        let id = self.steps(fields).find(|step| step.field.attrs.frame_id.is_some())?;
        let length = self.steps(fields).find(|step| step.field.attrs.frame_length.is_some());
        let (ident, id_type, has_length) =
            (self.container.ident, id.filled_type(), length.is_some());
        let length_field = length.map_or(quote!(__wire::None), |step| {
            let (ty, covers) =
                (step.filled_type(), step.field.attrs.frame_length.as_ref().map(|key| key.value));
            quote!(__wire::Some(const { #ty.covering(#covers) }))
        });
        let check = assert_at(
            id.field.ty,
            replace_self(quote!(#id_type.suits_an_id()), ident),
            "a `frame_id` has at most 32 bits".into(),
        );
        let (size_and_write, read) =
            (self.size_and_write_header(fields, length), self.read_header(id, length));
        let comparisons = self.other_header_fields(fields).map(|step| {
            let [own, other] = [quote!(self), quote!(__other)].map(|of| step.header_value(&of));
            quote_spanned!(at(step.field.wire_type())=> __wire::header::Value::is_same(#own, #other))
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
                    __wire::header::form(#id_type, #length_field, <Self as __wire::Encode>::encode_facts::<__C>())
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

    fn other_header_fields<'a>(
        &'a self,
        fields: &'a [Field<'a>],
    ) -> impl Iterator<Item = Step<'a>> {
        self.sent(fields).filter(|step| !step.field.is_filled_in())
    }

    fn size_and_write_header(&self, fields: &[Field<'_>], length: Option<Step<'_>>) -> TokenStream {
        let place = |at: usize| {
            let Field { ty, attrs, .. } = &fields[at];
            match (&attrs.frame_id, &attrs.frame_length) {
                (Some(_), _) => quote!(<#ty as __wire::header::Filled>::of(__id)),
                (_, Some(_)) => quote!(<#ty as __wire::header::Filled>::of(__length)),
                (None, None) => self.container.place(&quote!(self), &fields[at]),
            }
        };
        let Magic { size: magic_size, write: write_magic, .. } = Magic::of(self.container);
        let whole = self.size(fields, &place);
        let after_length = length.map_or(quote!(0), |length| {
            let (later, pad) = (
                self.size(&fields[length.at + 1..], &|at| place(length.at + 1 + at)),
                length.pad(),
            );
            let pad = pad.into_iter();
            quote!({ #later } #(+ #pad)*)
        });
        let write = self.write(fields, &place, &quote!(0));
        quote! {
            #[inline]
            fn size<__C: __wire::Context>(&self, __id: __wire::i64, __length: __wire::i64) -> __wire::header::HeaderSize {
                let __depth = __wire::header::DEPTH;
                __wire::header::HeaderSize { whole: { #whole #magic_size }, after_length: #after_length }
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

    fn read_header(&self, id: Step<'_>, length: Option<Step<'_>>) -> TokenStream {
        let (fields, read_magic) = (id.fields, Magic::of(self.container).read);
        let local = |at: usize| format_ident!("__value{at}").into_token_stream();
        let reads = self.steps(fields).map(|step| {
            let (name, value, pad) = (local(step.at), step.read(&local), step.pad().into_iter());
            let mark = step
                .field
                .attrs
                .frame_length
                .as_ref()
                .map(|_| quote!(let __left = __reader.remaining().len() #(+ #pad)*;));
            quote!(let #name = #value; #mark)
        });
        let number = |step: Step<'_>| {
            let (ty, value) = (step.field.ty, local(step.at));
            quote!(<#ty as __wire::header::Filled>::get(&#value))
        };
        let (id, length) = (number(id), length.map(number));
        let (length, left) =
            length.map_or((quote!(0), quote!(0)), |length| (length, quote!(__left)));
        let (group, members) = (bit_group(fields), fields.iter().map(|field| &field.member));
        let (locals, de) =
            ((0..fields.len()).map(local), crate::bounds::input_lifetime(self.container));
        let min = self.sum(super::Direction::Decode, fields);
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
}

impl Step<'_> {
    fn filled_type(self) -> TokenStream {
        let (ty, bits) = (self.field.ty, self.field.attrs.bits.iter().map(|bits| &bits.value));
        quote!(<#ty as __wire::header::Filled>::TYPE #(.in_bits(#bits))*)
    }

    /// A reference to what this field of the header `of` travels as.
    fn header_value(self, of: &TokenStream) -> TokenStream {
        self.wire_value(&self.scope.container.place(of, self.field))
    }

    /// The method of a described field that says what it is to its header, if it is in one.
    pub(super) fn header_key(self) -> Option<TokenStream> {
        self.scope.container.header_fields()?;
        Some(match (&self.field.attrs.frame_id, &self.field.attrs.frame_length) {
            (Some(_), _) => quote!(with_frame_id()),
            (_, Some(covers)) => {
                let covers = covers.value;
                quote!(with_frame_length(#covers))
            }
            (None, None) => {
                let value = self.header_value(&quote!(<Self as __wire::Default>::default()));
                quote!(with_initial(#value))
            }
        })
    }
}
