use wire_core::Wire;

#[derive(Wire)]
#[wire(endianness = big)]
struct Player {
    #[wire(rename = Pair<u8, u8>, lenght = u8)]
    name: String,
}

#[derive(Wire)]
#[wire(untagged)]
enum Class {
    #[wire(value = 1)]
    Knight,
}

// A type with a mistake still has its impls, so this adds no error.
fn _send(player: &Player) {
    let _ = wire_core::to_vec(player);
}

fn main() {}
