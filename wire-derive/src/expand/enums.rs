//! The methods of an enum.

use super::frames::{Frames, header_checks};
use super::methods::Methods;
use super::tags;
use crate::keys::{Fields, TypeMagic};
use crate::model::{Field, Variant};
use crate::scope::{Direction, FormatKeys, Scope};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

struct Enum<'a> {
    scope: &'a Scope<'a>,
    variants: &'a [Variant<'a>],
    /// The module with the functions for a tag, or for a frame.
    envelope: TokenStream,
    /// The type arguments that those start with.
    context: TokenStream,
    /// One more for a tag: the context of the field, which may leave the tag out.
    outer: Option<TokenStream>,
    frames: Option<Frames>,
}

pub(super) fn methods(scope: &Scope<'_>, variants: &[Variant<'_>]) -> Methods {
    let attrs = &scope.container.attrs;
    let envelope =
        if attrs.framed.is_some() { quote!(__wire::framed) } else { quote!(__wire::tagged) };
    let keys = FormatKeys::of_tag(attrs);
    let (context, other) =
        (scope.contexts.of(&keys), variants.iter().find(|variant| variant.is_other()));
    let frames = attrs.framed.as_ref().map(|_| Frames::new(scope.container, &context, other));
    let context = frames.as_ref().map_or(context, |frames| frames.arguments.clone());
    let outer = frames.is_none().then(|| quote!(, __C));
    let this = Enum { scope, variants, envelope, context, outer, frames };
    let Enum { envelope, context, outer, frames, .. } = &this;
    let TypeMagic {
        size: magic_size,
        facts: magic_facts,
        shape,
        write: write_magic,
        read: read_magic,
        ..
    } = TypeMagic::of(scope.container);
    let (decode, tags) = (&scope.decode, this.tags());

    let has_fields = variants.iter().flat_map(|variant| &variant.fields).any(Field::is_on_wire);
    let facts = quote!(#envelope::facts::<#context #outer, Self>(#has_fields) #magic_facts);
    let (own_shape, encode) = (keys.shape([], this.shape()), this.encode());
    let is_plain = !has_fields && attrs.framed.is_none() && attrs.magic.is_none();
    Methods {
        shape: Some(quote!(__wire::Shape::Fields(&[#shape #own_shape]))),
        tag: Some(this.tag()),
        wire_size: Some(frames.as_ref().map_or_else(
            || {
                quote! {
                    #envelope::size::<#context #outer>(self)
                        .wrapping_add(<Self as __wire::Encode>::__body_size::<__C>(self, __depth))
                        #magic_size
                }
            },
            Frames::wire_size,
        )),
        encode: Some(quote!(#write_magic #encode)),
        encode_facts: Some(facts.clone()),
        body_size: Some(this.each(|variant| this.fields(variant).size(&place))),
        encode_body: Some(this.encode_body()),
        decode: Some(quote! {
            #read_magic
            #envelope::read::<#context #outer, _>(__reader, #tags, <Self as #decode>::__decode_body::<__C>)
        }),
        decode_into: has_fields.then(|| [read_magic, this.decode_into()].into_iter().collect()),
        decode_facts: Some(facts),
        decode_body: Some(this.decode_body()),
        // A message need not be `Encode`, as its type parameters have no bounds there.
        id: Some(this.tag()),
        number: Some(quote!(#envelope::number::<#context>(__id))),
        extent: Some(quote!(#envelope::extent::<#context>(__reader))),
        has_length: attrs
            .header
            .as_ref()
            .map(|header| &header.value)
            .map(|header| quote!(<#header as __wire::Header>::HAS_LENGTH)),
        known_messages: Some(this.known()),
        more_impls: frames.as_ref().map(|frames| {
            frames.has_header(scope).into_iter().chain(header_checks(scope.container)).collect()
        }),
        exact_tag: (frames.is_none() && attrs.magic.is_none()).then(|| this.exact_tag()),
        plain_enum: is_plain.then(|| this.plain_enum()),
        ..Methods::default()
    }
}

impl Enum<'_> {
    fn fields<'a>(&'a self, variant: &'a Variant<'a>) -> Fields<'a> {
        Fields::new(self.scope, &variant.fields)
    }

    /// A `match` on `self`, with each variant's fields borrowed.
    fn each(&self, arm: impl Fn(&Variant<'_>) -> TokenStream) -> TokenStream {
        let patterns = self.variants.iter().map(|variant| pattern(variant, &quote!(ref)));
        let arms = self.variants.iter().map(arm);
        quote!(match *self { #(#patterns => { #arms })* })
    }

    /// The variants in the order of `__TAGS`, and then `other`.
    fn shape(&self) -> TokenStream {
        let known = tags::named(self.variants).map(|(_, variant)| variant);
        let variants = known.chain(self.other().map(|(variant, _)| variant));
        let shapes = variants.map(|variant| self.fields(variant).shape(&quote!()));
        let has_struct = self.scope.container.attrs.header.is_some();
        match &self.frames {
            Some(Frames { header, .. }) if has_struct => {
                let whole = quote! {
                    __wire::Shape::All(&[<#header as __wire::Encode>::__SHAPE, __wire::Shape::Any(&[#(#shapes),*])])
                };
                match self.variants.iter().any(Variant::is_keep_alive) {
                    true => quote!(__wire::Shape::Any(&[__wire::Shape::Bytes(0), #whole])),
                    false => whole,
                }
            }
            Some(_) => quote!(__wire::Shape::Framed(__TAGS, &[#(#shapes),*])),
            None => quote!(__wire::Shape::Tagged(__TAGS, &[#(#shapes),*])),
        }
    }

    /// The items of the `PlainEnum` impl.
    fn plain_enum(&self) -> TokenStream {
        let other_tag = self.other().map(|(variant, _)| {
            let (pattern, kept) = tags::kept_by(variant);
            quote! {
                #[inline]
                fn other_tag(&self) -> __wire::Option<__wire::i128> {
                    match *self {
                        #pattern => __wire::Some(#kept),
                        #[allow(unreachable_patterns)]
                        _ => __wire::None,
                    }
                }
            }
        });
        quote!(const TAGS: __wire::Tags = __TAGS; #other_tag)
    }

    fn exact_tag(&self) -> TokenStream {
        let known = quote!(__TAGS.number(<Self as __wire::Encode>::__tag(self)));
        let Some((variant, _)) = self.other() else { return known };
        let (pattern, kept) = tags::kept_by(variant);
        quote!(match *self { #pattern => #kept, #[allow(unreachable_patterns)] _ => #known })
    }

    fn tag(&self) -> TokenStream {
        let arms = tags::named(self.variants).map(|(tag, variant)| {
            let path = variant.path();
            quote!(#path { .. } => #tag,)
        });
        let other = self.other().map(|(variant, _)| {
            let (pattern, kept) = tags::kept_by(variant);
            quote!(#pattern => #kept as __wire::i64,)
        });
        quote!(match *self { #(#arms)* #other })
    }

    /// What the envelope's `read` is told of the variants.
    fn tags(&self) -> TokenStream {
        match self.frames {
            Some(_) => quote!((__TAGS, <Self as __wire::Message>::__KNOWN)),
            None => quote!(__TAGS),
        }
    }

    fn known(&self) -> TokenStream {
        let pairs = tags::named(self.variants).map(|(tag, variant)| {
            let (name, is_extensible) =
                (variant.name(), self.scope.container.is_extensible(variant));
            quote!(__wire::framed::Known { id: #tag, name: #name, is_extensible: #is_extensible })
        });
        quote!(&[#(#pairs),*])
    }

    /// The `other` variant, and its field for the tag.
    fn other(&self) -> Option<(&Variant<'_>, &Field<'_>)> {
        let variant = self.variants.iter().find(|variant| variant.is_other())?;
        Some((variant, variant.fields.first()?))
    }

    fn encode(&self) -> TokenStream {
        if self.variants.is_empty() {
            return quote!(match *self {});
        }
        if let Some(frames) = &self.frames {
            return frames.encode();
        }
        let Self { envelope, context, .. } = self;
        let check = self.other().map(|(variant, _)| tags::check_other(variant, envelope, context));
        quote! {
            let __tag = <Self as __wire::Encode>::__tag(self);
            #check
            #envelope::write::<#context, __C>(__writer, __TAGS, __tag, |__writer| {
                <Self as __wire::Encode>::__encode_body::<__C>(self, __writer)
            })
        }
    }

    fn encode_body(&self) -> TokenStream {
        let write = |variant: &Variant<'_>| {
            let write = (!variant.fields.is_empty())
                .then(|| self.fields(variant).write(&place, &self.min(Direction::Encode, variant)));
            quote!(#write __wire::Ok(()))
        };
        if !self.scope.container.is_large_enum() {
            return self.each(write);
        }
        let arms = self.variants.iter().map(|variant| {
            let (path, pattern) = (variant.path(), pattern(variant, &quote!(ref)));
            let write = in_own_function(&quote!(__writer), &pattern, &write(variant));
            quote!(#path { .. } => #write,)
        });
        quote!(match *self { #(#arms)* })
    }

    fn decode_body(&self) -> TokenStream {
        let Self { envelope, context, .. } = self;
        let number = quote!(#envelope::number::<#context>(__tag));
        let arms = tags::named(self.variants).map(|(tag, variant)| {
            let read = self.read(variant);
            quote!(#tag => #read,)
        });
        let mut unknown = quote!(__wire::Err(#envelope::unknown(__reader, #number, __start)));
        if let Some((variant, tag)) = self.other() {
            let (ty, read) = (tag.ty, self.read(variant));
            unknown = quote! {
                match <#ty as __wire::TryFrom<__wire::i128>>::try_from(#number) {
                    __wire::Ok(__unknown) => #read,
                    __wire::Err(_) => #unknown,
                }
            };
        }
        quote!(match __tag { #(#arms)* _ => #unknown })
    }

    fn read(&self, variant: &Variant<'_>) -> TokenStream {
        let read = self.fields(variant).read(&variant.path());
        if !variant.fields.iter().any(Field::is_on_wire) {
            return read;
        }
        let require = self.require(variant);
        match self.scope.container.is_large_enum() {
            true => quote!(__wire::in_own_function(__reader, move |__reader| { #require #read })),
            false => quote!(__wire::in_own_stack_frame(|| { #require #read })),
        }
    }

    fn decode_into(&self) -> TokenStream {
        let Self { scope, envelope, context, outer, .. } = self;
        let (decode, tags) = (&scope.decode, self.tags());
        let reusable = tags::named(self.variants).filter(|(_, variant)| !variant.fields.is_empty());
        let arms = reusable.map(|(tag, variant)| {
            let (pattern, require) = (pattern(variant, &quote!(ref mut)), self.require(variant));
            let read = self.fields(variant).read_into(&place);
            if !scope.container.is_large_enum() {
                return quote!(#pattern if __tag == #tag => { #require #read });
            }
            let read = quote!(#require #read __wire::Ok(()));
            let (path, read) =
                (variant.path(), in_own_function(&quote!(__reader), &pattern, &read));
            quote!(#path { .. } if __tag == #tag => #read?,)
        });
        quote! {
            #envelope::read::<#context #outer, _>(__reader, #tags, |__reader, __tag, __start| {
                match *self {
                    #(#arms)*
                    _ => *self = <Self as #decode>::__decode_body::<__C>(__reader, __tag, __start)?,
                }
                __wire::Ok(())
            })
        }
    }

    fn require(&self, variant: &Variant<'_>) -> TokenStream {
        let (min, name) = (self.min(Direction::Decode, variant), variant.name());
        quote!(__wire::require_input(__reader, #min, #name)?;)
    }

    fn min(&self, direction: Direction, variant: &Variant<'_>) -> TokenStream {
        let sum = self.fields(variant).sum(direction);
        quote!(#sum.min())
    }
}

/// Runs `body` for a variant that is known to match `pattern`. Matching again lets the function take
/// only `self` with it, and not each field.
fn in_own_function(stream: &TokenStream, pattern: &TokenStream, body: &TokenStream) -> TokenStream {
    quote! {
        __wire::in_own_function(#stream, |#stream| match *self {
            #pattern => { #body }
            #[allow(unreachable_patterns)]
            _ => __wire::Ok(()),
        })
    }
}

fn binding(index: usize) -> Ident {
    format_ident!("__field{index}")
}

fn place(index: usize) -> TokenStream {
    let binding = binding(index);
    quote!(*#binding)
}

fn pattern(variant: &Variant<'_>, mode: &TokenStream) -> TokenStream {
    let path = variant.path();
    let members = variant.fields.iter().map(|field| &field.member);
    let bindings = (0..variant.fields.len()).map(binding);
    quote!(#path { #(#members: #mode #bindings),* })
}
