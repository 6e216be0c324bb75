use wire_core::Wire;

#[derive(Wire)]
#[wire(tag = u8, skip, count = rest)]
struct Player {
    #[wire(id = 1, write_only)]
    id: i32,
}

#[derive(Wire)]
#[wire(framed, tag = u16)]
enum Request {
    #[wire(endian = big)]
    Move(f32),
}

fn main() {}
