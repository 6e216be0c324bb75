use wire_core::Wire;

#[derive(Wire)]
#[wire(text = fstring)]
struct Names {
    #[wire(len = u8)]
    short: String,
    #[wire(text = utf16, len = 15)]
    odd: String,
}

fn main() {}
