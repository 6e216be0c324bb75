//! Photon's Protocol16. The bytes are published in the tests of 0blu/PhotonPackageParser.

use super::checks::datagram;
use crate::common::unwritable_in;
use std::collections::BTreeMap;
use wire_core::dialect::Java;
use wire_core::{ErrorKind, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8, count = i16, len = i16, text = utf8)]
enum Value {
    /// An item of a collection of `object`, which has a tag of its own.
    Any(Box<Value>),
    #[wire(id = b'D')]
    Dictionary(Dictionary),
    #[wire(id = b'e')]
    Event { code: u8, parameters: Vec<(u8, Value)> },
    #[wire(id = b'f')]
    Float(f32),
    #[wire(id = b'i')]
    Int(i32),
    #[wire(id = b'k')]
    Short(i16),
    #[wire(id = b's')]
    Text(String),
    #[wire(id = b'x')]
    Bytes(#[wire(count = i32)] Vec<u8>),
    #[wire(id = b'y')]
    Array {
        count: i16,
        kind: u8,
        #[wire(count = from(count), tag = from(kind))]
        items: Vec<Value>,
    },
    #[wire(id = b'z')]
    Objects(Vec<Value>),
}

/// The tag of the keys, the tag of the values, and the entries. A field takes only one tag from
/// another field, so each type of key is a variant.
#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8, count = i16, len = i16, text = utf8)]
enum Dictionary {
    #[wire(id = b'b')]
    ByByte(u8, #[wire(tag = from(0))] BTreeMap<u8, Value>),
    #[wire(id = b's')]
    ByText(u8, #[wire(tag = from(0))] BTreeMap<String, Value>),
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

fn array(kind: u8, items: Vec<Value>) -> Value {
    Value::Array { count: items.len().try_into().unwrap(), kind, items }
}

#[test]
fn arrays() {
    let texts = array(b's', vec![text("test1"), text("test2")]);
    datagram::<Java, _>(texts, "79 0002 73 00057465737431 00057465737432");
    let numbers = array(b'i', [1, 0, 5, -3].map(Value::Int).into());
    datagram::<Java, _>(numbers, "79 0004 69 00000001 00000000 00000005 FFFFFFFD");
    let blocks = array(b'x', vec![Value::Bytes(vec![1, 3]), Value::Bytes(vec![4, 3])]);
    datagram::<Java, _>(blocks, "79 0002 78 000000020103 000000020403");
    let rows = [[1.0, 2.0], [5.1, -6.0]].map(|row| array(b'f', row.map(Value::Float).into()));
    let digits = "79 0002 79 0002 66 3F800000 40000000 0002 66 40A33333 C0C00000";
    datagram::<Java, _>(array(b'y', rows.into()), digits);

    let mixed = array(b's', vec![text("test1"), Value::Int(2)]);
    unwritable_in::<Java, _>(&mixed, ErrorKind::Invalid);
}

#[test]
fn dictionaries() {
    let names = Dictionary::ByText(b's', [("abc".into(), text("def"))].into());
    let objects = Value::Objects(vec![Value::Int(1), text("A"), Value::Dictionary(names)]);
    let digits = "7A 0003 6900000001 73000141 44 7373 0001 0003616263 0003646566";
    datagram::<Java, _>(objects, digits);

    let any = |value| Value::Any(Box::new(value));
    let inner = Value::Dictionary(Dictionary::ByByte(0, [(20, any(text("-20")))].into()));
    let values = [("2", text("5")), ("3", Value::Int(2)), ("5", Value::Short(5)), ("6", inner)];
    let entries = values.map(|(key, value)| (key.into(), any(value)));
    let digits = "44 7300 0004 000132 73000135 000133 6900000002 000135 6B0005
        000136 44 6200 0001 14 7300032D3230";
    datagram::<Java, _>(Value::Dictionary(Dictionary::ByText(0, entries.into())), digits);
}

#[test]
fn event() {
    let parameters = vec![(0, text("test1")), (1, text("test2"))];
    let digits = "65 64 0002 00 7300057465737431 01 7300057465737432";
    datagram::<Java, _>(Value::Event { code: 100, parameters }, digits);
}
