#[derive(wire_core::Wire)]
struct Packet {
    flags: u8,
    #[wire(when = flags & 0x100)]
    extra: Option<u8>,
}

fn main() {}
