//! Finds the one layout among all the writers and readers of a message.

use super::Builder;
use super::compare::{
    Difference, are_same, compare, complete, fill_empty, is_a_branch, join_counts,
};
use super::layout::{Extent, Part, Shape};
use super::message::Rest;
use super::stated::Stated;
use super::versions::Version;
use crate::tools::import::interpret::{Piece, Terms};
use crate::tools::import::source::Fault;

/// The best of each comes first.
#[derive(Default)]
struct Layouts<'v, 'f> {
    writers: Vec<Stated<'v, 'f>>,
    readers: Vec<Stated<'v, 'f>>,
    /// Why the other readers have no layout.
    unclear: Vec<Fault>,
}

impl<'v, 'f> Layouts<'v, 'f> {
    /// A class's own writer has the best names. Of readers, the one that reads most and tests least says most.
    fn sort(&mut self) {
        self.writers.sort_by_key(|each| {
            (
                !each.version.finding.is_own,
                each.parts.iter().filter(|part| part.about.path.is_none()).count(),
            )
        });
        self.readers.sort_by_key(|each| {
            (
                std::cmp::Reverse(each.parts.len()),
                each.parts.iter().filter(|part| !part.conditions.is_empty()).count(),
            )
        });
    }

    /// The reader that tells the writers apart by one number, and has a branch for each.
    fn into_reader_of_all(self, terms: &Terms) -> Option<Stated<'v, 'f>> {
        let takes_all = |reader: &Stated<'_, '_>| {
            self.writers.iter().all(|writer| is_a_branch(&writer.parts, &reader.parts, terms))
        };
        self.readers.iter().all(takes_all).then(|| self.readers.first().cloned())?
    }

    /// Takes away the differences in form that change no byte. There must be a writer.
    fn align(&mut self) {
        let Self { writers, readers, .. } = self;
        if writers[0].version.frame.is_some() {
            readers.retain(|reader| !writers[0].starts_before(reader));
        }
        if let Some(reader) = readers.first() {
            let has_no_header = writers[0].version.frame.is_none();
            for writer in writers.iter_mut() {
                if has_no_header && writer.starts_before(reader) {
                    writer.parts.remove(0);
                }
                join_counts(&mut writer.parts, &reader.parts);
            }
        }
        // One item alone has the same bytes as a list of it that takes the rest.
        let as_a_list = writers
            .iter()
            .chain(&*readers)
            .find_map(|each| Some((as_the_rest(&each.parts)?.to_vec(), each.parts.clone())));
        if let Some((items, list)) = as_a_list {
            for writer in writers.iter_mut().filter(|writer| are_same(&writer.parts, &items)) {
                writer.parts = list.clone();
            }
            readers.retain(|reader| {
                reader.version.frame.is_some()
                    || compare(&items, &reader.parts).is_some()
                    || as_the_rest(&writers[0].parts).is_none()
            });
        }
        if let [best, others @ ..] = &mut writers[..] {
            for other in others {
                fill_empty(&mut other.parts, &best.parts);
                fill_empty(&mut best.parts, &other.parts);
            }
        }
    }
}

impl Builder<'_> {
    pub(super) fn reconcile<'v, 'f>(
        &mut self,
        name: &str,
        versions: &[Rest<'v, 'f>],
    ) -> Result<Stated<'v, 'f>, Fault> {
        let versions = self.relevant(name, versions);
        let mut all = self.layouts(&versions)?;
        if all.writers.is_empty() {
            return self.only_read(name, all);
        }
        self.warn_of_doubts(name, &all);
        all.align();
        let mut chosen = match self.one_writer(&all.writers, &versions) {
            Ok(writer) => writer,
            Err(fault) => {
                return all.into_reader_of_all(&self.types.interpreter.terms).ok_or(fault);
            }
        };
        // Two dispatchers may lead to one handler, of which this message takes only one.
        let agrees = |reader: &Stated<'_, '_>| {
            reader.version.frame.is_some() && compare(&chosen.parts, &reader.parts).is_none()
        };
        if all.readers.iter().any(agrees) {
            all.readers.retain(|reader| agrees(reader) || reader.version.frame.is_none());
        }
        for reader in &all.readers {
            let mut completed = chosen.parts.clone();
            complete(&mut completed, &reader.parts);
            // The types of a reader that takes other bytes may belong to other fields.
            if compare(&completed, &reader.parts).is_none_or(|difference| difference.read.is_none())
            {
                chosen.parts = completed;
            }
            self.check(name, &chosen, reader, true)?;
        }
        // What arrives is what the reader expects, if this program never uses its own writer.
        let is_unused = all.writers.iter().all(|writer| !writer.version.is_used);
        let differs = |reader: &Stated<'_, '_>| {
            is_unused
                && reader.version.frame.is_some()
                && compare(&chosen.parts, &reader.parts)
                    .is_some_and(|difference| difference.read.is_some())
        };
        Ok(all.readers.into_iter().find(differs).unwrap_or(chosen))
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

    fn layouts<'v, 'f>(&self, versions: &[Rest<'v, 'f>]) -> Result<Layouts<'v, 'f>, Fault> {
        if let Some(fault) = versions.iter().find_map(|each| each.0.finding.fault()) {
            return Err(fault.clone());
        }
        let mut all = Layouts::default();
        for &(version, pieces) in versions {
            match (self.layout(version, pieces), version.finding.is_reader()) {
                (Ok(parts), true) => all.readers.push(Stated { version, parts }),
                (Err(fault), true) => all.unclear.push(fault),
                (parts, false) => {
                    let parts = parts.or_else(|fault| {
                        self.as_its_reader((version, pieces), versions).ok_or(fault)
                    })?;
                    all.writers.push(Stated { version, parts });
                }
            }
        }
        drop_callers_of_general_writers(&mut all.writers);
        settle_open_writers(&mut all.writers, &all.readers);
        all.sort();
        Ok(all)
    }

    fn only_read<'v, 'f>(
        &mut self,
        name: &str,
        mut all: Layouts<'v, 'f>,
    ) -> Result<Stated<'v, 'f>, Fault> {
        all.unclear.into_iter().next().map_or(Ok(()), Err)?;
        let chosen = all.readers.remove(0);
        for reader in all
            .readers
            .iter()
            .filter(|reader| chosen.version.frame.is_none() || !chosen.starts_before(reader))
        {
            self.check(name, &chosen, reader, false)?;
        }
        Ok(chosen)
    }

    fn warn_of_doubts(&mut self, name: &str, all: &Layouts<'_, '_>) {
        let terms = &self.types.interpreter.terms;
        let is_a_sum = |part: &&Part| matches!(part.shape, Shape::Number(value, _) if terms.sources(value).output);
        if let Some(sum) = all.writers.iter().flat_map(|each| &each.parts).find(is_a_sum) {
            let text = "this is a checksum. In the schema it is a plain number, which your code must work out";
            self.report.warn(&sum.about.stack.site(), text.into());
        }
        for Fault { site, reason } in &all.unclear {
            self.report.warn(site, format!("`{name}` is as its writer has it, but this reader could not be compared: {reason}"));
        }
    }

    /// Writers that differ are one message only if a flag tells them apart.
    fn one_writer<'v, 'f>(
        &self,
        writers: &[Stated<'v, 'f>],
        versions: &[Rest<'_, '_>],
    ) -> Result<Stated<'v, 'f>, Fault> {
        let mut best = writers[0].clone();
        if let Some(other) = writers[1..].iter().find(|other| !are_same(&best.parts, &other.parts))
        {
            let Difference { written, read } = compare(&best.parts, &other.parts)
                .unwrap_or(Difference { written: None, read: None });
            let fault = best.site(written).fault(format!(
                "another writer has the same id and other bytes, at {}",
                other.site(read)
            ));
            let all: Vec<Rest<'_, '_>> =
                versions.iter().filter(|each| !each.0.finding.is_reader()).copied().collect();
            best.parts = self.as_branches(&all).ok_or(fault)?;
        }
        Ok(best)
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
