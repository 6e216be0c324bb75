use wire_core::Wire;

const LOGIN: u16 = 1;

#[derive(Wire)]
enum Request {
    #[wire(id = 1)]
    Quit,
    #[wire(id = LOGIN)]
    Login,
    #[wire(id = 0)]
    Ping,
    Implicit,
}

fn main() {}
