//! Two servers on tokio alone. Both read many frames at once, and join the replies that wait.

use crate::Outcome;
use crate::protocol::{MAX_FRAME, REPLY_SIZE};
use std::collections::HashMap;
use std::io;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;

struct Move {
    sent_at: u64,
    position: [f32; 3],
}

/// Takes the first frame, if all of it is there.
fn parse(bytes: &mut &[u8]) -> io::Result<Option<Move>> {
    let Some((length, rest)) = bytes.split_first_chunk() else { return Ok(None) };
    let length = u32::from_le_bytes(*length) as usize;
    if length > MAX_FRAME - 4 {
        return Err(io::Error::other("the frame is too large"));
    }
    let Some((frame, rest)) = rest.split_at_checked(length) else { return Ok(None) };
    *bytes = rest;
    if frame.len() != 24 || frame[..4] != 1i32.to_le_bytes() {
        return Err(io::Error::other("the frame is not a move"));
    }
    let sent_at = u64::from_le_bytes(frame[4..12].try_into().unwrap());
    let position = [12, 16, 20].map(|at| f32::from_le_bytes(frame[at..at + 4].try_into().unwrap()));
    Ok(Some(Move { sent_at, position }))
}

fn reply(player: u64, step: Move) -> Vec<u8> {
    let mut frame = Vec::with_capacity(REPLY_SIZE);
    append_reply(&mut frame, player, step);
    frame
}

fn append_reply(output: &mut Vec<u8>, player: u64, Move { sent_at, position }: Move) {
    output.extend((REPLY_SIZE as i32 - 4).to_le_bytes());
    output.extend(2i32.to_le_bytes());
    output.extend(player.to_le_bytes());
    output.extend(sent_at.to_le_bytes());
    output.extend(position.map(f32::to_le_bytes).as_flattened());
}

enum Event {
    Moved(u64, Move),
    Left(u64),
}

/// Does the job of `TcpServer`: one loop gets all messages, and never waits for a client. Each client
/// has a task that reads and one that writes.
pub async fn serve_in_one_loop(listener: TcpListener) -> Outcome {
    let (sender, mut events) = mpsc::channel(1 << 14);
    let (mut queues, mut last_player) = (HashMap::new(), 0);
    let mut batch = Vec::new();
    loop {
        tokio::select! {
            accepted = listener.accept() => {
                let (socket, _) = accepted?;
                socket.set_nodelay(true)?;
                let ((input, output), (queue, frames)) = (socket.into_split(), mpsc::channel(1024));
                last_player += 1;
                queues.insert(last_player, queue);
                let (player, sender) = (last_player, sender.clone());
                tokio::spawn(write(output, frames));
                tokio::spawn(async move {
                    if let Err(error) = read(input, player, &sender).await {
                        eprintln!("player {player}: {error}");
                    }
                    sender.send(Event::Left(player)).await.is_ok()
                });
            }
            _ = events.recv_many(&mut batch, 256) => for event in batch.drain(..) {
                let (player, stays) = match event {
                    Event::Moved(player, step) => {
                        let queue = queues.get(&player);
                        (player, queue.is_some_and(|queue| queue.try_send(reply(player, step)).is_ok()))
                    }
                    Event::Left(player) => (player, false),
                };
                if !stays {
                    queues.remove(&player);
                }
            },
        }
    }
}

async fn read(mut input: OwnedReadHalf, player: u64, events: &mpsc::Sender<Event>) -> Outcome {
    let mut unread = Vec::with_capacity(2 * MAX_FRAME);
    while input.read_buf(&mut unread).await? > 0 {
        let mut rest = &unread[..];
        while let Some(step) = parse(&mut rest)? {
            events.send(Event::Moved(player, step)).await?;
        }
        unread.drain(..unread.len() - rest.len());
    }
    Ok(())
}

async fn write(mut output: OwnedWriteHalf, mut frames: mpsc::Receiver<Vec<u8>>) -> Outcome {
    let (mut waiting, mut joined) = (Vec::new(), Vec::new());
    while frames.recv_many(&mut waiting, 256).await > 0 {
        joined.clear();
        waiting.drain(..).for_each(|frame| joined.extend_from_slice(&frame));
        output.write_all(&joined).await?;
    }
    Ok(())
}

/// The least that a server can do: each task answers its own client, so players cannot meet.
pub async fn serve_in_each_task(listener: TcpListener) -> Outcome {
    let mut player = 0;
    loop {
        let (socket, _) = listener.accept().await?;
        socket.set_nodelay(true)?;
        player += 1;
        tokio::spawn(answer(socket, player));
    }
}

async fn answer(mut socket: TcpStream, player: u64) -> Outcome {
    let (mut unread, mut replies) = (Vec::with_capacity(2 * MAX_FRAME), Vec::new());
    while socket.read_buf(&mut unread).await? > 0 {
        let mut rest = &unread[..];
        while let Some(step) = parse(&mut rest)? {
            append_reply(&mut replies, player, step);
        }
        unread.drain(..unread.len() - rest.len());
        socket.write_all(&replies).await?;
        replies.clear();
    }
    Ok(())
}
