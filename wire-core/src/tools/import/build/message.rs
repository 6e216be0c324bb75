//! From all versions of one message to its fields, or to the reason that it is left out.

use super::compare::{Difference, are_same, compare, complete, explains, fill_empty, join_counts};
use super::layout::{Extent, Layout, Part, Shape, Untold};
use super::nesting::Nesting;
use super::types::doc_of;
use super::versions::Version;
use super::{Builder, LeftOut};
use crate::describe::{Definition, Field, Struct};
use crate::tools::import::interpret::{Form, Piece, UNUSED};
use crate::tools::import::names::Class;
use crate::tools::import::source::{Fault, Site};
use crate::tools::schema::Schema;
use heck::ToUpperCamelCase;
use std::rc::Rc;

/// A version, with the part of its body that is still to be stated.
pub(super) type Rest<'v, 'f> = (&'v Version<'f>, &'f [Piece]);

pub(super) struct Message {
    pub(super) name: String,
    pub(super) doc: String,
    pub(super) fields: Vec<Field>,
}

struct Stated<'v, 'f> {
    version: &'v Version<'f>,
    parts: Vec<Part>,
}

impl Stated<'_, '_> {
    /// Whether a writer starts with a value, such as an id, that other code reads before it calls the class's `reader`.
    fn starts_before(&self, reader: &Self) -> bool {
        let (Some(class), [first, rest @ ..]) = (&self.version.class, &self.parts[..]) else {
            return false;
        };
        let name = first.about.path.as_ref().and_then(|path| path.step.name());
        let writer = first.about.stack.all().find(|caller| !caller.is_plumbing);
        let is_its_own = name.is_some_and(|name| class.ty().field(&name).is_some())
            && writer.is_some_and(|writer| writer.method.scope.class == *class);
        reader.version.frame.is_none()
            && !is_its_own
            && !rest.is_empty()
            && compare(rest, &reader.parts).is_none()
            && !rest.iter().any(|part| part.needs().contains(&first.id))
    }

    fn site(&self, part: Option<&Part>) -> Site {
        let class = self.version.class.as_ref();
        part.map_or_else(|| self.version.site(), |part| part.about.stack.message_site(class))
    }
}

/// The items, if `parts` are only a list of records that takes the rest.
fn as_the_rest(parts: &[Part]) -> Option<&[Part]> {
    if let [Part { shape: Shape::List(Extent::Rest, items, Some(_)), .. }] = parts {
        Some(items)
    } else {
        None
    }
}

/// One writer may end in any bytes, of which another one makes fields. Those count only if a reader has them too.
fn settle_open_writers(writers: &mut Vec<Stated<'_, '_>>, readers: &[Stated<'_, '_>]) {
    let is_open = |writer: &Stated<'_, '_>| {
        writer.parts.last().is_some_and(|last| {
            last.is_blob() && matches!(last.shape, Shape::List(Extent::Rest, ..))
        })
    };
    let Some(open) = writers.iter().find(|each| is_open(each)).map(|each| each.parts.clone())
    else {
        return;
    };
    let fills_it = |writer: &Stated<'_, '_>| {
        !is_open(writer)
            && writer.parts.len() >= open.len()
            && compare(&writer.parts, &open).is_none()
    };
    let is_read = |writer: &Stated<'_, '_>| {
        readers.iter().any(|reader| are_same(&writer.parts, &reader.parts))
    };
    let has_fields =
        writers.iter().any(fills_it) && writers.iter().filter(|each| fills_it(each)).all(is_read);
    writers.retain(|writer| if has_fields { !is_open(writer) } else { !fills_it(writer) });
}

impl Builder<'_> {
    /// `None` if it is left out, which has then been reported.
    pub(super) fn message(&mut self, versions: &[Rest<'_, '_>]) -> Option<Message> {
        let best = versions.iter().map(|each| each.0).min_by_key(|version| {
            (version.class.is_none(), version.label.is_none(), version.finding.is_reader())
        })?;
        let is_shared =
            best.class.as_ref().is_some_and(|class| self.shared_classes.contains(&class.id))
                || versions.iter().all(|each| each.0.class != best.class || each.0.is_in_logic());
        let name = best.name(
            is_shared
                || versions.iter().any(|each| each.0.class != best.class && each.0.class.is_some()),
        );
        let name = self.with_its_outer_class(name, best);
        let doc = best
            .class
            .as_ref()
            .filter(|_| !is_shared)
            .map_or_else(|| format!("From {}.", best.site().file.text.name), |class| doc_of(class));
        if self.options.skipped.contains(&name) {
            self.report.skipped.insert(name);
            return None;
        }
        self.report
            .files
            .extend(versions.iter().flat_map(|each| each.0.finding.run.files.iter().cloned()));
        let program = self.types.interpreter.program;
        let buffers = best
            .body
            .iter()
            .flat_map(|piece| piece.about.stack.all())
            .filter(|caller| caller.is_plumbing)
            .map(|caller| caller.method.scope.class.ty());
        let bases = best.class.iter().flat_map(|class| program.ancestors(&class.ty()).split_off(1));
        self.report.buffers.extend(buffers.chain(bases).map(|ty| ty.to_string()).filter(|name| {
            !["Stream", "MemoryStream", "Encoding", "Known", "IDisposable"].contains(&&name[..])
        }));
        self.report
            .assumed
            .extend(versions.iter().flat_map(|each| each.0.finding.run.assumed.iter().cloned()));
        let shared = best
            .label
            .as_ref()
            .and_then(|label| label.name.as_deref())
            .map_or(name.clone(), Into::into);
        let tagged = self.tagged(&shared, versions);
        let (name, doc) = if tagged.is_some() { (shared, String::new()) } else { (name, doc) };
        let fields = tagged.unwrap_or_else(|| {
            let fields = self.untagged(&name, &doc, versions)?;
            self.report.imported.insert((name.clone(), best.frame.map(|frame| frame.1)));
            Ok(fields)
        });
        // Other classes with the same id are lost too.
        let writers = versions.iter().filter(|each| {
            each.0.is_used
                && each.0.has_own_code()
                && each.0.class != best.class
                && !each.0.finding.is_reader()
        });
        let names = writers
            .filter_map(|each| Some(each.0.class.as_ref()?.name.to_string()))
            .chain([name.clone()]);
        fields
            .map_err(|fault| {
                self.report
                    .left_out
                    .extend(names.map(|name| LeftOut { name, fault: fault.clone() }))
            })
            .ok()
            .map(|fields| Message { name, doc, fields })
    }

    /// Each of several classes may have its own `Request` inside it.
    fn with_its_outer_class(&self, name: String, version: &Version<'_>) -> String {
        let outer = |class: &Rc<Class>| class.outer.as_ref().map(|outer| outer.name.clone());
        let Some(own) = version.class.as_ref().filter(|class| *class.name == *name).and_then(outer)
        else {
            return name;
        };
        let namesakes = self.types.interpreter.program.classes_named(&name.as_str().into());
        if namesakes
            .iter()
            .filter(|class| !class.is_in_library())
            .filter_map(outer)
            .any(|other| other != own)
        {
            format!("{own}{name}")
        } else {
            name
        }
    }

    pub(super) fn layout(
        &self,
        version: &Version<'_>,
        pieces: &[Piece],
    ) -> Result<Vec<Part>, Fault> {
        self.layout_for(version, Untold::Refused).parts(pieces, true)
    }

    /// A writer may test a bool of its own, where its reader tests the bit that was made from it. Then the reader has the layout.
    fn as_its_reader(
        &self,
        (writer, pieces): Rest<'_, '_>,
        versions: &[Rest<'_, '_>],
    ) -> Option<Vec<Part>> {
        [Untold::Kept, Untold::NeverNull].into_iter().find_map(|untold| {
            let written = self.layout_for(writer, untold).parts(pieces, true).ok()?;
            let readers = versions.iter().filter(|each| each.0.finding.is_reader());
            let read =
                readers.filter_map(|each| self.layout(each.0, each.1).ok()).find(|read| {
                    let mut completed = written.clone();
                    complete(&mut completed, read);
                    explains(&completed, read)
                })?;
            Some(if written.iter().any(Part::has_an_untold_test) { read } else { written })
        })
    }

    fn layout_for<'l>(&'l self, version: &Version<'l>, untold: Untold) -> Layout<'l> {
        let finding = version.finding;
        let is_reader = finding.is_reader() && !finding.run.reads_as_written;
        let trusts_values = finding.supposed.is_none();
        Layout {
            terms: &self.types.interpreter.terms,
            run: &finding.run,
            is_reader,
            trusts_values,
            id: version.id_term.zip(version.frame.map(|frame| frame.1)),
            untold,
            next_id: 0,
        }
    }

    /// The `versions` without those that say nothing about the message's bytes.
    fn relevant<'v, 'f>(&mut self, name: &str, versions: &[Rest<'v, 'f>]) -> Vec<Rest<'v, 'f>> {
        // A class that is only sent, or only received, may inherit a method for the other way.
        let is_idle = |version: &Version<'_>| {
            let is_outdone = versions
                .iter()
                .any(|other| other.0.class == version.class && other.0.has_own_code());
            !version.has_own_code()
                && is_outdone
                && (version.finding.is_reader()
                    || !version.is_used
                    || version.finding.supposed.is_some())
                && version.finding.fault().is_none()
        };
        // A generic method could send any class, but the game is seen to send this one in another way.
        let is_only_possible = |version: &Version<'_>| {
            let is_sure = |other: &Version<'_>| {
                other.class == version.class
                    && other.finding.is_sent()
                    && other.finding.supposed.is_none()
            };
            version.finding.is_for_any_class() && versions.iter().any(|other| is_sure(other.0))
        };
        // A caller may go wrong far from a message that is seen to reach its socket.
        let is_whole = |version: &Version<'_>| {
            version.finding.is_at_a_socket() && version.finding.fault().is_none()
        };
        let is_unrelated = |version: &Version<'_>| {
            let mut callers = version
                .finding
                .trace
                .pieces
                .iter()
                .filter(|piece| piece.is_fault())
                .flat_map(Piece::callers);
            version.frame.is_none()
                && version.is_lost()
                && version.label_key().is_none()
                && version.finding.supposed.is_none()
                && versions.iter().any(|other| is_whole(other.0) && other.0.class == version.class)
                && !callers.any(|caller| caller.receiver == version.class)
        };
        for fault in versions
            .iter()
            .filter(|each| is_unrelated(each.0))
            .filter_map(|each| each.0.finding.fault())
        {
            self.report.warn(
                &fault.site,
                format!("another way to send `{name}` would not be found: {}", fault.reason),
            );
        }
        versions
            .iter()
            .filter(|each| !is_idle(each.0) && !is_only_possible(each.0) && !is_unrelated(each.0))
            .copied()
            .collect()
    }

    fn untagged(
        &mut self,
        name: &str,
        doc: &str,
        versions: &[Rest<'_, '_>],
    ) -> Result<Vec<Field>, Fault> {
        let versions = self.relevant(name, versions);
        if let Some(fault) = versions.iter().find_map(|each| each.0.finding.fault()) {
            return Err(fault.clone());
        }
        let (mut writers, mut readers, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
        for &(version, pieces) in &versions {
            match (self.layout(version, pieces), version.finding.is_reader()) {
                (Ok(parts), is_reader) => if is_reader { &mut readers } else { &mut writers }
                    .push(Stated { version, parts }),
                (Err(fault), true) => unclear.push(fault),
                (Err(fault), false) => writers.push(Stated {
                    version,
                    parts: self.as_its_reader((version, pieces), &versions).ok_or(fault)?,
                }),
            }
        }
        drop_callers_of_general_writers(&mut writers);
        settle_open_writers(&mut writers, &readers);
        // A class's own writer has the best names. Of readers, the one that reads most and tests least says most.
        writers.sort_by_key(|each| {
            (
                !each.version.finding.is_own,
                each.parts.iter().filter(|part| part.about.path.is_none()).count(),
            )
        });
        readers.sort_by_key(|each| {
            (
                std::cmp::Reverse(each.parts.len()),
                each.parts.iter().filter(|part| !part.conditions.is_empty()).count(),
            )
        });
        let terms = &self.types.interpreter.terms;
        let is_a_sum = |part: &&Part| matches!(part.shape, Shape::Number(value, _) if terms.sources(value).output);
        if let Some(sum) = writers.iter().flat_map(|each| &each.parts).find(is_a_sum) {
            self.report.warn(&sum.about.stack.site(), "this is a checksum. In the schema it is a plain number, which your code must work out".into());
        }
        let has_writer = !writers.is_empty();
        let mut chosen = match (has_writer, unclear.is_empty()) {
            (true, _) => writers.remove(0),
            (false, true) => readers.remove(0),
            (false, false) => return Err(unclear.remove(0)),
        };
        for fault in unclear {
            self.report.warn(
                &fault.site,
                format!(
                    "`{name}` is as its writer has it, but this reader could not be compared: {}",
                    fault.reason
                ),
            );
        }
        if chosen.version.frame.is_some() {
            readers.retain(|reader| !chosen.starts_before(reader));
        } else if let Some(reader) = readers.first().filter(|_| has_writer) {
            for writer in writers
                .iter_mut()
                .chain([&mut chosen])
                .filter(|writer| writer.starts_before(reader))
            {
                writer.parts.remove(0);
            }
        }
        for (writer, reader) in
            writers.iter_mut().chain([&mut chosen]).zip(readers.first().into_iter().cycle())
        {
            join_counts(&mut writer.parts, &reader.parts);
        }
        // One item alone has the same bytes as a list of it that takes the rest.
        let as_a_list = writers
            .iter()
            .chain([&chosen])
            .chain(&readers)
            .find_map(|each| Some((as_the_rest(&each.parts)?.to_vec(), each.parts.clone())));
        if let Some((items, list)) = as_a_list.filter(|_| has_writer) {
            for writer in writers
                .iter_mut()
                .chain([&mut chosen])
                .filter(|writer| are_same(&writer.parts, &items))
            {
                writer.parts = list.clone();
            }
            readers.retain(|reader| {
                reader.version.frame.is_some()
                    || compare(&items, &reader.parts).is_some()
                    || as_the_rest(&chosen.parts).is_none()
            });
        }
        for other in &mut writers {
            fill_empty(&mut other.parts, &chosen.parts);
            fill_empty(&mut chosen.parts, &other.parts);
        }
        if let Some(other) = writers.iter().find(|other| !are_same(&chosen.parts, &other.parts)) {
            let difference = compare(&chosen.parts, &other.parts)
                .unwrap_or(Difference { written: None, read: None });
            let fault = chosen.site(difference.written).fault(format!(
                "another writer has the same id and other bytes, at {}",
                other.site(difference.read)
            ));
            let all: Vec<Rest<'_, '_>> =
                versions.iter().filter(|each| !each.0.finding.is_reader()).copied().collect();
            chosen.parts = self.as_branches(&all).ok_or(fault)?;
        }
        // Two dispatchers may lead to one handler, of which this message takes only one.
        let agrees = |reader: &Stated<'_, '_>| {
            reader.version.frame.is_some() && compare(&chosen.parts, &reader.parts).is_none()
        };
        if has_writer && readers.iter().any(agrees) {
            readers.retain(|reader| agrees(reader) || reader.version.frame.is_none());
        }
        for reader in &readers {
            let mut completed = chosen.parts.clone();
            complete(&mut completed, if has_writer { &reader.parts } else { &[] });
            // The types of a reader that takes other bytes may belong to other fields.
            if compare(&completed, &reader.parts).is_none_or(|difference| difference.read.is_none())
            {
                chosen.parts = completed;
            }
            self.check(name, &chosen, reader, has_writer)?;
        }
        // What arrives is what the reader expects, if this program never uses its own writer.
        let is_unused = has_writer
            && !chosen.version.is_used
            && writers.iter().all(|other| !other.version.is_used);
        let differs = |reader: &&Stated<'_, '_>| {
            reader.version.frame.is_some()
                && compare(&chosen.parts, &reader.parts)
                    .is_some_and(|difference| difference.read.is_some())
        };
        self.fields(
            name,
            doc,
            readers.iter().filter(|_| is_unused).find(differs).unwrap_or(&chosen),
        )
    }

    pub(super) fn compare_pair(&mut self, writer: &Version<'_>, reader: &Version<'_>) {
        let stated =
            |version| Some(Stated { version, parts: self.layout(version, version.body).ok()? });
        if let Some((mut writer, reader)) = stated(writer).zip(stated(reader)) {
            join_counts(&mut writer.parts, &reader.parts);
            complete(&mut writer.parts, &reader.parts);
            self.check(&writer.version.name(false), &writer, &reader, true).ok();
        }
    }

    fn check(
        &mut self,
        name: &str,
        chosen: &Stated<'_, '_>,
        reader: &Stated<'_, '_>,
        is_writer: bool,
    ) -> Result<(), Fault> {
        let Some(Difference { written, read }) = compare(&chosen.parts, &reader.parts) else {
            return Ok(());
        };
        let (here, there) = (chosen.site(written), reader.site(read));
        let is_unused = written.is_some_and(|part| {
            part.about.path.as_ref().is_some_and(|path| path.to_string() == UNUSED)
        });
        let [written, own] =
            [written, read].map(|part| part.map_or("nothing more".into(), Part::describe));
        let owner = |stated: &Stated<'_, '_>| {
            stated.version.label.as_ref().and_then(|label| label.owner.clone())
        };
        match read {
            None if reader.parts.is_empty() || !is_writer || is_unused => {}
            None => self.report.warn(
                &here,
                format!("`{name}` has {written} here, but its reader at {there} stops before that"),
            ),
            _ if !is_writer => {
                return Err(here.fault(format!(
                    "one reader has {written} here, and another has {own} at {there}"
                )));
            }
            _ if chosen.version.senders.is_empty()
                && owner(chosen)
                    .zip(owner(reader))
                    .is_some_and(|(one, other)| one.name != other.name) =>
            {
                return Err(here.fault(format!("{there} reads another message with this id, and the directions are not known: pass `--side`")));
            }
            _ => self.report.disagree(
                &here,
                format!(
                    "the writer of `{name}` has {written} here, but its reader has {own} at {there}"
                ),
            ),
        }
        Ok(())
    }

    /// A condition cannot always reach into a struct, so the fields may have to stay side by side.
    fn fields(
        &mut self,
        name: &str,
        doc: &str,
        stated: &Stated<'_, '_>,
    ) -> Result<Vec<Field>, Fault> {
        let mut refusal = String::new();
        for makes_structs in [true, false] {
            let nested = Nesting { program: self.types.interpreter.program, makes_structs }
                .message(&stated.parts);
            let fields = self.types.fields(&nested, &name.to_upper_camel_case(), doc)?;
            let mut definitions = self.types.needed_by(&fields);
            definitions.insert(
                String::new(),
                Definition::Struct(Struct::new(String::new(), fields.clone())),
            );
            match Schema::new(definitions, None) {
                Ok(_) => return Ok(fields),
                Err(flaws) => {
                    refusal =
                        format!("`{}` {}", flaws[0].place.trim_start_matches('.'), flaws[0].message)
                }
            }
        }
        Err(stated.version.site().fault(format!("Wire cannot state this: {refusal}")))
    }

    /// The pieces of a class's reader that has no dispatcher. It may or may not take the header too.
    pub(super) fn without_header<'f>(
        &self,
        reader: &Version<'f>,
        writer: Option<&Rest<'_, 'f>>,
    ) -> &'f [Piece] {
        let Some((header, Ok(written))) = writer.map(|each| {
            let all = &each.0.finding.trace.pieces;
            (&all[..all.len() - each.1.len()], self.layout(each.0, each.1))
        }) else {
            return reader.body;
        };
        let terms = &self.types.interpreter.terms;
        let size = |pieces: &[Piece]| terms.as_int(terms.size_of(pieces));
        let is_plain = |piece: &&Piece| matches!(piece.form, Form::Gap | Form::Number(..));
        let is_in_the_header = |&start: &usize| {
            let skipped = size(&reader.body[..start]);
            let is_its_end = (0..=header.len())
                .any(|from| skipped.is_some() && skipped == size(&header[from..]));
            is_its_end
                || start <= header.len()
                    && reader.body[..start].iter().all(|piece| piece.number().is_some())
        };
        let starts = (0..=reader.body.iter().take_while(is_plain).count()).filter(is_in_the_header);
        // A writer that is only inherited cannot show that a field of the class's own reader is the header.
        let is_own_field = |piece: &Piece| {
            let caller = piece.about.stack.all().find(|caller| !caller.is_plumbing);
            piece.about.path.is_some()
                && piece.about.ty.as_enum().is_none()
                && caller
                    .is_some_and(|caller| Some(&caller.method.scope.class) == reader.class.as_ref())
        };
        let is_inherited = writer.is_some_and(|each| {
            each.1.is_empty()
                && each.0.finding.is_own
                && Some(&each.0.finding.entry.scope.class) != each.0.class.as_ref()
        });
        let starts =
            starts.filter(|&start| !is_inherited || !reader.body[..start].iter().any(is_own_field));
        let agreement = |start: usize| {
            let read = self.layout(reader, &reader.body[start..]).unwrap_or_default();
            let names = |parts: &[Part]| {
                parts
                    .iter()
                    .find(|part| !matches!(part.shape, Shape::Unused(_)))
                    .and_then(|part| part.about.path.as_ref()?.step.name())
            };
            let skips = matches!(reader.body.get(start).map(|piece| &piece.form), Some(Form::Gap));
            let id_enum = writer.and_then(|each| each.0.id_enum());
            let has_the_id = id_enum.is_some()
                && reader.body.get(start).and_then(|piece| piece.about.ty.as_enum()) == id_enum;
            let agrees = compare(&written, &read).is_none();
            (
                agrees && names(&read).is_some() && names(&written) == names(&read),
                !has_the_id,
                agrees,
                !skips,
                names(&written) == names(&read),
                skips && size(&reader.body[..start]) == size(header),
                std::cmp::Reverse(start),
            )
        };
        &reader.body[starts.max_by_key(|&start| agreement(start)).unwrap_or(0)..]
    }
}

/// A caller of the method that sends any object of a class can only choose among its branches.
fn drop_callers_of_general_writers(writers: &mut Vec<Stated<'_, '_>>) {
    let general: Vec<&Version<'_>> = writers
        .iter()
        .filter(|each| {
            each.version.finding.supposed.is_some()
                && each.parts.iter().any(|part| !part.conditions.is_empty())
        })
        .map(|each| each.version)
        .collect();
    writers.retain(|Stated { version, .. }| {
        version.finding.supposed.is_some()
            || !general.iter().any(|own| {
                own.class == version.class
                    && version.finding.run.called.contains(&own.finding.entry.key())
            })
    });
}
