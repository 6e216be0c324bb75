//! Collects the layouts of a Rust type and of all that it contains.

use super::{Array, CollectionKind, Definition, Scalar, Text, Type};
use crate::Encode;
use crate::dialect::context::count_of;
use crate::dialect::{Context, Format};
use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt::Display;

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
    /// The named type that is being described.
    owner: &'static str,
    /// Why there can be no schema.
    pub(crate) refusals: BTreeSet<String>,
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
        Self { drafts: Vec::new(), converting: Vec::new(), owner: "", refusals: BTreeSet::new() }
    }

    /// Says what is wrong with the named type that is being described.
    pub(crate) fn refuse(&mut self, reason: impl Display) {
        self.refusals.insert(format!("`{}`: {reason}", self.owner));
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
            let outer = core::mem::replace(&mut self.owner, draft.rust_name);
            self.drafts.push(draft);
            self.drafts[index].definition = Some(define(self));
            (self.converting, self.owner) = (converting, outer);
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

pub(crate) fn list<C: Context, T: Encode>(describer: &mut Describer) -> Type {
    Type::collection(CollectionKind::List, count_of::<C>(), max::<C>(), [item::<C, T>(describer)])
}

/// The item of a list, or of an array that has a count.
fn item<C: Context, T: Encode>(describer: &mut Describer) -> Type {
    if T::__WRITES.is_bit_in_list::<C>() { Type::BIT } else { T::describe::<C::Item>(describer).0 }
}

pub(crate) fn set<C: Context, T: Encode>(describer: &mut Describer) -> Type {
    Type::collection(
        CollectionKind::Set,
        count_of::<C>(),
        max::<C>(),
        [T::describe::<C::Item>(describer).0],
    )
}

pub(crate) fn map<C: Context, K: Encode, V: Encode>(describer: &mut Describer) -> Type {
    let parts = [K::describe::<C::Item>(describer).0, V::describe::<C::Item>(describer).0];
    Type::collection(CollectionKind::Map, count_of::<C>(), max::<C>(), parts)
}

pub(crate) fn array<C: Context, T: Encode, const N: usize>(describer: &mut Describer) -> Type {
    let count = C::ACTIVE.array_count();
    let item = if count.is_some() {
        Box::new(item::<C, T>(describer))
    } else {
        describer.part::<T, C::Item>()
    };
    Type::Array(Array { len: N, count, item })
}

impl Description {
    pub(crate) fn opaque<T: ?Sized>() -> Self {
        Self(Type::Scalar(Scalar::Opaque(String::from(type_name::<T>()))))
    }
}

impl Type {
    pub(crate) fn text_in<C: Context>() -> Self {
        Self::Text(Text::of(C::ACTIVE, C::END, max::<C>()))
    }
}

fn max<C: Context>() -> Option<usize> {
    (C::MAX != usize::MAX).then_some(C::MAX)
}
