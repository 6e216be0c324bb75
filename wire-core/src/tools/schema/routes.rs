//! Which type a side sends over a transport.

use super::{Kind, Schema};
use crate::describe::{Route, Side, Transport};

impl Schema {
    /// Whether any type says who sends it, or over what.
    pub(crate) fn has_routes(&self) -> bool {
        self.definitions.values().any(|definition| !definition.route().is_any())
    }

    /// The types that fit best. One that names the transport wins, and then one that names the sender.
    /// If there are several, as with an enum for each stage of a login, the user must choose.
    pub(crate) fn sent(&self, by: Side, over: Transport) -> Vec<&str> {
        let messages = self.messages();
        let rank = |name: &str| {
            let route @ Route { sent_by, over: own } = self.definitions[name].route();
            let own = match self.kind(name) {
                _ if route.is_any() => return messages.contains(&name).then_some((false, false)),
                Kind::Framed(..) => own,
                // It is a whole datagram.
                Kind::Struct(_) | Kind::Plain(_) | Kind::Variants(_) => Some(Transport::Udp),
            };
            let fits = sent_by.is_none_or(|side| side == by) && own.is_none_or(|own| own == over);
            fits.then_some((own.is_some(), sent_by.is_some()))
        };
        let names = || self.definitions.keys().map(String::as_str);
        let best = names().filter_map(rank).max();
        names().filter(|name| best.is_some() && rank(name) == best).collect()
    }
}
