//! A frame may start with several enums. Which of them is its id?

use super::header::Lead;
use super::versions::Version;
use crate::tools::import::interpret::{Label, Piece};
use std::collections::{BTreeSet, HashMap, HashSet};

/// The enum that a dispatcher chooses by is the id, even if a smaller one, such as for the receiver, comes before it.
pub(super) fn mark(versions: &mut [Version<'_>]) {
    let (mut read, mut written) =
        (HashMap::<usize, BTreeSet<i128>>::new(), HashMap::<usize, BTreeSet<i128>>::new());
    let owner = |label: &Option<Label>| Some(label.as_ref()?.in_enum()?.id);
    for version in versions.iter() {
        if let Some((id, label)) = &version.finding.case {
            if let Some(owner) = owner(label) {
                read.entry(owner).or_default().insert(*id);
            }
            continue;
        }
        for lead in &version.leads {
            if let Some(owner) = owner(&lead.label) {
                written.entry(owner).or_default().extend(lead.value);
            }
        }
    }
    let cases = |(lead, piece): (&Lead, &Piece)| {
        read.get(
            &owner(&lead.label).or(piece
                .about
                .path
                .as_ref()
                .and_then(|path| Some(path.ty.as_enum()?.id)))?,
        )
    };
    let chosen_by = |version: &Version<'_>| {
        let mut numbers = version.leads.iter().zip(&version.finding.trace.pieces).enumerate();
        numbers.find_map(|(at, each)| Some((at, cases(each)?.len())))
    };
    // One message may have a field that its handler chooses by.
    let mut lead_of_later_ids = HashMap::<usize, i32>::new();
    for version in versions
        .iter()
        .filter(|version| version.finding.is_sent() && version.finding.fault().is_none())
    {
        for owner in version.leads.iter().filter_map(|lead| owner(&lead.label)) {
            *lead_of_later_ids.entry(owner).or_default() +=
                if chosen_by(version).is_some() { 1 } else { -1 };
        }
    }
    for version in versions.iter_mut().filter(|version| !version.finding.is_reader()) {
        let Some((at, cases)) = chosen_by(version) else { continue };
        let is_no_id = |owner: usize| {
            2 * written[&owner].len() < cases
                && lead_of_later_ids.get(&owner).is_none_or(|&lead| lead >= 0)
        };
        for lead in
            version.leads[..at].iter_mut().filter(|lead| owner(&lead.label).is_some_and(is_no_id))
        {
            (lead.label, lead.value) = (None, None);
        }
        version.label =
            version.leads.iter().find(|lead| lead.is_named()).and_then(|lead| lead.label.clone());
    }
}

/// An enum that is only sent after another one gives a second id. Code that starts with it has no whole frame.
pub(super) fn set_aside_second(versions: &mut [Version<'_>]) {
    let (mut first, mut later) = (HashSet::new(), HashSet::new());
    for version in versions.iter().filter(|version| version.finding.is_sent() && !version.is_inner)
    {
        let mut enums = version.leads.iter().filter_map(|lead| lead.label.as_ref()?.in_enum());
        first.extend(enums.next().map(|owner| owner.id));
        later.extend(enums.map(|owner| owner.id));
    }
    for version in versions.iter_mut().filter(|version| !version.finding.is_sent()) {
        let owner = version.leads.first().and_then(|lead| lead.label.as_ref()?.in_enum());
        if owner.is_some_and(|owner| later.contains(&owner.id) && !first.contains(&owner.id)) {
            version.leads.clear();
        }
    }
}

/// The enums whose members are sent in the body of a frame, and never as its id.
pub(super) fn only_in_bodies(versions: &[Version<'_>]) -> HashSet<usize> {
    let sent =
        || versions.iter().filter(|version| version.finding.is_sent() && version.frame.is_some());
    let labels = sent()
        .flat_map(|version| version.body)
        .flat_map(Piece::walk)
        .flat_map(|piece| &piece.about.label);
    let ids: HashSet<usize> = versions
        .iter()
        .filter(|version| version.frame.is_some())
        .filter_map(|version| Some(version.id_enum()?.id))
        .collect();
    labels
        .filter_map(|label| Some(label.in_enum()?.id))
        .filter(|owner| !ids.contains(owner))
        .collect()
}
