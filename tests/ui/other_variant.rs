use wire_core::Wire;

#[derive(Wire)]
enum Class {
    #[wire(other, id = 9)]
    Unknown,
    #[wire(other)]
    Second(#[wire(endian = big)] i32),
}

#[derive(Wire)]
#[wire(framed)]
enum Request {
    #[wire(other)]
    Unknown(i32),
}

fn main() {}
