//! Checks that every table of values and bytes goes through.
#![allow(dead_code, reason = "each test file uses some of these")]

pub mod captures;
pub mod conformance;
pub mod counting;
pub mod defaults;
pub mod expressions;
pub mod frame_kinds;
pub mod headers;
pub mod layouts;
pub mod protocol;
pub mod random;
pub mod routes;
pub mod values;

use std::fmt::Debug;
use wire_core::dialect::{BaseData, Dialect};
use wire_core::{Codec, Encode, Error, ErrorKind, Wire};

/// Hex digits, with any white space.
pub fn bytes(digits: &str) -> Vec<u8> {
    hex::decode(digits.split_whitespace().collect::<String>()).unwrap()
}

#[track_caller]
pub fn check<T: Wire + PartialEq + Debug>(value: T, digits: &str) {
    check_in::<BaseData, T>(value, digits);
}

/// Checks all seven functions, and that input cut short at any offset is refused.
#[track_caller]
pub fn check_in<D: Dialect, T: Wire + PartialEq + Debug>(value: T, digits: &str) {
    let (codec, expected) = (Codec::<D>::new(), bytes(digits));
    check_open_ended::<D, T>(&value, digits);

    let longer = [&expected[..], &[0xEE]].concat();
    let (read, rest) = codec.from_prefix::<T>(&longer).unwrap();
    assert_eq!((&read, rest), (&value, &[0xEE][..]));
    let error = codec.from_slice::<T>(&longer).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::TrailingBytes, expected.len()));

    let mut reused = read;
    for cut in 0..expected.len() {
        let error = codec.from_slice::<T>(&expected[..cut]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnexpectedEnd, "cut at {cut}: {error}");
        assert!(error.offset() <= cut, "cut at {cut}: {error}");
        let error_into = codec.read_into(&expected[..cut], &mut reused).unwrap_err();
        assert_eq!(error_into.to_string(), error.to_string());
        codec.read_into(&expected, &mut reused).unwrap();
        assert_eq!(reused, value);
    }
}

/// Checks both directions, for a type whose end depends on that of the input.
#[track_caller]
pub fn check_open_ended<D: Dialect, T: Wire + PartialEq + Debug>(value: &T, digits: &str) {
    let (codec, expected) = (Codec::<D>::new(), bytes(digits));
    check_write::<D, T>(value, digits);

    let mut read = codec.from_slice::<T>(&expected).unwrap();
    assert_eq!(&read, value);
    let at_odd_address = [&[0], &expected[..]].concat();
    assert_eq!(&codec.from_slice::<T>(&at_odd_address[1..]).unwrap(), value);
    codec.read_into(&at_odd_address[1..], &mut read).unwrap();
    assert_eq!(&read, value);
}

#[track_caller]
pub fn check_write<D: Dialect, T: Encode + ?Sized>(value: &T, digits: &str) {
    let (codec, expected) = (Codec::<D>::new(), bytes(digits));
    assert_eq!(hex::encode(codec.to_vec(value).unwrap()), hex::encode(&expected));
    assert_eq!(codec.wire_size(value), expected.len());

    for spare in [0, expected.len() / 2, expected.len()] {
        let mut output = Vec::with_capacity(1 + spare);
        output.push(0xEE);
        assert_eq!(codec.append_to(value, &mut output).unwrap(), expected.len());
        assert_eq!((output[0], &output[1..]), (0xEE, &expected[..]));
    }

    let mut buffer = vec![0xEE; expected.len() + 1];
    assert_eq!(codec.to_slice(value, &mut buffer).unwrap(), expected.len());
    assert_eq!(buffer, [&expected[..], &[0xEE]].concat());
    for room in 0..expected.len() {
        let error = codec.to_slice(value, &mut buffer[..room]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BufferTooSmall, "room for {room}: {error}");
    }
}

#[track_caller]
pub fn refused<T: Wire + Debug>(digits: &str, kind: ErrorKind) -> Error {
    refused_in::<BaseData, T>(digits, kind)
}

#[track_caller]
pub fn refused_in<D: Dialect, T: Wire + Debug>(digits: &str, kind: ErrorKind) -> Error {
    let error = Codec::<D>::new().from_slice::<T>(&bytes(digits)).unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    error
}

#[track_caller]
pub fn unwritable<T: Encode + ?Sized>(value: &T, kind: ErrorKind) -> Error {
    unwritable_in::<BaseData, T>(value, kind)
}

/// Checks that every way to write fails alike, and that a vector keeps what it held.
#[track_caller]
pub fn unwritable_in<D: Dialect, T: Encode + ?Sized>(value: &T, kind: ErrorKind) -> Error {
    let codec = Codec::<D>::new();
    let error = codec.to_vec(value).unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    let mut output = vec![1, 2, 3];
    assert_eq!(codec.append_to(value, &mut output).unwrap_err().to_string(), error.to_string());
    assert_eq!(output, [1, 2, 3]);
    let mut buffer = vec![0; codec.wire_size(value)];
    assert_eq!(codec.to_slice(value, &mut buffer).unwrap_err().to_string(), error.to_string());
    error
}
