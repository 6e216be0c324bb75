//! Collects the layouts of a Rust type and of all that it contains.

use super::{Count, Definition, Encoding, Length, ListKind, Number, Prefix, Type};
use crate::Encode;
use crate::dialect::{Context, Format, Len, Text};
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::type_name;

/// How a value travels: the result of [`Encode::describe`].
#[derive(Debug)]
pub struct Description(pub(crate) Type);

/// Collects the named types of a schema. [`Encode::describe`] passes it on.
#[derive(Debug)]
pub struct Describer {
    /// A `Type::Named` holds an index into these, until they get their final names.
    pub(crate) drafts: Vec<Draft>,
    /// The types that are being described as another, since the last named one.
    converting: Vec<&'static str>,
}

/// A named type under one dialect.
#[derive(Debug)]
pub(crate) struct Draft {
    pub(crate) rust_name: &'static str,
    /// Tells apart types with one `rust_name`, as in two blocks of a function.
    pub(crate) place: &'static str,
    pub(crate) given_name: Option<&'static str>,
    pub(crate) dialect_name: &'static str,
    pub(crate) format: Format,
    /// `None` while its parts are being described.
    pub(crate) definition: Option<Definition>,
}

impl Describer {
    pub(crate) fn new() -> Self {
        Self { drafts: Vec::new(), converting: Vec::new() }
    }

    /// Refers to `T` under `C`, and calls `define` if that is new.
    pub(crate) fn named<T: ?Sized, C: Context>(
        &mut self,
        given_name: Option<&'static str>,
        place: &'static str,
        define: &dyn Fn(&mut Self) -> Definition,
    ) -> Description {
        let (rust_name, dialect_name, format) =
            (type_name::<T>(), type_name::<C::Root>(), C::ACTIVE);
        self.define(
            Draft { rust_name, place, given_name, dialect_name, format, definition: None },
            define,
        )
    }

    fn define(&mut self, draft: Draft, define: &dyn Fn(&mut Self) -> Definition) -> Description {
        let identity = |draft: &Draft| (draft.rust_name, draft.place, draft.format);
        let known = self.drafts.iter().position(|known| identity(known) == identity(&draft));
        let index = known.unwrap_or_else(|| {
            let (index, converting) = (self.drafts.len(), core::mem::take(&mut self.converting));
            self.drafts.push(draft);
            self.drafts[index].definition = Some(define(self));
            self.converting = converting;
            index
        });
        Description(Type::Named(index.to_string()))
    }

    /// Describes `T` as the `V` that it travels as. If that leads back to `T` with no named type in
    /// between, there is nothing to refer to, and it is opaque.
    pub(crate) fn via<T: ?Sized, V: Encode, C: Context>(&mut self) -> Description {
        if self.converting.contains(&type_name::<T>()) {
            return Description::opaque::<T>();
        }
        self.converting.push(type_name::<T>());
        let description = V::describe::<C>(self);
        self.converting.pop();
        description
    }

    pub(crate) fn part<T: Encode + ?Sized, C: Context>(&mut self) -> Box<Type> {
        Box::new(T::describe::<C>(self).0)
    }
}

pub(crate) fn list<C: Context, T: Encode>(describer: &mut Describer, kind: ListKind) -> Type {
    Type::List { kind, count: count::<C>(), max: max::<C>(), item: describer.part::<T, C::Item>() }
}

pub(crate) fn map<C: Context, K: Encode, V: Encode>(describer: &mut Describer) -> Type {
    let (key, value) = (describer.part::<K, C::Item>(), describer.part::<V, C::Item>());
    Type::Map { count: count::<C>(), max: max::<C>(), key, value }
}

pub(crate) fn array<C: Context, T: Encode, const N: usize>(describer: &mut Describer) -> Type {
    let count = C::ACTIVE.counts_arrays.then(|| Prefix::of(C::ACTIVE.count, C::ACTIVE));
    Type::Array { len: N, count, item: describer.part::<T, C::Item>() }
}

impl Description {
    pub(crate) fn opaque<T: ?Sized>() -> Self {
        Self(Type::Opaque(String::from(type_name::<T>())))
    }
}

impl Type {
    /// A string under `format`.
    pub(crate) fn text(format: Format, max: Option<usize>) -> Self {
        let encoding = match format.text {
            Text::Utf8 => Encoding::Utf8,
            Text::Utf16 => Encoding::Utf16(format.endian),
            Text::FString => Encoding::FString(format.endian),
        };
        let length = match format.len {
            Len::Prefix(prefix) => Length::Prefix(Prefix::of(prefix, format)),
            Len::Nul => Length::Nul,
            Len::Nul32 => Length::Nul32,
            Len::Fixed(size) => Length::Fixed(size),
        };
        Self::Text { encoding, length, max }
    }

    pub(crate) fn text_in<C: Context>() -> Self {
        Self::text(C::ACTIVE, max::<C>())
    }
}

impl Number {
    /// A bool, or the flag of an option, under `format`.
    pub(crate) fn flag(format: Format) -> Self {
        Self::of(format.bool.width(), format)
    }
}

fn count<C: Context>() -> Count {
    if C::REST { Count::Rest } else { Count::Prefix(Prefix::of(C::ACTIVE.count, C::ACTIVE)) }
}

fn max<C: Context>() -> Option<usize> {
    (C::MAX != usize::MAX).then_some(C::MAX)
}
