//! Checks each header against the code at the socket. A header that this code contradicts would make every message wrong.

use super::Builder;
use super::frames::Framing;
use super::network::Network;
use super::versions::Version;
use crate::describe::Int;
use crate::tools::import::interpret::Piece;
use crate::tools::import::names::Program;
use crate::tools::import::source::Fault;
use std::collections::HashSet;

impl Version<'_> {
    /// Whether it reads a number, and keeps that many bytes for later.
    fn splits_a_stream(&self) -> bool {
        let is_sized = |pair: &[Piece]| {
            pair[1].is_copy() && pair[0].number().is_some_and(|length| length.0 == pair[1].size)
        };
        self.finding.is_reader()
            && self.finding.case.is_none()
            && self.finding.run.keeps_input
            && self.class.is_none()
            && self.body.windows(2).any(is_sized)
    }

    fn is_for_any_payload(&self) -> bool {
        self.body.iter().filter(|piece| piece.is_copy()).count() == 1
            && self.frame.is_none()
            && self.label.is_none()
            && self.class.is_none()
            && self.finding.trace.subject.is_none()
            && self.finding.fault().is_none()
    }

    /// The last of the numbers that it sends after the bytes that it is given.
    fn trailer(&self) -> Option<&Piece> {
        let is_around = self.body.iter().all(|piece| piece.is_copy() || piece.number().is_some());

        self.body.last().filter(|last| {
            !last.is_copy()
                && is_around
                && self.finding.is_at_a_socket()
                && self.is_for_any_payload()
        })
    }

    /// Whether it sends bytes that it is given together with others, and no header starts with those.
    fn adds_bytes(&self, framings: &[Framing]) -> bool {
        let Some((_, added)) = self.body.split_last().filter(|_| self.finding.is_sent()) else {
            return false;
        };
        let is_alike = |(piece, int): (&Piece, &Int)| {
            piece.number().is_some_and(|number| number.1.fixed_size() == int.fixed_size())
        };
        let is_its_start = |framing: &Framing| {
            added.len() <= framing.ints.len() && added.iter().zip(&framing.ints).all(is_alike)
        };
        self.is_for_any_payload() && !framings.iter().any(is_its_start)
    }
}

/// If no frame was followed to a socket, the code on the way there that was not understood may add anything.
fn broken_way<'v, 'f: 'v>(
    frames: impl Iterator<Item = &'v Version<'f>> + Clone,
    all: &'v [Version<'f>],
) -> Option<&'v Fault> {
    let is_at_a_socket = |version: &&Version<'_>| version.finding.is_at_a_socket();
    if frames.clone().filter(is_at_a_socket).any(|version| version.finding.fault().is_none()) {
        return None;
    }
    let clear =
        frames.filter(|version| !version.finding.is_reader() && version.finding.fault().is_none());
    let writers = clear
        .flat_map(|version| &version.finding.trace.pieces)
        .flat_map(|piece| piece.about.stack.all());
    let writers: HashSet<usize> =
        writers.filter(|caller| !caller.is_plumbing).map(|caller| caller.method.key()).collect();
    let is_on_their_way = |sender: &&Version<'_>| {
        let mut faults = sender
            .finding
            .trace
            .pieces
            .iter()
            .flat_map(Piece::walk)
            .filter(|piece| piece.is_fault());
        let is_the_messages = faults.next().is_some_and(|piece| {
            piece
                .about
                .stack
                .all()
                .any(|caller| caller.receiver.is_some() && caller.receiver == sender.class)
        });
        !is_the_messages && sender.finding.run.called.iter().any(|method| writers.contains(method))
    };
    all.iter()
        .filter(is_at_a_socket)
        .filter(is_on_their_way)
        .find_map(|sender| sender.finding.fault())
}

/// DotNetty has this step between the game's code and the socket.
pub(super) fn added_length(program: &Program) -> Option<Fault> {
    let body = program
        .bodies_with("LengthFieldPrepender")
        .into_iter()
        .find(|body| !body.scope.class.is_in_library())?;
    Some(body.scope.site(body.line).fault("`LengthFieldPrepender` adds a length to each frame"))
}

/// Gives a fault to each header that the user has not stated, and that may not be what goes over the network.
pub(super) fn check(
    versions: &[Version<'_>],
    framings: &mut [Framing],
    network: &Network<'_>,
    unseen: Option<&Fault>,
) {
    let called: HashSet<&usize> =
        versions.iter().flat_map(|version| &version.finding.run.called).collect();
    let outermost = || {
        versions.iter().filter(|version| {
            version.frame.is_none()
                && !version.is_inner
                && version.finding.fault().is_none()
                && !called.contains(&version.finding.entry.key())
                && network.is_near_a_socket(version)
        })
    };
    let is_seen_at_a_socket =
        versions.iter().any(|version| version.frame.is_some() && version.finding.is_at_a_socket());
    let has_length = framings.iter().any(|framing| framing.layout.covers().is_some());
    let adder = outermost().find(|version| !is_seen_at_a_socket && version.adds_bytes(framings));
    let splitter = outermost().find(|version| !has_length && version.splits_a_stream());
    let shared = [
        (adder, "this adds bytes to what it sends, and they are not in the header that was found"),
        (splitter, "this takes a length, but the header that was found has none"),
    ]
    .into_iter()
    .find_map(|(version, reason)| Some(version?.site().fault(reason)));
    for (at, framing) in framings.iter_mut().enumerate().filter(|each| !each.1.is_stated) {
        let own = versions.iter().filter(|each| each.frame.is_some_and(|frame| frame.0 == at));
        let adds_a_trailer = |sender: &&Version<'_>| {
            sender.trailer().is_some()
                && own.clone().any(|version| {
                    version.finding.is_sent()
                        && version.finding.run.called.contains(&sender.finding.entry.key())
                })
        };
        framing.trailer = versions.iter().find(adds_a_trailer).and_then(Version::trailer).map(|last| last.fault("this adds bytes after each message that is sent, and it is not known whether this one has them"));
        // A reader that splits the stream by the same length has seen where a frame starts.
        let is_confirmed = framing.layout.covers().is_some()
            && own.clone().any(|version| {
                version.finding.reads_id && version.leads.len() >= framing.ints.len()
            });
        let fault = own
            .clone()
            .find_map(|version| version.finding.transport_fault.as_ref())
            .or(broken_way(own, versions).filter(|_| !is_confirmed));
        framing.fault = fault.or(shared.as_ref()).or(unseen).map(|fault| {
            fault.site.fault(format!("{}: pass `--header` to import it anyway", fault.reason))
        });
    }
}

impl Builder<'_> {
    /// Code that is out of sight may add a length, which a stream needs.
    pub(super) fn report_unsure_headers(&mut self, versions: &[Version<'_>], framings: &[Framing]) {
        for (at, framing) in framings.iter().enumerate() {
            let mut own =
                versions.iter().filter(|each| each.frame.is_some_and(|frame| frame.0 == at));
            let is_seen = |version: &Version<'_>| {
                version.finding.is_at_a_socket()
                    || !version.finding.run.assumed.is_empty()
                    || version.finding.entry.scope.class.is_in_library()
            };
            let is_sure = framing.is_stated
                || framing.fault.is_some()
                || framing.layout.covers().is_some()
                || own.clone().any(is_seen);
            if !is_sure && let Some(writer) = own.find(|version| !version.finding.is_reader()) {
                let text = "no message with this header is seen to reach a socket: if other code adds to it, pass `--header`";
                self.report.warn(&writer.site(), text.into());
            }
        }
    }
}
