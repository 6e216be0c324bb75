use wire_core::Wire;

#[derive(Wire)]
union Bits {
    int: u32,
    float: f32,
}

fn main() {}
