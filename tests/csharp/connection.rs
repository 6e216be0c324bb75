//! `WireConnection`, against a server on loopback that behaves badly on request.

use super::generate;
use super::toolchain::Project;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, sleep};
use std::time::Duration;
use wire_core::frame::FrameReader;
use wire_core::schema::Schema;
use wire_core::{Result, Wire, to_vec};

#[derive(Wire)]
#[wire(framed)]
enum Request {
    /// The first message, which says what the server is to do.
    Play {
        script: String,
    },
    Heartbeat,
    Number {
        value: i32,
        filler: Vec<u8>,
    },
}

#[derive(Wire)]
#[wire(framed)]
enum Reply {
    Count { value: i32 },
    Flag { value: bool },
}

/// No thread of the server waits longer.
const PATIENCE: Duration = Duration::from_secs(60);

/// What one client has sent in all, for the next one to ask for.
struct Totals(mpsc::Sender<i32>, Mutex<mpsc::Receiver<i32>>);

fn counts(values: std::ops::Range<i32>) -> Vec<u8> {
    values.flat_map(|value| to_vec(&Reply::Count { value }).unwrap()).collect()
}

fn play(mut socket: &TcpStream, totals: &Totals) -> Result<()> {
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.set_write_timeout(Some(PATIENCE))?;
    let mut requests = FrameReader::<_, Request>::new(socket);
    let Some(Request::Play { script }) = requests.next_frame()? else { return Ok(()) };
    match &script[..] {
        "split" => {
            let bad_flag = [1, 0, 0, 0, 1, 0, 0, 0, 2].to_vec();
            let unknown = [9, 0, 0, 0, 0, 0, 0, 0].to_vec();
            for byte in [counts(0..5), bad_flag, unknown, counts(5..10)].concat() {
                socket.write_all(&[byte])?;
                sleep(Duration::from_millis(1));
            }
        }
        "three" => socket.write_all(&counts(0..3))?,
        "flood" => socket.write_all(&counts(0..100_000))?,
        "half" => socket.write_all(&counts(0..2)[..20])?,
        "huge" => socket.write_all(&[counts(0..1), vec![0, 0, 0, 0, 0, 0, 0, 0x70]].concat())?,
        "stall" => sleep(PATIENCE),
        // Closing with unread bytes resets the connection.
        "reset" => {
            socket.write_all(&counts(0..1))?;
            socket.peek(&mut [0])?;
        }
        "heartbeats" => {
            for value in 0..3 {
                assert!(matches!(requests.next_frame()?, Some(Request::Heartbeat)));
                socket.write_all(&counts(value..value + 1))?;
            }
            sleep(PATIENCE);
        }
        "add" => {
            let mut total = 0;
            while let Some(Request::Number { value, .. }) = requests.next_frame()? {
                total += value;
            }
            totals.0.send(total).unwrap();
        }
        "total" => {
            let total = totals.1.lock().unwrap().recv_timeout(PATIENCE).unwrap();
            socket.write_all(&counts(total..total + 1))?;
        }
        other => panic!("no script {other}"),
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs mcs and the .NET SDK"]
async fn a_connection_copes_with_a_server_that_stalls_splits_and_hangs_up() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let bound = || {
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        socket
    };
    // One port refuses. The other has a full queue of connections, and so does not answer.
    let (refusing, silent) = (bound(), bound().listen(1).unwrap());
    let addresses =
        [server.local_addr(), refusing.local_addr(), silent.local_addr()].map(Result::unwrap);
    let wait = || TcpStream::connect_timeout(&addresses[2], Duration::from_millis(300)).ok();
    let _waiting: Vec<TcpStream> = std::iter::from_fn(wait).take(16).collect();

    let (sender, receiver) = mpsc::channel();
    let totals = Arc::new(Totals(sender, receiver.into()));
    thread::spawn(move || {
        for socket in server.incoming().take(200) {
            let totals = Arc::clone(&totals);
            thread::spawn(move || play(&socket?, &totals));
        }
    });
    let [server, refusing, silent] = addresses.map(|address| address.port());
    let ports = format!(
        "static class Ports {{ public const int Server = {server}, Refusing = {refusing}, Silent = {silent}; }}"
    );
    let output = generate(&Schema::of::<(Request, Reply)>().unwrap());
    Project::new([&output]).with_source("Ports", &ports).with(&["Connections"]).passes();
}
