//! The types that the dissector tries for each direction and transport.

use super::lua::{Lua, record};
use crate::describe::{Side, Transport};
use crate::tools::schema::Schema;
use std::collections::BTreeSet;

/// What the schema gives for each side and transport.
pub(super) fn all_sent(schema: &Schema) -> impl Iterator<Item = Vec<&str>> {
    let over_both = move |by| [Transport::Tcp, Transport::Udp].map(|over| schema.sent(by, over));
    [Side::Client, Side::Server].into_iter().flat_map(over_both)
}

/// The types that a preference can name.
pub(super) fn choices(schema: &Schema) -> BTreeSet<&str> {
    let routed = schema.definitions.iter().filter(|(_, each)| !each.route().is_any());
    routed.map(|(name, _)| &name[..]).chain(schema.messages()).collect()
}

/// For each direction and transport, the types for each value of the preference. 0 names no type.
pub(super) fn table(schema: &Schema) -> Lua {
    let by_preference = |by, over| {
        let chosen = choices(schema).into_iter().map(|name| {
            let can_travel = over == Transport::Udp || !schema.is_datagram(name);
            (can_travel && schema.replaces_sent(name, by, over)).then(|| vec![name])
        });
        let lists = std::iter::once(None).chain(chosen).map(|names| {
            Lua::list(names.unwrap_or_else(|| schema.sent(by, over)).into_iter().map(Lua::text))
        });
        Lua::map(lists.enumerate().map(|(value, names)| (value.into(), names)))
    };
    let of = |by| record! { tcp: by_preference(by, Transport::Tcp), udp: by_preference(by, Transport::Udp) };
    record! { to_server: of(Side::Client), from_server: of(Side::Server) }
}
