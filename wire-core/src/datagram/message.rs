use alloc::vec::Vec;

/// What one end sends and the other receives: an opaque payload and the numbers that route it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    kind: i32,
    module: i32,
    id: i32,
    payload: Vec<u8>,
}

impl Message {
    /// A message of kind 1, for module 0.
    pub fn new(id: i32, payload: impl Into<Vec<u8>>) -> Self {
        Self { kind: 1, module: 0, id, payload: payload.into() }
    }

    /// Sets the kind. Any kind but 0 can be sent, and all are numbered and acknowledged alike.
    #[must_use]
    pub fn with_kind(self, kind: i32) -> Self {
        Self { kind, ..self }
    }

    /// Sets the module id.
    #[must_use]
    pub fn with_module(self, module: i32) -> Self {
        Self { module, ..self }
    }

    /// The kind.
    pub fn kind(&self) -> i32 {
        self.kind
    }

    /// The module id.
    pub fn module(&self) -> i32 {
        self.module
    }

    /// The message id.
    pub fn id(&self) -> i32 {
        self.id
    }

    /// The payload.
    pub fn payload(&self) -> &[u8] {
        &self.payload
    }

    /// Takes the payload without a copy.
    pub fn into_payload(self) -> Vec<u8> {
        self.payload
    }
}
