//! Traits of the public types that users rely on, and that a private field could take away.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use wire_core::dialect::{BaseData, Dialect, Format};
use wire_core::frame::{Deframer, FrameCodec, FrameReader, FrameWriter};
use wire_core::{Codec, Cursor, Wire, codegen, datagram, schema};

/// It derives nothing, and must not have to.
struct Bare;

impl Dialect for Bare {
    const FORMAT: Format = BaseData::FORMAT;
}

#[derive(Wire)]
#[wire(framed)]
enum Message {
    Ping,
}

const fn is_ordinary<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

const fn is_an_error<T: std::error::Error + 'static>() {}

const _: () = {
    is_ordinary::<(Codec<Bare>, Cursor<'_, Bare>, Deframer<Message, Bare>)>();
    is_ordinary::<(FrameReader<&[u8], Message, Bare>, FrameWriter<Vec<u8>, Bare>)>();
    is_ordinary::<FrameCodec<Message, Bare>>();
    is_ordinary::<(datagram::Client<u8>, datagram::Server<u8>, datagram::Event<u8>)>();
    is_ordinary::<(schema::Schema, schema::Loader, schema::Diff)>();
    is_ordinary::<(codegen::Generator, codegen::Output)>();
    is_ordinary::<(wire_core::Error, datagram::Error, schema::Error)>();
    is_an_error::<wire_core::Error>();
    is_an_error::<datagram::Error>();
    is_an_error::<schema::Error>();
};

#[test]
fn a_clone_of_a_cursor_reads_on_its_own() {
    let cursor = Codec::<Bare>::new().cursor(&[7]);
    assert_eq!(cursor.clone().read::<u8>().unwrap(), 7);
    assert_eq!(cursor.position(), 0);
}
