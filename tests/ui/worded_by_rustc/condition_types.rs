use wire_core::Wire;

#[derive(Wire)]
struct NoOption(bool, #[wire(when = 0)] u8);

#[derive(Wire)]
struct NoInteger(f32, #[wire(count = from(0))] Vec<u8>);

fn main() {}
