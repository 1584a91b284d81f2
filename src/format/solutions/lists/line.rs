//! The first stage: each line becomes rows of cells, or gets the reason why it has none.

use itertools::Itertools;

use super::listing::{EMPTY, Listing};
use super::row::{Content, Row, characters};
use crate::board::Square;
use crate::format::solutions::entry::Form;
use crate::format::solutions::item::is_separator;
use crate::format::solutions::lines::dialects::recorded;
use crate::format::solutions::reading::Reading;
use crate::format::solutions::row::{FIGURE_WORDS, Reason, SOLUTION_WORDS, Topic, is_among};
use crate::format::spelling::Spelling;

/// A line of words with so many numbers is no heading.
const MANY: usize = 6;

pub(super) struct LineReader<'a> {
    listing: &'a Listing<'a>,
    reading: &'a Reading,
    /// Lines that begin with `c` are a SAT solver's comments.
    is_dimacs: bool,
    /// The last row had a rank's number before it, so file letters may follow.
    is_ranked: bool,
    number: usize,
}

fn words(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_single(word: &str) -> bool {
    word.chars().count() == 1
}

/// The label that a line begins with, such as `Solution 2:` or `3.`, and what follows it.
fn split_label(line: &str) -> (&str, &str) {
    let is_worded = |head: &str| head.contains(char::is_alphabetic);
    let numbered =
        line.split_once(". ").or(line.split_once(") ")).filter(|(head, _)| is_integer(head));
    let bracketed = line.find(['[', '(', '{']).filter(|&at| is_worded(&line[..at]));
    let split = line.rsplit_once([':', '=']).or(bracketed.map(|at| line.split_at(at))).or(numbered);
    let is_label = |head: &str| head.matches(|c: char| c.is_ascii_digit()).count() < MANY + 2;
    split.filter(|(head, _)| is_label(head)).unwrap_or(("", line))
}

impl<'a> LineReader<'a> {
    pub fn new(text: &str, listing: &'a Listing<'a>, reading: &'a Reading) -> Self {
        let is_dimacs = !matches!(listing, Listing::Labels(..))
            || text.lines().any(|line| line.starts_with("s SATISFIABLE"));
        LineReader { listing, reading, is_dimacs, is_ranked: false, number: 0 }
    }

    fn row<'t>(&self, form: Form, cells: Vec<&'t str>) -> Row<'t> {
        Row { line: self.number, form, cells }
    }

    pub fn read<'t>(&mut self, number: usize, line: &'t str) -> Content<'t> {
        self.number = number;
        let line = line.trim();
        if line.starts_with("{\"schema\"") {
            return match recorded(line) {
                Ok(Some(list)) => self.whole(&line[list]),
                Ok(None) => Content::Passed(Reason::Words),
                Err(cause) => Content::Unread(cause),
            };
        } else if line.starts_with("p cnf ") {
            return Content::Unread("it is a CNF formula, and verify reads solutions".to_owned());
        } else if self.is_dimacs && (line == "c" || line.starts_with("c ")) {
            return Content::Passed(Reason::Comment);
        } else if line == "[]" && matches!(self.listing, Listing::Subset(_)) {
            return self.whole(line);
        }
        let all = words(line);
        let is_spaced = self.width() == Some(all.len()) && all.iter().all(|word| is_single(word));
        if all.is_empty() && !line.contains(['|', '─', '━', '═']) {
            return Content::Passed(Reason::Blank);
        } else if all.iter().all(|word| word.chars().all(|c| "-+_~".contains(c))) && !is_spaced {
            return Content::Passed(Reason::Rule);
        } else if let Some(row) = self.model(&all) {
            return Content::Part(row);
        }
        let is_file = |(x, word): (u32, &&str)| word.eq_ignore_ascii_case(&Square::file_name(x));
        if std::mem::take(&mut self.is_ranked)
            && !line.contains('|')
            && (0..).zip(&all).all(is_file)
        {
            return Content::Passed(Reason::Labels);
        }
        match self.listing {
            Listing::Values { keys, .. } if self.reading.arity == 2 => self.keyed(line, *keys),
            Listing::Labels(..) => self.labels(line),
            Listing::Squares(..) => self.drawn(line).map_or_else(|| self.list(line), Content::Part),
            _ => self.list(line),
        }
    }

    fn width(&self) -> Option<usize> {
        self.listing.sides(self.reading.swapped).map(|(width, _)| width)
    }

    /// The list in one of the lab's JSON records.
    fn whole<'t>(&self, list: &'t str) -> Content<'t> {
        let rows = match self.listing {
            Listing::Labels(..) => words(list)
                .iter()
                .map(|row| self.row(Form::Labels, characters(row).collect()))
                .collect(),
            _ => vec![self.cells(words(list))],
        };
        Content::Whole(vec![rows])
    }

    /// A `v` line, or literals of which several are false.
    fn model<'t>(&self, words: &[&'t str]) -> Option<Row<'t>> {
        let marked = words.strip_prefix(&["v"]);
        let literals = marked.unwrap_or(words);
        let is_signed = || literals.iter().filter(|word| word.starts_with('-')).count() > 1;
        let is_own = matches!(self.listing, Listing::Literals(_));
        let is_model = (marked.is_some() || !is_own && is_signed())
            && !literals.is_empty()
            && literals
                .iter()
                .all(|word| word.parse::<i32>().is_ok_and(|literal| literal > i32::MIN));
        is_model
            .then(|| self.row(if is_own { Form::Answer } else { Form::Model }, literals.to_vec()))
    }

    /// The cells of a row of a board, without the rank's number.
    fn board_cells<'t>(&mut self, line: &'t str) -> Vec<&'t str> {
        let ranked =
            line.split_once(" |").filter(|(rank, rest)| is_integer(rank) && !rest.contains('|'));
        self.is_ranked = ranked.is_some();
        match words(ranked.map_or(line, |(_, rest)| rest)) {
            glued if glued.len() == 1 && self.width() != Some(1) => characters(glued[0]).collect(),
            spaced => spaced,
        }
    }

    /// A row of a board with one mark for a piece.
    fn drawn<'t>(&mut self, line: &'t str) -> Option<Row<'t>> {
        let cells = self.board_cells(line);
        let mut pieces = cells.iter().filter(|cell| !EMPTY.contains(cell));
        let is_mark = |cell: &&str| is_single(cell) && (*cell == "1" || !is_integer(cell));
        let is_drawn = pieces.clone().all(is_mark)
            && pieces.all_equal()
            && (Some(cells.len()) == self.width() || cells.len() > 2 && cells.contains(&"."));
        is_drawn.then(|| self.row(Form::Drawing, cells))
    }

    fn labels<'t>(&mut self, line: &'t str) -> Content<'t> {
        let line = split_label(line).1;
        let first = line.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let is_known = is_among(first, SOLUTION_WORDS) || is_among(first, FIGURE_WORDS);
        let width = self.width().unwrap_or(0);
        let is_row = |cells: &[&str]| {
            let is_near = cells.len().abs_diff(width) <= 2 && cells.len() > 1;
            let is_label = |cell: &&str| cell.len() <= 2 || is_single(cell) || is_integer(cell);
            let has_lower_case = cells.iter().any(|cell| cell.contains(char::is_lowercase));
            cells.iter().all(is_label) && (cells.len() == width || is_near && !has_lower_case)
        };
        if is_known && first.chars().skip(1).all(char::is_lowercase) && !line.contains('/') {
            return Content::Passed(Reason::Words);
        }
        let rows = line.split('/').map(|row| self.board_cells(row)).collect_vec();
        let is_data = rows.iter().any(|cells| is_row(cells)) || rows.len() > 2;
        let mut rows = rows.into_iter().map(|cells| self.row(Form::Labels, cells)).collect_vec();
        match rows.len() {
            _ if !is_data => Content::Passed(Reason::Words),
            1 => Content::Part(rows.remove(0)),
            _ => Content::Whole(vec![rows]),
        }
    }

    /// Places with their values: `3: 1`, `Vertex 3 has colour 1`, or `{0: 2, 1: 1}`.
    fn keyed<'t>(&self, line: &'t str, keys: Spelling) -> Content<'t> {
        let pair = |part: &'t str| match keys {
            Spelling::Names(_) => {
                let value = words(part).pop().filter(|word| is_integer(word))?;
                let key = part[..part.rfind(value)?]
                    .trim_matches(|c| is_separator(c) || "->".contains(c));
                Some([key, value]).filter(|_| !key.is_empty())
            }
            _ => part
                .split(|c: char| !c.is_ascii_digit())
                .filter(|word| !word.is_empty())
                .collect_array(),
        };
        let pairs = match line.matches([':', '=']).count() {
            0 | 1 => pair(line).map(Vec::from),
            _ => line.split(',').map(pair).collect::<Option<Vec<_>>>().map(|pairs| pairs.concat()),
        };
        match pairs {
            Some(cells) if Topic::of(words(line).into_iter(), Topic::Places) != Topic::Figures => {
                Content::Part(self.row(Form::Keyed, cells))
            }
            _ => self.list(line),
        }
    }

    /// A list of numbers or squares, perhaps after a label.
    fn list<'t>(&self, line: &'t str) -> Content<'t> {
        let line = line
            .split(" #")
            .next()
            .filter(|head| !head.contains(char::is_alphabetic))
            .unwrap_or(line);
        let (label, rest) = split_label(line);
        let has_squares = matches!(self.listing, Listing::Squares(..));
        let pieces = |word: &'t str| word.split(move |c| has_squares && c == '-');
        let mut all =
            words(rest).into_iter().flat_map(pieces).filter(|word| !word.is_empty()).collect_vec();
        let is_value = |word: &str| match self.listing {
            Listing::Squares(..) => is_integer(word) || word.parse::<Square>().is_ok(),
            Listing::Digits { side, .. } => {
                let is_cell = |c: char| {
                    c == '.' || c.to_digit(36).is_some_and(|digit| digit as usize <= *side.max(&9))
                };
                word.chars().all(is_cell)
                    && (is_single(word) || !word.chars().all(char::is_alphabetic))
            }
            _ => is_integer(word),
        };
        let leading = all.iter().take_while(|word| !is_value(word) && !is_single(word)).count();
        let values = all.iter().filter(|word| is_value(word)).count();
        let is_worded = leading > 0 || label.contains(char::is_alphabetic);
        let is_list =
            values > 0 && 2 * values > all.len() - usize::from(leading == 0 && all.len() == 2);
        let length: usize = all.iter().filter(|word| is_value(word)).map(|word| word.len()).sum();
        let topic = Topic::of(
            words(label).into_iter().chain(all.drain(..leading)).collect_vec().into_iter(),
            Topic::Places,
        );
        if !is_list || line.starts_with(['#', '%']) {
            let is_long = values >= MANY || self.listing.has_single_digits() && length >= 2 * MANY;
            return match is_long && topic != Topic::Figures && !line.starts_with(['#', '%']) {
                true => Content::Unread(
                    "it may be a solution, in a layout that is not known".to_owned(),
                ),
                false => Content::Passed(Reason::Words),
            };
        }
        let count = all.len();
        let row = self.cells(all);
        let is_full = [self.listing.len(row.form), self.width()].contains(&Some(row.cells.len()));
        let is_promised =
            topic == Topic::Solutions && leading == 0 || rest.contains(['[', '(', '{']);
        let is_figure = topic == Topic::Figures || !is_full && row.form != Form::Squares;
        match self.listing {
            _ if is_worded && count <= 2 && is_figure && !is_promised => {
                Content::Passed(Reason::Words)
            }
            Listing::Subset(_) | Listing::Literals(_) if rest.matches(']').count() > 1 => {
                let lists = rest.split(']').map(words).filter(|list| !list.is_empty());
                Content::Whole(lists.map(|list| vec![self.cells(list)]).collect())
            }
            _ => Content::Part(row),
        }
    }

    /// The cells of a list, and the form that they make.
    fn cells<'t>(&self, words: Vec<&'t str>) -> Row<'t> {
        let split = || words.iter().flat_map(|word| characters(word)).collect_vec();
        match *self.listing {
            Listing::Values { len, .. } if words.len() == 1 && len > 1 => {
                let is_glued = self.listing.has_single_digits() && 2 * words[0].len() > len.max(3);
                self.row(
                    Form::Values,
                    if is_glued || words[0].len() == len { split() } else { words },
                )
            }
            Listing::Digits { side, .. } => {
                let is_glued =
                    words.iter().any(|word| word.len() > 2 || side <= 9 && word.len() > 1);
                let cells = if is_glued && words.concat().len() > 3 { split() } else { words };
                self.row(if 2 * cells.len() > 3 * side { Form::Glued } else { Form::Filled }, cells)
            }
            Listing::Squares(board, count) if words.iter().all(|word| is_integer(word)) => {
                let is_columns = words.len() == count && count == board.height() as usize;
                self.row(
                    if is_columns && self.reading.arity != 2 { Form::Columns } else { Form::Pairs },
                    words,
                )
            }
            Listing::Squares(..) => self.row(Form::Squares, words),
            Listing::Literals(_) => self.row(Form::Literals, words),
            _ => self.row(Form::Values, words),
        }
    }
}
