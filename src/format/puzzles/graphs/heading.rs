//! What the top of a list of edges tells: whether vertices are numbered or named, where the titles
//! and column names end, and which columns hold the edge.

use std::collections::HashMap;

use itertools::Itertools;

use super::line::value;
use super::record::Record;
use crate::board::quoted;
use crate::format::error::ReadError;

/// What people call the columns of an edge's two ends.
const COLUMNS: [[&str; 2]; 8] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["source", "destination"],
    ["origin", "destination"],
    ["start", "end"],
    ["u", "v"],
];
/// Other words of titles and column names.
const HEADINGS: [&str; 11] = [
    "graph", "edge", "edges", "list", "node", "nodes", "vertex", "vertices", "network", "city",
    "exercise",
];

pub(super) struct Heading {
    pub is_named: bool,
    /// How many records are titles or column names.
    pub len: usize,
    /// Where the names of the columns put the ends of the edge.
    pub columns: Option<[usize; 2]>,
}

impl Heading {
    /// The heading of a list that begins with `records`.
    pub fn of(records: &[Record]) -> Result<Self, ReadError> {
        let uses = Uses(records.iter().flat_map(|record| &record.words).map(|w| &**w).counts());
        if let Some((len, ends)) = uses.column_names(records) {
            let body = records[len..].iter().map(|r| ends.map(|end| r.words.get(end)));
            let is_named = uses.are_names(body.filter_map(|[a, b]| Some((&**a?, &**b?))));
            return Ok(Heading { is_named, len, columns: Some(ends) });
        }
        // Vertices may be called `node1` too.
        let is_telling = records.last().is_some_and(|last| !has_heading_word(last));
        let is_known = |r: &Record| is_telling && has_heading_word(r) && uses.is_apart(r);
        let body = &records[records.iter().take_while(|r| is_known(r)).count()..];
        let has_numbers = body.iter().any(Record::has_numbers);
        let ends = body.iter().filter(|r| !(has_numbers && r.line.is_c())).filter_map(Record::ends);
        let is_named = uses.are_names(ends);

        let usual = records.last().map(wordiness);
        let is_title = |record: &&Record| match is_named {
            _ if is_known(record) => true,
            true => uses.is_apart(record) && is_wordy(record) && Some(wordiness(record)) != usual,
            false => {
                let is_numbered = record.line.text.starts_with(|c: char| c.is_ascii_digit());
                record.line.is_c() || !is_numbered && 2 * wordiness(record) > record.words.len()
            }
        };
        let len = records.iter().take_while(is_title).count();
        // Where hardly an edge is left, the first line is at fault, and no title.
        let is_all = len == records.len() || is_named && len > 2.max(records.len() - len);
        let len = if is_all { 0 } else { len };
        if let [first, second, _, ..] = &records[len..]
            && is_named
            && is_wordy(first)
            && uses.is_apart(first)
            && !uses.is_apart(second)
            && first.ends().is_some_and(|(a, b)| a.len().min(b.len()) > 2)
        {
            return Err(first.line.fail(format!(
                "{} may name the columns or be an edge: begin it with #, or move it down",
                quoted(first.line.text)
            )));
        }
        Ok(Heading { is_named, len, columns: None })
    }
}

/// How often each word stands in the top of the list.
struct Uses<'a>(HashMap<&'a str, usize>);

impl Uses<'_> {
    /// Whether no other line has the first two words of `record`, numbers aside.
    fn is_apart(&self, record: &Record) -> bool {
        let own = |word| record.words.iter().filter(|other| *other == word).count();
        record
            .words
            .iter()
            .take(2)
            .all(|word| value(word).is_some() || self.0[&**word] == own(word))
    }

    /// How many records run to the names of the columns, and where those put the edge's ends.
    fn column_names(&self, records: &[Record]) -> Option<(usize, [usize; 2])> {
        let top = records.iter().take(8).take_while(|r| !r.has_numbers() && self.is_apart(r));
        let (at, ends) = top.enumerate().filter_map(|(at, r)| Some((at, columns(r)?))).last()?;
        // A table's index has a column, but no name.
        let is_wider = |below: &Record| below.words.len() > records[at].words.len();
        let index = usize::from(records[at].has_gap && records.get(at + 1).is_some_and(is_wider));
        Some((at + 1, ends.map(|end| end + index)))
    }

    /// Whether words among these ends are vertices, rather than titles or slips of the pen.
    fn are_names<'a>(&self, ends: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
        let (mut numeric, mut wordy, mut mixed) = (0, 0, Vec::new());
        for (a, b) in ends {
            match (value(a), value(b)) {
                (Some(_), Some(_)) => numeric += 1,
                (None, None) => wordy += usize::from(numeric > 0 || self.0[a] + self.0[b] > 2),
                (None, _) => mixed.push(self.0[a]),
                (_, None) => mixed.push(self.0[b]),
            }
        }
        numeric == 0 || wordy > numeric || mixed.into_iter().min() > Some(1)
    }
}

/// How many of the words are no numbers. A list of neighbours has no fixed length, so it has none.
fn wordiness(record: &Record) -> usize {
    record.words.iter().filter(|word| !record.is_list && value(word).is_none()).count()
}

/// Whether `record` begins with words alone, as a title or the names of columns would.
fn is_wordy(record: &Record) -> bool {
    let has_sign = record.is_list || !record.links.is_empty();
    !has_sign && record.words.iter().take(2).all(|word| value(word).is_none())
}

/// `FromNodeId`, `node_1` or `Source:` as the word that it is built on.
fn stem(word: &str) -> String {
    let word = word.to_lowercase();
    let stem = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let stem = stem.strip_suffix("id").unwrap_or(stem);
    stem.strip_suffix("node").filter(|stem| !stem.is_empty()).unwrap_or(stem).to_owned()
}

fn has_heading_word(record: &Record) -> bool {
    !record.has_numbers() && record.words.iter().any(|word| HEADINGS.contains(&stem(word).as_str()))
}

/// The places of the two ends, if `record` names the columns.
fn columns(record: &Record) -> Option<[usize; 2]> {
    let find = |name: &str| {
        record
            .words
            .iter()
            .position(|word| stem(word) == name && (name.len() > 1 || word.len() == 1))
    };
    COLUMNS.iter().find_map(|[a, b]| Some([find(a)?, find(b)?])).filter(|_| record.words.len() < 16)
}
