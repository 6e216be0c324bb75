use wire_core::Wire;

#[derive(Wire)]
struct Forms(
    u8,
    #[wire(count = from(0 * 2))] Vec<u8>,
    #[wire(count = from(self.0 > 1))] Vec<u8>,
    #[wire(tag = u8)] u8,
);

#[derive(Wire)]
struct Inner {
    #[wire(skip)]
    cache: u8,
}

#[derive(Wire)]
struct Outer {
    inner: Inner,
    #[wire(when = inner.cache)]
    extra: Option<u8>,
}

#[derive(Wire)]
struct Uneven {
    #[wire(bits = 1)]
    flag: bool,
    #[wire(bits = 7, when = flag)]
    rest: Option<u8>,
}

fn main() {}
