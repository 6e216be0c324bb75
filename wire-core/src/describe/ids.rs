//! The tag or id of a variant. The model has its exact number, which may be any `i64` or `u64`.

use crate::frame::KEEP_ALIVE;
use alloc::string::{String, ToString};
use core::fmt;
use serde::{Deserializer, Serializer, de};

/// No integer of 64 bits is this. Like any other id, it is passed on as its lowest 64 bits.
pub const KEEP_ALIVE_ID: i128 = KEEP_ALIVE as i128 - (1 << 64);

const KEEP_ALIVE_WORD: &str = "keep_alive";

/// For people to read.
pub(crate) fn id_in_words(id: i128) -> String {
    if id == KEEP_ALIVE_ID { KEEP_ALIVE_WORD.into() } else { id.to_string() }
}

pub(super) fn serialize<S: Serializer>(id: &i128, serializer: S) -> Result<S::Ok, S::Error> {
    match u64::try_from(*id) {
        Ok(id) => serializer.serialize_u64(id),
        Err(_) if *id == KEEP_ALIVE_ID => serializer.serialize_str(KEEP_ALIVE_WORD),
        Err(_) => serializer.serialize_i64(*id as i64),
    }
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i128, D::Error> {
    deserializer.deserialize_any(IdVisitor)
}

struct IdVisitor;

impl de::Visitor<'_> for IdVisitor {
    type Value = i128;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an integer of up to 64 bits, or \"{KEEP_ALIVE_WORD}\"")
    }

    fn visit_i64<E: de::Error>(self, id: i64) -> Result<i128, E> {
        Ok(id.into())
    }

    fn visit_u64<E: de::Error>(self, id: u64) -> Result<i128, E> {
        Ok(id.into())
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<i128, E> {
        let refusal = || E::invalid_value(de::Unexpected::Str(word), &self);
        (word == KEEP_ALIVE_WORD).then_some(KEEP_ALIVE_ID).ok_or_else(refusal)
    }
}
