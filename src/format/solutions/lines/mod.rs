//! The first stage: each line of the text becomes rows, or gets the reason why it has none.

pub(super) mod dialects;
mod drawing;
mod lex;
pub(super) mod pattern;
pub(super) mod phrase;

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;

use crate::format::solutions::item::{Item, Shape, Subject, Value};
use crate::format::solutions::row::{FIGURE_WORDS, Kind, Piece, Reason, Row, Topic, is_among};
use dialects::{are_figures, is_description, literals, recorded};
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
    /// The text has a backslash.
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
        } else if let Some(literals) = literals(line, shape).filter(|_| !self.has_names(line)) {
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

    /// Whether a line such as `v x1 x2` is of the puzzle's own names, and so no pseudo-Boolean model.
    fn has_names(&self, line: &str) -> bool {
        self.lexer.names.is_some_and(|name| line.split_whitespace().all(|w| name(w).is_some()))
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
            if self.may_be_solution(&phrase, &row, line) {
                return Err("it may be a solution, in a layout that is not known".to_owned());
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

    /// Whether a line without a list is too much like a solution to be a heading. `row` has its values.
    fn may_be_solution(&self, phrase: &Phrase, row: &Row, line: &str) -> bool {
        let (shape, len) = (self.lexer.shape, self.lexer.items.len());
        let fitting = row.items.iter().filter(|&&item| shape.fits(item)).unique().count();
        let has_many = fitting >= shape.len.clamp(4, 12)
            && (row.sentence != Some(Topic::Figures) || fitting > 8);
        // Letters may stand for columns, as in `b d a c`.
        let column =
            |c: char| c.to_digit(36).map_or(usize::MAX, |digit| (digit as usize).wrapping_sub(10));
        let letters = || line.chars().filter(|c| c.is_alphanumeric()).map(column);
        let is_spelt = letters().all(|letter| letter < shape.len)
            && letters().count() == shape.len.max(4)
            && !letters().is_sorted()
            && !letters().rev().is_sorted();
        let is_short_list = row.label > 0
            && row.label == self.label
            && line.trim_end_matches([';', ')', ' ']).ends_with(']');
        let is_queens = len > 1 && phrase.words().filter(|word| is_among(word, "q")).count() == len;
        has_many || is_spelt || is_short_list || is_queens || phrase.is_hollow()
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
