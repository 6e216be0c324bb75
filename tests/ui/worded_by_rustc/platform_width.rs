use wire_core::Wire;

#[derive(Wire)]
struct Page {
    index: usize,
}

fn main() {}
