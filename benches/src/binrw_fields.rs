//! binrw has no encoding of its own for bools, strings, options, vectors or maps. These give it Wire's.
#![allow(clippy::ptr_arg, reason = "binrw passes a reference to the field's own type")]

use binrw::{BinRead, BinResult, BinWrite, VecArgs};

pub mod flag {
    use super::*;

    #[binrw::parser(reader, endian)]
    pub fn read() -> BinResult<bool> {
        Ok(u8::read_options(reader, endian, ())? != 0)
    }

    #[binrw::writer(writer, endian)]
    pub fn write(value: &bool) -> BinResult<()> {
        u8::from(*value).write_options(writer, endian, ())
    }
}

pub mod option {
    use super::*;

    #[binrw::parser(reader, endian)]
    pub fn read<T: for<'a> BinRead<Args<'a> = ()>>() -> BinResult<Option<T>> {
        flag::read(reader, endian, ())?.then(|| T::read_options(reader, endian, ())).transpose()
    }

    #[binrw::writer(writer, endian)]
    pub fn write<T: for<'a> BinWrite<Args<'a> = ()>>(value: &Option<T>) -> BinResult<()> {
        flag::write(&value.is_some(), writer, endian, ())?;
        value.write_options(writer, endian, ())
    }
}

pub mod list {
    use super::*;

    #[binrw::parser(reader, endian)]
    pub fn read<T: for<'a> BinRead<Args<'a> = ()> + 'static>() -> BinResult<Vec<T>> {
        let count = u16::read_options(reader, endian, ())?.into();
        Vec::read_options(reader, endian, VecArgs { count, inner: () })
    }

    #[binrw::writer(writer, endian)]
    pub fn write<T: for<'a> BinWrite<Args<'a> = ()> + 'static>(items: &Vec<T>) -> BinResult<()> {
        (items.len() as u16).write_options(writer, endian, ())?;
        items.write_options(writer, endian, ())
    }
}

pub mod text {
    use super::*;

    #[binrw::parser(reader, endian)]
    pub fn read() -> BinResult<String> {
        let mut bytes = vec![0; u32::read_options(reader, endian, ())? as usize];
        reader.read_exact(&mut bytes)?;
        Ok(String::from_utf8(bytes).map_err(std::io::Error::other)?)
    }

    #[binrw::writer(writer, endian)]
    pub fn write(text: &String) -> BinResult<()> {
        (text.len() as u32).write_options(writer, endian, ())?;
        Ok(writer.write_all(text.as_bytes())?)
    }
}

macro_rules! lists {
    ($($name:ident: $item:ident $ty:ty,)*) => {$(
        pub mod $name {
            use super::*;

            #[binrw::parser(reader, endian)]
            pub fn read() -> BinResult<Vec<$ty>> {
                (0..u16::read_options(reader, endian, ())?).map(|_| $item::read(reader, endian, ())).collect()
            }

            #[binrw::writer(writer, endian)]
            pub fn write(items: &Vec<$ty>) -> BinResult<()> {
                (items.len() as u16).write_options(writer, endian, ())?;
                items.iter().try_for_each(|item| $item::write(item, writer, endian, ()))
            }
        }
    )*};
}

lists! {
    flags: flag bool,
    texts: text String,
}

pub mod map {
    use super::*;
    use std::collections::HashMap;

    #[binrw::parser(reader, endian)]
    pub fn read() -> BinResult<HashMap<i32, String>> {
        let count = u16::read_options(reader, endian, ())?;
        let mut map = HashMap::with_capacity(count.into());
        for _ in 0..count {
            map.insert(i32::read_options(reader, endian, ())?, text::read(reader, endian, ())?);
        }
        Ok(map)
    }

    #[binrw::writer(writer, endian)]
    pub fn write(map: &HashMap<i32, String>) -> BinResult<()> {
        (map.len() as u16).write_options(writer, endian, ())?;
        map.iter().try_for_each(|(key, value)| {
            key.write_options(writer, endian, ())?;
            text::write(value, writer, endian, ())
        })
    }
}
