//! binrw has no encoding of its own for bools, strings, vectors or maps. These give it Wire's.
#![allow(clippy::ptr_arg, reason = "binrw passes a reference to the field's own type")]

use binrw::{BinRead, BinResult, BinWrite, VecArgs};
use std::collections::HashMap;

#[binrw::parser(reader, endian)]
pub fn read_bool() -> BinResult<bool> {
    Ok(u8::read_options(reader, endian, ())? != 0)
}

#[binrw::writer(writer, endian)]
pub fn write_bool(value: &bool) -> BinResult<()> {
    u8::from(*value).write_options(writer, endian, ())
}

#[binrw::parser(reader, endian)]
pub fn read_list<T: for<'a> BinRead<Args<'a> = ()> + 'static>() -> BinResult<Vec<T>> {
    let count = u16::read_options(reader, endian, ())?.into();
    Vec::read_options(reader, endian, VecArgs { count, inner: () })
}

#[binrw::writer(writer, endian)]
pub fn write_list<T: for<'a> BinWrite<Args<'a> = ()> + 'static>(items: &Vec<T>) -> BinResult<()> {
    (items.len() as u16).write_options(writer, endian, ())?;
    items.write_options(writer, endian, ())
}

#[binrw::parser(reader, endian)]
pub fn read_text() -> BinResult<String> {
    let mut bytes = vec![0; u32::read_options(reader, endian, ())? as usize];
    reader.read_exact(&mut bytes)?;
    Ok(String::from_utf8(bytes).map_err(std::io::Error::other)?)
}

#[binrw::writer(writer, endian)]
pub fn write_text(text: &String) -> BinResult<()> {
    (text.len() as u32).write_options(writer, endian, ())?;
    Ok(writer.write_all(text.as_bytes())?)
}

#[binrw::parser(reader, endian)]
pub fn read_map() -> BinResult<HashMap<i32, String>> {
    let count = u16::read_options(reader, endian, ())?;
    let mut map = HashMap::with_capacity(count.into());
    for _ in 0..count {
        map.insert(i32::read_options(reader, endian, ())?, read_text(reader, endian, ())?);
    }
    Ok(map)
}

#[binrw::writer(writer, endian)]
pub fn write_map(map: &HashMap<i32, String>) -> BinResult<()> {
    (map.len() as u16).write_options(writer, endian, ())?;
    map.iter().try_for_each(|(key, value)| {
        key.write_options(writer, endian, ())?;
        write_text(value, writer, endian, ())
    })
}
