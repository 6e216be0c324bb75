use wire_core::Wire;

#[derive(Wire)]
struct Values {
    #[wire(null = -1)]
    no_option: String,
    #[wire(null = -1, count = u16)]
    no_sign: Option<Vec<u8>>,
    #[wire(float = scaled(i16, 100))]
    no_float: i32,
    #[wire(lossy)]
    no_text: Vec<u8>,
    #[wire(len = rest)]
    bytes: Vec<u8>,
}

fn main() {}
