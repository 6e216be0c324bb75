//! The layout that one writer or reader gives a message, and the report if another one differs.

use super::Builder;
use super::compare::{Difference, compare, complete, explains, join_counts};
use super::layout::{Layout, Part, Shape, Untold};
use super::message::Rest;
use super::versions::Version;
use crate::tools::import::interpret::{Form, Piece, UNUSED};
use crate::tools::import::source::{Fault, Site};
use std::collections::HashSet;

#[derive(Clone)]
pub(super) struct Stated<'v, 'f> {
    pub(super) version: &'v Version<'f>,
    pub(super) parts: Vec<Part>,
}

impl Stated<'_, '_> {
    /// Whether a writer starts with a value, such as an id, that other code reads before it calls the class's `reader`.
    pub(super) fn starts_before(&self, reader: &Self) -> bool {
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

    pub(super) fn site(&self, part: Option<&Part>) -> Site {
        let class = self.version.class.as_ref();
        part.map_or_else(|| self.version.site(), |part| part.about.stack.message_site(class))
    }
}

impl Builder<'_> {
    pub(super) fn layout(
        &self,
        version: &Version<'_>,
        pieces: &[Piece],
    ) -> Result<Vec<Part>, Fault> {
        self.layout_for(version, Untold::Refused).parts(pieces, true)
    }

    /// A writer may test a bool of its own, where its reader tests the bit that was made from it. Then the reader has the layout.
    pub(super) fn as_its_reader(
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

    pub(super) fn check(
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

    /// LiteNetLib's reflection calls the writer and the reader of a field's class, so no run has compared those.
    pub(super) fn compare_parts(&mut self, versions: &[Version<'_>]) {
        let reflected = versions
            .iter()
            .filter(|version| version.frame.is_some() && version.finding.run.reads_as_written);
        let callers = reflected.flat_map(|version| version.body).flat_map(Piece::callers);
        let parts: HashSet<usize> =
            callers.filter_map(|caller| Some(caller.receiver.as_ref()?.id)).collect();
        let stated = |name: &str| -> Vec<Stated<'_, '_>> {
            let own = versions.iter().filter(|version| {
                let finding = version.finding;
                finding.is_own
                    && finding.constructor.is_none()
                    && version.frame.is_none()
                    && *finding.entry.name == *name
                    && finding.is_reader() == (name == "Deserialize")
                    && version.class.as_ref().is_some_and(|class| parts.contains(&class.id))
            });
            own.filter_map(|version| {
                Some(Stated { version, parts: self.layout(version, version.body).ok()? })
            })
            .collect()
        };
        let (writers, readers) = (stated("Serialize"), stated("Deserialize"));
        for mut writer in writers {
            if let Some(reader) =
                readers.iter().find(|reader| reader.version.class == writer.version.class)
            {
                join_counts(&mut writer.parts, &reader.parts);
                complete(&mut writer.parts, &reader.parts);
                self.check(&writer.version.name(false), &writer, reader, true).ok();
            }
        }
    }
}
