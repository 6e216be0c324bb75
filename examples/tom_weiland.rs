//! A race for the Unity client of tom-weiland/tcp-udp-networking, with TCP and UDP on one port, and
//! bots for it. Players walk away from the start, and the server ends when all have finished or left.
//!
//! ```sh
//! cargo run --example tom_weiland                              # a server and three bots
//! cargo run --example tom_weiland -- server 127.0.0.1:26950 2  # a server for two players
//! cargo run --example tom_weiland -- bots 127.0.0.1:26950 2    # two bots
//! ```

use futures_util::future::try_join_all;
use glam::{Quat, Vec3};
use std::collections::BTreeMap;
use std::error::Error;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use tokio::net::{TcpListener, UdpSocket};
use tokio::time::{interval, timeout};
use wire_core::dialect::TomWeiland;
use wire_core::frame::{TcpClient, TcpEvent, TcpServer};
use wire_core::{Codec, Wire};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const CODEC: Codec<TomWeiland> = Codec::new();
const TICK: Duration = Duration::from_micros(33_333);
const STEP: f32 = 0.25;
const FINISH: f32 = 5.0;

#[derive(Wire, Debug)]
#[wire(framed, sent_by = client, over = tcp)]
enum Request {
    #[wire(id = 1)]
    WelcomeReceived {
        player: i32,
        #[wire(max = 32)]
        name: String,
    },
}

/// A client's first one has no inputs. It only tells the server where the client is.
#[derive(Wire, Debug)]
#[wire(sent_by = client, over = udp)]
struct Datagram {
    player: i32,
    #[wire(count = rest)]
    inputs: Vec<Input>,
}

#[derive(Wire, Debug)]
#[wire(framed)]
enum Input {
    /// The keys are W, S, A and D.
    #[wire(id = 2)]
    PlayerMovement { keys: Vec<bool>, rotation: Quat },
}

/// The client takes each of these over TCP and over UDP.
#[derive(Wire, Debug)]
#[wire(framed, sent_by = server)]
enum Update {
    #[wire(id = 1)]
    Welcome {
        text: String,
        player: i32,
    },
    SpawnPlayer {
        player: i32,
        name: String,
        position: Vec3,
        rotation: Quat,
    },
    PlayerPosition {
        player: i32,
        position: Vec3,
    },
    PlayerRotation {
        player: i32,
        rotation: Quat,
    },
    PlayerDisconnected {
        player: i32,
    },
}

/// The Unity client can shoot, but this server does not know the message. So it reports `Skipped`.
#[derive(Wire, Debug)]
#[wire(framed)]
enum Weapon {
    #[wire(id = 3)]
    PlayerShoot { direction: Vec3 },
}

struct Player {
    ip: IpAddr,
    /// Known from its first datagram.
    udp: Option<SocketAddr>,
    /// Known once it has joined.
    name: Option<String>,
    position: Vec3,
    rotation: Quat,
    direction: Vec3,
}

impl Player {
    fn new(ip: IpAddr) -> Self {
        let (position, rotation, direction) = Default::default();
        Self { ip, udp: None, name: None, position, rotation, direction }
    }

    fn spawn(&self, player: i32) -> Option<Update> {
        let Self { position, rotation, .. } = *self;
        Some(Update::SpawnPlayer { player, name: self.name.clone()?, position, rotation })
    }

    fn is_racing(&self) -> bool {
        self.name.is_some() && self.position.length() < FINISH
    }
}

pub struct Race {
    server: TcpServer<Request, TomWeiland>,
    udp: UdpSocket,
    /// A player's id is the id of its TCP client.
    players: BTreeMap<i32, Player>,
    /// How many have finished, or have left before that.
    done: usize,
}

impl Race {
    pub async fn bind(address: SocketAddr) -> io::Result<Self> {
        loop {
            let listener = TcpListener::bind(address).await?;
            let udp = match UdpSocket::bind(listener.local_addr()?).await {
                // The system has picked a port that is free only for TCP.
                Err(error) if address.port() == 0 && error.kind() == io::ErrorKind::AddrInUse => {
                    continue;
                }
                udp => udp?,
            };
            let server = TcpServer::with_codec(listener, CODEC).max_incoming(1024);
            return Ok(Self { server, udp, players: BTreeMap::new(), done: 0 });
        }
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.server.local_addr()
    }

    pub async fn run(mut self, players: usize) -> Outcome {
        println!("server: listening at {}", self.address()?);
        let (mut tick, mut buffer) = (interval(TICK), vec![0; 1 << 16]);
        while self.done < players {
            tokio::select! {
                _ = tick.tick() => self.tick().await?,
                event = self.server.next_event() => self.on_tcp(event)?,
                // Neither a bad datagram nor a client that has gone may stop the server.
                received = self.udp.recv_from(&mut buffer) => {
                    let handled = received.map_err(Into::into)
                        .and_then(|(size, from)| self.on_udp(&buffer[..size], from));
                    if let Err(error) = handled {
                        eprintln!("server: skipped a datagram: {error}");
                    }
                }
            }
        }
        // Without this, the last results would never leave their queues.
        Ok(self.server.shutdown().await?)
    }

    fn on_tcp(&mut self, event: TcpEvent<Request>) -> Outcome {
        match event {
            TcpEvent::Opened { client, address, .. } => {
                let player = i32::try_from(client)?;
                self.players.insert(player, Player::new(address.ip()));
                self.server.send(client, &Update::Welcome { text: "Run!".into(), player })?;
            }
            TcpEvent::Received {
                client, message: Request::WelcomeReceived { name, .. }, ..
            } => {
                self.join(client, name)?;
            }
            TcpEvent::Skipped { client, error, .. } => {
                eprintln!("server: skipped a frame from {client}: {error}");
            }
            TcpEvent::Closed { client, reason, .. } => {
                println!("server: {client} is gone: {reason}");
                let player = i32::try_from(client)?;
                if let Some(gone) = self.players.remove(&player).filter(|gone| gone.name.is_some())
                {
                    self.done += usize::from(gone.is_racing());
                    self.announce(&Update::PlayerDisconnected { player })?;
                }
            }
            event => eprintln!("server: {event:?}"),
        }
        Ok(())
    }

    fn join(&mut self, client: u64, name: String) -> Outcome {
        let id = i32::try_from(client)?;
        let Some(player) = self.players.get_mut(&id).filter(|player| player.name.is_none()) else {
            eprintln!("server: {client} has already joined");
            return Ok(());
        };
        println!("server: {client} is {name:?}");
        player.name = Some(name);
        for (&other, player) in &self.players {
            if let Some(spawn) = player.spawn(other).filter(|_| other != id) {
                self.server.send(client, &spawn)?;
            }
        }
        self.players[&id].spawn(id).map_or(Ok(()), |spawn| self.announce(&spawn))
    }

    fn on_udp(&mut self, bytes: &[u8], from: SocketAddr) -> Outcome {
        let Datagram { player: id, inputs } = CODEC.from_slice(bytes)?;
        // Anybody can write any id, so the address must be that player's too.
        let player = self.players.get_mut(&id).filter(|player| player.ip == from.ip());
        let player = player.filter(|player| player.udp.is_none_or(|udp| udp == from));
        let player = player.ok_or_else(|| format!("{from} is not player {id}"))?;
        player.udp = Some(from);
        for Input::PlayerMovement { keys, rotation } in inputs {
            let ways = keys.into_iter().zip([Vec3::Z, Vec3::NEG_Z, Vec3::NEG_X, Vec3::X]);
            let way: Vec3 = ways.filter_map(|(is_down, way)| is_down.then_some(way)).sum();
            (player.rotation, player.direction) = (rotation, (rotation * way).normalize_or_zero());
        }
        Ok(())
    }

    async fn tick(&mut self) -> Outcome {
        let (mut moves, mut results) = (Vec::new(), Vec::new());
        for (&player, state) in self.players.iter_mut().filter(|(_, state)| state.is_racing()) {
            state.position += state.direction * STEP;
            let position = Update::PlayerPosition { player, position: state.position };
            // The next datagram makes up for a lost one. The last position has no next one.
            if state.is_racing() {
                moves.push((player, position));
                moves.push((player, Update::PlayerRotation { player, rotation: state.rotation }));
            } else {
                println!("server: {player} has finished");
                results.push(position);
            }
        }
        self.done += results.len();
        results.iter().try_for_each(|result| self.announce(result))?;
        for (mover, update) in moves {
            let datagram = CODEC.to_vec(&update)?;
            for (&id, player) in &self.players {
                // A client turns its own player.
                let is_own_turn = id == mover && matches!(update, Update::PlayerRotation { .. });
                if let Some(address) = player.udp.filter(|_| !is_own_turn)
                    && let Err(error) = self.udp.send_to(&datagram, address).await
                {
                    eprintln!("server: no datagram to {id}: {error}");
                }
            }
        }
        Ok(())
    }

    /// Sends over TCP to all who have joined. The others would not know the player that it names.
    fn announce(&mut self, update: &Update) -> Outcome {
        for (&id, _) in self.players.iter().filter(|(_, player)| player.name.is_some()) {
            self.server.send(u64::try_from(id)?, update)?;
        }
        Ok(())
    }
}

/// Walks forward until the server closes. Returns how far it came, and how many datagrams it got.
pub async fn bot(server: SocketAddr, name: String) -> Outcome<(f32, usize)> {
    let mut tcp = TcpClient::<Update, TomWeiland>::connect(server).await?;
    let Some(Update::Welcome { player: me, .. }) = tcp.receive().await? else {
        return Err("the server sent no welcome".into());
    };
    tcp.send(&Request::WelcomeReceived { player: me, name: name.clone() }).await?;
    tcp.send(&Weapon::PlayerShoot { direction: Vec3::Y }).await?;
    let udp = UdpSocket::bind((tcp.local_addr().ip(), 0)).await?;
    let forward =
        Input::PlayerMovement { keys: vec![true, false, false, false], rotation: Quat::IDENTITY };
    let forward = CODEC.to_vec(&Datagram { player: me, inputs: vec![forward] })?;

    let (mut tick, mut buffer) = (interval(TICK), [0; 1024]);
    let (mut distance, mut datagrams) = (0.0, 0);
    loop {
        let update = tokio::select! {
            _ = tick.tick() => {
                udp.send_to(&forward, server).await?;
                continue;
            }
            received = udp.recv_from(&mut buffer) => match received {
                Ok((size, from)) if from == server => {
                    datagrams += 1;
                    CODEC.from_slice(&buffer[..size]).map(Some)
                }
                other => {
                    eprintln!("{name}: not from the server: {other:?}");
                    continue;
                }
            },
            update = tcp.receive() => match update {
                Err(error) if error.is_fatal() => return Err(error.into()),
                update => update,
            },
        };
        match update {
            // Datagrams can arrive late, and a bot never walks back.
            Ok(Some(Update::PlayerPosition { player, position })) if player == me => {
                distance = position.length().max(distance);
            }
            Ok(Some(Update::SpawnPlayer { name: other, .. })) => println!("{name}: sees {other:?}"),
            // A bot does not care where the others are.
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(error) => eprintln!("{name}: skipped a message: {error}"),
        }
    }
    tcp.shutdown().await?;
    println!("{name}: walked {distance} m, and got {datagrams} datagrams");
    Ok((distance, datagrams))
}

pub async fn bots(server: SocketAddr, count: usize) -> Outcome<Vec<(f32, usize)>> {
    try_join_all((1..=count).map(|number| bot(server, format!("Bot {number}")))).await
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [] => {
            let race = Race::bind("127.0.0.1:0".parse()?).await?;
            let address = race.address()?;
            let both = async { tokio::try_join!(race.run(3), bots(address, 3)) };
            timeout(Duration::from_secs(60), both).await?.map(drop)
        }
        [role, address, players] if role == "server" => {
            Race::bind(address.parse()?).await?.run(players.parse()?).await
        }
        [role, address, count] if role == "bots" => {
            bots(address.parse()?, count.parse()?).await.map(drop)
        }
        _ => Err("give no arguments, `server ADDRESS PLAYERS` or `bots ADDRESS COUNT`".into()),
    }
}
