//! `bits = N`: neighbours share bytes. Their groups are constants, which the compiler works out and checks.

use super::layer::{Layer, Step};
use super::via::{self, Via};
use crate::attr::{Keyed, Position};
use crate::bounds::is_generic;
use crate::errors::Errors;
use crate::model::Field;
use crate::scope::Direction;
use crate::tokens::{assert_at, replace_self};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Expr;

pub(super) struct Bits<'a>(pub(super) &'a Keyed<Expr>);

/// The place of a field in its group, if it has `bits`.
pub(super) fn place_of(field: &Field<'_>) -> Option<TokenStream> {
    let (name, index) = field.bit_run.map(|(run, index)| (format_ident!("__BITS{run}"), index))?;
    Some(quote!(#name[#index]))
}

/// Declares the group that is being read or written, if the fields need one.
pub(crate) fn declare_group(fields: &[Field<'_>]) -> Option<TokenStream> {
    let has_bits = fields.iter().any(|field| field.bit_run.is_some());
    has_bits.then(|| quote!(let mut __bits = __wire::bits::Group::EMPTY;))
}

impl Layer for Bits<'_> {
    fn size(&self, inner: Step<'_>, _: &TokenStream) -> TokenStream {
        let bits = place_of(inner.field);
        quote!(#bits.size())
    }

    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (ty, context, label) = (inner.ty(), inner.context(), &inner.field.label);
        let (bits, value) = (place_of(inner.field), via::sent_value(inner.field, place));
        quote!(__wire::attempt!(__bits.write::<#context, #ty>(__writer, #bits, #value, #label));)
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let (ty, context, field) = (inner.ty(), inner.context(), inner.field);
        let (bits, label) = (place_of(field), &field.label);
        let read = quote!(__wire::attempt!(__bits.read::<#context, #ty>(__reader, #bits, #label)));
        let Some(via) = &field.attrs.via else { return read };
        let start = quote!(__wire::bits::start(__reader, #bits));
        let converted = Via::of_field(field, &via.value).convert(&read, &start);
        quote!(__wire::attempt!(#converted))
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let read = self.read(inner);
        quote!(#place = #read;)
    }

    fn facts(&self, inner: Step<'_>, _: Direction) -> TokenStream {
        let bits = place_of(inner.field);
        quote!(__wire::Facts::<()>::exactly(#bits.size()))
    }

    fn shape(&self, inner: Step<'_>) -> TokenStream {
        let bits = place_of(inner.field);
        quote!(__wire::Shape::Bytes(#bits.size()))
    }

    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (field, context, bits) = (inner.describe(), inner.context(), place_of(inner.field));
        quote!(#field.with_bits::<#context>(#bits))
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        for key in step.field.attrs.not_allowed_on(Position::BitField) {
            errors.at(key, format!("`{key}` does not go with `bits`: remove one of them"));
        }
        let container = step.scope.container;
        if is_generic(container, step.field.wire_type()) || is_generic(container, &self.0.value) {
            errors.at(self.0, "`bits` cannot depend on a generic parameter");
        }
    }

    fn items(&self, step: Step<'_>) -> TokenStream {
        let (field, width) = (step.field, &self.0.value);
        let (bits, ty, name) = (place_of(field), step.ty(), field.name());
        let mut checks = vec![
            (
                quote!(#bits.suits::<#ty>()),
                format!(
                    "`{name}` needs at least one bit, and can have no more than its type has (32 for a bool or an enum)"
                ),
            ),
            (
                quote!(#bits.holds::<#ty>()),
                format!(
                    "these bits cannot hold every tag of `{name}`: add bits, or use smaller tags that are not negative"
                ),
            ),
            (
                quote!(!#bits.leaves_a_gap()),
                format!(
                    "the `bits` that end with `{name}` do not fill whole bytes: add a field for the unused bits"
                ),
            ),
            (
                quote!(!#bits.is_uneven()),
                format!(
                    "the `bits` that end with `{name}` may not fill whole bytes: make the fields of one `when` fill whole bytes, or put fields with the opposite `when` right after them, so that the two differ by whole bytes"
                ),
            ),
            (
                quote!(!#bits.overflows()),
                format!(
                    "with `{name}`, these `bits` take more than 8 bytes before they fill a whole byte"
                ),
            ),
        ];
        let previous = step.fields.all[..step.at].iter().rfind(|field| field.bit_run.is_some());
        if previous.is_some_and(|previous| shared_keys(previous) != shared_keys(field)) {
            checks.push((quote!(!#bits.is_joined()), format!(
                "`{name}` shares a byte with the field before it: give both the same `endian`, `dialect` and `default`"
            )));
        }
        if field.attrs.default.is_some() {
            checks.push((
                quote!(!#bits.is_piece()),
                format!("`{name}` is among `bits` that have `when`, so it can have no `default`"),
            ));
        }
        let checks = checks.into_iter().map(|(holds, message)| assert_at(width, holds, message));
        define_run(step).into_iter().chain(checks).collect()
    }
}

/// The places of a run of neighbours, if this is the first of them.
fn define_run(step: Step<'_>) -> Option<TokenStream> {
    let Some((run, 0)) = step.field.bit_run else { return None };
    let later = step.fields.steps(step.places).skip(step.at).filter(|each| each.field.is_on_wire());
    let (mut widths, mut presence, mut previous) = (Vec::new(), Vec::new(), None);
    for (member, bits) in later.map_while(|each| Some((each, each.field.attrs.bits.as_ref()?))) {
        widths.push(replace_self(bits.value.to_token_stream(), step.scope.container.ident));
        let condition = member.field.condition().map(|condition| member.formula(condition));
        let side = condition.as_ref().map(|condition| condition.term.side());
        presence.push(match (condition, &side, &previous) {
            (None, ..) => quote!(__wire::bits::Presence::Always),
            _ if side == previous => quote!(__wire::bits::Presence::Same),
            (Some(condition), Some((own, _)), Some((earlier, _))) if own == earlier => {
                // An absent option makes both false.
                let is_optional = condition.is_optional();
                quote!(if #is_optional { __wire::bits::Presence::New } else { __wire::bits::Presence::Opposite })
            }
            _ => quote!(__wire::bits::Presence::New),
        });
        previous = side;
    }
    let (name, len) = (format_ident!("__BITS{run}"), widths.len());
    Some(quote! {
        const #name: [__wire::bits::BitPlace; #len] = __wire::bits::places([#(#widths),*], [#(#presence),*]);
    })
}

/// The keys that apply to a whole group.
fn shared_keys(field: &Field<'_>) -> (String, bool) {
    let endian = field.attrs.endian.as_ref().map(|endian| endian.value);
    let dialect = field.attrs.dialect.as_ref().map(|dialect| &dialect.value);
    (quote!(#endian #dialect).to_string(), field.attrs.default.is_some())
}
