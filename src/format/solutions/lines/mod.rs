//! The first stage: each line of the text becomes rows, or gets the reason why it has none.

mod drawing;
mod lex;
pub(super) mod pattern;
pub(super) mod phrase;

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;

use crate::format::solutions::item::{Item, Shape, Subject, Value};
use crate::format::solutions::row::{FIGURE_WORDS, Kind, Piece, Reason, Row, Topic, is_among};
use lex::{CLOSE, COLON, COMMA, Lexer, Names, OPEN, OUTER};
use pattern::Pattern;
use phrase::{MOST_FIELDS, Phrase};

/// The pieces of a text, in order.
pub(super) struct Lines<'a> {
    lexer: Lexer<'a>,
    pattern: Option<&'a Pattern>,
    /// Where the next line starts, where its line of the file ends, and that line's number.
    at: usize,
    end: usize,
    number: usize,
    ready: VecDeque<Piece>,
    after_gap: bool,
    /// The label of the last list.
    label: u64,
    has_escapes: bool,
    /// The last row was one of a drawing.
    is_drawn: bool,
    /// Lines that begin with `c` are a SAT solver's comments.
    is_dimacs: bool,
    /// The last heading speaks of figures. It has so many columns, if it names nothing else.
    table: Option<usize>,
    /// The first number of the last line of figures.
    figure: Option<u32>,
}

impl<'a> Lines<'a> {
    pub fn new(
        text: &'a str,
        shape: &'a Shape,
        names: Option<Names<'a>>,
        pattern: Option<&'a Pattern>,
    ) -> Self {
        Lines {
            lexer: Lexer::new(text, shape, names),
            pattern,
            at: 0,
            end: 0,
            number: 0,
            ready: VecDeque::new(),
            after_gap: true,
            label: 0,
            is_dimacs: text.trim_start().starts_with("c ") || text.starts_with("c\n"),
            table: None,
            figure: None,
            is_drawn: false,
            has_escapes: text.contains('\\'),
        }
    }

    /// The next line's first and last number, and its place in the text.
    ///
    /// `\n` in a string ends a line too, and a list that is broken after its commas is one line.
    fn next_line(&mut self) -> ([usize; 2], Range<usize>) {
        let (text, start) = (self.lexer.text, self.at);
        let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |len| from + len);
        if start > self.end || self.number == 0 {
            (self.number, self.end) = (self.number + 1, line_end(start));
        }
        let (first, line) = (self.number, &text[start..self.end]);
        if self.has_escapes
            && let Some(len) = line.find("\\n")
        {
            self.at = start + len + 2;
            return ([first; 2], start..start + line[..len].trim_end_matches("\\r").len());
        }
        if line.trim_end().ends_with(['[', '{', '(']) {
            let rest = &text[self.end..];
            let inside = &rest[..rest.find(['[', '{', '(', ']', '}', ')']).unwrap_or(rest.len())];
            let is_broken =
                inside.trim().lines().rev().skip(1).all(|line| line.trim_end().ends_with(','));
            if is_broken && rest[inside.len()..].starts_with([']', '}', ')']) {
                self.number += inside.matches('\n').count();
                self.end = line_end(self.end + inside.len());
            }
        }
        self.at = self.end + 1;
        ([first, self.number], start..self.end)
    }

    /// The next line, if it is a plain row and nothing before it may make it something else.
    fn next_plain(&mut self) -> Option<Row> {
        let is_free = (self.at > self.end || self.number == 0)
            && self.pattern.is_none()
            && self.table.is_none();
        let (items, end) = is_free.then(|| self.lexer.plain(self.at, b'\n'))??;
        // A solver's true variables end in 0.
        if matches!(items[..], [.., last, zero] if zero.number() == Some(0) && !self.lexer.shape.fits(last))
        {
            return None;
        }
        (self.number, self.end, self.at, self.is_drawn) = (self.number + 1, end, end + 1, false);
        Some(Row {
            lines: [self.number; 2],
            after_gap: std::mem::take(&mut self.after_gap),
            ..plain_row(items)
        })
    }

    fn push(&mut self, lines: [usize; 2], row: Row) {
        let after_gap = std::mem::take(&mut self.after_gap) || row.after_gap;
        if row.label > 0 && row.sentence.is_none() {
            self.label = row.label;
        }
        (self.table, self.is_drawn) = (None, row.kind == Kind::Cells);
        self.ready.push_back(Piece::Row(Row { lines, after_gap, ..row }));
    }

    /// Pushes the rows of a line, or gives the reason why it has none, or why it cannot be read.
    fn read(
        &mut self,
        lines: [usize; 2],
        mut range: Range<usize>,
    ) -> Result<Option<Reason>, String> {
        let (text, shape) = (self.lexer.text, self.lexer.shape);
        let line = &text[range.clone()];
        if line.trim_start().is_empty() {
            return Ok(Some(Reason::Blank));
        }
        if let Some(pattern) = self.pattern {
            let row = pattern.read(&mut self.lexer, range)?;
            return Ok(row.map(|row| self.push(lines, row)).is_none().then_some(Reason::Unmatched));
        }
        if line.starts_with("{\"schema\"")
            && !line[1..].match_indices('{').any(|(at, _)| line[at + 2..].starts_with("\"schema\""))
        {
            if let Some(solution) = recorded(line)? {
                if let Some((items, _)) = self.lexer.plain(range.start + solution.start + 1, b']') {
                    self.push(lines, plain_row(items));
                    return Ok(None);
                }
                range = range.start + solution.start..range.start + solution.end;
            } else if !line.contains('[') {
                return Ok(Some(Reason::Words));
            }
        } else if line.starts_with("p cnf ") {
            return Err(
                "it is a CNF formula, and verify reads a solver's answer: `audit` judges formulas"
                    .to_owned(),
            );
        } else if self.is_dimacs && (line == "c" || line.starts_with("c ")) || is_description(line)
        {
            return Ok(Some(Reason::Comment));
        } else if let Some(literals) = literals(line, shape) {
            self.is_dimacs = true;
            self.push(lines, Row::new(Kind::Model, literals));
            return Ok(None);
        } else if let Some(drawn) =
            (shape.subject == Subject::Placement).then(|| drawing::read(line, shape.len)).flatten()
        {
            drawn.into_iter().for_each(|row| self.push(lines, row));
            return Ok(None);
        }
        if range.end + 1 >= text.len()
            && self.is_drawn
            && line.contains('.')
            && !line.contains("...")
            && !line.contains(char::is_alphanumeric)
        {
            return Err("it is the start of a board, and the file is cut off".to_owned());
        }
        let has_comment = self.lexer.read(range)?;
        // TSPLIB ends a tour with -1.
        let ends = shape.subject == Subject::Sequence
            && self.lexer.items.pop_if(|last| last.text(text) == "-1").is_some();
        self.lexer.gaps.truncate(self.lexer.items.len() + 1);
        let reason =
            match self.lexer.items.iter().all(|item| matches!(item.value(), Value::Mark(_))) {
                true => Some(match line.contains(char::is_alphanumeric) {
                    _ if has_comment => Reason::Comment,
                    true => Reason::Words,
                    false => Reason::Rule,
                }),
                false => self.sort(lines, line)?,
            };
        self.after_gap |= ends;
        Ok(reason)
    }

    /// Tells what the lexer's items are.
    fn sort(&mut self, lines: [usize; 2], line: &str) -> Result<Option<Reason>, String> {
        let Lexer { shape, items, gaps, text, .. } = &mut self.lexer;
        let (shape, len) = (*shape, items.len());
        let squares = items.iter().filter(|item| item.is_square()).count();
        let is_plain = (squares == len || items.iter().all(|item| item.number().is_some()))
            && gaps[1..len].iter().all(|&gap| gap == gaps[1] && gap & COLON == 0);
        // A table that is as wide as a grid ends where its first column stops counting up.
        let goes_on = self.figure.take().is_none_or(|last| items[0].number() == Some(last + 1));
        let table = self.table.map(|columns| if goes_on { columns } else { 0 });
        if (table.is_some() || !is_plain) && are_figures(items, text, shape, table) {
            self.figure = items[0].number();
            return Ok(Some(Reason::Figures));
        }
        if is_plain {
            let is_cut = gaps[0] & OPEN > 0 && gaps[len] & CLOSE == 0 || gaps[len] & COMMA > 0;
            let row = plain_row(std::mem::take(items));
            let after_gap = gaps[0] & OUTER > 0;
            self.push(lines, Row { is_cut, after_gap, ..row });
            return Ok(None);
        }
        let phrase = Phrase::of(&self.lexer);
        let mut rows = phrase.rows(self.label);
        let is_placeholder =
            |items: &[Item]| matches!(*items, [only] if phrase.is_placeholder(only));
        if is_placeholder(&self.lexer.items)
            || matches!(&rows[..], [row] if is_placeholder(&row.items))
        {
            return Ok(Some(Reason::Nothing));
        }
        if rows.is_empty() {
            let row = phrase.sentence();
            let fitting = row.items.iter().filter(|&&item| shape.fits(item)).unique().count();
            // Letters may stand for columns, as in `b d a c`.
            let letters = line.chars().filter(|c| c.is_alphanumeric()).map(|c| {
                c.to_digit(36).map_or(usize::MAX, |digit| (digit as usize).wrapping_sub(10))
            });
            let is_spelt = letters.clone().all(|letter| letter < shape.len)
                && letters.clone().count() == shape.len.max(4)
                && !letters.clone().is_sorted()
                && !letters.rev().is_sorted();
            if is_spelt
                || phrase.is_hollow()
                || fitting >= shape.len.clamp(4, 12)
                    && (row.sentence != Some(Topic::Figures) || fitting > 8)
            {
                return Err(
                    "it has the makings of a solution, in no layout that is known".to_owned()
                );
            }
            if !(1..=MOST_FIELDS).contains(&row.items.len()) {
                let is_header = row.items.is_empty()
                    && len > 1
                    && !line.trim_end().ends_with(':')
                    && (self.table.is_some()
                        || Topic::of(phrase.words(), Topic::Places) == Topic::Figures);
                let others = phrase.words().filter(|word| !is_among(word, FIGURE_WORDS)).count();
                self.table = is_header.then_some(if others <= 1 { len } else { 0 });
                return Ok(Some(Reason::Words));
            }

            rows.push(row);
        }
        rows.into_iter().for_each(|row| self.push(lines, row));
        Ok(None)
    }
}

impl Iterator for Lines<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        if self.ready.is_empty() && self.at < self.lexer.text.len() {
            if let Some(row) = self.next_plain() {
                return Some(Piece::Row(row));
            }
            let (lines, range) = self.next_line();
            match self.read(lines, range.clone()) {
                Ok(None) => {}
                Ok(Some(reason)) => {
                    let is_line = || self.lexer.text[range].contains(['-', '─', '═', '━', '_']);
                    self.after_gap |= reason != Reason::Rule || !is_line();
                    self.table.take_if(|_| reason == Reason::Blank);
                    return Some(Piece::Passed(lines, reason));
                }
                Err(cause) => return Some(Piece::Unread(lines, cause)),
            }
        }
        self.ready.pop_front()
    }
}

/// A row that is all numbers or all squares.
fn plain_row(items: Vec<Item>) -> Row {
    Row::new(if items[0].is_square() { Kind::Squares } else { Kind::Numbers }, items)
}

/// Whether a line is all numbers, unlike a solution's, and has fractions or is in a `table`.
fn are_figures(items: &[Item], text: &str, shape: &Shape, table: Option<usize>) -> bool {
    let (len, row_len) = (items.len(), shape.row_len());
    let aliens = items.iter().filter(|&&item| !shape.fits(item)).count();
    let is_row = items.split(|&item| !shape.fits(item)).any(|run| run.len() >= row_len)
        || len == row_len && (table.is_none() || aliens == 1);
    let has_fractions =
        || aliens >= len.min(2) && items.iter().any(|item| item.text(text).contains('.'));
    items.iter().all(|item| item.number().is_some() || item.text(text).parse::<f64>().is_ok())
        && (table == Some(len) || !is_row && (table.is_some() || has_fractions()))
}

/// Whether `line` is a command, or describes a file as TSPLIB and the lab's JSON do.
fn is_description(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"']);
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let is_numbered = rest.trim_start_matches([' ', '#']).starts_with(char::is_numeric);
    let mut head = line.as_bytes()[..line.len().min(200)].windows(6);
    is_among(word, "name comment dimension puzzle reason") && !is_numbered && !line.contains('[')
        || head.any(|six| six.starts_with(b" --") && six[3..].iter().all(u8::is_ascii_lowercase))
}

/// Where one of the lab's JSON records lists its solution, if it has one.
fn recorded(line: &str) -> Result<Option<Range<usize>>, String> {
    let value =
        line.split_once("\"solution\"").map(|(_, rest)| rest.trim_start_matches([':', ' ']));
    let list = value.filter(|value| value.starts_with('[')).and_then(|list| {
        let start = line.len() - list.len();
        Some(start..start + list.find(']')? + 1)
    });
    match list.is_none() && (value.is_some() || !line.trim_end().ends_with('}')) {
        true => Err("the record is cut off, or its solution is no list".to_owned()),
        false => Ok(list),
    }
}

/// The literals of a `v` line, or of variables in order, of which several are false or the last is 0.
fn literals(line: &str, shape: &Shape) -> Option<Vec<Item>> {
    let marked = line.strip_prefix("v ").or(line.strip_prefix("V "));
    let signs = line.as_bytes()[..line.len().min(80)]
        .windows(2)
        .filter(|two| matches!(two, [b' ' | b',', b'-']));
    let last = line.strip_suffix(" 0").and_then(|list| list.rsplit(' ').next()?.parse().ok());
    let is_hinted = last > Some(2 * shape.most) || signs.count() > 1;
    let list = marked.or_else(|| is_hinted.then(|| line.rsplit(':').next()).flatten())?;
    let code = |word: &str| {
        let literal =
            word.parse::<i32>().ok().filter(|literal| literal.unsigned_abs() < Item::LIMIT / 2)?;
        Some(2 * literal.unsigned_abs() + u32::from(literal < 0))
    };
    let codes = list
        .split([' ', ',', '[', ']'])
        .filter(|word| !word.is_empty())
        .map(code)
        .collect::<Option<Vec<_>>>()?;
    let is_model = marked.is_some()
        || codes.strip_suffix(&[0]).unwrap_or(&codes).is_sorted_by(|a, b| a / 2 < b / 2);
    (is_model && !codes.is_empty())
        .then(|| codes.into_iter().map(|code| Item::new(Value::Number(code))).collect())
}
