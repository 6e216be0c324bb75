use wire_core::Wire;

#[derive(Wire)]
struct Names {
    #[wire(when = later)]
    early: Option<u8>,
    later: bool,
    #[wire(count = from(missing))]
    items: Vec<u8>,
    #[wire(skip)]
    cache: u8,
    #[wire(len = from(cache))]
    text: String,
}

#[derive(Wire)]
struct Values {
    #[wire(magic = "text")]
    a: u8,
    #[wire(when = a % 2)]
    b: Option<u8>,
    #[wire(count = u16 + 2)]
    c: Vec<u8>,
    #[wire(len = u16 + 2)]
    d: String,
    #[wire(size = u64)]
    e: u8,
    #[wire(text = utf8, len = units(u8))]
    f: String,
}

#[derive(Wire)]
#[wire(count = flagged)]
struct Pairs<T> {
    #[wire(bits = 8, size = u8)]
    a: u8,
    #[wire(bits = 8)]
    b: T,
    #[wire(count = rest, pad = 1)]
    c: Vec<u8>,
}

#[derive(Wire)]
#[wire(framed, magic = b"x")]
enum Message {
    Ping,
}

fn main() {}
