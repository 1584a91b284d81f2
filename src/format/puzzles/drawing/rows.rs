//! Which lines of a text are the rows of its drawing.

use itertools::Itertools;

use super::line::{Line, Mark, Role, is_stroke};
use crate::board::quoted;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;

/// The lines of a drawing. Each use reads them from the text again, so none is stored.
pub(super) struct Rows<'a> {
    text: &'a str,
    /// The first line that is surely a row, against which the doubtful ones are held.
    model: Option<Line<'a>>,
    width: usize,
    /// The first mark of a free square in such lines.
    free: Option<char>,
}

impl<'a> Rows<'a> {
    /// Words may stand above and below the rows. Among them, only a comment may.
    pub fn find(text: &'a str, notes: &mut Notes) -> Result<Self, ReadError> {
        let plain = split(text).filter(|line| line.role == Role::Row);
        let sure = plain.clone().filter(|line| !line.signs().all(is_stroke));
        let model = sure.clone().chain(plain).next();
        let mut signs = sure.chain(model).flat_map(|line| line.signs());
        let free = signs.find(|&sign| Mark::of(sign) == Some(Mark::Free));
        let rows = Rows { text, model, width: model.map_or(0, |row| row.signs().count()), free };

        let numbers = rows.filled().map(|row| row.number);
        let (first, last) = numbers.minmax().into_option().ok_or(ReadError::Empty("board"))?;
        for line in rows.lines() {
            let is_among = (first..last).contains(&line.number);
            let is_comment = line.text.trim_start().starts_with(['#', '%', '$', '/']);
            match line.role {
                Role::Words if is_among && !is_comment => {
                    let cause = "stands among the rows: remove it, or begin it with #";
                    return Err(ReadError::at(
                        line.number,
                        format!("{} {cause}", quoted(line.text)),
                    ));
                }
                // The line in which a generated file records how it was made.
                Role::Words if line.text.starts_with("# puzzlelab generate ") => {}
                Role::Words => notes.pass(line.number, "text", line.text),
                Role::Frame
                    if line.signs().all(is_stroke) && line.signs().count() == rows.width =>
                {
                    notes.pass(line.number, "rule", line.text);
                }
                Role::Row | Role::Blank if !line.remark.is_empty() => {
                    notes.pass(line.number, "remark", line.remark);
                }
                _ => {}
            }
        }
        Ok(rows)
    }

    /// The rows that have marks.
    pub fn filled(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.lines().filter(|line| line.role == Role::Row)
    }

    /// The rows that have marks, and the blank lines.
    pub fn all(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.lines().filter(|line| matches!(line.role, Role::Row | Role::Blank))
    }

    fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        split(self.text).map(|line| Line { role: self.role_of(&line), ..line })
    }

    fn role_of(&self, line: &Line) -> Role {
        // A row that is one mark out is damaged, and no title.
        let fits = || match (self.model, line.signs().count()) {
            (None, count) => count > 1,
            (Some(_), count) => count.abs_diff(self.width) <= usize::from(count > 2),
        };
        match line.role {
            Role::Row if self.is_rule(line) => Role::Frame,
            Role::Doubtful if line.remark.trim_end().ends_with(is_stroke) => Role::Words,
            Role::Doubtful if fits() && !self.is_rule(line) => Role::Row,
            Role::Doubtful => Role::Words,
            role => role,
        }
    }

    /// Whether a line such as `----` is a rule rather than a row of free squares.
    fn is_rule(&self, line: &Line) -> bool {
        let is_drawn = || line.body.chars().tuple_windows().any(|(a, b)| a == b && is_stroke(a));
        let has_cells = || self.model.is_some_and(|row| row.body.contains([',', ';', '\t', '|']));
        self.model.is_some()
            && line.signs().all(is_stroke)
            && is_drawn()
            && (line.signs().count() >= self.width + 2
                || self.free.map_or_else(has_cells, |free| line.signs().next() != Some(free)))
    }
}

/// The lines of `text`. A list of lists may have all its rows on one.
fn split(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines()).flat_map(|(number, line)| {
        let is_nested = line.trim_start().starts_with("[[");
        let rows = line.split(if is_nested { "]," } else { "\n" });
        rows.map(move |row| Line::new(number, row))
    })
}
