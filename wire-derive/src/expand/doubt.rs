//! Finds the types that some library writes in its own way. `doubt` in `wire-core` has the other half.

use super::methods::Methods;
use crate::model::{Body, Container, Field};
use crate::scope::FormatKeys;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// Makes each read and write, and the schema, start with the check.
pub(super) fn add_checks(
    container: &Container<'_>,
    methods: &mut Methods,
    describe: &mut TokenStream,
) {
    let Some(doubt) = doubt(container) else { return };
    let dialect = FormatKeys::of_tag(&container.attrs).root();
    let write = quote!(__wire::attempt!(#doubt.check_write::<#dialect>(__writer)););
    let read = quote!(__wire::attempt!(#doubt.check_read::<#dialect>(__reader)););
    let bodies = [
        (&mut methods.encode, &write),
        (&mut methods.decode, &read),
        (&mut methods.decode_into, &read),
    ];
    for (body, check) in bodies {
        *body = body.take().map(|body| quote!(#check #body));
    }
    *describe = quote!(__describe::check::<Self, #dialect>(__describer, #doubt); #describe);
}

fn doubt(container: &Container<'_>) -> Option<TokenStream> {
    let attrs = &container.attrs;
    match &container.body {
        _ if attrs.via.is_some() => None,
        Body::Enum(variants) if attrs.tag.is_none() && attrs.framed.is_none() => {
            let repr = container.repr.as_ref().filter(|_| !variants.is_empty())?.to_string();
            let size = repr[1..].parse().map_or(8, |bits: usize| bits / 8);
            let is_signed = repr.starts_with('i');
            Some(quote!((__wire::Doubt::Repr { size: #size, is_signed: #is_signed })))
        }
        Body::Enum(_) => None,
        Body::Struct(fields) => {
            let name =
                attrs.name.as_ref().map_or(container.ident.to_string(), |name| name.value.value());
            let count = match name.rsplit('.').next() {
                Some("Vector2Int") => 2,
                Some("Vector3Int") => 3,
                _ => return None,
            };
            let is_usual = |field: &Field<'_>| {
                field.ty.to_token_stream().to_string() == "i32"
                    && field.attrs.written.iter().all(|key| key == "name")
            };
            (attrs.int.is_none() && fields.len() == count && fields.iter().all(is_usual))
                .then(|| quote!(__wire::Doubt::UnityInts))
        }
    }
}
