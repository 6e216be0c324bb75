//! Which of a frame's first numbers is the id, and which the length. One frame can be taken in several ways,
//! so the way that fits the most messages is chosen.

use super::types::numbered;
use crate::describe::{Covers, Field, HeaderRole, Int, IntForm, IntType, Struct, Type};
use crate::dialect::{Endian, Width};
use crate::tools::import::interpret::{Flow, Form, Label, Node, Piece, Term, Terms};
use crate::tools::import::survey::Finding;
use std::collections::BTreeSet;

const MOST_NUMBERS: usize = 6;

/// One of a trace's first numbers.
#[derive(Clone)]
pub(super) struct Lead {
    int: Int,
    pub(super) value: Option<i128>,
    /// Whether the code says that value here, and did not only put it in a field at some time.
    is_literal: bool,
    pub(super) label: Option<Label>,
    name: Option<String>,
    /// What it has more than the size of all after it, if that is a constant.
    excess: Option<i128>,
    /// Whether it could be only the prefix of the one piece after it.
    is_prefix: bool,
    is_read: bool,
    is_an_enum: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct Header {
    pub(super) ints: Vec<Int>,
    pub(super) id_at: usize,
    /// With its excess.
    pub(super) length: Option<(usize, i128)>,
}

pub(super) fn leads(finding: &Finding, terms: &Terms) -> Vec<Lead> {
    let pieces = &finding.trace.pieces;
    let count =
        if finding.case.is_some() { finding.trace.before_dispatch.max(1) } else { MOST_NUMBERS };
    let mut after = terms.size_of(pieces);
    let lead = |(at, piece): (usize, &Piece)| {
        // A writer may leave room for a number that the transport fills in.
        let room = terms.as_int(piece.size).filter(|size| {
            matches!((&piece.form, size), (Form::Gap, 1 | 2 | 4)) && !finding.is_reader() && at > 0
        });
        let room = room
            .map(|size| (Term::NULL, Int::fixed(IntType::unsigned(size as usize), Endian::Little)));
        let (value, int) = piece
            .number()
            .or(room)
            .filter(|_| !matches!(piece.about.ty, crate::tools::import::names::Ty::Float(_)))?;
        after = terms.minus(after, piece.size);
        let known = terms.evaluate(value, &|term, _| finding.run.known.get(&term).copied());
        let wrapped = |known: i128| {
            if int.ty.has(known) || int.fixed_size().is_none() {
                known
            } else {
                known.rem_euclid(1 << (8 * int.ty.size))
            }
        };
        let is_named = piece.about.label.as_ref().is_some_and(|label| {
            label.is_id || label.owner.as_ref().is_some_and(|owner| owner.ty().as_enum().is_some())
        });
        let name = piece.about.path.as_ref().and_then(|path| path.step.name());
        let is_its_text = |next: &Piece| {
            matches!((&next.form, terms.distance(value, next.size)), (Form::Text(..), Some(0 | 1)))
        };
        // The size of a fixed message is a constant too, but it is no id.
        let is_a_size = matches!(*terms.node(value), Node::Length(_) | Node::ByteCount(_))
            || piece.about.label.is_none()
                && (piece.is_a_length() || pieces.get(at + 1).is_some_and(is_its_text));
        Some(Lead {
            int: if int.form == IntForm::Var {
                Width::Var.int(Endian::Little)
            } else if int.form == IntForm::Mirror && !int.ty.is_signed {
                Width::Mirror.int(Endian::Little)
            } else {
                int
            },
            value: known.map(wrapped).filter(|_| !is_a_size),
            is_literal: terms.as_int(value).is_some(),
            label: piece.about.label.clone(),
            name,
            excess: terms
                .distance(value, after)
                .or_else(|| terms.distance(terms.int(known?), after))
                .filter(|_| !is_named),
            is_read: finding.is_reader(),
            is_an_enum: piece.about.ty.as_enum().is_some_and(|class| !class.is_in_library())
                || piece.about.label.as_ref().and_then(Label::in_enum).is_some(),
            is_prefix: terms.as_int(value).is_none()
                && finding.trace.flow != Flow::Read
                && pieces.get(at + 1).is_some_and(|next| {
                    at + 2 == pieces.len()
                        || next.number().is_none() && terms.distance(value, next.size).is_some()
                }),
        })
    };
    let mut leads: Vec<Lead> =
        pieces.iter().take(count.min(MOST_NUMBERS)).enumerate().map_while(lead).collect();
    // What comes after a library's id is the body.
    if !finding.is_reader() || finding.run.reads_as_written {
        leads.iter_mut().skip_while(|lead| !lead.is_id()).for_each(|lead| lead.excess = None);
    }
    // The size of a fixed message, before an id that has a name.
    if let [first, second, ..] = &mut leads[..]
        && first.label.is_none()
        && first.excess == Some(0)
        && second.is_named()
    {
        first.value = None;
    }
    leads
}

impl Lead {
    pub(super) fn is_id(&self) -> bool {
        self.label.as_ref().is_some_and(|label| label.is_id)
    }

    /// Whether it cannot be the length of a message with a fixed size.
    pub(super) fn is_no_length(&self) -> bool {
        self.excess.is_none_or(|excess| excess.abs() > 8)
    }

    pub(super) fn is_named(&self) -> bool {
        self.label.as_ref().is_some_and(|label| {
            label.is_id || label.owner.as_ref().is_some_and(|owner| !owner.is_in_library())
        })
    }
}

pub(super) fn size(ints: &[Int]) -> i128 {
    ints.iter().map(|int| int.size(0) as i128).sum()
}

fn is_alike(one: &[Int], other: &[Int]) -> bool {
    one.len() == other.len()
        && one
            .iter()
            .zip(other)
            .all(|(one, other)| (one.ty.size, one.form) == (other.ty.size, other.form))
}

impl Header {
    /// Each way to take a frame that starts with `leads`.
    fn all_for(leads: &[Lead]) -> Vec<Self> {
        let marked = leads.iter().position(Lead::is_id);
        let is_id = |&at: &usize| {
            let follows_an_enum = || leads[..at].iter().any(|lead| lead.is_an_enum);
            let is_a_librarys = leads[at].label.as_ref().is_some_and(|label| {
                !label.is_id && label.owner.as_ref().is_some_and(|owner| owner.is_in_library())
            });
            leads[at].value.is_some()
                && !is_a_librarys
                && marked.is_none_or(|marked| at == marked || at < marked && leads[at].is_named())
                && (leads[at].is_named() || !follows_an_enum())
        };
        let with_id = |id_at: usize| {
            let lengths = (0..leads.len())
                .filter(move |&at| at != id_at)
                .filter_map(|at| Some(Some((at, leads[at].excess?))));
            lengths.chain([None]).map(move |length| {
                let ints = leads[..=length.map_or(id_at, |length| length.0.max(id_at))]
                    .iter()
                    .map(|lead| lead.int)
                    .collect();
                Self { ints, id_at, length }
            })
        };
        // Any constant is the size of a fixed message plus something, and a prefix is that less the later fields.
        let is_likely = |header: &Self| {
            header.length.is_none_or(|(at, _)| {
                let more = header.covers().map_or(0, |covers| covers.1);
                (more >= -2 || at < header.id_at) && (leads[at].value.is_none() || more <= 16)
            })
        };
        (0..leads.len()).filter(is_id).flat_map(with_id).filter(is_likely).collect()
    }

    /// Whether the `leads` have all of the header's numbers and its length, whatever their id is.
    fn is_whole_in(&self, leads: &[Lead]) -> bool {
        let ints: Vec<Int> = leads.iter().take(self.ints.len()).map(|lead| lead.int).collect();
        is_alike(&ints, &self.ints)
            && self.length.is_none_or(|(at, excess)| leads[at].excess == Some(excess))
    }

    pub(super) fn fits(&self, leads: &[Lead]) -> bool {
        let is_marked_elsewhere = leads.iter().take(self.id_at).any(Lead::is_id);
        self.is_whole_in(leads) && leads[self.id_at].value.is_some() && !is_marked_elsewhere
    }

    /// For code that sees only a frame's later part, or takes no notice of its length: how many of the header's numbers it lacks.
    pub(super) fn lacks(&self, leads: &[Lead], is_reader: bool) -> Option<usize> {
        // A writer that has the whole header, with an id that is not known yet, lacks nothing.
        let is_whole = !is_reader && self.length.is_some() && self.is_whole_in(leads);
        (0..=if is_whole { 0 } else { self.id_at }).find(|&lacks| {
            let ints: Vec<Int> =
                leads.iter().take(self.ints.len() - lacks).map(|lead| lead.int).collect();
            let has_length =
                self.length.filter(|length| length.0 >= lacks).is_none_or(|(at, excess)| {
                    leads.get(at - lacks).is_some_and(|lead| {
                        lead.excess == Some(excess) || is_reader && lead.excess.is_none()
                    })
                });
            let id = leads
                .get(self.id_at - lacks)
                .filter(|id| id.value.is_some() && (id.is_id() || !is_reader));
            is_alike(&ints, &self.ints[lacks..]) && id.is_some() && has_length
        })
    }

    /// The best header for these frames, each with whether it surely went to or came from the network.
    pub(super) fn choose(frames: &[(&[Lead], bool)]) -> Option<Self> {
        let mut headers: Vec<Self> = Vec::new();
        for header in frames.iter().flat_map(|frame| Self::all_for(frame.0)) {
            if headers.len() < 64 && !headers.contains(&header) {
                headers.push(header);
            }
        }
        let score = |header: &Self| {
            let fitting: Vec<&(&[Lead], bool)> = frames
                .iter()
                .filter(|frame| {
                    header.fits(frame.0)
                        || frame.0.iter().all(|lead| lead.is_read)
                            && header.lacks(frame.0, true) == Some(0)
                })
                .collect();
            let ids = || fitting.iter().map(|frame| &frame.0[header.id_at]);
            let distinct = ids().filter_map(|id| id.value).collect::<BTreeSet<i128>>().len();
            let with_length = header.length.map_or(0, |(at, _)| {
                fitting
                    .iter()
                    .filter(|frame| {
                        frame.0[at].excess.is_some()
                            && (!frame.0[at].is_prefix || at < header.id_at)
                    })
                    .count()
            });
            let is_real = ids().any(Lead::is_id)
                || with_length > 0
                || fitting.iter().any(|frame| {
                    frame.1
                        && (frame.0[header.id_at].is_literal || frame.0[header.id_at].is_named())
                })
                || distinct > 1 && ids().all(|id| id.is_literal || id.is_named());
            // A length that is always 0, or off by a constant, must be seen with two sizes.
            let lengths = |at: usize| {
                fitting
                    .iter()
                    .filter(|frame| frame.0[at].excess.is_some())
                    .map(|frame| frame.0[at].value)
                    .collect::<BTreeSet<_>>()
            };
            let is_real = is_real
                && header.length.is_none_or(|(at, _)| {
                    header.covers().is_some_and(|covers| covers.1 == 0)
                        && lengths(at) != [Some(0)].into()
                        || lengths(at).len() > 1
                        || lengths(at).contains(&None) && (distinct > 1 || at < header.id_at)
                });
            // The size of a fixed message is a constant too, and differs between messages as an id does.
            let is_a_size = |id: &Lead| id.label.is_none() && !id.is_read && id.excess == Some(0);
            let follows_an_id = |frame: &&(&[Lead], bool)| {
                frame.0[..header.id_at].iter().any(|lead| lead.is_an_enum && lead.value.is_some())
            };
            let is_real = is_real
                && !ids().all(is_a_size)
                && (ids().any(Lead::is_named) || !fitting.iter().any(follows_an_id));
            let named = ids().filter(|id| id.is_named()).count();
            (is_real && (with_length > 0 || header.length.is_none())).then_some((
                distinct > 1 || ids().any(Lead::is_id),
                fitting.len() + with_length,
                with_length > 0,
                named,
                std::cmp::Reverse(header.ints.len()),
            ))
        };
        headers
            .iter()
            .rev()
            .filter_map(|header| Some((score(header)?, header)))
            .max_by_key(|each| each.0)
            .map(|each| each.1.clone())
    }

    pub(super) fn ends_with(&self, other: &Self) -> bool {
        self.id_at
            .checked_sub(other.id_at)
            .is_some_and(|more| more > 0 && is_alike(&self.ints[more..], &other.ints))
    }

    /// The same after the numbers of code that only puts a length before some bytes.
    pub(super) fn wrapped(&self, leads: &[Lead]) -> Option<Self> {
        let length = leads
            .iter()
            .enumerate()
            .find_map(|(at, lead)| Some((at, lead.excess.filter(|_| lead.value.is_none())?)))?;
        let is_plain =
            leads.iter().enumerate().all(|(at, lead)| at == length.0 || lead.value.is_some());
        let ints = leads.iter().map(|lead| lead.int).chain(self.ints.iter().copied()).collect();
        (self.length.is_none() && is_plain).then_some(Self {
            ints,
            id_at: self.id_at + leads.len(),
            length: Some(length),
        })
    }

    /// What the length counts, and what it has more than that.
    fn covers(&self) -> Option<(Covers, i128)> {
        let (at, excess) = self.length?;
        let (before, after) = (size(&self.ints[..=at]), size(&self.ints[at + 1..]));
        let choices = [
            (Covers::Body, excess + after),
            (Covers::Rest, excess),
            (Covers::Frame, excess - before),
        ];
        let is_exact = |choice: &(Covers, i128)| {
            choice.1 == 0
                && (choice.0 == Covers::Rest
                    || self.ints.iter().all(|int| int.fixed_size().is_some())
                    || after == 0)
        };
        Some(choices.into_iter().find(is_exact).unwrap_or(choices[usize::from(after > 0)]))
    }

    /// `frames` give the names of its other fields, and their values if those are always the same.
    pub(super) fn to_struct(&self, frames: &[&[Lead]]) -> Struct {
        let mut names = BTreeSet::new();
        let field = |(at, &int): (usize, &Int)| {
            let mut own = frames.iter().filter(|leads| self.fits(leads)).map(|leads| &leads[at]);
            let name = own
                .clone()
                .find_map(|lead| lead.name.clone())
                .map(|name| name.trim_start_matches('_').to_string())
                .filter(|name| !["id", "length"].contains(&&*name.to_lowercase()));
            let value = own
                .next()
                .and_then(|first| first.value)
                .filter(|&first| own.all(|lead| lead.value.is_none_or(|value| value == first)));
            match self.covers().filter(|_| self.length.is_some_and(|length| length.0 == at)) {
                _ if at == self.id_at => {
                    Field { role: Some(HeaderRole::Id), ..Field::new("id", Type::int(int)) }
                }
                Some((covers, more)) => Field::new("length", Type::int(int)).with_frame_length(
                    covers,
                    more as i32,
                    false,
                ),
                None => Field::new(
                    numbered(&name.unwrap_or(format!("field{at}")), |name| {
                        names.insert(name.to_lowercase())
                    }),
                    Type::int(int),
                )
                .with_initial(&value.unwrap_or(0)),
            }
        };
        Struct::new(String::new(), self.ints.iter().enumerate().map(field).collect())
    }
}
