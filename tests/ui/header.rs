use wire_core::Wire;

#[derive(Wire, Default)]
struct Twice {
    #[wire(frame_id)]
    id: u8,
    #[wire(frame_id)]
    kind: u8,
    #[wire(frame_length = rest)]
    size: u8,
    #[wire(frame_length = frame)]
    total: u8,
}

#[derive(Wire, Default)]
struct Keys {
    #[wire(frame_id, frame_length = body)]
    both: u8,
    #[wire(when = both == 1)]
    extra: Option<u8>,
    #[wire(frame_length = all)]
    size: u8,
}

#[derive(Wire, Default)]
struct Generic<T> {
    #[wire(frame_id)]
    id: u8,
    more: T,
}

#[derive(Wire)]
#[wire(header = Twice)]
enum NotFramed {
    Ping,
}

#[derive(Wire)]
#[wire(framed, header = Twice)]
enum InMessage {
    Ping(#[wire(frame_id)] u8),
}

fn main() {}
