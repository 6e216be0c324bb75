//! The type being derived for, with its attributes parsed. Everything else reads this.

use crate::attr::{Attrs, Count, Place};
use crate::errors::Errors;
use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Expr, Generics, Member, Meta, Type};

const INTEGER_REPRS: [&str; 12] =
    ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "u128", "i128", "usize", "isize"];

pub(crate) struct Container<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) generics: &'a Generics,
    pub(crate) attrs: Attrs,
    pub(crate) shape: Shape<'a>,
    pub(crate) is_packed: bool,
    /// Whether `repr` keeps the fields in their written order.
    pub(crate) is_in_order: bool,
    /// The type of the discriminants, if `repr` names one.
    pub(crate) repr: Option<Ident>,
}

pub(crate) enum Shape<'a> {
    Struct(Vec<Field<'a>>),
    Enum(Vec<Variant<'a>>),
}

pub(crate) struct Variant<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) attrs: Attrs,
    pub(crate) discriminant: Option<&'a Expr>,
    pub(crate) fields: Vec<Field<'a>>,
}

pub(crate) struct Field<'a> {
    pub(crate) member: Member,
    pub(crate) ty: &'a Type,
    pub(crate) attrs: Attrs,
    pub(crate) role: Role,
    /// The field's step in an error's path.
    pub(crate) label: String,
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
        let place = if matches!(input.data, Data::Enum(_)) { Place::Enum } else { Place::Struct };
        let attrs = Attrs::parse(&input.attrs, place, errors);
        let shape = match &input.data {
            Data::Struct(data) => Shape::Struct(fields(&data.fields, errors)),
            Data::Enum(data) => {
                Shape::Enum(data.variants.iter().map(|each| Variant::new(each, errors)).collect())
            }
            Data::Union(data) => {
                errors
                    .at(data.union_token, "a union does not say which field it holds: use an enum");
                Shape::Struct(Vec::new())
            }
        };
        let reprs = reprs(&input.attrs);
        Self {
            ident: &input.ident,
            generics: &input.generics,
            attrs,
            shape,
            is_packed: reprs.iter().any(|repr| repr == "packed"),
            is_in_order: reprs.iter().any(|repr| repr == "C" || repr == "transparent"),
            repr: reprs.into_iter().find(|repr| INTEGER_REPRS.iter().any(|name| repr == name)),
        }
    }

    pub(crate) fn variants(&self) -> &[Variant<'a>] {
        match &self.shape {
            Shape::Struct(_) => &[],
            Shape::Enum(variants) => variants,
        }
    }

    /// The fields of the struct, or of each variant.
    pub(crate) fn field_lists(&self) -> Vec<&[Field<'a>]> {
        match &self.shape {
            Shape::Struct(fields) => vec![fields],
            Shape::Enum(variants) => variants.iter().map(|variant| &*variant.fields).collect(),
        }
    }

    pub(crate) fn all_fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.field_lists().into_iter().flatten()
    }
}

impl<'a> Variant<'a> {
    fn new(variant: &'a syn::Variant, errors: &mut Errors) -> Self {
        let attrs = Attrs::parse(&variant.attrs, Place::Variant, errors);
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
        Self { ident: &variant.ident, attrs, discriminant, fields }
    }

    pub(crate) fn name(&self) -> String {
        self.ident.unraw().to_string()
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

    pub(crate) fn takes_rest(&self) -> bool {
        self.role == Role::UnknownBody
            || self.attrs.count.as_ref().is_some_and(|count| count.value == Count::Rest)
    }
}

fn fields<'a>(fields: &'a syn::Fields, errors: &mut Errors) -> Vec<Field<'a>> {
    let new = |(field, member): (&'a syn::Field, Member)| {
        let attrs = Attrs::parse(&field.attrs, Place::Field, errors);
        let role = if attrs.skip.is_some() { Role::Skipped } else { Role::Value };
        Field { label: name_of(&member), member, ty: &field.ty, attrs, role }
    };
    fields.iter().zip(fields.members()).map(new).collect()
}

fn name_of(member: &Member) -> String {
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
