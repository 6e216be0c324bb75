//! The load. The bots use bare sockets, so that they take as little of the machine as they can.

use crate::Outcome;
use crate::protocol::{BOTS, CODEC, Point, REPLY_SIZE, Reply, Request};
use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, interval_at};

const POSITION: Point = Point(1.5, -2.0, 300.25);

#[derive(Clone, Copy)]
pub enum Load {
    /// Each bot sends this many messages a second, whether or not it gets replies.
    Paced(u32),
    /// Each bot keeps this many messages on their way.
    ClosedLoop(usize),
}

pub async fn connect(server: SocketAddr) -> Outcome<Vec<TcpStream>> {
    let mut sockets = Vec::new();
    for _ in 0..BOTS {
        let socket = TcpStream::connect(server).await?;
        socket.set_nodelay(true)?;
        sockets.push(socket);
    }
    Ok(sockets)
}

/// Returns the round trip of each reply that came during `measured`, in microseconds.
pub async fn run(
    sockets: Vec<TcpStream>,
    load: Load,
    measured: Range<Instant>,
) -> Outcome<Vec<u32>> {
    let (epoch, mut bots) = (Instant::now(), JoinSet::new());
    for (index, socket) in sockets.into_iter().enumerate() {
        let bot = Bot { socket, epoch, output: Vec::new(), unanswered: 0 };
        bots.spawn(bot.run(index, load, measured.clone()));
    }
    let mut round_trips = Vec::new();
    while let Some(bot) = bots.join_next().await {
        round_trips.extend(bot??);
    }
    Ok(round_trips)
}

struct Bot {
    socket: TcpStream,
    epoch: Instant,
    output: Vec<u8>,
    unanswered: usize,
}

impl Bot {
    /// It ends only when every message has its reply.
    async fn run(
        mut self,
        index: usize,
        load: Load,
        measured: Range<Instant>,
    ) -> Outcome<Vec<u32>> {
        let mut ticks = match load {
            Load::Paced(rate) => {
                // Real players do not all send at the same moment.
                let period = Duration::from_secs(1) / rate;
                Some(interval_at(self.epoch + period * index as u32 / BOTS as u32, period))
            }
            Load::ClosedLoop(count) => self.send(count).await.map(|()| None)?,
        };
        let (mut unread, mut round_trips) = (Vec::with_capacity(4096), Vec::new());
        while self.unanswered > 0 || ticks.is_some() {
            tokio::select! {
                Some(due) = async { Some(ticks.as_mut()?.tick().await) } => {
                    if due < measured.end {
                        self.send(1).await?;
                    } else {
                        ticks = None;
                    }
                }
                size = self.socket.read_buf(&mut unread) => {
                    if size? == 0 {
                        return Err("the server closed a connection".into());
                    }
                    let (now, count) = (Instant::now(), unread.len() / REPLY_SIZE);
                    for frame in unread.chunks_exact(REPLY_SIZE) {
                        let round_trip = now - self.sent_at(frame)?;
                        if measured.contains(&now) {
                            round_trips.push(u32::try_from(round_trip.as_micros())?);
                        }
                    }
                    unread.drain(..count * REPLY_SIZE);
                    self.unanswered = self.unanswered.checked_sub(count).ok_or("an extra reply")?;
                    if matches!(load, Load::ClosedLoop(_)) && now < measured.end {
                        self.send(count).await?;
                    }
                }
            }
        }
        Ok(round_trips)
    }

    async fn send(&mut self, count: usize) -> Outcome {
        let sent_at = u64::try_from(self.epoch.elapsed().as_nanos())?;
        self.output.clear();
        for _ in 0..count {
            CODEC.append_to(&Request::Move { sent_at, position: POSITION }, &mut self.output)?;
        }
        self.unanswered += count;
        Ok(self.socket.write_all(&self.output).await?)
    }

    fn sent_at(&self, frame: &[u8]) -> Outcome<Instant> {
        match CODEC.from_slice(frame)? {
            Reply::Moved { sent_at, position, .. } if position == POSITION => {
                Ok(self.epoch + Duration::from_nanos(sent_at))
            }
            reply => Err(format!("a wrong reply: {reply:?}").into()),
        }
    }
}
