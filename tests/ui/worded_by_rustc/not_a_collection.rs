use wire_core::Wire;

#[derive(Wire)]
struct Player {
    #[wire(max = 100)]
    health: u8,
    #[wire(count = rest)]
    name: String,
}

fn main() {}
