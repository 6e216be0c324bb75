use super::fields::Direction;
use super::{Methods, Scope};
use crate::model::Field;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn methods(scope: &Scope<'_>, fields: &[Field<'_>]) -> Methods {
    let is_packed = scope.container.is_packed;
    let place = |index: usize| {
        let member = &fields[index].member;
        // A packed field cannot be borrowed, so it is copied.
        if is_packed { quote!({ self.#member }) } else { quote!(self.#member) }
    };
    let decode = &scope.decode;
    let min_written = quote!(<Self as __wire::Encode>::encode_facts::<__C>().min());
    let require = quote! {
        __wire::attempt!(__wire::require_input(__reader, <Self as #decode>::decode_facts::<__C>().min(), ""));
    };
    let write = scope.write(fields, &place, &min_written);
    let read = scope.read(fields);
    let read_into = scope.read_into(fields, &place);
    Methods {
        wire_size: Some(scope.size(fields, &place)),
        encode: Some(quote!(#write __wire::Ok(()))),
        encode_facts: Some(facts(scope, Direction::Encode, fields)),
        decode: Some(quote!(#require __wire::Ok(Self #read))),
        decode_into: (!is_packed).then(|| quote!(#require #read_into __wire::Ok(()))),
        decode_facts: Some(facts(scope, Direction::Decode, fields)),
        ..Methods::default()
    }
}

fn facts(scope: &Scope<'_>, direction: Direction, fields: &[Field<'_>]) -> TokenStream {
    let sum = scope.sum(direction, fields);
    quote!(#sum.finish())
}
