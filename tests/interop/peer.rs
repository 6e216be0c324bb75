//! Builds and runs the peers.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// The longest wait for anything.
pub const PATIENCE: Duration = Duration::from_secs(30);

static CSHARP: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("interop-csharp.exe");
    let output = format!("-out:{}", program.display());
    compile(Command::new("mcs").args(["-codepage:utf8", "-warnaserror", &output]), "csharp", "cs");
    program
});

static CPP: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("interop-cpp");
    let flags = ["-std=c++20", "-Wall", "-Wextra", "-Werror", "-o"];
    compile(Command::new("g++").args(flags).arg(&program), "cpp", "cpp");
    program
});

/// A file or folder beside this one.
pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/interop").join(name)
}

fn compile(compiler: &mut Command, directory: &str, extension: &str) {
    let files = source(directory).read_dir().unwrap().map(|entry| entry.unwrap().path());
    compiler.args(files.filter(|file| file.extension().is_some_and(|found| found == extension)));
    build(compiler);
}

/// Runs a compiler, which must succeed.
pub fn build(compiler: &mut Command) {
    let status = compiler.status();
    assert!(status.as_ref().is_ok_and(|status| status.success()), "{compiler:?}: {status:?}");
}

/// A command for a program that keeps files for its user. They go to `home` instead.
pub fn command_with_home(program: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
    for variable in ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
        command.env(variable, home);
    }
    command.current_dir(home);
    command
}

/// Makes reads and writes block, but not for ever.
pub fn with_timeouts(stream: TcpStream) -> TcpStream {
    stream.set_nonblocking(false).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_write_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// A listener on a free loopback port, and that port as an argument for a peer.
pub fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    (listener, port)
}

/// Polls until there is a value.
#[track_caller]
pub fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "the peer took too long");
        sleep(Duration::from_millis(2));
    }
}

/// A running peer, which is stopped if the test ends first.
pub struct Peer(Child);

impl Peer {
    pub fn csharp(arguments: &[&str]) -> Self {
        Self::start(Command::new("mono").arg(&*CSHARP).args(arguments))
    }

    pub fn cpp(arguments: &[&str]) -> Self {
        Self::start(Command::new(&*CPP).args(arguments))
    }

    /// Runs a script of the folder `python`.
    pub fn python(script: &str, arguments: &[&str]) -> Self {
        let script = source("python").join(script);
        Self::start(Command::new("python3").args(["-X", "utf8"]).arg(script).args(arguments))
    }

    pub fn start(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    /// Whether the peer has exited. It fails when a value that it read was wrong.
    pub fn has_passed(&mut self) -> bool {
        let status = self.0.try_wait().unwrap();
        status.inspect(|status| assert!(status.success(), "the peer failed: {status}")).is_some()
    }

    /// Waits for the peer to connect to a listener from [`listen`].
    pub fn accept(&mut self, listener: &TcpListener) -> TcpStream {
        let (stream, _) = wait_for(|| {
            assert!(!self.has_passed(), "the peer never connected");
            listener.accept().ok()
        });
        with_timeouts(stream)
    }

    /// Waits for the peer to pass, and returns the lines that it printed.
    pub fn printed_lines(self) -> Vec<String> {
        String::from_utf8(self.finish(&[])).unwrap().lines().map(str::to_owned).collect()
    }

    /// Gives the peer its input, waits for it to pass, and returns its output. Both must fit in a
    /// pipe's buffer.
    pub fn finish(mut self, input: &[u8]) -> Vec<u8> {
        self.0.stdin.take().unwrap().write_all(input).unwrap();
        wait_for(|| self.has_passed().then_some(()));
        let mut output = Vec::new();
        self.0.stdout.take().unwrap().read_to_end(&mut output).unwrap();
        output
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // These fail only for a peer that has already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
