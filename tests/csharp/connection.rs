//! `WireConnection`, against a server on loopback that behaves badly on request.

use super::common::routes;
use super::toolchain::Project;
use super::{generate, generator};
use std::io::Write;
use std::net::{Shutdown, TcpListener, TcpStream};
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

/// Whether Linux has a keepalive timer of at most 30 seconds for the other end of `socket`.
fn is_probed_soon(socket: &TcpStream) -> Result<bool> {
    let (client, server) = (socket.peer_addr()?.port(), socket.local_addr()?.port());
    let ends = format!(":{client:04X} 0100007F:{server:04X} ");
    // The table shows another timer until the client's bytes are acknowledged.
    for _ in 0..100 {
        let table = std::fs::read_to_string("/proc/net/tcp")?;
        let row = table.lines().find(|row| row.contains(&ends));
        if let Some(ticks) = row.and_then(|row| row.split_whitespace().nth(5)?.strip_prefix("02:"))
        {
            return Ok(u32::from_str_radix(ticks, 16).unwrap() <= 3000);
        }
        sleep(Duration::from_millis(50));
    }
    Ok(false)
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
        "add" | "slow" | "slow and talking" | "done talking" => {
            if script == "done talking" {
                sleep(Duration::from_millis(500));
                socket.shutdown(Shutdown::Write)?;
            }
            let mut total = 0;
            while let Some(Request::Number { value, filler }) = requests.next_frame()? {
                total += value;
                if script.starts_with("slow") {
                    // 100 KB a second.
                    sleep(Duration::from_micros(10 * filler.len() as u64));
                }
                if script == "slow and talking" {
                    socket.write_all(&counts(0..1))?;
                }
            }
            totals.0.send(total).unwrap();
        }
        "talk" => {
            for _ in 0..PATIENCE.as_millis() / 10 {
                socket.write_all(&counts(0..1))?;
                sleep(Duration::from_millis(10));
            }
        }
        "keepalive" => {
            let value = !cfg!(target_os = "linux") || is_probed_soon(socket)?;
            socket.write_all(&to_vec(&Reply::Flag { value })?)?;
        }
        "total" => {
            let total = totals.1.lock().unwrap().recv_timeout(PATIENCE).unwrap();
            socket.write_all(&counts(total..total + 1))?;
        }
        other => panic!("no script {other}"),
    }
    Ok(())
}

/// Starts a server, and returns its port.
fn serve() -> u16 {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let (sender, receiver) = mpsc::channel();
    let totals = Arc::new(Totals(sender, receiver.into()));
    thread::spawn(move || {
        for socket in server.incoming().take(200) {
            let totals = Arc::clone(&totals);
            thread::spawn(move || play(&socket?, &totals));
        }
    });
    port
}

/// A project with the test's client. `ports` are more members of the class `Ports`.
fn project(is_for_unity: bool, ports: &str) -> Project {
    let schema = Schema::of::<(Request, Reply)>().unwrap();
    let ports = format!("static class Ports {{ public const int Server = {}{ports}; }}", serve());
    Project::new([&generator().unity(is_for_unity).generate(&schema).unwrap()])
        .with_source("Ports", &ports)
        .with(&["Client"])
}

#[tokio::test]
#[ignore = "needs mcs and the .NET SDK"]
async fn a_connection_copes_with_a_server_that_stalls_splits_and_hangs_up() {
    let bound = || {
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        socket
    };
    // One port refuses. The other has a full queue of connections, and so does not answer.
    let (refusing, silent) = (bound(), bound().listen(1).unwrap());
    let addresses = [refusing.local_addr(), silent.local_addr()].map(Result::unwrap);
    let wait = || TcpStream::connect_timeout(&addresses[1], Duration::from_millis(300)).ok();
    let _waiting: Vec<TcpStream> = std::iter::from_fn(wait).take(16).collect();

    let [refusing, silent] = addresses.map(|address| address.port());
    let ports = format!(", Refusing = {refusing}, Silent = {silent}");
    project(false, &ports).with(&["Connections"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn a_connection_delivers_its_queue_or_says_what_was_lost() {
    project(false, "").with(&["Deliveries"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn a_skipped_frame_shows_in_the_console_of_unity() {
    project(true, "").with(&["UnityEngine", "UnityWarnings"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn a_client_cannot_take_the_part_of_the_server() {
    let output = generate(&Schema::of::<routes::Protocol>().unwrap());
    Project::new([&output]).with(&["Directions"]).passes();

    let mistakes = "static class Mistakes { static void Main() {
        var server = new WireCore.WireConnection(ToClientFrames.Header);
        server.Send(new Welcome());
        server.TrySend(new Moved());
    } }";
    for errors in Project::new([&output]).with_source("Mistakes", mistakes).compile_errors() {
        assert_eq!(errors.matches("Only the server sends this message").count(), 2, "{errors}");
    }
}
