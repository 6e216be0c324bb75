//! Which type a side sends over a transport.

use super::{Kind, Schema};
use crate::describe::{Side, Transport};

impl Schema {
    /// Whether the type says that it is all of a datagram, and is not a framed enum.
    pub(crate) fn is_datagram(&self, name: &str) -> bool {
        !self.definitions[name].route().is_any() && !matches!(self.kind(name), Kind::Framed(..))
    }

    fn only_transport(&self, name: &str) -> Option<Transport> {
        self.definitions[name].route().over.or(self.is_datagram(name).then_some(Transport::Udp))
    }

    /// The types that fit best. One that names the transport wins, and then one that names the sender.
    /// If there are several, as with an enum for each stage of a login, the user must choose.
    pub(crate) fn sent(&self, by: Side, over: Transport) -> Vec<&str> {
        let messages = self.messages();
        let rank = |name: &str| {
            let (route, own) = (self.definitions[name].route(), self.only_transport(name));
            let fits = route.sent_by.is_none_or(|side| side == by)
                && own.is_none_or(|own| own == over)
                && (!route.is_any() || messages.contains(&name));
            fits.then_some((own.is_some(), route.sent_by.is_some()))
        };
        let names = || self.definitions.keys().map(String::as_str);
        let best = names().filter_map(rank).max();
        names().filter(|name| best.is_some() && rank(name) == best).collect()
    }

    /// Whether the type that a user has named for a side replaces what it [sends](Self::sent) over
    /// this transport. It does, unless it is plainly meant for the other one.
    pub(crate) fn replaces_sent(&self, name: &str, by: Side, over: Transport) -> bool {
        let other = if over == Transport::Tcp { Transport::Udp } else { Transport::Tcp };
        let (here, there) = (self.sent(by, over), self.sent(by, other));
        let is_for_other =
            self.only_transport(name) == Some(other) || there.len() > 1 && there.contains(&name);
        !is_for_other || here.is_empty() || here.contains(&name)
    }
}
