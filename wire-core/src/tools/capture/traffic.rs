//! All connections to one port, within limits on their number and on what they hold.

use super::reassembly::{Hole, Reassembly};
use super::timeline::{Content, Ending, FlowEvent, FlowId, Piece, Timeline};
use super::{Direction, Route, Segment, Stamp, Tcp};
use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

pub(crate) const MAX_CONNECTIONS: usize = 1 << 14;
/// For the early segments of all connections together.
const MAX_HELD: usize = 32 << 20;
/// For the bytes that all connections keep to compare with repeated segments.
const MAX_RECENT: usize = 32 << 20;
/// What each stream keeps of them at that limit. All together have a quarter of it.
const LEAST_RECENT: usize = MAX_RECENT / 4 / (2 * MAX_CONNECTIONS);
/// How long a hole may stay open. A capture can have an ACK just before the bytes that it is for.
const WAIT_IF_ACKED: Duration = Duration::from_secs(1);
const WAIT_FOR_RESEND: Duration = Duration::from_secs(30);
/// How long other connections wait for a hole, so that all are shown in order.
const WAIT_FOR_ORDER: Duration = Duration::from_secs(2);

pub(super) struct Traffic {
    port: u16,
    /// By the route to the server.
    slots: HashMap<Route, usize>,
    connections: Vec<Connection>,
    free_slots: Vec<usize>,
    holes: Holes,
    recent_size: usize,
    timeline: Timeline,
    now: Stamp,
}

struct Connection {
    last_packet: u64,
    directions: [Half; 2],
}

#[derive(Default)]
enum Half {
    #[default]
    Unseen,
    Udp,
    Tcp(Box<Reassembly>),
}

#[derive(Default)]
struct Holes {
    by_deadline: BTreeSet<(Duration, FlowId)>,
    by_age: BTreeSet<(Duration, u64, FlowId)>,
    held_size: usize,
}

impl Traffic {
    pub(super) fn new(port: u16) -> Self {
        let (slots, connections, free_slots, holes, timeline, now) = Default::default();
        Self { port, slots, connections, free_slots, holes, recent_size: 0, timeline, now }
    }

    /// Returns the pieces that are ready now. `segment` must have the server's port. If both of its
    /// ends have that, `guess` is asked for the direction of a connection's first segment.
    pub(super) fn push<'a>(
        &mut self,
        segment: &Segment<'a>,
        now: Stamp,
        guess: impl FnOnce() -> Option<Direction>,
    ) -> Vec<Piece<'a>> {
        let (mut output, was_in_order) = (Vec::new(), self.is_in_order());
        self.now = now;
        let flow = self.flow_of(segment, guess, &mut output);
        match segment.tcp {
            Some(tcp) => self.tcp(flow, segment, tcp, &mut output),
            None => self.udp(flow, segment, &mut output),
        }
        if was_in_order && self.is_in_order() {
            return output;
        }
        while let Some(flow) = self.holes.overdue(now.time) {
            self.change(flow, |stream| stream.give_up_hole(&mut output));
        }
        self.timeline.sort(output, self.holes.first_awaited_packet(now.time))
    }

    pub(super) fn finish(&mut self) -> Vec<Piece<'static>> {
        let mut output = Vec::new();
        (0..self.connections.len()).for_each(|slot| self.close(slot, Ending::Unseen, &mut output));
        self.timeline.sort(output, u64::MAX)
    }

    fn is_in_order(&self) -> bool {
        self.holes.by_age.is_empty() && self.timeline.is_empty()
    }

    fn flow_of(
        &mut self,
        segment: &Segment<'_>,
        guess: impl FnOnce() -> Option<Direction>,
        output: &mut Vec<Piece<'_>>,
    ) -> FlowId {
        let route = segment.route;
        let is_answer = match segment.tcp {
            _ if route.from.port() != route.to.port() => route.to.port() != self.port,
            _ if self.slots.contains_key(&route) => false,
            _ if self.slots.contains_key(&route.reversed()) => true,
            Some(Tcp { is_syn: true, ack, .. }) => ack.is_some(),
            _ => guess() == Some(Direction::FromServer),
        };
        let (key, direction) = match is_answer {
            true => (route.reversed(), Direction::FromServer),
            false => (route, Direction::ToServer),
        };
        let slot = self.slots.get(&key).copied().unwrap_or_else(|| self.open(key, output));
        self.connections[slot].last_packet = self.now.packet;
        FlowId { slot, direction }
    }

    fn open(&mut self, key: Route, output: &mut Vec<Piece<'_>>) -> usize {
        if self.slots.len() == MAX_CONNECTIONS {
            self.forget_quietest(output);
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.connections.push(Connection { last_packet: 0, directions: Default::default() });
            self.connections.len() - 1
        });
        self.slots.insert(key, slot);
        slot
    }

    /// Takes a quarter at once, so that sorting them is rare.
    fn forget_quietest(&mut self, output: &mut Vec<Piece<'_>>) {
        let mut all: Vec<(Route, usize)> =
            self.slots.iter().map(|(&key, &slot)| (key, slot)).collect();
        all.sort_unstable_by_key(|&(_, slot)| self.connections[slot].last_packet);
        for &(key, slot) in &all[..MAX_CONNECTIONS / 4] {
            self.close(slot, Ending::Forgotten, output);
            self.slots.remove(&key);
            self.free_slots.push(slot);
        }
    }

    fn close(&mut self, slot: usize, ending: Ending, output: &mut Vec<Piece<'_>>) {
        for direction in Direction::BOTH {
            self.close_half(FlowId { slot, direction }, ending, output);
        }
    }

    fn close_half(&mut self, flow: FlowId, ending: Ending, output: &mut Vec<Piece<'_>>) {
        let now = self.now;
        self.change(flow, |stream| stream.finish(ending, now, output));
        match std::mem::take(self.half(flow)) {
            Half::Udp => output.push(self.piece(flow, FlowEvent::End(ending))),
            Half::Tcp(stream) => self.recent_size -= stream.recent.memory(),
            Half::Unseen => {}
        }
    }

    fn udp<'a>(&mut self, flow: FlowId, segment: &Segment<'a>, output: &mut Vec<Piece<'a>>) {
        if let Half::Unseen = std::mem::replace(self.half(flow), Half::Udp) {
            output.push(
                self.piece(
                    flow,
                    FlowEvent::Start { route: segment.route, is_in_mid_stream: false },
                ),
            );
        }
        output.push(match segment.missing {
            0 => Piece { flow, stamp: self.now, content: Content::Bytes(segment.payload.into()) },
            missing => self.piece(flow, FlowEvent::Cut(missing as u64)),
        });
    }

    fn tcp<'a>(
        &mut self,
        flow: FlowId,
        segment: &Segment<'a>,
        tcp: Tcp,
        output: &mut Vec<Piece<'a>>,
    ) {
        let (size, now) = (segment.payload.len() + segment.missing, self.now);
        let opposite = FlowId { direction: flow.direction.opposite(), ..flow };
        if matches!(self.half(flow), Half::Tcp(stream) if !stream.can_have(tcp, size)) {
            self.close_half(flow, Ending::Unseen, output);
            if tcp.is_syn && tcp.ack.is_none() {
                self.close_half(opposite, Ending::Unseen, output);
            }
        }
        if matches!(self.half(flow), Half::Unseen) && (tcp.is_syn || size > 0) {
            *self.half(flow) = Half::Tcp(Box::new(Reassembly::new(flow, tcp, now)));
            output.push(self.piece(
                flow,
                FlowEvent::Start { route: segment.route, is_in_mid_stream: !tcp.is_syn },
            ));
        }
        self.change(flow, |stream| stream.push(segment, tcp, now, output));
        if let Some(ack) = tcp.ack {
            self.change(opposite, |stream| stream.acknowledge(ack));
        }
        if self.recent_size > MAX_RECENT {
            for slot in 0..self.connections.len() {
                for direction in Direction::BOTH {
                    let flow = FlowId { slot, direction };
                    self.change(flow, |stream| stream.recent.shrink(LEAST_RECENT));
                }
            }
        }
    }

    /// Every change to a TCP stream goes through this, to keep `holes` and `recent_size` true.
    fn change(&mut self, flow: FlowId, change: impl FnOnce(&mut Reassembly)) {
        let Half::Tcp(stream) =
            &mut self.connections[flow.slot].directions[flow.direction as usize]
        else {
            return;
        };
        let (old_hole, old_size) = (stream.hole(), stream.held_size());
        self.recent_size -= stream.recent.memory();
        change(stream);
        self.recent_size += stream.recent.memory();
        self.holes.held_size = self.holes.held_size - old_size + stream.held_size();
        self.holes.replace(flow, old_hole, stream.hole());
    }

    fn half(&mut self, flow: FlowId) -> &mut Half {
        &mut self.connections[flow.slot].directions[flow.direction as usize]
    }

    fn piece(&self, flow: FlowId, event: FlowEvent) -> Piece<'static> {
        Piece { flow, stamp: self.now, content: Content::Event(event) }
    }
}

impl Holes {
    fn replace(&mut self, flow: FlowId, old: Option<Hole>, new: Option<Hole>) {
        let deadline = |hole: Hole| {
            hole.since.time.saturating_add(if hole.is_acked {
                WAIT_IF_ACKED
            } else {
                WAIT_FOR_RESEND
            })
        };
        if let Some(hole) = old.filter(|_| old != new) {
            self.by_deadline.remove(&(deadline(hole), flow));
            self.by_age.remove(&(hole.since.time, hole.since.packet, flow));
        }
        if let Some(hole) = new.filter(|_| old != new) {
            self.by_deadline.insert((deadline(hole), flow));
            self.by_age.insert((hole.since.time, hole.since.packet, flow));
        }
    }

    fn overdue(&self, now: Duration) -> Option<FlowId> {
        let &(deadline, flow) = self.by_deadline.first()?;
        (deadline < now || self.held_size > MAX_HELD).then_some(flow)
    }

    /// The first held packet that the timeline still waits for.
    fn first_awaited_packet(&self, now: Duration) -> u64 {
        let least = (
            now.saturating_sub(WAIT_FOR_ORDER),
            0,
            FlowId { slot: 0, direction: Direction::ToServer },
        );
        self.by_age.range(least..).next().map_or(u64::MAX, |&(_, packet, _)| packet)
    }
}
