//! The type being derived for, with its attributes parsed. Everything else reads this.

use crate::attr::{Attrs, Count, Len, Position, Source};
use crate::errors::Errors;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Expr, Generics, Member, Meta, Type};

const INTEGER_REPRS: [&str; 12] =
    ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "u128", "i128", "usize", "isize"];

pub(crate) struct Container<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) generics: &'a Generics,
    pub(crate) attrs: Attrs,
    pub(crate) body: Body<'a>,
    /// Whether it is a struct that is a frame's header.
    pub(crate) is_header: bool,
    pub(crate) is_packed: bool,
    /// Whether `repr` keeps the fields in their written order.
    pub(crate) is_in_order: bool,
    /// The type of the discriminants, if `repr` names one.
    pub(crate) repr: Option<Ident>,
}

pub(crate) enum Body<'a> {
    Struct(Vec<Field<'a>>),
    /// A framed struct is an enum with one variant.
    Enum(Vec<Variant<'a>>),
}

pub(crate) struct Variant<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) attrs: Attrs,
    pub(crate) discriminant: Option<&'a Expr>,
    /// Whether it stands for all of a framed struct.
    pub(crate) is_struct: bool,
    pub(crate) fields: Vec<Field<'a>>,
}

pub(crate) struct Field<'a> {
    pub(crate) member: Member,
    pub(crate) ty: &'a Type,
    pub(crate) attrs: Attrs,
    pub(crate) role: Role,
    /// The field's step in an error's path.
    pub(crate) label: String,
    /// With `bits`: the number of its run of such neighbours in the type, and its index in that.
    pub(crate) bit_run: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Value,
    Skipped,
    /// The first field of an `other` variant.
    UnknownTag,
    /// The second field of an `other` variant.
    UnknownBody,
}

impl<'a> Container<'a> {
    pub(crate) fn new(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let position =
            if matches!(input.data, Data::Enum(_)) { Position::Enum } else { Position::Struct };
        let attrs = Attrs::parse(&input.attrs, position, errors);
        let mut body = match &input.data {
            Data::Struct(data) if attrs.framed.is_some() => Body::Enum(vec![Variant {
                ident: &input.ident,
                attrs: Attrs::default(),
                discriminant: None,
                is_struct: true,
                fields: fields(&data.fields, errors),
            }]),
            Data::Struct(data) => Body::Struct(fields(&data.fields, errors)),
            Data::Enum(data) => {
                Body::Enum(data.variants.iter().map(|each| Variant::new(each, errors)).collect())
            }
            Data::Union(data) => {
                errors
                    .at(data.union_token, "a union does not say which field it holds: use an enum");
                Body::Struct(Vec::new())
            }
        };
        body.number_bit_runs();
        let reprs = reprs(&input.attrs);
        Self {
            ident: &input.ident,
            generics: &input.generics,
            attrs,
            is_header: matches!(&body, Body::Struct(fields) if fields.iter().any(Field::is_filled_in)),
            body,
            is_packed: reprs.iter().any(|repr| repr == "packed"),
            is_in_order: reprs.iter().any(|repr| repr == "C" || repr == "transparent"),
            repr: reprs.into_iter().find(|repr| INTEGER_REPRS.iter().any(|name| repr == name)),
        }
    }

    pub(crate) fn variants(&self) -> &[Variant<'a>] {
        match &self.body {
            Body::Struct(_) => &[],
            Body::Enum(variants) => variants,
        }
    }

    pub(crate) fn is_framed_struct(&self) -> bool {
        self.variants().iter().any(|variant| variant.is_struct)
    }

    /// Whether it is an enum with so many fields that its code is worth keeping in one copy, and in pieces.
    pub(crate) fn is_large_enum(&self) -> bool {
        const MOST_FIELDS: usize = 24;
        self.variants().iter().map(|variant| variant.fields.len()).sum::<usize>() > MOST_FIELDS
    }

    /// A type that can be read is sized, unless a parameter says otherwise.
    pub(crate) fn may_be_unsized(&self) -> bool {
        let (generics, where_clause) = (self.generics, &self.generics.where_clause);
        let last = self.all_fields().last().map(|field| field.ty);
        let is_parameter = |param: &syn::TypeParam| param.ident == quote!(#last).to_string();
        self.attrs.write_only.is_some()
            || quote!(#generics #where_clause).to_string().contains('?')
            || generics.type_params().next().is_some() && !generics.type_params().any(is_parameter)
    }

    pub(crate) fn is_extensible(&self, variant: &Variant<'_>) -> bool {
        self.attrs.extensible.is_some() || variant.attrs.extensible.is_some()
    }

    /// A `field` of the struct `value`. That of a packed struct cannot be borrowed, so it is copied.
    pub(crate) fn place(&self, value: &TokenStream, field: &Field<'_>) -> TokenStream {
        let member = &field.member;
        if self.is_packed { quote!({ #value.#member }) } else { quote!(#value.#member) }
    }

    /// Whether writing and describing `field` need the value that it gets when it is missing. With
    /// `when` that is always `None`, and a type that cannot be read need not have one.
    pub(crate) fn uses_default(&self, field: &Field<'_>) -> bool {
        let has_value = self.attrs.write_only.is_none() || field.default_value().is_some();
        field.attrs.default.is_some() && field.attrs.when.is_none() && has_value
    }

    /// The fields of the struct, or of each variant.
    pub(crate) fn field_lists(&self) -> Vec<&[Field<'a>]> {
        match &self.body {
            Body::Struct(fields) => vec![fields],
            Body::Enum(variants) => variants.iter().map(|variant| &*variant.fields).collect(),
        }
    }

    pub(crate) fn all_fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.field_lists().into_iter().flatten()
    }
}

impl Body<'_> {
    fn number_bit_runs(&mut self) {
        let lists: Vec<&mut Vec<Field<'_>>> = match self {
            Self::Struct(fields) => vec![fields],
            Self::Enum(variants) => variants.iter_mut().map(|each| &mut each.fields).collect(),
        };
        let mut runs = 0..;
        for fields in lists {
            let mut previous: Option<(usize, usize)> = None;
            for field in fields.iter_mut().filter(|field| field.is_on_wire()) {
                field.bit_run = field.attrs.bits.as_ref().and_then(|_| match previous {
                    Some((run, index)) => Some((run, index + 1)),
                    None => Some((runs.next()?, 0)),
                });
                previous = field.bit_run;
            }
        }
    }
}

impl<'a> Variant<'a> {
    fn new(variant: &'a syn::Variant, errors: &mut Errors) -> Self {
        let attrs = Attrs::parse(&variant.attrs, Position::Variant, errors);
        let mut fields = fields(&variant.fields, errors);
        let name = variant.ident.unraw();
        let is_newtype =
            matches!(&variant.fields, syn::Fields::Unnamed(all) if all.unnamed.len() == 1);
        for field in &mut fields {
            field.label =
                if is_newtype { name.to_string() } else { format!("{name}.{}", field.label) };
        }
        if attrs.other.is_some() {
            for (field, role) in fields.iter_mut().zip([Role::UnknownTag, Role::UnknownBody]) {
                field.role = role;
            }
        }
        let discriminant = variant.discriminant.as_ref().map(|(_, value)| value);
        Self { ident: &variant.ident, attrs, discriminant, is_struct: false, fields }
    }

    /// Its step in an error's path. A struct adds none.
    pub(crate) fn name(&self) -> String {
        if self.is_struct { String::new() } else { self.ident.unraw().to_string() }
    }

    /// How a pattern or a value of it starts.
    pub(crate) fn path(&self) -> TokenStream {
        let ident = self.ident;
        if self.is_struct { quote!(Self) } else { quote!(Self::#ident) }
    }

    pub(crate) fn is_keep_alive(&self) -> bool {
        self.attrs.keep_alive.is_some()
    }

    pub(crate) fn is_other(&self) -> bool {
        self.attrs.other.is_some()
    }
}

impl Field<'_> {
    pub(crate) fn name(&self) -> String {
        name_of(&self.member)
    }

    pub(crate) fn is_on_wire(&self) -> bool {
        matches!(self.role, Role::Value | Role::UnknownBody)
    }

    /// The type that the field travels as.
    pub(crate) fn wire_type(&self) -> &Type {
        self.attrs.via.as_ref().map_or(self.ty, |via| &via.value)
    }

    pub(crate) fn count(&self) -> Option<&Count> {
        self.attrs.count.as_ref().map(|count| &count.value)
    }

    pub(crate) fn takes_rest(&self) -> bool {
        self.role == Role::UnknownBody
            || matches!(self.count(), Some(Count::Rest))
            || self.attrs.len.as_ref().is_some_and(|len| matches!(len.value, Len::Rest))
    }

    /// Whether it takes the rest of the input or frame, and not only that of its `size`.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.takes_rest() && self.attrs.size.is_none()
    }

    /// Whether its `count` applies to nothing but a collection.
    pub(crate) fn needs_collection(&self) -> bool {
        self.role == Role::UnknownBody
            || self.count().is_some_and(|count| !count.is_prefix() && !matches!(count, Count::None))
    }

    /// Whether its `len` applies to nothing but a string.
    pub(crate) fn needs_text(&self) -> bool {
        self.attrs.len.as_ref().is_some_and(|len| !len.value.is_format())
    }

    /// The expression for its count or length.
    pub(crate) fn length_source(&self) -> Option<&Source> {
        match (self.count(), self.attrs.len.as_ref().map(|len| &len.value)) {
            (Some(Count::From(source)), _) | (_, Some(Len::From(source))) => Some(source),
            _ => None,
        }
    }

    pub(crate) fn tag_source(&self) -> Option<&Source> {
        self.attrs.tag_from.as_ref().map(|tag| &tag.value.0)
    }

    pub(crate) fn condition(&self) -> Option<&Source> {
        self.attrs.when.as_ref().map(|when| &when.value)
    }

    /// The expressions that can make it take no bytes.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        self.condition().into_iter().chain(self.length_source())
    }

    /// The `VALUE` of `default = VALUE`.
    pub(crate) fn default_value(&self) -> Option<&Expr> {
        self.attrs.default.as_ref()?.value.as_ref()
    }

    /// Whether it is a header's id or length.
    pub(crate) fn is_filled_in(&self) -> bool {
        self.attrs.frame_id.is_some() || self.attrs.frame_length.is_some()
    }

    /// Its name in a schema.
    pub(crate) fn described_name(&self) -> String {
        self.attrs.name.as_ref().map_or(self.name(), |name| name.value.value())
    }
}

fn fields<'a>(fields: &'a syn::Fields, errors: &mut Errors) -> Vec<Field<'a>> {
    let new = |(field, member): (&'a syn::Field, Member)| {
        let attrs = Attrs::parse(&field.attrs, Position::Field, errors);
        let role = if attrs.skip.is_some() { Role::Skipped } else { Role::Value };
        Field { label: name_of(&member), member, ty: &field.ty, attrs, role, bit_run: None }
    };
    fields.iter().zip(fields.members()).map(new).collect()
}

pub(crate) fn name_of(member: &Member) -> String {
    match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

/// The words in `#[repr(...)]`.
fn reprs(attributes: &[Attribute]) -> Vec<Ident> {
    let lists = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("repr") => Some(list.tokens.clone()),
        _ => None,
    });
    lists.flatten().filter_map(|token: TokenTree| syn::parse2(token.into()).ok()).collect()
}
