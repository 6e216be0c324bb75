//! Who sends a type, and over what.

use serde::{Deserialize, Serialize};

/// One end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The end that connects.
    Client,
    /// The end that listens.
    Server,
}

/// What carries the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transport {
    /// A stream.
    Tcp,
    /// Datagrams.
    Udp,
}

/// The keys `sent_by` and `over`. What they do not say may be either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// `sent_by`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent_by: Option<Side>,
    /// `over`
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub over: Option<Transport>,
}

impl Route {
    pub(crate) const ANY: Self = Self { sent_by: None, over: None };

    pub(crate) fn is_any(&self) -> bool {
        *self == Self::ANY
    }

    /// Each as it is written in `#[wire(...)]`.
    pub(crate) fn keys(self) -> impl Iterator<Item = &'static str> {
        let sent_by = self.sent_by.map(|side| match side {
            Side::Client => "sent_by = client",
            Side::Server => "sent_by = server",
        });
        sent_by.into_iter().chain(self.over.map(|transport| match transport {
            Transport::Tcp => "over = tcp",
            Transport::Udp => "over = udp",
        }))
    }
}
