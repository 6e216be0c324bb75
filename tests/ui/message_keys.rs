use wire_core::Wire;

#[derive(Wire)]
#[wire(extensible)]
enum Tagged {
    #[wire(extensible)]
    Only(#[wire(extensible)] u8),
}

#[derive(Wire)]
struct Values {
    count: u8,
    #[wire(count = from(count), default = vec![1])]
    items: Vec<u8>,
    #[wire(default =)]
    last: u8,
}

#[derive(Wire)]
#[wire(over = tcp, sent_by = both)]
struct NoFrame(u8);

fn main() {}
