use wire_core::Wire;

#[derive(Wire)]
struct View<'a> {
    score: &'a u32,
}

fn main() {}
