//! From what the runs wrote and read to a schema, and to a report of what is not in it.

mod compare;
mod conditions;
mod directions;
mod enums;
mod extents;
mod forgotten;
mod frames;
mod header;
mod ids;
mod layout;
mod marks;
mod message;
mod nesting;
mod network;
mod protocols;
mod reconcile;
mod stated;
mod strays;
mod structs;
mod tags;
mod transport;
mod types;
mod versions;

use super::Importer;
use super::interpret::Interpreter;
use super::report::{LeftOut, Report};
use super::source::Fault;
use super::survey::{Finding, Sides, missing_writer};
use super::syntax::CONSTRUCTOR;
use crate::describe::Definition;
use crate::tools::schema::{Error, Schema};
use frames::Framing;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use types::Types;
use versions::Version;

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
    let placed = frames::place_handlers(&mut versions, &framings, interpreter);
    frames::find_classes(&mut versions, program, &sides);
    protocols::drop_trees(&mut versions);
    protocols::drop_strangers(&mut versions, program);
    directions::find(&mut versions, &sides);
    directions::follow_enums(&mut versions);
    directions::add_both_roles(&mut versions, &sides);
    directions::add_relays(&mut versions);
    protocols::drop_parts(&mut versions, program);
    protocols::drop_unused_ways(&mut versions, &framings);
    protocols::share_handlers(&mut versions, &framings);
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
    transport::check(
        &versions,
        &mut framings,
        &network,
        cipher.or_else(|| transport::added_length(program)).as_ref(),
    );
    let structs = builder.structs(&versions, &network, &ids.into_keys().collect());
    builder.add_frames(&versions, &framings, &structs);
    builder.compare_parts(&versions);
    builder.report_strays(&versions, &network, &framings);
    builder.report_forgotten(&versions, &structs);
    builder.report_copied_ids(&versions);
    builder.report_unsure_headers(&versions, &framings);
    builder.report_unfound_ids(&versions);
    let mut sites = HashSet::new();
    for (method, fault) in hazards {
        if !interpreter.is_a_handler(&method)
            && builder.report.files.contains(&method.scope.file.text.name)
            && sites.insert((fault.site.file.text.name.clone(), fault.site.line))
        {
            let name =
                if &*method.name == CONSTRUCTOR { &method.scope.class.name } else { &method.name };
            builder.leave_out(name.to_string(), fault);
        }
    }
    damage
        .into_iter()
        .chain(placed.err())
        .for_each(|fault| builder.leave_out(fault.site.file.text.name.clone(), fault));
    if let Some((users, fault)) = framings.is_empty().then(|| missing_writer(program)).flatten() {
        users.iter().for_each(|user| builder.leave_out(user.to_string(), fault.clone()));
    }
    builder.finish(structs)
}

impl Builder<'_> {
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
