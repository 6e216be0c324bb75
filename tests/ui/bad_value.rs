use wire_core::Wire;

#[derive(Wire)]
#[wire(endian = network, count = u64, len = null, text = ascii, bool = i32)]
struct Player {
    #[wire(max = 1.5)]
    name: String,
}

#[derive(Wire)]
#[wire(tag = u128)]
enum Class {
    #[wire(id = true)]
    Knight,
}

fn main() {}
