use wire_core::Wire;

#[derive(Wire)]
#[wire(tag = u8)]
enum Narrow {
    Negative = -1,
    Last = 255,
    Implicit,
}

#[derive(Wire)]
#[repr(u64)]
enum Huge {
    Big = 1 << 40,
}

fn main() {}
