//! One header may serve several protocols, and a file format may happen to start as a frame does.

use super::frames::Framing;
use super::network::{Network, classes_of};
use super::versions::Version;
use crate::describe::Side;
use crate::tools::import::interpret::Piece;
use crate::tools::import::names::{Class, Program};
use crate::tools::import::survey::Finding;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

impl Version<'_> {
    /// Whether they have one id in one direction, and are not one message. A client and a server may each declare the enum.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        let name = |version: &Self| version.id_enum().map(|owner| owner.name.clone());
        let is_its_other_end =
            self.finding.is_reader() != other.finding.is_reader() && name(self) == name(other);
        self.frame == other.frame
            && self.label_key() != other.label_key()
            && !is_its_other_end
            && self.senders.iter().any(|sender| other.senders.contains(sender))
    }
}

/// A program may speak to its clients and to another server. An enum whose ids clash with those of a larger one gets
/// its own framed enums.
pub(super) fn separate(versions: &mut [Version<'_>], framings: &mut Vec<Framing>) {
    let mut by_enum: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
    for (at, version) in versions.iter().enumerate() {
        if let (Some(frame), Some(owner)) = (version.frame, version.id_enum()) {
            by_enum.entry((frame.0, owner.id)).or_default().push(at);
        }
    }
    let mut enums: Vec<_> = by_enum.into_iter().collect();
    enums.sort_by_cached_key(|(_, members)| {
        Reverse(members.iter().map(|&at| versions[at].frame).collect::<BTreeSet<_>>().len())
    });
    // Each has the header that it started with, its own, and its versions.
    let mut protocols: Vec<(usize, usize, Vec<usize>)> = Vec::new();
    for ((header, _), members) in enums {
        let fits = |protocol: &(usize, usize, Vec<usize>)| {
            let clashes = |&own: &usize| {
                protocol.2.iter().any(|&at| versions[own].clashes_with(&versions[at]))
            };
            protocol.0 == header && !members.iter().any(clashes)
        };
        match protocols.iter().position(fits) {
            Some(at) => protocols[at].2.extend(members),
            None if protocols.iter().all(|protocol| protocol.0 != header) => {
                protocols.push((header, header, members))
            }
            None => {
                protocols.push((header, framings.len(), members));
                framings.push(Framing { is_udp: false, ..framings[header].clone() });
            }
        }
    }
    for (_, own, members) in protocols {
        members
            .into_iter()
            .for_each(|at| versions[at].frame.iter_mut().for_each(|frame| frame.0 = own));
    }
}

/// A class that is not seen to be sent is a message only if it shares a base class or an enum of ids with one that is.
pub(super) fn drop_strangers(versions: &mut [Version<'_>], program: &Program) {
    let bases = |class: &Rc<Class>| -> Vec<usize> {
        let all = program.ancestors(&class.ty()).split_off(1);
        all.iter()
            .filter_map(|base| base.class())
            .filter(|base| !base.is_known())
            .map(|base| base.id)
            .collect()
    };
    let sure = || {
        versions
            .iter()
            .filter(|version| version.frame.is_some() && version.finding.is_sent_or_read())
    };
    let callers = sure().flat_map(|version| &version.finding.trace.pieces).flat_map(Piece::callers);
    let classes = callers
        .filter_map(|caller| caller.receiver.as_ref())
        .chain(sure().flat_map(|version| &version.class));
    let classes: BTreeMap<usize, &Rc<Class>> = classes.map(|class| (class.id, class)).collect();
    let known: HashSet<usize> = classes.into_values().flat_map(bases).collect();
    let enums: HashSet<_> =
        sure().filter_map(|version| Some(version.id_enum()?.name.clone())).collect();
    for version in versions
        .iter_mut()
        .filter(|version| !version.finding.is_sent_or_read() && !known.is_empty())
    {
        let own = version.class.as_ref().map(bases).unwrap_or_default();
        let is_related = own.iter().any(|base| known.contains(base))
            || version.id_enum().is_some_and(|owner| enums.contains(&owner.name));
        if !own.is_empty() && !is_related && version.frame.take().is_some() {
            version.body = &version.finding.trace.pieces;
        }
    }
}

/// A generic method could send any class, and a tag looks like an id. A class that is a field of other messages, and that nothing else shows to be one, is only that.
pub(super) fn drop_parts(versions: &mut [Version<'_>], program: &Program) {
    let sure = versions
        .iter()
        .filter(|version| version.frame.is_some() && version.finding.is_sent_or_read());
    let enums: HashSet<_> =
        sure.filter_map(|version| Some(version.id_enum()?.name.clone())).collect();
    let is_only_possible = |version: &Version<'_>| {
        let has_a_tag = !enums.is_empty()
            && version.id_enum().is_some_and(|owner| !enums.contains(&owner.name));
        has_a_tag || version.finding.is_for_any_class() && version.finding.senders.is_empty()
    };
    let (mut parts, mut messages) = (HashSet::new(), HashSet::new());
    for (version, class) in versions
        .iter()
        .filter(|version| version.frame.is_some())
        .filter_map(|version| Some((version, version.class.as_ref()?)))
    {
        let callers = version.body.iter().flat_map(Piece::callers);
        parts.extend(
            callers
                .filter_map(|caller| Some(caller.receiver.as_ref()?.id))
                .filter(|&part| part != class.id),
        );
        messages.extend((!is_only_possible(version)).then_some(class.id));
    }
    let classes: BTreeMap<usize, &Rc<Class>> =
        versions.iter().flat_map(|version| &version.class).map(|class| (class.id, class)).collect();
    for class in classes.into_values().filter(|class| program.is_message(class)) {
        let held =
            class.ty().fields().into_iter().map(|field| program.resolve(&field.ty, &field.scope));
        let held = held.filter_map(|ty| ty.item().unwrap_or(ty).class().cloned());
        for held in held.filter(|held| {
            !held.is_known() && !program.inherits(&class.ty(), held) && program.is_message(held)
        }) {
            parts.extend(program.heirs(&held).iter().chain([&held]).map(|each| each.id));
        }
    }
    for version in versions.iter_mut().filter(|version| version.frame.is_some()) {
        if version
            .class
            .as_ref()
            .is_some_and(|class| parts.contains(&class.id) && !messages.contains(&class.id))
        {
            (version.frame, version.is_inner) = (None, true);
        }
    }
}

/// A dispatcher that is far from the sockets reads a file, if another one is near them and shares nothing with it.
pub(super) fn drop_file_readers(versions: &mut [Version<'_>], network: &Network<'_>) {
    let near = || {
        versions
            .iter()
            .filter(|version| version.frame.is_some() && network.is_near_a_socket(version))
    };
    let has_a_dispatcher = near().any(|version| version.finding.is_reader());
    let classes: HashSet<usize> = near().flat_map(classes_of).collect();
    let enums: HashSet<_> =
        near().filter_map(|version| Some(version.id_enum()?.name.clone())).collect();
    for version in versions.iter_mut().filter(|version| {
        has_a_dispatcher && version.finding.reads_id && !network.is_near_a_socket(version)
    }) {
        let has_own_enum = version.id_enum().is_some_and(|owner| !enums.contains(&owner.name));
        if has_own_enum && !classes_of(version).any(|class| classes.contains(&class)) {
            (version.frame, version.is_inner) = (None, true);
        }
    }
}

/// A dispatcher for classes that are never sent as such reads a tagged value, if it calls itself or a message's reader calls it.
pub(super) fn drop_trees(versions: &mut [Version<'_>]) {
    let sent = versions
        .iter()
        .filter(|version| version.finding.is_at_a_socket() && version.frame.is_some());
    let sent: HashSet<usize> =
        sent.filter_map(|version| Some(version.class.as_ref()?.id)).collect();
    let cases = || versions.iter().filter(|version| version.finding.reads_id);
    let key = |version: &Version<'_>| version.finding.entry.key();
    let chosen: HashSet<usize> =
        cases().filter_map(|version| Some(version.class.as_ref()?.id)).collect();
    let is_another_message = |version: &&Version<'_>| {
        let Finding { entry, case, .. } = version.finding;
        let class = &entry.scope.class;
        version.finding.is_reader()
            && case.is_none()
            && version.finding.has_own_fields()
            && !chosen.contains(&class.id)
            && !class.decl().bases.is_empty()
    };
    let mut in_fields: HashSet<usize> = versions
        .iter()
        .filter(is_another_message)
        .flat_map(|version| &version.finding.run.called)
        .copied()
        .collect();
    let is_a_tree = |version: &&Version<'_>| {
        !sent.is_empty() && version.finding.run.called.contains(&key(version))
    };
    let mut trees: HashSet<usize> = cases().filter(is_a_tree).map(key).collect();
    for version in cases()
        .filter(|version| version.class.as_ref().is_some_and(|class| sent.contains(&class.id)))
    {
        trees.remove(&key(version));
        in_fields.remove(&key(version));
    }
    for version in versions.iter_mut().filter(|version| version.finding.reads_id) {
        if trees.contains(&key(version))
            || in_fields.contains(&key(version))
            || version.finding.run.called.iter().any(|method| trees.contains(method))
                && version.id_enum().is_none()
        {
            (version.frame, version.is_inner) = (None, true);
        }
    }
}

/// A dispatcher for two transports takes each message from both. Its writer shows which one it uses.
pub(super) fn drop_unused_ways(versions: &mut [Version<'_>], framings: &[Framing]) {
    let sent = versions.iter().filter(|version| version.finding.is_sent());
    let sent: HashSet<_> = sent
        .flat_map(|version| {
            let senders = version.senders.iter().map(|&sender| sender == Side::Client);
            senders.filter_map(|sender| Some((version.label_key()?, version.frame?, sender)))
        })
        .collect();
    for version in versions.iter_mut().filter(|version| version.finding.is_reader()) {
        let Some((key, (own, id))) = version.label_key().zip(version.frame) else { continue };
        let sees_the_header =
            version.finding.trace.pieces.len() - version.body.len() >= framings[own].ints.len();
        let is_sent_with = |header: usize| {
            version
                .senders
                .iter()
                .any(|&sender| sent.contains(&(key.clone(), (header, id), sender == Side::Client)))
        };
        if (own > 0
            || version.finding.is_called_by_a_library()
            || !sees_the_header && version.finding.reads_id)
            && !is_sent_with(own)
            && (0..framings.len()).any(is_sent_with)
        {
            (version.frame, version.is_inner) = (None, true);
        }
    }
}

/// A library may have a header for each way of sending. A handler with no writer can get its message in each.
pub(super) fn share_handlers(versions: &mut Vec<Version<'_>>, framings: &[Framing]) {
    let sent =
        versions.iter().filter(|version| version.finding.is_sent() && version.frame.is_some());
    let written: Vec<_> = sent
        .clone()
        .map(|version| (version.label_key(), version.frame.map(|frame| frame.1), &version.senders))
        .collect();
    let ways: BTreeSet<usize> = sent
        .filter(|version| !version.finding.senders.is_empty())
        .filter_map(|version| Some(version.frame?.0))
        .collect();
    let mut copies = Vec::new();
    for version in versions.iter().filter(|version| version.finding.is_called_by_a_library()) {
        let Some((own, id)) = version.frame else { continue };
        let is_its_writer = |each: &(_, _, &Vec<_>)| {
            (&each.0, each.1) == (&version.label_key(), Some(id))
                && each.2.iter().any(|sender| version.senders.contains(sender))
        };
        let others = ways.iter().filter(|&&way| {
            way != own
                && framings[way].ints.last() == framings[own].ints.last()
                && !written.iter().any(is_its_writer)
        });
        copies.extend(others.map(|&way| Version { frame: Some((way, id)), ..version.clone() }));
    }
    versions.extend(copies);
}
