use wire_core::Wire;
use wire_core::frame::WithHeader;

#[derive(Wire, Default)]
struct Text {
    #[wire(frame_id)]
    id: u8,
    name: String,
}

#[derive(Wire, Default)]
struct Wide {
    #[wire(frame_length = rest, keep_alive)]
    length: u8,
    #[wire(frame_id)]
    id: u64,
}

#[derive(Wire, Default)]
struct Float {
    #[wire(frame_id)]
    id: f32,
}

#[derive(Wire)]
struct NoDefault {
    #[wire(frame_id)]
    id: u8,
}

#[derive(Wire, Default)]
struct Narrow {
    #[wire(frame_id, bits = 4)]
    id: u8,
    #[wire(bits = 4)]
    flags: u8,
}

#[derive(Wire)]
#[wire(framed, header = Narrow)]
enum TooLarge {
    #[wire(id = 16)]
    Ping,
}

#[derive(Wire, Default)]
struct Unmarked {
    id: u8,
}

#[derive(Wire)]
#[wire(framed, header = Unmarked)]
enum NoHeader {
    Ping,
}

#[derive(Wire)]
#[wire(framed)]
enum Usual {
    Ping,
}

fn take(_: WithHeader<Usual>) {}

fn main() {}
