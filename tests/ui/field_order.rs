use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(count = rest)]
    payload: Vec<u8>,
    #[wire(default)]
    version: u8,
    checksum: u16,
}

fn main() {}
