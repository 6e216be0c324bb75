//! Without `schema`, nothing is described. These stand in, so that one hand-written impl compiles
//! with the feature and without it.

/// How a value travels: the result of [`Encode::describe`](crate::Encode::describe).
#[derive(Debug)]
pub struct Description(());

/// Collects the named types of a schema. [`Encode::describe`](crate::Encode::describe) passes it on.
#[derive(Debug)]
pub struct Describer(());

impl Description {
    #[allow(clippy::extra_unused_type_parameters, reason = "as with the feature")]
    pub(crate) fn opaque<T: ?Sized>() -> Self {
        Self(())
    }
}
