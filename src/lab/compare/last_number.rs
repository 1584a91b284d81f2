//! The count in a program's output, which is the last number that it prints.

use num_bigint::BigUint;
use regex_lite::Regex;

use crate::board::quoted;
use crate::format::ReadError;

/// A terminal's colour code, or else a number as a program may write it.
const NUMBER: &str = r"\x1b\[[0-9;]*[A-Za-z]|((?:\B-)?\d+(?:[,_.]\d+)*(?:[eE][-+]?\d+)?)";
/// A whole number, perhaps with its thousands set apart or with zeros after its point.
const WHOLE: &str = r"^(\d+|\d{1,3}(?:[,_]\d{3})+)(?:\.0{1,2})?$";
const MOST_DIGITS: usize = 100_000;

/// The last number in `text`, and its line. `size` is the puzzle's, which may stand before it.
pub(super) fn last_number(text: &str, size: Option<usize>) -> Result<(BigUint, usize), ReadError> {
    let [number, whole] = [NUMBER, WHOLE].map(|text| Regex::new(text).expect("it is valid"));
    let lines = (1..=text.lines().count()).rev().zip(text.lines().rev());
    let mut numbers = lines
        .filter(|(_, written)| written.contains(|c: char| c.is_ascii_digit()))
        .filter_map(|(line, written)| {
            let last = number.captures_iter(written).filter_map(|found| found.get(1)).last();
            Some((line, last?.as_str()))
        });
    let (line, word) = numbers.next().ok_or(ReadError::Empty("number"))?;
    let refuse =
        |cause: &str| ReadError::at(line, format!("its last number, {}, {cause}", quoted(word)));
    // Commas that do not set thousands apart separate numbers, as in `8,92`.
    let last = match (word.split_once(','), word.rsplit_once(',')) {
        (_, Some((_, last))) if !whole.is_match(word) && !word.contains('.') => last,
        (Some((first, _)), _) if size.is_some_and(|size| first == size.to_string()) => {
            return Err(refuse("may also be the size and a count: print a space after the size"));
        }
        _ => word,
    };
    let digits = whole.captures(last).map(|found| found[1].replace([',', '_'], ""));
    let count = digits.filter(|digits| digits.len() <= MOST_DIGITS).and_then(|d| d.parse().ok());
    Ok((count.ok_or_else(|| refuse("is no count: print the count last"))?, line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_programs_print_them() {
        let read = |text| last_number(text, Some(10)).map(|(n, line)| format!("{n} on {line}"));
        for (text, expected) in [
            ("N = 8\nFound 92 solutions.\nDone\n", "92 on 2"),
            ("total: 14,200", "14200 on 1"),
            ("2_279_184", "2279184 on 1"),
            ("8,92", "92 on 1"),
            ("queens-8-092", "92 on 1"),
            ("92.0", "92 on 1"),
            ("\x1b[1;32m92\x1b[0m\n\x1b[0m", "92 on 1"),
            ("234907967154122528000", "234907967154122528000 on 1"),
        ] {
            assert_eq!(read(text).unwrap(), expected, "{text}");
        }
        for text in ["", "none", "92 in 0.003 s", "92 in 0.000 s", "-1", "2.3e17", "1e5", "10,724"]
        {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
