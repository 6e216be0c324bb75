//! Each serializer, used in the fastest checked way that it offers. The adapters are always
//! inlined, so that each library is timed as if it were called directly.

use rkyv::api::high::{HighDeserializer, HighSerializer, HighValidator};
use rkyv::rancor::Failure;
use rkyv::ser::allocator::{Arena, ArenaHandle};
use rkyv::util::AlignedVec;
use speedy::LittleEndian;
use std::io::Cursor;
use wincode::config::DefaultConfig;

/// A serializer, with whatever it reuses between calls.
pub trait Contender<T>: Default + 'static {
    const NAME: &'static str;
    type Bytes: AsRef<[u8]> + 'static;

    fn write_new(&mut self, value: &T) -> Self::Bytes;
    fn write_reused(&mut self, value: &T) -> &[u8];
    fn read(&mut self, bytes: &[u8]) -> T;
}

/// A slice with room for any sample.
pub struct Buffer(pub Vec<u8>);

impl Default for Buffer {
    fn default() -> Self {
        Self(vec![1; 2 << 20])
    }
}

impl Buffer {
    /// Runs a writer that advances a slice, and returns what it passed.
    #[inline(always)]
    fn advance(&mut self, write: impl FnOnce(&mut &mut [u8])) -> &[u8] {
        let mut rest = &mut self.0[..];
        write(&mut rest);
        let left = rest.len();
        &self.0[..self.0.len() - left]
    }
}

#[derive(Default)]
pub struct Wire(Buffer);

impl<T: wire_core::Wire> Contender<T> for Wire {
    const NAME: &'static str = "wire";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        wire_core::to_vec(value).unwrap()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        let length = wire_core::to_slice(value, &mut self.0.0).unwrap();
        &self.0.0[..length]
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        wire_core::from_slice(bytes).unwrap()
    }
}

#[derive(Default)]
pub struct Wincode(Buffer);

impl<T> Contender<T> for Wincode
where
    T: wincode::SchemaWrite<DefaultConfig, Src = T>
        + for<'de> wincode::SchemaRead<'de, DefaultConfig, Dst = T>,
{
    const NAME: &'static str = "wincode";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        wincode::serialize(value).unwrap()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        self.0.advance(|rest| wincode::serialize_into(rest, value).unwrap())
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        wincode::deserialize(bytes).unwrap()
    }
}

/// speedy's write to a buffer does not say how much it wrote, so it returns the whole buffer here
/// and is spared a sizing pass.
#[derive(Default)]
pub struct Speedy(Buffer);

impl<T> Contender<T> for Speedy
where
    T: speedy::Writable<LittleEndian> + for<'de> speedy::Readable<'de, LittleEndian>,
{
    const NAME: &'static str = "speedy";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        value.write_to_vec().unwrap()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        value.write_to_buffer(&mut self.0.0).unwrap();
        &self.0.0
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        T::read_from_buffer(bytes).unwrap()
    }
}

/// With no header and no schema.
#[derive(Default)]
pub struct Savefile(Vec<u8>);

impl<T: savefile::Serialize + savefile::Deserialize> Contender<T> for Savefile {
    const NAME: &'static str = "savefile";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        let mut bytes = Vec::new();
        savefile::Serializer::bare_serialize(&mut bytes, 0, value).unwrap();
        bytes
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        self.0.clear();
        savefile::Serializer::bare_serialize(&mut self.0, 0, value).unwrap();
        &self.0
    }

    #[inline(always)]
    fn read(&mut self, mut bytes: &[u8]) -> T {
        savefile::Deserializer::bare_deserialize(&mut bytes, 0).unwrap()
    }
}

#[derive(Default)]
pub struct Bitcode(bitcode::Buffer);

impl<T: bitcode::Encode + bitcode::DecodeOwned> Contender<T> for Bitcode {
    const NAME: &'static str = "bitcode";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        self.0.encode(value).to_vec()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        self.0.encode(value)
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        self.0.decode(bytes).unwrap()
    }
}

#[derive(Default)]
pub struct Rkyv(AlignedVec, Arena);

impl<T> Contender<T> for Rkyv
where
    T: for<'a> rkyv::Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, Failure>>,
    T: for<'a, 'b> rkyv::Serialize<HighSerializer<&'b mut AlignedVec, ArenaHandle<'a>, Failure>>,
    T::Archived: for<'a> rkyv::bytecheck::CheckBytes<HighValidator<'a, Failure>>
        + rkyv::Deserialize<T, HighDeserializer<Failure>>,
{
    const NAME: &'static str = "rkyv";
    type Bytes = AlignedVec;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> AlignedVec {
        rkyv::api::high::to_bytes_with_alloc(value, self.1.acquire()).unwrap()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        self.0.clear();
        rkyv::api::high::to_bytes_in_with_alloc(value, &mut self.0, self.1.acquire()).unwrap()
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        rkyv::from_bytes(bytes).unwrap()
    }
}

#[derive(Default)]
pub struct Borsh(Buffer);

impl<T: borsh::BorshSerialize + borsh::BorshDeserialize> Contender<T> for Borsh {
    const NAME: &'static str = "borsh";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        borsh::to_vec(value).unwrap()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        self.0.advance(|rest| value.serialize(rest).unwrap())
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        borsh::from_slice(bytes).unwrap()
    }
}

#[derive(Default)]
pub struct Postcard(Buffer);

impl<T: serde::Serialize + serde::de::DeserializeOwned> Contender<T> for Postcard {
    const NAME: &'static str = "postcard";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        postcard::to_stdvec(value).unwrap()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        postcard::to_slice(value, &mut self.0.0).unwrap()
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        postcard::from_bytes(bytes).unwrap()
    }
}

/// With fixed-width integers, which are faster than its default.
#[derive(Default)]
pub struct Bincode(Buffer);

impl<T: bincode::Encode + bincode::Decode<()>> Contender<T> for Bincode {
    const NAME: &'static str = "bincode";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        bincode::encode_to_vec(value, bincode::config::legacy()).unwrap()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        let length = bincode::encode_into_slice(value, &mut self.0.0, bincode::config::legacy());
        &self.0.0[..length.unwrap()]
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        bincode::decode_from_slice(bytes, bincode::config::legacy()).unwrap().0
    }
}

#[derive(Default)]
pub struct Binrw(Buffer);

impl<T> Contender<T> for Binrw
where
    T: for<'a> binrw::BinWrite<Args<'a> = ()> + for<'a> binrw::BinRead<Args<'a> = ()>,
{
    const NAME: &'static str = "binrw";
    type Bytes = Vec<u8>;

    #[inline(always)]
    fn write_new(&mut self, value: &T) -> Vec<u8> {
        let mut cursor = Cursor::new(Vec::new());
        value.write_le(&mut cursor).unwrap();
        cursor.into_inner()
    }

    #[inline(always)]
    fn write_reused(&mut self, value: &T) -> &[u8] {
        let mut cursor = Cursor::new(&mut self.0.0[..]);
        value.write_le(&mut cursor).unwrap();
        let length = cursor.position() as usize;
        &self.0.0[..length]
    }

    #[inline(always)]
    fn read(&mut self, bytes: &[u8]) -> T {
        T::read_le(&mut Cursor::new(bytes)).unwrap()
    }
}
