//! From what the runs wrote and read to a schema, and to a report of what is not in it.

mod compare;
mod conditions;
mod extents;
mod frames;
mod header;
mod ids;
mod layout;
mod message;
mod nesting;
mod network;
mod protocols;
mod strays;
mod structs;
mod tags;
mod transport;
mod types;
mod versions;

use super::Importer;
use super::interpret::{Flow, Interpreter};
use super::report::{LeftOut, Report};
use super::source::Fault;
use super::survey::{Finding, Sides, missing_writer};
use crate::describe::{
    Definition, Enum, Envelope, HeaderLayout, Route, Side, Struct, Transport, Variant,
};
use crate::tools::schema::{Error, Schema};
use frames::Framing;
use heck::ToUpperCamelCase;
use message::Rest;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use types::{Types, numbered};
use versions::Version;

/// The names of the framed enums, by who sends their messages.
const ENUMS: [(Option<Side>, &str); 3] =
    [(Some(Side::Client), "ToServer"), (Some(Side::Server), "ToClient"), (None, "Message")];

struct Builder<'a> {
    options: &'a Importer,
    types: Types<'a>,
    report: Report,
    /// The classes that are the body of more than one id.
    shared_classes: HashSet<usize>,
    /// The name of the framed enum that is being made.
    direction: &'static str,
    /// The framed enums and their headers.
    frames: BTreeMap<String, Definition>,
}

pub(super) fn build(
    interpreter: &Interpreter<'_>,
    findings: &[Finding],
    damage: Vec<Fault>,
    options: &Importer,
) -> Result<(Schema, Report), Error> {
    let (program, overrides) = (interpreter.program, options.loader.overrides());
    let (mut versions, sides) =
        (Version::all(findings, &interpreter.terms), Sides::new(program, options.side));
    ids::mark(&mut versions);
    ids::set_aside_second(&mut versions);
    let mut network = network::Network::new(&versions, program);
    let mut framings = frames::find_headers(&mut versions, &network);
    protocols::drop_file_readers(&mut versions, &network);
    if let Some(layout) = overrides.header(framings.first().map(|main| &main.layout))? {
        match framings.first_mut() {
            Some(main) => (main.layout, main.is_stated) = (layout, true),
            None => framings.push(Framing {
                layout,
                ints: Vec::new(),
                is_stated: true,
                is_udp: false,
                fault: None,
                trailer: None,
            }),
        }
    }
    let placed = frames::place_handlers(&mut versions, &framings, &interpreter.terms);
    frames::find_classes(&mut versions, program, &sides);
    protocols::drop_strangers(&mut versions, program);
    frames::find_directions(&mut versions, &sides);
    protocols::drop_unused_ways(&mut versions, &framings);
    protocols::separate(&mut versions, &mut framings);

    let mut ids: HashMap<usize, HashSet<i128>> = HashMap::new();
    for (class, (_, id)) in
        versions.iter().filter_map(|version| version.class.as_ref().zip(version.frame))
    {
        ids.entry(class.id).or_default().insert(id);
    }
    let mut builder = Builder {
        options,
        types: Types::new(interpreter, overrides, &["ToServer", "ToClient", "Message", "Header"]),
        report: Report::default(),
        shared_classes: ids
            .iter()
            .filter(|(_, ids)| ids.len() > 1)
            .map(|(&class, _)| class)
            .collect(),
        direction: "Message",
        frames: BTreeMap::new(),
    };
    network.note_frames(&versions);
    let hazards = interpreter.hazards.take();
    let cipher = interpreter.cipher.take().filter(|fault| network.has_frames_in(&fault.site.file));
    transport::check(&versions, &mut framings, &network, cipher.as_ref());
    let structs = builder.structs(&versions, &network, &ids.into_keys().collect());
    builder.add_frames(&versions, &framings, &structs);
    builder.report_strays(&versions, &network, &framings);
    builder.report_forgotten(&versions, &structs);
    let mut sites = HashSet::new();
    for (method, fault) in hazards {
        if !interpreter.is_a_handler(&method)
            && builder.report.files.contains(&method.scope.file.text.name)
            && sites.insert((fault.site.file.text.name.clone(), fault.site.line))
        {
            builder.leave_out(method.name.to_string(), fault);
        }
    }
    damage
        .into_iter()
        .chain(placed.err())
        .chain(framings.is_empty().then(|| missing_writer(program)).flatten())
        .for_each(|fault| builder.leave_out(fault.site.file.text.name.clone(), fault));
    builder.finish(structs)
}

impl Builder<'_> {
    fn add_frames(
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
                            each.0.finding.is_reader()
                                && each.0.class == other.class
                                && !each.1.is_empty()
                        });
                        if !is_known && (writer.is_some() || other.finding.fault().is_some()) {
                            rests.push((other, self.without_header(other, writer)));
                        }
                    }
                    let lost = rests
                        .first()
                        .filter(|first| first.0.label_key().is_some())
                        .and_then(|first| by_label.get(&first.0.label_key()));
                    rests
                        .extend(lost.into_iter().flatten().map(|&version| (version, version.body)));
                    if let [(reader, [])] = rests[..]
                        && let Some(name) = structs.iter().find(|name| reader.ignores(name))
                    {
                        self.report.warn(&reader.site(), format!("nothing reads the message with the id {id}, so it is not known whether `{name}` is its body"));
                        continue;
                    }
                    let is_sent = rests
                        .iter()
                        .any(|each| matches!(each.0.finding.trace.flow, Flow::Sent { .. }));
                    let fault =
                        framing.fault.as_ref().or(framing.trailer.as_ref().filter(|_| !is_sent));
                    if let Some((fault, first)) = fault.zip(rests.first()) {
                        self.leave_out(first.0.name(first.0.label_key().is_some()), fault.clone());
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
                            over: (framing.is_udp && at > 0).then_some(Transport::Udp),
                        },
                        &framing.layout,
                        variants,
                    );
                }
            }
        }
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
        let prefix =
            if route.over.is_some() && self.frames.contains_key(name) { "Udp" } else { "" };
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

    fn leave_out(&mut self, name: String, fault: Fault) {
        match self.options.skipped.contains(&name) {
            true => drop(self.report.skipped.insert(name)),
            false => self.report.left_out.push(LeftOut { name, fault }),
        }
    }

    fn finish(mut self, mut structs: BTreeSet<String>) -> Result<(Schema, Report), Error> {
        // A class that is only a part of messages is none itself.
        for part in self
            .types
            .needed_by(self.frames.values().flat_map(Definition::all_fields))
            .into_keys()
            .filter(|name| structs.remove(name))
            .collect::<Vec<_>>()
        {
            self.report.imported.remove(&(part, None));
        }
        let own = structs.iter().map(|name| (name.clone(), self.types.definitions[name].clone()));
        let mut definitions: BTreeMap<String, Definition> = own.chain(self.frames).collect();
        let roots = definitions
            .iter()
            .filter(|(_, each)| !each.is_header())
            .map(|(name, _)| name.clone())
            .collect();
        definitions
            .extend(self.types.needed_by(definitions.values().flat_map(Definition::all_fields)));
        let mut schema = Schema::new(definitions, Some(roots)).map_err(Error::new)?;
        self.report.tidy();
        schema.left_out =
            self.report.left_out.iter().map(|each: &LeftOut| each.name.clone()).collect();
        Ok((schema, self.report))
    }
}
