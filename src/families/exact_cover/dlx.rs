//! The input of Knuth's programs DLX1, DLX2 and DLX3.
//!
//! ```text
//! | A line that begins with a bar is a comment.
//! a b 2:3|c | x y       the primary items, of which c is covered 2 to 3 times; the secondary ones
//! a c x:red             an option, which gives x a colour
//! ```

use hashbrown::HashMap;
use itertools::Itertools;

use super::puzzle::Matrix;
use crate::board::{number, quoted};
use crate::format::error::ReadError;
use crate::format::puzzles::notes::{Noted, Notes};
use crate::format::text::filled_lines;

/// The most names that a file may hold.
const MOST_WORDS: usize = 20_000_000;

pub(super) fn read(text: &str) -> Result<Noted<Matrix>, ReadError> {
    Notes::during(|notes| {
        let mut lines = filled_lines(text).filter(|(_, line)| !line.starts_with('|'));
        let (first, header) = lines.next().ok_or(ReadError::Empty("items"))?;
        let mut matrix = items(header).map_err(|cause| ReadError::at(first, cause))?;
        let names = matrix.items.clone();
        let numbers: HashMap<&str, u32> = names.iter().map(String::as_str).zip(0..).collect();
        let (mut colours, mut last_use, mut words) = (HashMap::new(), vec![0; names.len()], 0);
        for (line, written) in lines {
            let mut option = Vec::new();
            for word in written.split_whitespace() {
                let (name, colour) = word
                    .split_once(':')
                    .map_or((word, None), |(name, colour)| (name, Some(colour)));
                let fail =
                    |cause: &str| Err(ReadError::at(line, format!("{} {cause}", quoted(name))));
                let Some(&item) = numbers.get(name) else {
                    return fail(&format!(
                        "is not among the items, which line {first} lists; a comment begins with |"
                    ));
                };
                words += 1;
                if std::mem::replace(&mut last_use[item as usize], line) == line {
                    return fail("is in this option twice");
                } else if colour.is_some() && (item as usize) < matrix.bounds.len() {
                    return fail("is a primary item, and cannot have a colour");
                } else if colour == Some("") {
                    return fail("lacks a colour after its colon");
                } else if words > MOST_WORDS {
                    return Err(ReadError::at(
                        line,
                        format!(
                            "the options have more than {MOST_WORDS} items in all, which is the limit"
                        ),
                    ));
                }
                let fresh = colours.len() as u32;
                option.push((item, colour.map(|colour| *colours.entry(colour).or_insert(fresh))));
            }
            if !matrix.is_usable(&option) {
                notes.pass(line, "option without a primary item", written);
            }
            matrix.options.push(option);
        }
        matrix.colours = colours
            .into_iter()
            .sorted_by_key(|pair| pair.1)
            .map(|pair| pair.0.to_owned())
            .collect();
        Ok(matrix)
    })
}

/// A matrix with the items of its first line, and no options.
fn items(header: &str) -> Result<Matrix, String> {
    let (mut names, mut bounds, mut is_primary) = (Vec::new(), Vec::new(), true);
    for word in header.split_whitespace().take(MOST_WORDS) {
        if word == "|" && std::mem::take(&mut is_primary) {
            continue;
        }
        let (range, name) = word.split_once('|').filter(|_| is_primary).unwrap_or(("1", word));
        let (least, most) = range.split_once(':').unwrap_or((range, range));
        let range =
            number(least).zip(number(most)).filter(|&(least, most)| least <= most && most > 0);
        match range.filter(|_| !name.is_empty() && !name.contains([':', '|'])) {
            Some(range) => bounds.extend(is_primary.then_some(range)),
            None => {
                return Err(format!(
                    "{} is no item: write a name without : or |, and before a primary one any bounds, such as 2|a or 0:3|a",
                    quoted(word)
                ));
            }
        }
        names.push(name.to_owned());
    }
    match names.iter().duplicates().next() {
        Some(name) => Err(format!("the item {} is listed twice", quoted(name))),
        None => Ok(Matrix { items: names.into(), bounds, ..Matrix::default() }),
    }
}

/// The text of a file that reads as `matrix`.
pub(super) fn write(matrix: &Matrix) -> String {
    let item = |(at, name): (usize, &String)| match matrix.bounds.get(at) {
        Some((least, most)) if (least, most) != (&1, &1) => format!("{least}:{most}|{name}"),
        None if at == matrix.bounds.len() => format!("| {name}"),
        _ => name.clone(),
    };
    let options = (0..matrix.options.len()).map(|option| matrix.option_text(option));
    [matrix.items.iter().enumerate().map(item).join(" ")].into_iter().chain(options).join("\n")
}
