//! Amounts of memory, as people write them.

use std::fmt;
use std::str::FromStr;

use crate::board::quoted;

/// An amount of memory, written as in `512M` or `1.5G`. The units are powers of 1024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByteSize(pub u64);

const UNITS: [&str; 5] = ["", "K", "M", "G", "T"];

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1) {
            0 => write!(f, "{} B", self.0),
            unit => {
                write!(f, "{:.1} {}iB", self.0 as f64 / (1u64 << (10 * unit)) as f64, UNITS[unit])
            }
        }
    }
}

impl FromStr for ByteSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let upper = text.trim().to_ascii_uppercase();
        let bare = upper.strip_suffix("IB").or(upper.strip_suffix('B')).unwrap_or(&upper);
        let (digits, unit) = bare.split_at(bare.find(char::is_alphabetic).unwrap_or(bare.len()));
        let scale = UNITS.iter().position(|&known| known == unit).map(|unit| 1u64 << (10 * unit));
        match (digits.trim().parse::<f64>(), scale) {
            (Ok(amount), Some(scale)) if amount * scale as f64 >= 1.0 => {
                Ok(ByteSize((amount * scale as f64) as u64))
            }
            _ => Err(format!(
                "{} is no amount of memory: write one such as 500M or 2G",
                quoted(text)
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_in_any_spelling() {
        for text in ["1.5G", "1536m", "1.5 GiB", "1536MB", "1610612736"] {
            assert_eq!(text.parse::<ByteSize>().unwrap().to_string(), "1.5 GiB");
        }
        for text in ["", "0", "-1G", "G", "2X", "nan", "1e3"] {
            assert!(text.parse::<ByteSize>().is_err(), "{text}");
        }
    }
}
