use wire_core::Wire;

#[derive(Wire, Default)]
struct WithId(#[wire(frame_length = rest)] u8, #[wire(frame_id)] u8);

#[derive(Wire, Default)]
struct NoId(#[wire(frame_length = body)] u8);

#[derive(Wire, Default)]
struct Beating(#[wire(frame_length = body, keep_alive)] u8);

#[derive(Wire)]
#[wire(framed, header = WithId)]
struct StructWithId(u8);

#[derive(Wire)]
#[wire(framed, header = Beating)]
struct NoVariantForKeepAlive(u8);

#[derive(Wire)]
#[wire(framed, header = NoId)]
enum TooMany {
    First,
    Second,
    #[wire(keep_alive)]
    KeepAlive,
    #[wire(other)]
    Unknown(u8, Vec<u8>),
}

#[derive(Wire)]
#[wire(tag = u64)]
enum Negative {
    #[wire(id = -1)]
    Minus,
}

#[derive(Wire)]
#[wire(tag = i64)]
enum TooHigh {
    #[wire(id = u64::MAX)]
    Most,
}

fn main() {}
