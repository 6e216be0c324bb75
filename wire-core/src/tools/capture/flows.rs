//! Turns the pieces of each direction of each connection into frames and notes.

use super::datagrams::Datagrams;
use super::listener::Arrivals;
use super::timeline::{Content, Ending, FlowEvent, Piece};
use super::traffic::Traffic;
use super::{
    Direction, Ends, Frame, Listener, MAX_CONNECTIONS, Route, Segment, Settings, Sighting, Stamp,
};
use crate::describe::Transport;
use crate::error::Bytes;
use crate::tools::inspect::{Edge, Extent, FrameStream, Next, Target};

/// For the unfinished frames of all connections together, unless one frame may need more.
const MAX_UNFINISHED: usize = 64 << 20;
/// A stream with no unread bytes keeps a buffer up to this size.
const IDLE_CAPACITY: usize = 1 << 11;

pub(crate) struct Flows<'a> {
    settings: Settings<'a>,
    traffic: Traffic,
    /// Two for each slot of `traffic`.
    flows: Vec<Option<Flow<'a>>>,
    memory: usize,
    has_forgotten: bool,
}

enum Flow<'a> {
    Tcp(Box<Stream<'a>>),
    /// A stream that has no type.
    Untyped(Ends),
    Udp(Ends, Datagrams),
}

struct Stream<'a> {
    ends: Ends,
    target: &'a Target<'a>,
    frames: FrameStream<'a>,
    arrivals: Arrivals,
    next_may_be_padding: bool,
}

impl<'a> Flows<'a> {
    pub(crate) fn new(port: u16, settings: Settings<'a>) -> Self {
        Self {
            settings,
            traffic: Traffic::new(port),
            flows: Vec::new(),
            memory: 0,
            has_forgotten: false,
        }
    }

    /// `segment` must have the server's port.
    pub(crate) fn push<L: Listener>(
        &mut self,
        segment: &Segment<'_>,
        stamp: Stamp,
        listener: &mut L,
    ) -> Result<(), L::Error> {
        self.traffic
            .push(segment, stamp, || self.settings.fitting_direction(segment))
            .into_iter()
            .try_for_each(|piece| self.take(piece, listener))
    }

    pub(crate) fn finish<L: Listener>(mut self, listener: &mut L) -> Result<(), L::Error> {
        self.traffic.finish().into_iter().try_for_each(|piece| self.take(piece, listener))
    }

    fn take<L: Listener>(
        &mut self,
        Piece { flow: id, stamp, content }: Piece<'_>,
        listener: &mut L,
    ) -> Result<(), L::Error> {
        let index = 2 * id.slot + id.direction as usize;
        if let Content::Event(FlowEvent::Start { route, .. }) = content {
            self.flows.resize_with(self.flows.len().max(index + 1), || None);
            self.flows[index] = Some(Flow::new(route, id.direction, &self.settings));
        }
        let Some(flow) = &mut self.flows[index] else { return Ok(()) };
        self.memory -= flow.memory();
        flow.take(&content, stamp, &self.settings, listener)?;
        let Content::Event(FlowEvent::End(ending)) = content else {
            self.memory += flow.memory();
            return self.keep_memory_limit(stamp, listener);
        };
        if ending == Ending::Forgotten && !std::mem::replace(&mut self.has_forgotten, true) {
            let message = format!(
                "there are over {MAX_CONNECTIONS} connections, so this one and the other quietest ones are forgotten"
            );
            listener.warning(Sighting { ends: flow.ends(), stamp }, message)?;
        }
        self.flows[index] = None;
        Ok(())
    }

    fn keep_memory_limit<L: Listener>(
        &mut self,
        stamp: Stamp,
        listener: &mut L,
    ) -> Result<(), L::Error> {
        let limit = MAX_UNFINISHED.max(self.settings.max_frame.saturating_mul(8));
        if self.memory <= limit {
            return Ok(());
        }
        let streams = self.flows.iter_mut().filter_map(|flow| match flow {
            Some(Flow::Tcp(stream)) => Some(stream),
            Some(Flow::Untyped(_) | Flow::Udp(..)) | None => None,
        });
        let mut streams: Vec<_> = streams.collect();
        streams.sort_by_key(|stream| stream.memory());
        streams.iter_mut().for_each(|stream| stream.forget_if_idle());
        self.memory = streams.iter().map(|stream| stream.memory()).sum();
        // Freeing more than is needed makes this sort rare.
        while let Some(stream) = streams.pop().filter(|_| self.memory > limit / 4 * 3) {
            self.memory -= stream.memory();
            stream.drop_unread(stamp, listener)?;
            self.memory += stream.memory();
        }
        Ok(())
    }
}

impl<'a> Flow<'a> {
    fn new(route: Route, direction: Direction, settings: &Settings<'a>) -> Self {
        let ends = Ends { from: route.from.to_string(), to: route.to.to_string(), direction };
        match settings.target(direction, Transport::Tcp) {
            _ if !route.is_tcp => Self::Udp(ends, Datagrams::default()),
            None => Self::Untyped(ends),
            Some(target) => Self::Tcp(Box::new(Stream {
                ends,
                target,
                frames: FrameStream::new(target, settings.max_frame, true),
                arrivals: Arrivals::default(),
                next_may_be_padding: false,
            })),
        }
    }

    fn ends(&self) -> &Ends {
        match self {
            Self::Tcp(stream) => &stream.ends,
            Self::Untyped(ends) | Self::Udp(ends, _) => ends,
        }
    }

    fn memory(&self) -> usize {
        if let Self::Tcp(stream) = self { stream.memory() } else { 0 }
    }

    fn take<L: Listener>(
        &mut self,
        content: &Content<'_>,
        stamp: Stamp,
        settings: &Settings<'_>,
        listener: &mut L,
    ) -> Result<(), L::Error> {
        match (self, content) {
            (Self::Tcp(stream), Content::Bytes(bytes)) => stream.push(bytes, stamp, listener),
            (Self::Tcp(stream), Content::Event(event)) => stream.event(*event, stamp, listener),
            (Self::Udp(ends, datagrams), Content::Bytes(bytes)) => {
                datagrams.read(bytes, Sighting { ends, stamp }, settings, listener)
            }
            (Self::Udp(ends, _), Content::Event(FlowEvent::Cut(size))) => listener.warning(
                Sighting { ends, stamp },
                format!("{}; the datagram is not shown", cut_off(*size)),
            ),
            (Self::Untyped(ends), Content::Bytes(bytes)) => {
                listener.untyped(Sighting { ends, stamp }, Transport::Tcp, bytes.len())
            }
            (Self::Untyped(_) | Self::Udp(..), Content::Event(_)) => Ok(()),
        }
    }
}

impl Stream<'_> {
    fn memory(&self) -> usize {
        self.frames.memory() + self.arrivals.memory()
    }

    fn push<L: Listener>(
        &mut self,
        bytes: &[u8],
        stamp: Stamp,
        listener: &mut L,
    ) -> Result<(), L::Error> {
        self.frames.push(bytes);
        let position = self.frames.position();
        self.arrivals.push(position, position + self.frames.unread().len() as u64, stamp);
        if !std::mem::take(&mut self.next_may_be_padding) {
            self.drain(Edge::Pause, false, listener)?;
        }
        self.frames.release(IDLE_CAPACITY);
        Ok(())
    }

    fn event<L: Listener>(
        &mut self,
        event: FlowEvent,
        stamp: Stamp,
        listener: &mut L,
    ) -> Result<(), L::Error> {
        let mut after_gap = |size: u64| {
            self.drain(Edge::End, true, listener)?;
            Ok(if self.frames.gap(size) {
                "the rest of that frame is left out"
            } else {
                "searching for the next frame"
            })
        };
        let message = match event {
            FlowEvent::Start { is_in_mid_stream: false, .. } => return Ok(()),
            FlowEvent::Start { .. } => {
                self.frames.search();
                "the capture starts in mid-stream; searching for a frame".into()
            }
            FlowEvent::Gap(size) => format!(
                "a gap: the capture lacks {} before this packet; {}",
                Bytes(size as usize),
                after_gap(size)?
            ),
            FlowEvent::Cut(size) => format!("{}; {}", cut_off(size), after_gap(size)?),
            FlowEvent::TooLate(size) => format!(
                "left out {} from before the place where the capture of this stream starts",
                Bytes(size as usize)
            ),
            FlowEvent::LostEnd(size) => {
                format!("the capture lacks the last {} of this stream", Bytes(size as usize))
            }
            FlowEvent::Conflict { count, is_later_taken } => format!(
                "two segments disagree about {} at the same place in the stream; the {} one is used",
                Bytes(count as usize),
                if is_later_taken { "later" } else { "earlier" }
            ),
            FlowEvent::MayBePadding => {
                self.next_may_be_padding = true;
                return Ok(());
            }
            FlowEvent::TakeBack(size) => {
                let is_unread = self.frames.take_back(size);
                self.arrivals.truncate(self.frames.position() + self.frames.unread().len() as u64);
                if is_unread {
                    return Ok(());
                }
                "what was shown of the earlier segment may be wrong; searching for a frame in the later one".into()
            }
            FlowEvent::End(ending) => {
                return self.drain(Edge::End, ending != Ending::Closed, listener);
            }
        };
        listener.warning(Sighting { ends: &self.ends, stamp }, message)
    }

    fn forget_if_idle(&mut self) {
        if self.frames.unread().is_empty() {
            self.frames.release(0);
            self.arrivals = Arrivals::default();
        }
    }

    fn drop_unread<L: Listener>(&mut self, stamp: Stamp, listener: &mut L) -> Result<(), L::Error> {
        let size = self.frames.unread().len();
        self.frames.gap(0);
        self.arrivals = Arrivals::default();
        listener.passed_over(self.ends.direction, size as u64);
        let message =
            format!("too many frames are unfinished, so {} of this one are left out", Bytes(size));
        listener.warning(Sighting { ends: &self.ends, stamp }, message)
    }

    fn drain<L: Listener>(
        &mut self,
        edge: Edge,
        is_before_gap: bool,
        listener: &mut L,
    ) -> Result<(), L::Error> {
        let Self { ends, target, frames, arrivals, .. } = self;
        let place = |position: u64| Sighting { ends, stamp: arrivals.stamp_at(position + 1) };
        loop {
            let (position, is_guess) = (frames.position(), frames.is_guess());
            let extent = if edge == Edge::End { frames.extent() } else { Extent::Whole };
            match frames.next(edge, |position| arrivals.starts_piece(position)) {
                Next::Wait => return Ok(()),
                Next::Frame(input) => {
                    let frame = Frame {
                        target,
                        input,
                        ends,
                        is_guess,
                        is_cut: is_before_gap && extent == Extent::Start,
                        has_last_byte: extent == Extent::Whole,
                        numbered: None,
                        position,
                        arrivals,
                    };
                    let outcome = listener.frame(&frame)?;
                    frames.settle(&outcome, edge);
                }
                Next::Astray(failure) => {
                    listener.damage(
                        place(position),
                        format!("no frame starts here ({failure}); searching for the next one"),
                    )?;
                }
                Next::Found(passed) => {
                    listener.passed_over(ends.direction, passed);
                    let passed = Bytes(passed as usize);
                    let message = format!(
                        "found a believable frame after passing over {passed}; it and those after it are a guess"
                    );
                    listener.warning(place(frames.position()), message)?;
                }
                Next::NotFound(passed) => {
                    listener.passed_over(ends.direction, passed);
                    listener.warning(
                        place(frames.position()),
                        format!("found no believable frame in {}", Bytes(passed as usize)),
                    )?;
                }
            }
        }
    }
}

fn cut_off(size: u64) -> String {
    format!("the snapshot length has cut {} off this packet", Bytes(size as usize))
}
