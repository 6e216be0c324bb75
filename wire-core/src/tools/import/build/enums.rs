//! The framed enums: one for each direction and header.

use super::Builder;
use super::frames::Framing;
use super::message::Rest;
use super::types::numbered;
use super::versions::Version;
use crate::describe::{
    Definition, Enum, Envelope, HeaderLayout, Route, Side, Struct, Transport, Variant,
};
use heck::ToUpperCamelCase;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The names of the framed enums, by who sends their messages.
const ENUMS: [(Option<Side>, &str); 3] =
    [(Some(Side::Client), "ToServer"), (Some(Side::Server), "ToClient"), (None, "Message")];

impl Builder<'_> {
    pub(super) fn add_frames(
        &mut self,
        versions: &[Version<'_>],
        framings: &[Framing],
        structs: &BTreeSet<String>,
    ) {
        let mut by_id: BTreeMap<(usize, i128), Vec<&Version<'_>>> = BTreeMap::new();
        // What a class's reader, or a writer that was not understood, says of the frames of that class or id.
        let (mut by_class, mut by_label) =
            (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for version in versions {
            match (version.frame, &version.class) {
                (Some(frame), _) if version.says_something() => {
                    by_id.entry(frame).or_default().push(version)
                }
                (None, Some(class)) if version.adds_to_its_class() => {
                    by_class.entry(class.id).or_default().push(version)
                }
                (None, None) if version.is_lost() => {
                    by_label.entry(version.label_key()).or_default().push(version)
                }
                _ => {}
            }
        }
        // The classes that may be the body of an id that nothing reads.
        let is_empty = |name: &String| match self.types.definitions.get(name) {
            Some(Definition::Struct(body)) => body.fields.is_empty(),
            _ => false,
        };
        let lost = by_class.values().flatten().filter(|version| version.is_lost());
        let mut bodies: BTreeSet<String> =
            structs.iter().filter(|name| !is_empty(name)).cloned().collect();
        bodies.extend(lost.filter_map(|version| Some(version.class.as_ref()?.name.to_string())));
        let has_directions = by_id.values().flatten().any(|version| {
            version.senders.contains(&Side::Client) != version.senders.contains(&Side::Server)
        });
        for (sender, name) in ENUMS.into_iter().filter(|each| each.0.is_some() == has_directions) {
            self.direction = name;
            for (at, framing) in framings.iter().enumerate() {
                let (mut variants, mut names) = (Vec::new(), HashSet::new());
                for (&(_, id), all) in by_id.range((at, i128::MIN)..=(at, i128::MAX)) {
                    let mut rests: Vec<Rest<'_, '_>> = self
                        .sent_by(sender, all)
                        .into_iter()
                        .map(|version| (version, version.body))
                        .collect();
                    let classes: BTreeSet<usize> =
                        rests.iter().filter_map(|each| Some(each.0.class.as_ref()?.id)).collect();
                    for other in classes.iter().filter_map(|class| by_class.get(class)).flatten() {
                        let writer = rests.iter().find(|each| {
                            !each.0.finding.is_reader() && each.0.class == other.class
                        });
                        let is_known = rests.iter().any(|each| {
                            let calls_it = other.finding.is_reader()
                                && each.0.finding.run.called.contains(&other.finding.entry.key());
                            each.0.finding.is_reader()
                                && (each.0.class == other.class || calls_it)
                                && !each.1.is_empty()
                        });
                        let is_for_another_id = other.is_lost()
                            && other.label_key().is_some_and(|own| {
                                rests
                                    .iter()
                                    .all(|each| each.0.label_key().is_some_and(|key| key != own))
                            });
                        // The class is only the game's logic.
                        let is_a_helper = other.finding.is_reader()
                            && !other.finding.has_own_fields()
                            && other
                                .class
                                .as_ref()
                                .is_some_and(|class| self.shared_classes.contains(&class.id));
                        if !is_known
                            && !is_for_another_id
                            && !is_a_helper
                            && (writer.is_some() || other.finding.fault().is_some())
                        {
                            rests.push((other, self.without_header(other, writer)));
                        }
                    }
                    let lost = rests
                        .first()
                        .filter(|first| first.0.label_key().is_some())
                        .and_then(|first| by_label.get(&first.0.label_key()));
                    rests
                        .extend(lost.into_iter().flatten().map(|&version| (version, version.body)));
                    if self.is_left_out(&rests, framing, &bodies) {
                        continue;
                    }
                    let Some(message) = self.message(&rests) else { continue };
                    let variant = Variant::new(
                        numbered(&message.name, |name| names.insert(name.to_upper_camel_case())),
                        id,
                        message.doc,
                        message.fields,
                    );
                    variants.push(Variant {
                        extensible: self.options.loader.overrides().is_extensible(),
                        ..variant
                    });
                }
                if !variants.is_empty() {
                    self.add_enum(
                        name,
                        Route {
                            sent_by: sender,
                            over: (framing.is_udp && framings.iter().any(|other| !other.is_udp))
                                .then_some(Transport::Udp),
                        },
                        &framing.layout,
                        variants,
                    );
                }
            }
        }
    }

    /// Reports a message whose header is in doubt, or of whose body no code says anything.
    fn is_left_out(
        &mut self,
        rests: &[Rest<'_, '_>],
        framing: &Framing,
        bodies: &BTreeSet<String>,
    ) -> bool {
        let Some(&(first, _)) = rests.first() else { return true };
        let name = first.name(first.label_key().is_some());
        let is_sent = rests.iter().any(|each| each.0.finding.is_at_a_socket());
        let is_unread = rests.iter().all(|each| each.0.finding.is_reader() && each.1.is_empty());
        if let Some(fault) =
            framing.fault.as_ref().or(framing.trailer.as_ref().filter(|_| !is_sent))
        {
            self.leave_out(name, fault.clone());
        } else if let Some(class) =
            bodies.iter().find(|class| is_unread && rests.len() == 1 && first.ignores(class))
        {
            self.report.warn(&first.site(), format!("nothing reads the message `{name}`, so it is not known whether `{class}` is its body"));
        } else if is_unread && rests.iter().all(|each| each.0.finding.run.has_an_empty_case) {
            self.report.warn(
                &first.site(),
                format!("`{name}` has only a `case` with no code, so its body is not known"),
            );
        } else {
            return false;
        }
        true
    }

    /// The versions of an id that count in one direction. One whose direction is not known counts in both, unless
    /// it is another message's id there.
    fn sent_by<'v, 'f>(
        &self,
        sender: Option<Side>,
        all: &[&'v Version<'f>],
    ) -> Vec<&'v Version<'f>> {
        let sure: Vec<&Version<'_>> = all
            .iter()
            .copied()
            .filter(|version| sender.is_none_or(|sender| version.senders.contains(&sender)))
            .collect();
        let is_like = |one: &Version<'_>, other: &Version<'_>| match (&one.class, &other.class) {
            (Some(one), Some(other)) => one.name == other.name,
            _ => one.label_key().zip(other.label_key()).is_none_or(|(one, other)| one == other),
        };
        let counts = |version: &&Version<'_>| match sure.is_empty() {
            true => !all.iter().any(|other| {
                !other.senders.is_empty()
                    && is_like(version, other)
                    && (other.class.is_some()
                        || !other.finding.is_reader() && !version.finding.is_reader())
            }),
            false => sure.iter().any(|other| {
                is_like(version, other) && (other.finding.is_reader() || version.class.is_some())
            }),
        };
        let unsure = all
            .iter()
            .copied()
            .filter(|version| sender.is_some() && version.senders.is_empty())
            .filter(counts);
        sure.iter().copied().chain(unsure).collect()
    }

    fn add_enum(&mut self, name: &str, route: Route, layout: &Struct, variants: Vec<Variant>) {
        let prefix = if route.over.is_some() { "Udp" } else { "" };
        let name = numbered(&format!("{prefix}{name}"), |name| {
            !self.frames.contains_key(name) && !self.types.definitions.contains_key(name)
        });
        let header = layout.as_pair().map(HeaderLayout::of_pair).unwrap_or_else(|| {
            let header = Definition::Struct(Struct {
                doc: "What comes before each message.".into(),
                ..layout.clone()
            });
            let name = numbered("Header", |name| {
                self.frames
                    .get(name)
                    .map_or(!self.types.definitions.contains_key(name), |old| *old == header)
            });
            self.frames.insert(name.clone(), header);
            HeaderLayout::named(name)
        });
        self.report.headers.push((name.clone(), layout.clone()));
        let doc = route.sent_by.map_or("The messages.", |side| {
            if side == Side::Client { "What the client sends." } else { "What the server sends." }
        });
        self.frames.insert(
            name,
            Definition::Enum(Enum {
                doc: doc.into(),
                magic: Vec::new(),
                route,
                envelope: Envelope::Frame(header),
                variants,
                other: None,
            }),
        );
    }
}
