use wire_core::Wire;

#[derive(Wire)]
struct Inner(u16, String);

type Name = String;

#[derive(Wire)]
struct Idle<'a, const N: usize> {
    #[wire(count = u8)]
    name: Name,
    #[wire(len = 4)]
    bytes: Vec<u8>,
    #[wire(len = 4)]
    array: [u8; N],
    #[wire(count = none)]
    borrowed: &'a [u8],
    #[wire(endian = big, len = u8)]
    inner: Inner,
    #[wire(text = utf8, bool = u32)]
    letter: char,
    #[wire(char = utf8, guid = rfc)]
    text: &'a str,
}

#[derive(Wire)]
enum Nested {
    Own(#[wire(count = u8)] Box<Self>),
    Converted(#[wire(via = u8, endian = big)] std::num::NonZeroU8),
}

fn main() {}
