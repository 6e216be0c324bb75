use wire_core::Wire;

#[derive(Wire, Clone)]
#[wire(via = u8, tag = u8)]
enum Level {
    #[wire(id = 1)]
    Low(#[wire(skip)] u8),
}

fn main() {}
