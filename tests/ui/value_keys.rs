use wire_core::Wire;

#[derive(Wire)]
struct Values {
    #[wire(count = until(b""))]
    no_terminator: Vec<u8>,
    #[wire(count = until("\r\n"))]
    text_terminator: Vec<u8>,
    #[wire(null = 0)]
    zero: Option<String>,
    #[wire(lossy, text = ascii)]
    ascii: String,
    #[wire(float = i16)]
    no_factor: f32,
    #[wire(float = scaled(i64, 100))]
    too_wide: f64,
    #[wire(float = scaled(u16, 65536 / 360))]
    angle: f32,
    #[wire(float = scaled(u8, 0))]
    nothing: f32,
    #[wire(len = rest)]
    early: String,
    last: u8,
}

#[derive(Wire)]
#[wire(len = rest)]
struct OnType(String);

fn main() {}
