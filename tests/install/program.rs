//! A user's program, on types that its build script generates.

mod protocol {
    include!(concat!(env!("OUT_DIR"), "/protocol.rs"));
}

fn main() -> wire_core::Result<()> {
    let frame = b"\xE9\x03\0\0\x07\0\0\0\x01\0\0\0A\0\0";
    let message: protocol::Message = wire_core::from_slice(frame)?;
    assert!(matches!(&message, protocol::Message::Join(join) if join.name == "A"));
    assert_eq!(wire_core::to_vec(&message)?, frame);
    Ok(())
}
