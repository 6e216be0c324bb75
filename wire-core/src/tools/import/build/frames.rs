//! Gives each version its header, its id and its class.

use super::header::{Header, Lead};
use super::network::Network;
use super::structs::LabelKey;
use super::versions::Version;
use crate::describe::{HeaderRole, Int, Struct};
use crate::tools::import::interpret::{Flow, Form, Interpreter, Label, Piece};
use crate::tools::import::names::{Class, Member, Program, Ty};
use crate::tools::import::source::Fault;
use crate::tools::import::survey::{Finding, Sides};
use crate::tools::import::syntax::{Method, Name, TypeRef};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

const MOST_HEADERS: usize = 4;

/// The messages that have one header.
#[derive(Clone)]
pub(super) struct Framing {
    pub(super) layout: Struct,
    /// The numbers of the header as the code has it, even if the user has stated another.
    pub(super) ints: Vec<Int>,
    pub(super) is_stated: bool,
    pub(super) is_udp: bool,
    /// Why its messages are left out.
    pub(super) fault: Option<Fault>,
    /// The same for those that are not seen to be sent.
    pub(super) trailer: Option<Fault>,
}

impl Version<'_> {
    fn may_be_a_frame(&self) -> bool {
        let is_whole = if self.finding.is_reader() {
            self.finding.reads_id || self.leads.iter().any(Lead::is_id)
        } else {
            // A helper may start with a constant too.
            let is_a_message = self.finding.is_sent()
                || self.finding.is_own
                || self.leads.iter().any(Lead::is_named)
                || self.finding.trace.flow == Flow::Returned;
            // What a library was writing is a message, even if it did not come to an end.
            let is_a_librarys =
                self.finding.entry.scope.class.is_known() && self.leads.iter().any(Lead::is_id);
            self.finding.trace.flow != Flow::Lost && is_a_message || is_a_librarys
        };
        is_whole && !self.is_inner && self.frame.is_none() && !self.has_broken_header()
    }

    fn join(&mut self, framing: usize, header: &Header, lacks: usize) {
        let id = &self.leads[header.id_at - lacks];
        (self.frame, self.label) = (id.value.map(|id| (framing, id)), id.label.clone());
        self.id_term = self.finding.trace.pieces[header.id_at - lacks].number().map(|id| id.0);
        self.body = &self.finding.trace.pieces[header.ints.len() - lacks..];
    }

    /// The number of its first pieces that are the header, or the end of that. A handler may get the whole frame, and
    /// then skips the header or reads the id again.
    fn header_in_body(&self, header: &[Int], interpreter: &Interpreter<'_>) -> Option<usize> {
        let Interpreter { program, terms, .. } = interpreter;
        let owner = self.label.as_ref().and_then(Label::in_enum);
        let is_in_a_value =
            |piece: &Piece| piece.callers().any(|caller| program.gives_a_value(&caller.method));
        let sizes: Vec<i128> =
            (0..header.len()).map(|from| super::header::size(&header[from..])).collect();
        (1..=self.body.len().min(sizes.first().copied().unwrap_or(0) as usize)).find(|&count| {
            let (start, size) =
                (&self.body[..count], terms.as_int(terms.size_of(&self.body[..count])));
            let has_the_id = owner.is_some()
                && start.iter().any(|piece| piece.about.ty.as_enum() == owner)
                || !self.finding.is_called_by_a_library()
                    && start.iter().all(|piece| {
                        piece.number().is_some()
                            && piece.about.path.is_none()
                            && !is_in_a_value(piece)
                    });
            match start.iter().all(|piece| matches!(piece.form, Form::Gap)) {
                true => size == sizes.first().copied(),
                false => {
                    count <= header.len()
                        && has_the_id
                        && size.is_some_and(|size| sizes.contains(&size))
                }
            }
        })
    }

    /// Whether it is a length and then any bytes, as code that sends or splits a stream has it.
    fn wraps(&self) -> bool {
        let pieces = &self.finding.trace.pieces;
        let is_outermost = self.finding.is_sent()
            || self.finding.is_reader() && self.finding.case.is_none() && !self.finding.is_own;
        is_outermost
            && pieces.len() == self.leads.len() + 1
            && pieces.last().is_some_and(Piece::is_copy)
            && !self.leads.iter().any(Lead::is_named)
    }
}

/// The best header for the frames that have none yet.
fn next_header(
    versions: &[Version<'_>],
    network: &Network<'_>,
    is_first: bool,
    refused: &HashSet<usize>,
) -> Option<Header> {
    let candidates: Vec<&Version<'_>> = versions
        .iter()
        .enumerate()
        .filter_map(|(at, version)| (!refused.contains(&at)).then_some(version))
        .filter(|version| {
            version.may_be_a_frame()
                && (version.finding.fault().is_none() || version.finding.is_reader())
        })
        .collect();

    let open: Vec<(&[Lead], bool)> = candidates
        .iter()
        .filter(|version| is_first || version.finding.is_sent_or_read())
        .map(|version| (&version.leads[..], version.finding.is_sent_or_read()))
        .collect();
    // A helper that makes a frame says less than the code that sends one.
    let sent: Vec<(&[Lead], bool)> = candidates
        .iter()
        .filter(|version| version.finding.is_sent() && !version.wraps())
        .map(|version| (&version.leads[..], true))
        .collect();
    let found = Header::choose(&open)?;
    let is_for_all = |header: &Header| {
        sent.len() > 1 && sent.iter().all(|frame| header.fits(frame.0) && !found.fits(frame.0))
    };
    let has_reader =
        candidates.iter().any(|version| version.finding.is_reader() && found.fits(&version.leads));
    let found =
        Header::choose(&sent).filter(|header| !has_reader && is_for_all(header)).unwrap_or(found);
    // Code that has the whole frame knows more than code that has only its end.
    let longer =
        open.iter().filter(|frame| frame.1 && !found.fits(frame.0)).copied().collect::<Vec<_>>();
    let longer = Header::choose(&longer).filter(|longer| {
        longer.length.is_some() && found.length.is_none() && longer.ends_with(&found)
    });
    let has_sent_one = versions
        .iter()
        .any(|version| version.finding.is_at_a_socket() && found.fits(&version.leads));
    // A helper for a field of bytes puts a length before them too.
    let is_for_fields = |wrapper: &Version<'_>| {
        let helper = &wrapper.finding.entry;
        let reads_floats = helper
            .scope
            .class
            .ty()
            .bodies()
            .iter()
            .any(|method| method.returns == TypeRef::named("float"));

        let frames = candidates.iter().filter(|version| found.fits(&version.leads));
        let mut callers = frames
            .flat_map(|version| version.body.iter().skip(found.ints.len()))
            .flat_map(Piece::callers);
        reads_floats
            && wrapper.finding.trace.pieces[0].about.stack.all().all(|caller| caller.is_plumbing)
            || callers.any(|caller| {
                caller.method.key() == helper.key()
                    || caller.is_plumbing && caller.method.scope.class == helper.scope.class
            })
    };
    let wrapped = versions
        .iter()
        .filter(|version| version.wraps() && !has_sent_one && network.is_near_a_socket(version))
        .filter(|version| version.finding.is_at_a_socket() || !is_for_fields(version))
        .find_map(|version| found.wrapped(&version.leads));
    longer.filter(|_| !has_sent_one).or(wrapped).or(Some(found))
}

/// The position of each version that has this header, and how many of its numbers that one does not see.
fn members_of(header: &Header, versions: &[Version<'_>]) -> Vec<(usize, usize)> {
    let mut members = Vec::new();
    for (at, version) in versions.iter().enumerate().filter(|(_, version)| version.may_be_a_frame())
    {
        let is_on_the_wire = version.finding.is_at_a_socket() && version.finding.fault().is_none();
        let lacks = header.fits(&version.leads).then_some(0).or_else(|| {
            header
                .lacks(
                    &version.leads,
                    version.finding.is_reader() || version.finding.fault().is_some(),
                )
                .filter(|_| !is_on_the_wire)
                // A helper that gives some bytes may start with any constant.
                .filter(|_| {
                    version.finding.is_sent_or_read()
                        || version.finding.supposed.is_some()
                        || version.leads.iter().any(Lead::is_named)
                })
        });
        members.extend(lacks.map(|lacks| (at, lacks)));
    }
    members
}

/// Finds the headers, the one with the most messages first.
pub(super) fn find_headers(versions: &mut [Version<'_>], network: &Network<'_>) -> Vec<Framing> {
    let mut framings: Vec<Framing> = Vec::new();
    let mut refused: HashSet<usize> = HashSet::new();
    for _ in 0..MOST_HEADERS {
        let Some(header) = next_header(versions, network, framings.is_empty(), &refused) else {
            break;
        };
        let members = members_of(&header, versions);
        let sent = members
            .iter()
            .map(|&(at, _)| versions[at].finding.trace.flow)
            .filter(|flow| matches!(flow, Flow::Sent { .. }));
        let is_udp = sent.clone().next().is_some()
            && sent.into_iter().all(|flow| matches!(flow, Flow::Sent { is_udp: true, .. }));
        let ids: BTreeSet<_> = members
            .iter()
            .map(|&(at, lacks)| versions[at].leads[header.id_at - lacks].value)
            .collect();
        let is_reader = |at: usize| versions[at].finding.is_reader();
        let is_new_way = members.iter().all(|member| {
            !(0..versions.len())
                .any(|at| versions[at].frame.is_some() && is_reader(at) == is_reader(member.0))
        });
        // A single frame that fits no header has most likely a wrong length, and is no protocol of its own.
        let is_only_a_prefix =
            ids.len() == 1 && members.iter().any(|member| versions[member.0].wraps());
        // The program sends something else, and this is most likely the format of its files.
        let is_foreign = framings.is_empty()
            && members.iter().map(|member| versions[member.0].finding).all(|finding| {
                !finding.is_sent() && (finding.run.has_foreign_input || !finding.is_reader())
            })
            && versions.iter().any(|version| {
                version.finding.is_at_a_socket()
                    && version.leads.is_empty()
                    && version.finding.trace.pieces.len() > 1
                    && version.finding.fault().is_none()
            });
        // Code that looks at the header before it reads the frame seems to have a longer one.
        let is_read_twice = framings
            .first()
            .is_some_and(|main| header.ints == [&main.ints[..], &main.ints].concat());
        if members.is_empty()
            || is_only_a_prefix
            || is_foreign
            || is_read_twice
            || !(framings.is_empty()
                || is_udp
                || is_new_way && (ids.len() > 1 || !is_reader(members[0].0))
                || members.iter().any(|member| {
                    versions[member.0].finding.is_at_a_socket()
                        && versions[member.0].leads.iter().any(Lead::is_id)
                })
                || ids.len() > 1
                    && members.iter().any(|member| {
                        versions[member.0].finding.is_sent()
                            && versions[member.0].leads.iter().any(Lead::is_named)
                    }))
        {
            if framings.is_empty() {
                break;
            }
            refused.extend(members.iter().map(|member| member.0));
            continue;
        }
        let layout = header
            .to_struct(&members.iter().map(|&(at, _)| &versions[at].leads[..]).collect::<Vec<_>>());
        members
            .into_iter()
            .for_each(|(at, lacks)| versions[at].join(framings.len(), &header, lacks));
        framings.push(Framing {
            layout,
            ints: header.ints,
            is_stated: false,
            is_udp,
            fault: None,
            trailer: None,
        });
    }
    framings
}

/// A handler that is given its id beside its bytes belongs to the main header, if there is one. It fails if
/// the code that sends any payload, or passes it on, has more before that than the header.
pub(super) fn place_handlers(
    versions: &mut [Version<'_>],
    framings: &[Framing],
    interpreter: &Interpreter<'_>,
) -> Result<(), Fault> {
    let Some(main) = framings.first() else { return Ok(()) };
    let second_ids = super::ids::only_in_bodies(versions);
    let is_handler = |version: &Version<'_>| {
        version.id_enum().is_none_or(|owner| !second_ids.contains(&owner.id))
            && !version.is_inner
            && !version.finding.reads_id
            && version.frame.is_none()
            && version.finding.case.is_some()
    };
    let enums: Vec<Ty> = versions
        .iter()
        .filter(|version| is_handler(version))
        .filter_map(|version| Some(version.id_enum()?.ty()))
        .collect();
    let has_more = |version: &&Version<'_>| {
        let (header, rest) =
            version.finding.trace.pieces.split_at(version.leads.len().min(main.ints.len()));
        let has_any_id = header
            .iter()
            .zip(&version.leads)
            .any(|(piece, lead)| lead.value.is_none() && enums.contains(&piece.about.ty));
        has_any_id
            && version.leads.len() > main.ints.len()
            && version.finding.is_sent()
            && rest.iter().flat_map(Piece::walk).any(Piece::is_copy)
    };
    let after_the_id = main
        .layout
        .fields
        .iter()
        .rev()
        .take_while(|field| field.role != Some(HeaderRole::Id))
        .count();
    let reads_more = |version: &&Version<'_>| {
        let Finding { trace, case, .. } = version.finding;
        let mut rest = trace
            .pieces
            .iter()
            .skip_while(|piece| !enums.contains(&piece.about.ty))
            .skip(1 + after_the_id);
        version.finding.is_reader()
            && case.is_none()
            && !version.is_inner
            && rest.next().is_some_and(|piece| piece.number().is_some())
            && rest.any(Piece::is_fault)
    };
    let before_handlers = versions.iter().find(|version| has_more(version) || reads_more(version));
    if let Some(code) = before_handlers.filter(|_| !main.is_stated) {
        return Err(code.site().fault("this has more before a payload than the header that was found, so no handler is imported: pass `--header`"));
    }
    // A writer of the same id knows which of several headers it has. The first header wins.
    let mut written: Vec<_> = versions
        .iter()
        .filter_map(|version| Some((version.label_key()?, version.frame?.0)))
        .collect();
    written.sort_by_key(|each| std::cmp::Reverse(each.1));
    let written: HashMap<LabelKey, usize> = written.into_iter().collect();
    for version in versions.iter_mut().filter(|version| is_handler(version)) {
        let Some((id, _)) = version.finding.case else { continue };
        let framing = version
            .label_key()
            .and_then(|key| written.get(&key).copied())
            .filter(|&at| !framings[at].is_udp)
            .unwrap_or(0);
        version.frame = Some((framing, id));
        version.body =
            &version.body[version.header_in_body(&main.ints, interpreter).unwrap_or(0)..];
    }
    Ok(())
}

pub(super) fn find_classes(versions: &mut [Version<'_>], program: &Program, sides: &Sides<'_>) {
    versions.iter_mut().for_each(|version| version.class = version.find_class(program));
    // A class with a static writer and a static reader, and with one id, is a message too.
    let static_class = |version: &Version<'_>| {
        version
            .caller()
            .map(|caller| &caller.method)
            .filter(|method| method.modifiers.is_static())
            .map(|method| method.scope.class.clone())
    };
    let mut ids: HashMap<usize, (BTreeSet<i128>, BTreeSet<Name>)> = HashMap::new();
    for (version, class) in versions
        .iter()
        .filter(|version| version.class.is_none())
        .filter_map(|version| Some((version, static_class(version)?)))
    {
        let own = ids.entry(class.id).or_default();
        own.0.extend(version.frame.map(|frame| frame.1));
        let entry = &version.finding.entry;
        let is_its_reader = version.finding.is_reader()
            && entry.scope.class == class
            && program.resolve(&entry.returns, &entry.scope) != Ty::Void;
        own.1.extend(is_its_reader.then(|| entry.name.clone()));
    }
    for version in versions.iter_mut().filter(|version| version.class.is_none()) {
        let is_message = |class: &Rc<Class>| {
            ids.get(&class.id).is_some_and(|(ids, readers)| {
                (1..=2).contains(&readers.len())
                    && (ids.len() == 1 || ids.is_empty() && version.finding.has_own_fields())
            })
        };
        version.class = static_class(version).filter(is_message);
    }

    // What a constructor gives is only a guess beside what the game does with the object.
    let best = |version: &Version<'_>| {
        let sets_an_id = |own: &Member<Method>| {
            version.class.as_ref() == Some(&own.scope.class)
                && !own.mentions.assigned.is_empty()
                && version.frame.is_some_and(|frame| frame.1 > 0)
        };
        version
            .finding
            .constructor
            .as_ref()
            .map_or(2, |own| usize::from(!own.parameters.is_empty() || sets_an_id(own)))
    };
    let mut ranks: HashMap<usize, usize> = HashMap::new();
    for version in
        versions.iter().filter(|version| version.frame.is_some() && !version.finding.is_reader())
    {
        let rank =
            ranks.entry(version.class.as_ref().map_or(usize::MAX, |class| class.id)).or_default();
        *rank = best(version).max(*rank);
    }
    let is_supposed = |version: &Version<'_>| {
        version.frame.is_some()
            && version.finding.supposed.is_some()
            && !version.finding.is_reader()
    };
    let frames: HashSet<_> = versions
        .iter()
        .filter(|version| is_supposed(version))
        .filter_map(|version| Some((version.class.as_ref()?.id, version.frame)))
        .collect();
    for version in versions.iter_mut().filter(|version| is_supposed(version)) {
        // An heir with the same id takes the place of its base only if the game is seen to create it.
        let is_a_rival = |heir: &Rc<Class>| {
            frames.contains(&(heir.id, version.frame)) && sides.creations(heir).is_empty()
        };
        let is_only_a_base = |class: &_| {
            let heirs = program.heirs(class);
            !heirs.iter().all(is_a_rival) && sides.creations(class).is_empty()
        };
        if version
            .class
            .as_ref()
            .is_some_and(|class| ranks[&class.id] > best(version) || is_only_a_base(class))
        {
            (version.frame, version.is_inner) = (None, true);
        }
    }
}
