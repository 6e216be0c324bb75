use wire_core::Wire;

#[derive(Wire)]
enum Kind {
    Low,
    High = 4,
}

#[derive(Wire)]
struct Gap(#[wire(bits = 3)] u8, u8);

#[derive(Wire)]
struct Widths(#[wire(bits = 14)] u8, #[wire(bits = 2)] Kind);

#[derive(Wire)]
struct Long(#[wire(bits = 63)] u64, #[wire(bits = 9)] u16);

#[derive(Wire)]
struct Inside(#[wire(bits = 4, pad = 1)] u8, #[wire(bits = 4, endian = big)] u8);

#[derive(Wire)]
struct Size(#[wire(size = u8 + 256)] u8);

fn main() {}
