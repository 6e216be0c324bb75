use wire_core::Wire;

#[derive(Wire)]
#[wire(framed)]
struct NoHeader(u8);

#[derive(Wire, Default)]
struct BadOffsets(
    #[wire(frame_id)] u8,
    #[wire(frame_length = body * 2)] u8,
    #[wire(frame_length = body - 1.5)] u8,
);

#[derive(Wire, Default)]
struct NotFirst(#[wire(frame_id)] u8, #[wire(frame_length = body, keep_alive)] u8);

#[derive(Wire, Default)]
struct NotALength(#[wire(frame_id, keep_alive)] u8);

#[derive(Wire, Default)]
struct Head(#[wire(frame_length = rest, keep_alive)] u8, #[wire(frame_id)] u8);

#[derive(Wire)]
#[wire(framed, header = Head)]
enum BadKeepAlives {
    #[wire(keep_alive)]
    WithBody(u8),
    #[wire(keep_alive, id = 3)]
    WithId,
}

#[derive(Wire)]
#[wire(framed)]
enum DialectHeader {
    #[wire(keep_alive)]
    KeepAlive,
}

fn main() {}
