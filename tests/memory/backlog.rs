//! What `TcpServer` keeps while the game loop stalls.

use crate::common::counting::measure;
use std::io::Write;
use std::time::Duration;
use wire_core::frame::{TcpEvent, TcpServer};
use wire_core::{Wire, to_vec};

/// One byte for each item on the wire, and 72 in memory.
#[derive(Wire)]
#[wire(framed)]
enum Request {
    Slots(#[wire(count = i32)] Vec<Option<[u64; 8]>>),
}

/// The most memory that the server takes while it stalls, and from then until it has read everything.
fn peaks(clients: usize, frames: usize, items: usize) -> [isize; 2] {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut server = runtime.block_on(TcpServer::<Request>::bind("127.0.0.1:0")).unwrap();
    let frame = to_vec(&Request::Slots(vec![None; items])).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..clients {
            let mut socket = std::net::TcpStream::connect(server.local_addr().unwrap()).unwrap();
            socket.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
            let frame = &frame;
            scope.spawn(move || (0..frames).for_each(|_| socket.write_all(frame).unwrap()));
        }
        let mut received = 0;
        let mut run = |stall: Duration, until: &dyn Fn(usize, usize) -> bool| {
            runtime.block_on(async {
                while !until(server.clients().len(), received) {
                    let event = tokio::time::timeout(Duration::from_secs(60), server.next_event());
                    received +=
                        usize::from(matches!(event.await.unwrap(), TcpEvent::Received { .. }));
                }
                tokio::time::sleep(stall).await;
            });
        };
        run(Duration::ZERO, &|open, _| open == clients);
        let ((), stalled) = measure(|| run(Duration::from_secs(1), &|_, _| true));
        let ((), reading) =
            measure(|| run(Duration::ZERO, &|_, received| received == clients * frames));
        [stalled.peak, stalled.held + reading.peak]
    })
}

#[test]
fn frames_wait_as_bytes_and_not_as_messages() {
    let [stalled, reading] = peaks(1, 12, 1_000_000);
    assert!(stalled < 6 << 20 && reading < 100 << 20, "{stalled} and {reading} bytes");
}

#[test]
fn many_small_frames_wait_in_the_systems_buffers() {
    let [stalled, _] = peaks(8, 400, 10_000);
    assert!(stalled < 1 << 20, "{stalled} bytes");
}
