//! What names a piece of a count, and the checksum that guards what is stored about it.

use std::fmt;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Error;
use crate::puzzle::quoted;

/// The version of shard results and checkpoints that this release writes.
pub(super) const VERSION: u32 = 1;

/// Shard I of K.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(super) index: u32,
    pub(crate) of: u32,
}

impl Shard {
    /// The only shard of a count that is not split.
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };

    /// Shard `index`, from 1, of `of`.
    pub fn new(index: u32, of: u32) -> Result<Self, Error> {
        let shard = Shard { index, of };
        if shard.is_valid() { Ok(shard) } else { Err(Error::Shard(format!("{index}/{of}"))) }
    }

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.index)
    }

    /// This shard's part of the units `0..total`.
    pub(crate) fn units(self, total: usize) -> impl Iterator<Item = usize> {
        (self.index as usize - 1..total).step_by(self.of as usize)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split_once('/').and_then(|(i, k)| i.parse().ok().zip(k.parse().ok()));
        let (index, of) = numbers.ok_or_else(|| Error::Shard(text.to_owned()))?;
        Shard::new(index, of)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shard {} of {}", self.index, self.of)
    }
}

/// The `shard` object of a result or a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub version: u32,
    #[serde(flatten)]
    pub shard: Shard,
    /// The name of the numbering of the units.
    pub split: String,
    /// CRC-32 of `PUZZLE|SPLIT|I/K|CONTENT`, in hexadecimal.
    checksum: String,
}

impl Stamp {
    pub fn new(puzzle: &str, split: &str, shard: Shard, content: &str) -> Self {
        let sealed = format!("{puzzle}|{split}|{}/{}|{content}", shard.index, shard.of);
        let checksum = format!("{:08x}", crc32fast::hash(sealed.as_bytes()));
        Stamp { version: VERSION, shard, split: split.to_owned(), checksum }
    }

    /// Fails unless this is the stamp that `puzzle` and `content` were given.
    pub fn verify(&self, puzzle: &str, content: &str) -> Result<(), String> {
        let intact =
            self.shard.is_valid() && *self == Stamp::new(puzzle, &self.split, self.shard, content);
        intact.then_some(()).ok_or_else(|| "is damaged: its checksum does not match".to_owned())
    }
}

/// Reads stamped JSON. The version comes first, as a later format may have any other fields.
///
/// A field that `T` lacks, or one that is given twice, is refused: it may change what the rest means.
pub(super) fn parse<T: Serialize + DeserializeOwned>(text: &[u8], kind: &str) -> Result<T, String> {
    let damaged = |error| format!("is damaged or no {kind}: {error}");
    let given: Value = serde_json::from_slice(text).map_err(damaged)?;
    let version = given.pointer("/shard/version").and_then(Value::as_u64);
    let version = version.ok_or_else(|| format!("is no {kind}"))?;
    if version != u64::from(VERSION) {
        return Err(format!(
            "has format version {version}, but this release reads version {VERSION}"
        ));
    }
    let parsed = serde_json::from_slice(text).map_err(damaged)?;
    let known = serde_json::to_value(&parsed).map_err(damaged)?;
    match stray_field(&given, &known).or_else(|| stray_field(&given["shard"], &known["shard"])) {
        Some(field) => Err(format!("is damaged: no {kind} has the field {}", quoted(field))),
        None => Ok(parsed),
    }
}

/// A field of `given` that `known` lacks. `null` and `false` say no more than an absent field does.
fn stray_field<'a>(given: &'a Value, known: &Value) -> Option<&'a str> {
    let says_something = |value: &Value| !matches!(value, Value::Null | Value::Bool(false));
    let mut fields = given.as_object()?.iter();
    let stray = fields.find(|(name, value)| says_something(value) && known.get(name).is_none());
    stray.map(|(name, _)| name.as_str())
}
