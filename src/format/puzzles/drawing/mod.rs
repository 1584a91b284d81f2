//! Boards drawn in text, the top rank first.
//!
//! [`rows`] finds the rows among titles, rules and remarks. What a blank in them means is then
//! decided once for the drawing. Where free squares have a mark, blanks are spacing, or holes if
//! they break the rhythm of the marks. Where they have none, each blank cell is a free square.

mod line;
mod rows;

use itertools::Itertools;
pub(crate) use line::Mark;
use line::{BARS, Line, Role};
use rows::Rows;

use super::notes::Notes;
use crate::board::{Board, Square, quoted};
use crate::format::error::ReadError;

/// What a family's drawings may hold.
pub(crate) struct Legend {
    pub marks: &'static [Mark],
    /// How to draw, for messages.
    pub advice: &'static str,
    /// Whether a blank among marked squares is a hole.
    pub has_holes: bool,
}

pub(crate) struct Drawing {
    /// Row by row from the top.
    marks: Vec<Mark>,
    pub width: u32,
    pub height: u32,
    pub last_line: usize,
    /// Whether empty cells were taken for free squares.
    pub counts_blanks: bool,
}

impl Drawing {
    pub fn read(text: &str, legend: &Legend, notes: &mut Notes) -> Result<Self, ReadError> {
        let rows = Rows::find(text, notes)?;
        let separators = ['\t', ',', ';', '['].into_iter().chain(BARS);
        let splits = |&separator: &char| {
            rows.filled().all(|row| row.is_split_by(separator))
                && (separator != '['
                    || rows.filled().all(|row| row.body.contains("][") || row.body.contains("] [")))
        };
        let separator = separators.into_iter().find(splits);
        let sheet = Sheet { rows, separator, legend };
        match (sheet.free_sign()?, separator) {
            (None, Some(separator)) => sheet.with_blank_squares(separator, notes),
            (None, None) => sheet.without_blanks(),
            (Some(_), _) => sheet.with_marked_squares(notes),
        }
    }

    pub fn squares(&self, wanted: Mark) -> Vec<Square> {
        let found = (0..).zip(&self.marks).filter(|&(_, &mark)| mark == wanted);
        found
            .map(|(at, _)| Square::new(at % self.width, self.height - 1 - at / self.width))
            .collect()
    }

    /// `rows`, with each sign in the file that `file` gives for its index and column.
    fn paint<'a>(
        rows: impl Iterator<Item = Line<'a>> + Clone,
        separator: Option<char>,
        (width, blank): (usize, Mark),
        file: impl Fn(usize, usize) -> usize,
    ) -> Result<Self, ReadError> {
        let side = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let board = Board::new(side(width), side(rows.clone().count()))?;
        let (mut marks, mut above) = (vec![blank; board.area()], None::<Line>);
        for (row, cells) in rows.zip(marks.chunks_mut(width)) {
            if let Some((label, before)) = row.label.zip(above.and_then(|row| row.label))
                && label.abs_diff(before) != 1
            {
                let cause =
                    format!("row {label} follows row {before}: a row is missing or misnumbered");
                return Err(ReadError::at(row.number, cause));
            }
            for (index, (column, sign)) in row.columns(separator).enumerate() {
                cells[file(index, column)] = Mark::of(sign).unwrap_or(blank);
            }
            above = Some(row);
        }
        let last_line = above.map_or(1, |row| row.number);
        Ok(Drawing {
            marks,
            width: board.width(),
            height: board.height(),
            last_line,
            counts_blanks: false,
        })
    }
}

/// The rows of a drawing, before their blanks have a meaning.
struct Sheet<'a> {
    rows: Rows<'a>,
    /// What stands between cells, if each mark has a cell of its own.
    separator: Option<char>,
    legend: &'a Legend,
}

impl Sheet<'_> {
    fn fail(&self, row: &Line, cause: &str) -> ReadError {
        ReadError::at(row.number, format!("{cause}: {}", self.legend.advice))
    }

    /// Checks every mark, and gives that of the free squares.
    fn free_sign(&self) -> Result<Option<char>, ReadError> {
        let mut free = None;
        for (row, sign) in self.rows.filled().flat_map(|row| row.signs().map(move |c| (row, c))) {
            match Mark::of(sign).filter(|mark| self.legend.marks.contains(mark)) {
                None => {
                    return Err(
                        self.fail(&row, &format!("unknown mark {}", quoted(&sign.to_string())))
                    );
                }
                // Two such marks make light and dark squares for queens, but a shape might mean holes.
                Some(Mark::Free) if *free.get_or_insert(sign) != sign && self.legend.has_holes => {
                    let other = free.unwrap_or(sign);
                    return Err(
                        self.fail(&row, &format!("one of '{other}' and '{sign}' may mean a hole"))
                    );
                }
                Some(_) => {}
            }
        }
        Ok(free)
    }

    /// The steps from each mark of `row` to the next.
    fn steps<'a>(&self, row: &Line<'a>) -> impl Iterator<Item = usize> + use<'a> {
        row.columns(self.separator).tuple_windows().map(|(a, b)| b.0 - a.0)
    }

    fn start(&self, row: &Line) -> usize {
        row.columns(self.separator).next().map_or(0, |(column, _)| column)
    }

    /// The first blank line between two rows, unless every two have one between them.
    fn odd_gap(&self) -> Option<Line<'_>> {
        let pairs = || self.rows.all().skip_while(|line| line.role == Role::Blank).tuple_windows();
        let gap = pairs().find(|(a, b)| (a.role, b.role) == (Role::Blank, Role::Row))?.0;
        pairs().any(|(a, b)| (a.role, b.role) == (Role::Row, Role::Row)).then_some(gap)
    }

    /// The marks alone, however they are spaced.
    fn packed(&self) -> Result<Drawing, ReadError> {
        let width = common(self.rows.filled(), "marks", |row| row.signs().count())?;
        Drawing::paint(self.rows.filled(), None, (width, Mark::Free), |index, _| index)
    }

    /// Queens and barred squares only, with nothing to show where a blank square would be.
    fn without_blanks(&self) -> Result<Drawing, ReadError> {
        let between = self.rows.filled().map(|row| row.number).minmax().into_option();
        let is_alone = between.is_some_and(|(first, last)| first == last);
        let is_indented = |row: &Line| is_alone && row.label.is_none() && row.body.starts_with(' ');
        let is_spaced = |row: &Line| match row.role {
            Role::Blank => {
                !row.body.is_empty() || between.is_some_and(|(a, b)| (a..b).contains(&row.number))
            }
            _ => {
                self.steps(row).any(|step| step > 2) || row.body.ends_with("  ") || is_indented(row)
            }
        };
        match self.rows.all().find(is_spaced) {
            Some(row) if !self.legend.has_holes => {
                Err(self.fail(&row, "spaces do not show the board's size"))
            }
            _ => self.packed(),
        }
    }

    /// A table whose blank cells are the free squares.
    fn with_blank_squares(&self, separator: char, notes: &mut Notes) -> Result<Drawing, ReadError> {
        let rows = self.rows.all().filter(|row| row.body.contains(separator));
        let span = common(rows.clone(), "cells", |row| row.span(Some(separator)))?;
        let opens = rows.clone().all(|row| row.body.trim_start_matches(' ').starts_with(separator));
        let closes = rows.clone().all(|row| row.body.trim_end_matches(' ').ends_with(separator));
        let is_labelled = rows.clone().all(|row| row.label.is_some());
        // Bars at both ends are a frame, unless spaces show cells beyond them.
        let is_padded =
            rows.clone().all(|row| row.body.starts_with(' ') && row.body.ends_with(' '));
        let is_framed = BARS.contains(&separator)
            && opens
            && closes
            && !(is_padded && span == rows.clone().count());
        let left = usize::from(opens && (is_framed || is_labelled || separator == '['));
        let width = (span - left - usize::from(is_framed)).max(1);
        if self.legend.has_holes {
            notes.say("took each empty cell for a square");
        }
        let drawing =
            Drawing::paint(rows, Some(separator), (width, Mark::Free), |_, at| at - left)?;
        Ok(Drawing { counts_blanks: true, ..drawing })
    }

    fn with_marked_squares(&self, notes: &mut Notes) -> Result<Drawing, ReadError> {
        if !self.legend.has_holes {
            return self.packed();
        }
        let left = self.rows.filled().map(|row| self.start(&row)).min().unwrap_or(0);
        let has_blanks = self.breaks_rhythm(left);
        let is_barred = |sign| Mark::of(sign) == Some(Mark::Barred);
        let has_barred = has_blanks && self.rows.filled().any(|row| row.signs().any(is_barred));
        if has_blanks && !has_barred {
            return self.with_blank_holes(left, notes);
        }
        let drawing = self.packed()?;
        if has_blanks {
            notes.say("passed over uneven spacing, as the holes are drawn with x");
        }
        if let Some(gap) = self.odd_gap() {
            notes.say(format!("line {}: passed over a blank line among the rows", gap.number));
        }
        Ok(drawing)
    }

    /// Whether some blanks are more than spacing, in rows that begin at column `left` or later.
    fn breaks_rhythm(&self, left: usize) -> bool {
        let rows = self.rows.filled();
        let indent = |row: &Line| self.start(row) - left;
        if rows.clone().map(|row| row.signs().count()).all_equal() {
            // An indent that is no whole number of squares is carelessness.
            return rows.clone().any(|row| match self.steps(&row).all_equal_value() {
                Ok(step) => indent(&row) > 0 && indent(&row).is_multiple_of(step),
                Err(_) => indent(&row) > 0 || row.signs().count() > 1,
            });
        }
        // A row that only stops short may lack a mark by mistake, unless blanks fill it up.
        rows.clone().map(|row| row.span(self.separator)).all_equal()
            || rows.clone().any(|row| indent(&row) > 0)
            || !rows.flat_map(|row| self.steps(&row)).all_equal()
    }

    /// A shape whose marks stand on a lattice, with holes where they are missing.
    fn with_blank_holes(&self, left: usize, notes: &mut Notes) -> Result<Drawing, ReadError> {
        let mut used = Vec::new();
        for row in self.rows.filled() {
            if self.separator.is_none() && row.body.contains(['\t', ',', ';']) {
                return Err(self.fail(&row, "the marks do not line up"));
            }
            for (column, _) in row.columns(self.separator) {
                used.resize(used.len().max(column - left + 1), false);
                used[column - left] = true;
            }
        }
        let Ok(pitch) = used
            .iter()
            .positions(|&used| used)
            .tuple_windows()
            .map(|(a, b)| b - a)
            .all_equal_value()
        else {
            let row = self
                .rows
                .filled()
                .find(|row| self.start(row) > left || !self.steps(row).all_equal());
            let row = row.or(self.rows.filled().next()).ok_or(ReadError::Empty("board"))?;
            return Err(self.fail(&row, "the blanks may be holes or spacing"));
        };
        if let Some(gap) = self.odd_gap() {
            return Err(self.fail(&gap, "this blank line may be a row of holes"));
        }
        notes.say("took each blank among the squares for a hole");
        let grid = (used.len().div_ceil(pitch), Mark::Barred);
        Drawing::paint(self.rows.filled(), self.separator, grid, |_, column| {
            (column - left) / pitch
        })
    }
}

/// The `count` of `things`, which must be the same in all rows.
fn common<'a>(
    rows: impl Iterator<Item = Line<'a>>,
    things: &str,
    count: impl Fn(&Line) -> usize,
) -> Result<usize, ReadError> {
    let mut first = None;
    for row in rows {
        let found = count(&row);
        let above = *first.get_or_insert(found);
        if found != above {
            let cause = format!("this row has {found} {things}, but the row above has {above}");
            return Err(ReadError::at(row.number, cause));
        }
    }
    first.ok_or(ReadError::Empty("board"))
}
