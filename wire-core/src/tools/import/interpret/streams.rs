//! Where one frame ends and the next begins, in what a run writes to a stream.

use super::piece::Log;
use super::value::{Kind, Value, View};
use super::{Caller, Flow, Form, Machine, Mark, Piece, Term};
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::FieldDecl;

/// A stream that a whole array was written to, which may have been a whole frame.
pub(super) struct Pending {
    stream: Value,
    buffer: Term,
    /// The frames under way at the time.
    depth: usize,
}

impl Machine<'_> {
    /// A stream in memory is a buffer, unless its class has a list beside it for where each frame is.
    fn ends_frames(&self, stream: &Value) -> bool {
        let is_in_memory = stream.ty.to_string() == "MemoryStream";
        let is_a_list = |field: &Member<FieldDecl>| {
            self.program
                .resolve(&field.ty, &field.scope)
                .item()
                .is_some_and(|item| item != Ty::BYTE)
        };
        let is_a_queue = |caller: &Caller| {
            let fields = caller.method.scope.class.ty().fields();
            caller.is_plumbing
                && caller.method.mentions("Position")
                && fields
                    .iter()
                    .any(|field| is_a_list(field) && caller.method.mentions(&field.name))
        };
        !is_in_memory
            || self
                .stack()
                .all()
                .find(|each| !each.method.scope.class.is_known())
                .is_some_and(is_a_queue)
    }

    /// `bytes` are about to be written to `stream`, whose buffer is `view`.
    pub(super) fn note_bulk(&mut self, stream: &Value, view: View, bytes: View) {
        if !self.ends_frames(stream) {
            return;
        }
        let (new, old) = (self.contents(bytes), self.written(view.buffer));
        let id = |pieces: &[Piece]| {
            let at = pieces.iter().take(3).position(|piece| {
                piece.number().is_some_and(|number| self.terms.is_constant(number.0))
            })?;
            let owner = pieces[at].about.label.as_ref().and_then(|label| label.owner.clone());
            Some((
                pieces[..=at]
                    .iter()
                    .map(|piece| piece.number().map(|number| number.1))
                    .collect::<Vec<_>>(),
                owner,
            ))
        };
        let pending = Pending {
            stream: stream.clone(),
            buffer: view.buffer,
            depth: self
                .frames
                .iter()
                .rposition(|frame| !frame.caller.method.scope.file.text.is_known)
                .unwrap_or(0),
        };
        let is_its_length = |piece: &Piece| {
            let excess = piece
                .number()
                .and_then(|number| self.terms.distance(number.0, self.terms.size_of(&new)));
            piece.about.label.is_none() && excess.is_some_and(|excess| excess.abs() <= 8)
        };
        if new.len() > 1
            && id(&new).is_some()
            && id(&new) == id(&old)
            && !matches!(&old[..], [only] if is_its_length(only))
        {
            self.flush(&pending);
        }
        if new.len() > 1
            || new.iter().any(|piece| {
                piece.about.label.is_some()
                    || matches!(
                        piece.form,
                        Form::Copy { .. } | Form::Fault(_) | Form::Repeat { .. }
                    )
            })
        {
            self.streams.push(pending);
        }
    }

    fn flush(&mut self, Pending { stream, buffer, .. }: &Pending) {
        let is_network = stream.ty.to_string() == "NetworkStream";
        self.record(
            self.written(*buffer),
            if is_network { Flow::Sent { sender: None, is_udp: false } } else { Flow::Handed },
            *buffer,
        );
        self.set_log(self.buffers[buffer].log, Log::default());
    }

    /// Ends the frames that the current method has sent, unless its caller can add to them. With a `turn`
    /// of a loop, it ends those that began in that.
    pub(super) fn flush_streams(&mut self, turn: Option<Mark>) {
        let depth = self.frames.len() - 1;
        let (own, others): (Vec<Pending>, _) = std::mem::take(&mut self.streams)
            .into_iter()
            .partition(|pending| pending.depth >= depth);
        self.streams = others;
        for pending in own {
            let names: Vec<String> = pending
                .stream
                .path
                .iter()
                .flat_map(|path| path.steps())
                .filter_map(|step| step.0.name())
                .collect();
            let goes_on = match turn {
                Some(mark) => {
                    let before = self.trail[mark.trail..]
                        .iter()
                        .find(|(cell, _)| *cell == self.buffers[&pending.buffer].log);
                    before.is_none_or(|(_, old)| matches!(&old.kind, Kind::Log(log) if log.newest_first().next().is_some()))
                }
                None => {
                    let is_parameter = self.method().parameters.iter().any(|each| {
                        self.resolve(&each.ty)
                            .class()
                            .is_some_and(|class| class.is_known() && self.program.is_carrier(class))
                            && (pending.stream.ty.to_string() != "NetworkStream"
                                || names.iter().any(|name| **name == *each.name))
                    });
                    let caller = self.stack().outer.clone();
                    is_parameter
                        || caller.is_some_and(|caller| {
                            caller
                                .method
                                .mentions
                                .calls
                                .iter()
                                .any(|call| call.is_on_one_of(&names, "Write"))
                        })
                }
            };
            match goes_on {
                true => self.streams.push(Pending {
                    depth: depth.saturating_sub(usize::from(turn.is_none())),
                    ..pending
                }),
                false => self.flush(&pending),
            }
        }
    }
}
