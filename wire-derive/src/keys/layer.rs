//! What a key can do, and how it reaches the layers inside it.

use crate::errors::Errors;
use crate::model::Field;
use crate::scope::{Direction, Scope};
use proc_macro2::TokenStream;
use quote::ToTokens;

/// Gives the place of a field, such as `self.name`, from its index.
pub(crate) type Places<'a> = &'a dyn Fn(usize) -> TokenStream;

/// A key of a field. Each method that gives code calls the same method of `inner`, and puts its own
/// code around that. Code that fails returns `Err`.
pub(crate) trait Layer {
    /// An expression for the number of bytes that the value at `place` takes.
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        inner.size(place)
    }

    /// Statements that write the value at `place`.
    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        inner.write(place)
    }

    /// An expression that reads a value.
    fn read(&self, inner: Step<'_>) -> TokenStream {
        inner.read()
    }

    /// Statements that read over the value at `place`.
    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        inner.read_into(place)
    }

    /// An expression for the `Facts`.
    fn facts(&self, inner: Step<'_>, direction: Direction) -> TokenStream {
        inner.facts(direction)
    }

    /// A constant `Shape`.
    fn shape(&self, inner: Step<'_>) -> TokenStream {
        inner.shape()
    }

    /// An expression for the field of a schema.
    fn describe(&self, inner: Step<'_>) -> TokenStream {
        inner.describe()
    }

    /// The type of what lies inside this layer, if the value outside it is a `ty`.
    fn inner_type(&self, ty: TokenStream) -> TokenStream {
        ty
    }

    /// The number of bytes that it puts after the value, if it does.
    fn bytes_after(&self) -> Option<TokenStream> {
        None
    }

    /// Reports the mistakes that can be seen in the source text.
    fn check(&self, _step: Step<'_>, _errors: &mut Errors) {}

    /// Items outside the impls, such as constants that make the compiler check the key.
    fn items(&self, _step: Step<'_>) -> TokenStream {
        TokenStream::new()
    }
}

/// The fields of a struct or variant, each with its layers.
pub(crate) struct Fields<'a> {
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) all: &'a [Field<'a>],
    pub(super) layers: Vec<Vec<Box<dyn Layer + 'a>>>,
}

/// One field among its neighbours, from one of its layers inwards.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) field: &'a Field<'a>,
    pub(crate) at: usize,
    pub(super) fields: &'a Fields<'a>,
    pub(super) places: Places<'a>,
    depth: usize,
}

impl<'a> Fields<'a> {
    pub(crate) fn steps(&'a self, places: Places<'a>) -> impl Iterator<Item = Step<'a>> {
        let (scope, all) = (self.scope, self.all.iter().enumerate());
        all.map(move |(at, field)| Step { scope, field, at, fields: self, places, depth: 0 })
    }
}

macro_rules! outermost_layer {
    ($($method:ident($($argument:ident: $type:ty)?);)*) => {$(
        pub(crate) fn $method(self $(, $argument: $type)?) -> TokenStream {
            let inner = Self { depth: self.depth + 1, ..self };
            self.fields.layers[self.at][self.depth].$method(inner $(, $argument)?)
        }
    )*};
}

impl<'a> Step<'a> {
    outermost_layer! {
        size(place: &TokenStream);
        write(place: &TokenStream);
        read();
        read_into(place: &TokenStream);
        facts(direction: Direction);
        shape();
        describe();
    }

    pub(crate) fn layers(self) -> impl Iterator<Item = &'a (dyn Layer + 'a)> {
        self.fields.layers[self.at].iter().map(|layer| &**layer)
    }

    /// The place of the whole field.
    pub(crate) fn place(self) -> TokenStream {
        (self.places)(self.at)
    }

    /// The type of the value inside all layers.
    pub(super) fn ty(self) -> TokenStream {
        self.layers().fold(self.field.ty.to_token_stream(), |ty, layer| layer.inner_type(ty))
    }

    pub(crate) fn context(self) -> TokenStream {
        self.scope.contexts.of_field(&self.scope.container.attrs, self.field)
    }

    /// The fields after it that take bytes.
    pub(super) fn later_fields(self) -> impl Iterator<Item = &'a Field<'a>> {
        self.fields.all[self.at + 1..].iter().filter(|field| field.is_on_wire())
    }
}
