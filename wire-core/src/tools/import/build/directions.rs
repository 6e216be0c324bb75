//! Who sends each version.

use super::structs::LabelKey;
use super::versions::Version;
use crate::describe::Side;
use crate::tools::import::names::Class;
use crate::tools::import::survey::{Finding, Sides, side_in_the_name};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

fn opposite(side: Side) -> Side {
    if side == Side::Client { Side::Server } else { Side::Client }
}

/// One method may give its message to `GameClient` or to `GameServer`, whichever the program is at that time.
pub(super) fn add_both_roles(versions: &mut [Version<'_>], sides: &Sides<'_>) {
    let role = |version: &Version<'_>| {
        let file =
            version.finding.trace.exit.as_ref().filter(|_| version.finding.is_at_a_socket())?;
        // A server may have a `Client.cs` for one of its players.
        let side =
            side_in_the_name(file).filter(|&side| side == Side::Server || sides.connects(file))?;
        Some((Rc::as_ptr(&version.finding.run), version.frame?, side == Side::Client))
    };
    let roles: Vec<_> = versions.iter().map(role).collect();
    let seen: HashSet<_> = roles.iter().flatten().copied().collect();
    for (version, role) in versions.iter_mut().zip(roles) {
        if role.is_some_and(|(run, frame, is_client)| seen.contains(&(run, frame, !is_client))) {
            version.senders.extend([Side::Client, Side::Server]);
        }
    }
}

/// A message that its receiver passes on, or sends back, goes in both directions.
pub(super) fn add_relays(versions: &mut [Version<'_>]) {
    let relays =
        versions.iter().filter(|version| version.finding.is_reader() && version.finding.run.relays);
    let relays: Vec<_> =
        relays.filter_map(|version| Some((version.frame?.1, version.label_key()))).collect();
    for version in versions.iter_mut() {
        let own = version.frame.map(|frame| (frame.1, version.label_key()));
        if own.is_some_and(|own| relays.contains(&own)) && !version.senders.is_empty() {
            version.senders.extend([Side::Client, Side::Server]);
        }
    }
}

/// As for `ClientToServerId`. A name such as `ServerPackets` is used for either direction.
fn sender_in_the_name(owner: &Class) -> Option<Side> {
    let name = owner.name.to_lowercase().replace('_', "");
    let sides = [(Side::Client, "client", "server"), (Side::Server, "server", "client")];
    let sends = |&(_, own, other): &(Side, &str, &str)| {
        [format!("to{other}"), format!("{other}bound"), format!("from{own}"), format!("{own}sent")]
            .iter()
            .any(|words| name.contains(words))
    };
    sides.into_iter().find(sends).map(|each| each.0)
}

/// Each direction may have its own enum of ids. Shared code then seems to send an id that the other enum has taken.
pub(super) fn follow_enums(versions: &mut [Version<'_>]) {
    for version in versions.iter_mut().filter(|version| version.senders.is_empty()) {
        version.senders.extend(version.id_enum().and_then(|owner| sender_in_the_name(owner)));
    }
    let mut ids: HashMap<usize, [HashSet<i128>; 2]> = HashMap::new();
    for version in versions.iter() {
        if let Some((owner, (_, id))) = version.id_enum().zip(version.frame) {
            let own = ids.entry(owner.id).or_default();
            for &side in &version.senders {
                own[usize::from(side == Side::Server)].insert(id);
            }
        }
    }
    let usual_sender =
        |version: &Version<'_>| match ids.get(&version.id_enum()?.id)?.each_ref().map(HashSet::len)
        {
            [client, server] if client > 2 * server => Some(Side::Client),
            [client, server] if server > 2 * client => Some(Side::Server),
            _ => None,
        };
    for at in 0..versions.len() {
        let own = &versions[at];
        let Some(usual) = usual_sender(own).filter(|&usual| {
            own.finding.senders.is_empty() && own.senders.contains(&opposite(usual))
        }) else {
            continue;
        };
        if versions
            .iter()
            .any(|other| usual_sender(other) == Some(opposite(usual)) && own.clashes_with(other))
        {
            versions[at].senders = vec![usual];
        }
    }
}

pub(super) fn find(versions: &mut [Version<'_>], sides: &Sides<'_>) {
    let mut of_classes: HashMap<_, Vec<(Side, Option<LabelKey>)>> = HashMap::new();
    // One program may be both, with files such as `GameClient.cs` and `GameServer.cs` that each send.
    let named: Vec<Side> = versions
        .iter()
        .filter(|version| version.finding.is_sent())
        .filter_map(|version| side_in_the_name(&version.finding.entry.scope.file))
        .collect();
    let has_both = named.contains(&Side::Client) && named.contains(&Side::Server);
    let to_read: HashSet<&(String, usize)> =
        versions.iter().flat_map(|version| &version.finding.run.created_to_read).collect();
    let has_dispatcher =
        versions.iter().any(|version| version.frame.is_some() && version.finding.is_reader());
    let has_reader: HashSet<usize> = versions
        .iter()
        .filter(|version| version.finding.is_reader())
        .filter_map(|version| Some(version.class.as_ref()?.id))
        .collect();
    let mut created: HashMap<usize, Vec<Side>> = HashMap::new();
    // A method that sends an object of a class shows the direction, even if it does not show the id.
    let mut passed: HashMap<usize, Vec<Side>> = HashMap::new();
    for version in versions
        .iter()
        .filter(|version| version.finding.is_sent() && version.finding.supposed.is_none())
    {
        let sender = version
            .senders
            .first()
            .copied()
            .or_else(|| sides.of(&version.finding.entry.scope.file));
        version
            .finding
            .trace
            .subject
            .iter()
            .for_each(|class| passed.entry(class.id).or_default().extend(sender));
    }
    for version in versions.iter_mut() {
        let (finding, Some((_, id))) = (version.finding, version.frame) else { continue };
        let file = &finding.entry.scope.file;
        // The class that has the socket may be named after the other side, so the handler's own file counts.
        let named_file = version
            .caller()
            .filter(|_| finding.is_reader())
            .map_or(file, |caller| &caller.method.scope.file);
        let own = || {
            // A client and a server may share the base class that splits their streams.
            let heir = finding
                .supposed
                .as_ref()
                .filter(|_| finding.is_own)
                .and_then(|class| sides.of(&class.site().file));
            heir.or_else(|| sides.of(file)).or(side_in_the_name(named_file)
                .filter(|_| has_both && !(finding.is_reader() && version.body.is_empty())))
        };
        if version.senders.is_empty() && finding.is_reader() {
            version.senders.extend(own().map(opposite));
        } else if version.senders.is_empty() && finding.is_sent() && finding.supposed.is_none() {
            // Code of neither side gives its object to `Client.Send` or to `Server.Send`.
            let helper = || {
                let mut callers = finding.trace.pieces.last()?.about.stack.all();
                callers.find_map(|caller| {
                    let file = &caller.method.scope.file;
                    side_in_the_name(file).filter(|_| has_both && !caller.is_plumbing)
                })
            };
            version.senders.extend(own().or_else(helper));
        } else if let Some(class) = version.class.as_ref().filter(|class| {
            version.senders.is_empty()
                && (has_dispatcher || !has_reader.contains(&class.id))
                && !finding.entry.scope.class.full_name.starts_with("Mirror.")
        }) {
            // A side sends what it creates, other than to read into.
            let sent = || {
                sides
                    .creations(class)
                    .into_iter()
                    .filter(|site| !to_read.contains(&(site.file.text.name.clone(), site.line)))
                    .map(|site| sides.of(&site.file))
                    .collect::<Option<Vec<Side>>>()
            };
            version.senders.extend(
                created
                    .entry(class.id)
                    .or_insert_with(|| sent().unwrap_or(vec![Side::Client, Side::Server]))
                    .iter(),
            );
        } else if let Some(class) = version.class.as_ref().filter(|class| {
            version.senders.is_empty() && passed.get(&class.id).is_some_and(|seen| !seen.is_empty())
        }) {
            // One side is seen to send it, and code of no known side creates it too.
            let unknown = sides.creations(class).iter().any(|site| sides.of(&site.file).is_none());
            version.senders.extend([Side::Client, Side::Server].into_iter().filter(|_| unknown));
        }
        let seen = version
            .class
            .as_ref()
            .filter(|_| !finding.is_reader())
            .and_then(|class| passed.get(&class.id));
        version.senders.extend(seen.filter(|_| finding.supposed.is_some()).into_iter().flatten());
        version.is_used |= !version.senders.is_empty();
        version.class.iter().for_each(|class| {
            of_classes
                .entry((class.id, id))
                .or_default()
                .extend(version.senders.iter().map(|&sender| (sender, version.label_key())))
        });
    }
    let is_open = |finding: &Finding| {
        !finding.is_reader() && (finding.senders.is_empty() || finding.supposed.is_some())
    };
    for version in versions.iter_mut().filter(|version| is_open(version.finding)) {
        let of_class = version
            .class
            .as_ref()
            .zip(version.frame)
            .and_then(|(class, frame)| of_classes.get(&(class.id, frame.1)));
        let own = version.label_key();
        version.senders.extend(
            of_class
                .into_iter()
                .flatten()
                .filter(|(_, label)| own.is_none() || label.is_none() || *label == own)
                .map(|each| each.0),
        );
    }
}
