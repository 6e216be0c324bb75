//! Valve's remote console over TCP: a header with a request number, which the reply must repeat.

use crate::peer::{Peer, listen};
use wire_core::Wire;
use wire_core::frame::{FrameReader, FrameWriter, WithHeader};

const PASSWORD: &str = "sésame";
/// In place of the request number, this refuses a login.
const REFUSED: i32 = -1;

#[derive(Wire, Default)]
struct Head {
    #[wire(frame_length = rest)]
    size: i32,
    request: i32,
    #[wire(frame_id)]
    kind: i32,
}

/// Every body is a string and two zeros.
#[derive(Wire, Default)]
struct Text(#[wire(len = nul, pad = 1)] String);

#[derive(Wire)]
#[wire(framed, header = Head)]
enum Request {
    #[wire(id = 3)]
    Login(Text),
    #[wire(id = 2)]
    Run(Text),
}

#[derive(Wire)]
#[wire(framed, header = Head)]
enum Reply {
    #[wire(id = 2)]
    Login(Text),
    #[wire(id = 0)]
    Output(Text),
}

/// Serves one client, whose commands it answers in capitals. Returns what the client printed.
fn serve(password: &str, commands: &[&str]) -> Vec<String> {
    let (listener, port) = listen();
    let mut client = Peer::python("rcon_client.py", &[&[&port, password], commands].concat());
    let stream = client.accept(&listener);
    let mut reader = FrameReader::<_, WithHeader<Request>>::new(&stream);
    let mut writer = FrameWriter::new(&stream);
    while let Some(WithHeader { mut header, message }) = reader.next_frame().unwrap() {
        let reply = match message {
            Request::Login(Text(password)) => {
                if password != PASSWORD {
                    header.request = REFUSED;
                }
                Reply::Login(Text::default())
            }
            Request::Run(Text(command)) => Reply::Output(Text(command.to_uppercase())),
        };
        writer.send(&WithHeader::new(header, reply)).unwrap();
    }
    client.printed_lines()
}

#[test]
#[ignore = "needs python3 with rcon"]
fn python_rcon_logs_in_and_runs_commands() {
    let printed = serve(PASSWORD, &["status", "say é 你好", ""]);
    assert_eq!(printed, ["logged in", "'STATUS'", "'SAY É 你好'", "''"]);
}

#[test]
#[ignore = "needs python3 with rcon"]
fn python_rcon_is_refused_with_a_wrong_password() {
    assert_eq!(serve("sesame", &["status"]), ["wrong password"]);
}
