//! A checksum of what some JSON means, and not of how it is written.
//!
//! It reads the text and no type of ours, so a later release that knows more fields comes to the same one.

use greenroom_world::{hash_text, mix};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

pub(crate) struct Checksum(u64);

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl<'de> Deserialize<'de> for Checksum {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Summer).map(Self)
    }
}

/// Each sort of value is mixed with a number of its own.
struct Summer;

impl<'de> Visitor<'de> for Summer {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<u64, E> {
        Ok(mix(1, 0))
    }

    fn visit_bool<E>(self, flag: bool) -> Result<u64, E> {
        Ok(mix(2, flag.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<u64, E> {
        Ok(mix(3, number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<u64, E> {
        Ok(mix(if number < 0 { 4 } else { 3 }, number.unsigned_abs()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<u64, E> {
        let is_whole = number.fract() == 0.0 && number.abs() < u64::MAX as f64;
        Ok(match is_whole {
            true => mix(if number < 0.0 { 4 } else { 3 }, number.abs() as u64),
            false => mix(5, number.to_bits()),
        })
    }

    fn visit_str<E>(self, text: &str) -> Result<u64, E> {
        Ok(mix(6, hash_text(text)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<u64, A::Error> {
        let mut sum = 7;
        while let Some(Checksum(item)) = items.next_element()? {
            sum = mix(sum, item);
        }
        Ok(sum)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<u64, A::Error> {
        let mut sum = 0_u64;
        while let Some((Checksum(name), Checksum(value))) = fields.next_entry()? {
            sum = sum.wrapping_add(mix(name, value));
        }
        Ok(mix(8, sum))
    }
}
