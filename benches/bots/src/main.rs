//! 1,000 bots against `TcpServer` and against hand-written tokio servers, on Linux's loopback.
//!
//! The arguments are `[SECONDS [ROUNDS [THREADS]]]`. `docs/performance.md` has the method.

mod bots;
mod by_hand;
mod process;
mod protocol;
mod with_wire;

use bots::Load;
use process::ServerProcess;
use protocol::BOTS;
use std::error::Error;
use std::num::NonZeroUsize;
use std::time::Duration;
use std::{env, io, thread};
use tokio::net::TcpSocket;
use tokio::runtime::Builder;
use tokio::time::{Instant, sleep_until, timeout_at};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const WIRE: &str = "`TcpServer`";
const ONE_LOOP: &str = "by hand, one loop";
const EACH_TASK: &str = "by hand, no shared state";
const LOADS: [(&str, Load); 3] = [
    ("30 a second", Load::Paced(30)),
    ("closed loop, 1 at a time", Load::ClosedLoop(1)),
    ("closed loop, 16 at a time", Load::ClosedLoop(16)),
];
const WARM_UP: Duration = Duration::from_millis(500);
/// For the last replies.
const PATIENCE: Duration = Duration::from_secs(30);

fn main() -> Outcome {
    rlimit::increase_nofile_limit(2 * BOTS as u64)?;
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [role, name, threads] = &arguments[..]
        && role == "serve"
    {
        return serve(name, threads.parse()?);
    }
    let number = |index: usize, default: usize| {
        let given = arguments.get(index).map(|text| text.parse().map(NonZeroUsize::get));
        given.unwrap_or(Ok(default)).map_err(|_| "give [SECONDS [ROUNDS [THREADS]]], each above 0")
    };
    compare(Duration::from_secs(number(0, 3)? as u64), number(1, 3)?, number(2, 1)?)
}

fn compare(duration: Duration, rounds: usize, threads: usize) -> Outcome {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    println!(
        "| each bot sends | server | messages a second | 99th percentile, ms | memory, MiB | processor, µs a message |"
    );
    println!("|---|---|--:|--:|--:|--:|");
    for (label, load) in LOADS {
        let mut rows = [WIRE, ONE_LOOP, EACH_TASK].map(|name| (name, Vec::new()));
        // The servers take turns, so that a slow moment of the machine does not hit only one.
        for _ in 0..rounds {
            for (name, runs) in &mut rows {
                let server = ServerProcess::start(name, threads)?;
                runs.push(runtime.block_on(measure(&server, load, duration))?);
            }
        }
        for (name, mut runs) in rows {
            let [rate, round_trip, memory, time] = std::array::from_fn(|column| {
                runs.sort_by(|a, b| a[column].total_cmp(&b[column]));
                runs[rounds / 2][column]
            });
            println!(
                "| {label} | {name} | {rate:.0} | {round_trip:.2} | {memory:.1} | {time:.2} |"
            );
        }
    }
    Ok(())
}

/// The four figures of a row.
async fn measure(server: &ServerProcess, load: Load, duration: Duration) -> Outcome<[f64; 4]> {
    let sockets = bots::connect(server.address).await?;
    let start = Instant::now() + WARM_UP;
    let end = start + duration;
    let processor_time = async {
        sleep_until(start).await;
        let before = server.processor_time()?;
        sleep_until(end).await;
        Outcome::Ok(server.processor_time()? - before)
    };
    let both = async { tokio::try_join!(bots::run(sockets, load, start..end), processor_time) };
    let (mut round_trips, time) = timeout_at(end + PATIENCE, both).await??;
    round_trips.sort_unstable();
    let slow = round_trips.get(round_trips.len() * 99 / 100).ok_or("no reply came in time")?;
    let messages = round_trips.len() as f64;
    Ok([
        messages / duration.as_secs_f64(),
        f64::from(*slow) / 1e3,
        server.peak_mebibytes()?,
        time.as_secs_f64() * 1e6 / messages,
    ])
}

fn serve(name: &str, threads: usize) -> Outcome {
    thread::spawn(|| {
        _ = io::stdin().read_line(&mut String::new());
        std::process::exit(0)
    });
    let runtime = match threads {
        1 => Builder::new_current_thread().enable_all().build()?,
        _ => Builder::new_multi_thread().worker_threads(threads).enable_all().build()?,
    };
    runtime.block_on(async {
        let socket = TcpSocket::new_v4()?;
        socket.bind("127.0.0.1:0".parse()?)?;
        let listener = socket.listen(BOTS as u32)?;
        println!("{}", listener.local_addr()?);
        match name {
            WIRE => with_wire::serve(listener).await,
            ONE_LOOP => by_hand::serve_in_one_loop(listener).await,
            EACH_TASK => by_hand::serve_in_each_task(listener).await,
            _ => Err(format!("no server is called {name}").into()),
        }
    })
}
