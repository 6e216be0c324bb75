//! The methods of a whole type that travels as another.

use super::methods::Methods;
use crate::keys::Via;
use crate::scope::{Direction, FormatKeys, Scope};
use quote::quote;
use syn::{Type, parse_quote};

pub(super) fn methods(scope: &Scope<'_>, via: &Type) -> Methods {
    let (attrs, decode) = (&scope.container.attrs, &scope.decode);
    let keys = FormatKeys::of_value(attrs, attrs);
    let (context, shape) =
        (scope.contexts.of(&keys), keys.shape([], quote!(__wire::Shape::indirect::<#via>())));
    let code = Via { ty: &parse_quote!(Self), via, label: "" };
    let facts = |direction: Direction| {
        let facts = scope.facts(direction, via, &context);
        Some(quote!(#facts.sizes_for()))
    };
    Methods {
        wire_size: Some(code.size_under(&context, &quote!(*self))),
        encode: Some(code.write_under(&context, &quote!(*self))),
        encode_facts: facts(Direction::Encode),
        decode: Some(code.read_under(&context)),
        decode_facts: facts(Direction::Decode),
        shape: Some(quote!(__wire::Shape::Via(&#shape))),
        writes_null: Some(quote!(<#via as __wire::Encode>::__writes_null::<#context>())),
        reads_null: Some(quote!(<#via as #decode>::__reads_null::<#context>())),
        via: Some(via.clone()),
        ..Methods::default()
    }
}
