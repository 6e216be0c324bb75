use wire_core::Wire;

#[derive(Wire)]
#[wire]
#[wire(crate = "wire_core", bound = "T: Wire")]
#[wire(bound("T: Wire"))]
struct Player<T> {
    #[wire(count)]
    a: Vec<T>,
    #[wire(skip = true)]
    b: u8,
    #[wire(count = u8, count = u16)]
    c: Vec<u8>,
    #[wire("skip")]
    d: u8,
}

fn main() {}
