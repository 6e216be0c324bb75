use wire_core::Wire;

#[derive(Wire)]
#[wire(tag = u8, colour = red)]
enum Event {
    #[wire(id = 300)]
    Join {
        #[wire(skip, max = 3)]
        name: String,
    },
    Leave(#[wire(len = u7)] String),
}

fn main() {}
