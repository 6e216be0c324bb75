//! Code that describes fields, for a schema.

use super::Step;
use crate::attr::{Condition, Test};
use crate::expand::Scope;
use crate::model::{Field, Role};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

impl Scope<'_> {
    /// A closure that describes the fields.
    pub(in crate::expand) fn describe(&self, fields: &[Field<'_>]) -> TokenStream {
        let steps = self.steps(fields).filter(|step| step.field.role != Role::Skipped);
        let described = steps.map(Step::describe);
        quote!(|__describer| __describe::all([#(#described),*]))
    }
}

impl Step<'_> {
    fn describe(self) -> TokenStream {
        let (field, ty, context) = (self.field, self.ty(), self.context());
        let (name, docs) = (field.described_name(), &field.attrs.docs);
        let keys = [
            field.attrs.default.as_ref().map(|_| quote!(with_default())),
            self.magic().map(|magic| quote!(with_magic(#magic))),
            self.pad().map(|pad| quote!(with_pad(#pad))),
            self.bit_place().map(|place| quote!(with_bits::<#context>(#place))),
            self.size_key().map(|key| quote!(with_size::<#context>(#key))),
            field.attrs.extensible.as_ref().map(|_| quote!(with_extensible())),
            self.scope.container.uses_default(field).then(|| {
                let value = self.wire_value(&self.default());
                quote!(with_default_bytes::<#context, #ty>(__describer, &|__write| __write(#value)))
            }),
            field.length_source().map(|source| {
                let name = self.source(source).field.described_name();
                quote!(with_length_from(#name))
            }),
            field.condition().map(|condition| self.describe_condition(condition)),
            self.header_key(),
        ];
        let keys = keys.into_iter().flatten();
        let description = quote!(<#ty as __wire::Encode>::describe::<#context>(__describer));
        quote!(__describe::field(#name, &[#(#docs),*], #description) #(.#keys)*)
    }

    fn describe_condition(self, Condition { source, test }: &Condition) -> TokenStream {
        let name = self.source(source).field.described_name();
        let (sign, value) = match test {
            Test::Is(is_set) => (if *is_set { "!=" } else { "==" }.to_owned(), quote!(0)),
            Test::With(op, value) => {
                (op.to_token_stream().to_string(), self.compared(source, value))
            }
        };
        quote!(with_condition(#name, #sign, #value))
    }
}
