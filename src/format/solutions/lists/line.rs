//! The first stage: each line becomes rows of cells, or gets the reason why it has none.

use hashbrown::HashSet;
use itertools::Itertools;

use super::listing::Listing;
use super::row::{Content, Row};
use super::words::{
    EMPTY, characters, is_integer, is_placeholder, is_single, split_label, stem, truth, words,
};
use crate::board::Square;
use crate::format::solutions::entry::Form;
use crate::format::solutions::item::is_separator;
use crate::format::solutions::lines::dialects::recorded;
use crate::format::solutions::reading::Reading;
use crate::format::solutions::row::{FIGURE_WORDS, Reason, SOLUTION_WORDS, Topic, is_among};
use crate::format::spelling::Spelling;

/// A line of words with so many values is no heading.
const MANY: usize = 6;
const UNKNOWN_LAYOUT: &str = "it may be a solution, in a layout that is not known";

pub(super) struct LineReader<'a> {
    listing: &'a Listing<'a>,
    reading: &'a Reading,
    /// The names of the places, if they have any.
    names: HashSet<&'a str>,
    /// Lines that begin with `c` are a SAT solver's comments.
    is_dimacs: bool,
    /// The last row had a rank's number before it, so file letters may follow.
    is_ranked: bool,
    /// The stems of the labels that have stood before a list. A line with such a label is no heading.
    labels: HashSet<String>,
    number: usize,
}

impl<'a> LineReader<'a> {
    pub fn new(text: &str, listing: &'a Listing<'a>, reading: &'a Reading) -> Self {
        let is_dimacs = !matches!(listing, Listing::Labels(..)) && reading.arity != 2
            || text.lines().any(|line| line.starts_with("s SATISFIABLE"));
        let names = match listing {
            Listing::Values { keys: Spelling::Names(names), .. } => {
                names.iter().map(String::as_str).collect()
            }
            _ => HashSet::new(),
        };
        LineReader {
            listing,
            reading,
            names,
            is_dimacs,
            is_ranked: false,
            labels: HashSet::new(),
            number: 0,
        }
    }

    fn row<'t>(&self, form: Form, cells: Vec<&'t str>) -> Row<'t> {
        Row { line: self.number, form, cells, is_worded: false }
    }

    fn width(&self) -> Option<usize> {
        self.listing.sides(self.reading.swapped).map(|(width, _)| width)
    }

    pub fn read<'t>(&mut self, number: usize, line: &'t str) -> Content<'t> {
        self.number = number;
        let (line, all) = (line.trim(), words(line));
        let is_remark =
            line.starts_with(['#', '%']) && line[1..].trim_start().starts_with(char::is_alphabetic);
        let is_file = |(x, word): (u32, &&str)| word.eq_ignore_ascii_case(&Square::file_name(x));
        if line.starts_with("{\"schema\"") {
            return match recorded(line) {
                Ok(Some(list)) => self.whole(&line[list]),
                Ok(None) => Content::Passed(Reason::Words),
                Err(_) => Content::Unread("the record is cut off, or its solution is no list"),
            };
        } else if line.starts_with("p cnf ") {
            return Content::Unread("it is a CNF formula, and verify reads solutions");
        } else if self.is_dimacs
            && (line == "c" || line.starts_with("c "))
            && !self.names.contains("c")
        {
            return Content::Passed(Reason::Comment);
        } else if line == "[]"
            && matches!(self.listing, Listing::Subset(..) | Listing::Literals([], _))
        {
            return self.whole(line);
        } else if let Some(row) = self.model(&all).or_else(|| self.drawn(line)) {
            return Content::Parts(vec![row]);
        } else if all.is_empty() && !line.contains(['|', '─', '━', '═']) {
            return Content::Passed(Reason::Blank);
        } else if all.iter().all(|word| word.chars().all(|c| "-+_~*".contains(c))) {
            return Content::Passed(Reason::Rule);
        } else if is_remark {
            return Content::Passed(Reason::Comment);
        } else if std::mem::take(&mut self.is_ranked)
            && !line.contains('|')
            && (0..).zip(&all).all(is_file)
        {
            return Content::Passed(Reason::Labels);
        }
        self.keyed(line).or_else(|| self.nested(line)).unwrap_or_else(|| self.plain(line))
    }

    fn plain<'t>(&mut self, line: &'t str) -> Content<'t> {
        match self.listing {
            Listing::Labels(..) => self.labels(line),
            Listing::Subset(_, find) if self.reading.arity == 2 => {
                // Knuth's programs add `(1 of 2)` to each option.
                let option = line.split(" (").next().unwrap_or(line);
                match find(split_label(option).1).or_else(|| find(option)) {
                    Some(_) => Content::Parts(vec![self.row(Form::Options, vec![option])]),
                    None => self.list(line),
                }
            }
            _ => self.drawn(line).map_or_else(|| self.list(line), |row| Content::Parts(vec![row])),
        }
    }

    /// A list of lists, each of which is a row or a solution. Pairs are neither.
    fn nested<'t>(&mut self, line: &'t str) -> Option<Content<'t>> {
        let lists = line.split_inclusive(']').filter(|list| list.contains('[')).collect_vec();
        let are_pairs = matches!(self.listing, Listing::Squares(..))
            && lists.iter().all(|list| words(split_label(list).1).len() <= 2);
        if lists.len() < 2 || are_pairs {
            return None;
        }
        let mut rows = Vec::new();
        for list in lists {
            match self.plain(list.trim_start_matches([',', ' '])) {
                Content::Parts(more) => rows.extend(more),
                Content::Passed(_) if rows.is_empty() => {}
                _ => return Some(Content::Unread(UNKNOWN_LAYOUT)),
            }
        }
        Some(Content::Parts(rows))
    }

    /// The list in one of the lab's JSON records.
    fn whole<'t>(&self, list: &'t str) -> Content<'t> {
        let row = |row| self.row(Form::Labels, characters(row).collect());
        Content::Whole(match self.listing {
            Listing::Labels(..) => words(list).into_iter().map(row).collect(),
            _ => vec![self.cells(words(list))],
        })
    }

    /// A `v` line, or the literals of variables in order, of which several are false.
    fn model<'t>(&self, words: &[&'t str]) -> Option<Row<'t>> {
        let (marked, is_own) =
            (words.strip_prefix(&["v"]), matches!(self.listing, Listing::Literals(..)));
        let literal = |word: &&str| word.parse::<i32>().ok().filter(|&literal| literal > i32::MIN);
        let literals: Vec<i32> =
            marked.unwrap_or(words).iter().map(literal).collect::<Option<_>>()?;
        let is_bare = !is_own
            && literals.iter().filter(|&&literal| literal < 0).count() > 1
            && literals
                .iter()
                .filter(|&&literal| literal != 0)
                .is_sorted_by(|a, b| a.abs() < b.abs());
        let form = if is_own { Form::Answer } else { Form::Model };
        (marked.is_some() && !literals.is_empty() || is_bare)
            .then(|| self.row(form, marked.unwrap_or(words).to_vec()))
    }

    /// The cells of a row of a board, without the rank's number. Between bars, a blank is a cell.
    fn board_cells<'t>(&mut self, line: &'t str) -> Vec<&'t str> {
        let ranked =
            line.split_once(" |").filter(|(rank, rest)| is_integer(rank) && !rest.contains('|'));
        self.is_ranked |= ranked.is_some();
        let fields = line
            .strip_prefix('|')
            .and_then(|line| line.strip_suffix('|'))
            .into_iter()
            .flat_map(|line| line.split('|'));
        let fields = fields
            .map(|field| if field.trim().is_empty() { "." } else { field.trim() })
            .collect_vec();
        match words(ranked.map_or(line, |(_, rest)| rest)) {
            _ if fields.len() > 1 && Some(fields.len()) == self.width() => fields,
            glued if glued.len() == 1 && self.width() != Some(1) => characters(glued[0]).collect(),
            spaced => spaced,
        }
    }

    /// A row of a board with one mark for a piece.
    fn drawn<'t>(&mut self, line: &'t str) -> Option<Row<'t>> {
        let Listing::Squares(..) = self.listing else { return None };
        let cells = self.board_cells(line);
        let mut pieces = cells.iter().filter(|cell| !EMPTY.contains(cell));
        let is_mark =
            |cell: &&str| is_single(cell) && (*cell == "1" || !is_integer(cell)) && *cell != "+";
        let is_drawn = pieces.clone().all(is_mark)
            && pieces.all_equal()
            && line.matches(['(', '[']).count() <= 1 + usize::from(line.starts_with("[["))
            && line.matches([')', ']']).count() <= 1 + usize::from(line.ends_with("]]"))
            && (Some(cells.len()) == self.width() || cells.len() > 2 && cells.contains(&"."));
        is_drawn.then(|| self.row(Form::Drawing, cells))
    }

    /// Rows of labels. Any lone word is one, unless it is spelt as a heading is.
    fn labels<'t>(&mut self, line: &'t str) -> Content<'t> {
        let line = split_label(line).1.trim();
        let (all, (width, height)) =
            (words(line), self.listing.sides(self.reading.swapped).unwrap_or_default());
        let is_heading = |word: &&str| {
            let word = word.trim_end_matches(|c: char| !c.is_alphabetic());
            let is_spelt = word.len() > 1 && word.chars().skip(1).all(char::is_lowercase);
            let is_known = [SOLUTION_WORDS, FIGURE_WORDS, "tiling end done"]
                .iter()
                .any(|list| is_among(word, list));
            is_spelt && (is_known || word.starts_with(char::is_uppercase) && word.len() != width)
                || word == "OK" && width != 2
        };
        let is_label = |word: &&str| word.len() <= 2 || is_single(word) || is_integer(word);
        let texts = match &all[..] {
            _ if line.contains('/')
                && all.iter().all(|word| word.contains('/') || is_label(word)) =>
            {
                line.split('/').collect()
            }
            _ if all.is_empty() || all.iter().any(is_heading) => {
                return Content::Passed(Reason::Words);
            }
            [number] if is_integer(number) && number.len() != width => return self.list(line),
            [_, _, ..]
                if all.iter().all(|word| word.chars().count() == width)
                    && width > 1
                    && all.len() != width =>
            {
                all
            }
            [_, _, ..] if !all.iter().all(is_label) => return Content::Loose(all.len().min(1)),
            _ => vec![line],
        };
        let mut rows = texts.iter().map(|text| self.board_cells(text)).collect_vec();
        if matches!(&rows[..], [only] if only.len() == width * height) {
            rows = rows[0].chunks(width).map(<[_]>::to_vec).collect();
        }
        let rows = rows.into_iter().map(|cells| self.row(Form::Labels, cells)).collect_vec();
        if rows.len() == 1 { Content::Parts(rows) } else { Content::Whole(rows) }
    }

    /// Places with their values: `3: 1`, `Vertex 3 has colour 1`, `{0: 2, 1: 1}` or `[(0, 2), (1, 1)]`.
    fn keyed<'t>(&self, line: &'t str) -> Option<Content<'t>> {
        let has_keys = matches!(self.listing, Listing::Values { .. } | Listing::Literals(..));
        if !has_keys || self.labels.contains(&stem([line].into_iter())) {
            return None;
        }
        let listed = line.split_once('{').or(line.split_once("[(")).map(|(_, pairs)| pairs);
        let Some(list) = listed.filter(|list| list.contains([':', '=']) || line.contains("[("))
        else {
            let is_worded = line.contains(char::is_alphabetic);
            let is_marked = is_worded || line.contains([':', '=', '>']) || self.reading.arity == 2;
            let is_apt = matches!(
                Topic::of(words(line).into_iter(), Topic::Places),
                Topic::Places | Topic::Other
            );
            let cells =
                self.pair(line).filter(|_| is_marked && is_apt && !line.ends_with(']'))?.into();
            return Some(Content::Parts(vec![Row { is_worded, ..self.row(Form::Keyed, cells) }]));
        };
        let parts = list
            .split(if list.contains([':', '=']) { ',' } else { ')' })
            .filter(|part| !words(part).is_empty());
        let pairs: Option<Vec<_>> = parts.map(|part| self.pair(part)).collect();
        let row = pairs.map(|pairs| vec![self.row(Form::Keyed, pairs.concat())]);
        let is_closed = line.contains(['}', ']']);
        Some(row.map_or(
            Content::Unread(UNKNOWN_LAYOUT),
            if is_closed { Content::Whole } else { Content::Parts },
        ))
    }

    /// The one place that a text names, and the value that ends it.
    fn pair<'t>(&self, text: &'t str) -> Option<[&'t str; 2]> {
        let value = words(text).pop()?;
        let head = text[..text.rfind(value)?].trim_matches(|c| is_separator(c) || "->".contains(c));
        let key = match self.names.is_empty() {
            true => head
                .split(|c: char| !c.is_ascii_digit())
                .filter(|number| !number.is_empty())
                .exactly_one()
                .ok(),
            false => [head].into_iter().chain(words(head)).find(|name| self.names.contains(name)),
        };
        let is_value = match self.listing {
            Listing::Literals(..) => {
                truth(value).is_some() && !is_integer(head)
                    || text.contains([':', '=']) && truth(value).is_some()
            }
            Listing::Values { has_colours: true, .. } if text.contains([':', '=', '>', '(']) => {
                !value.contains('.')
            }
            _ => is_integer(value) || is_placeholder(value),
        };
        key.filter(|_| is_value).map(|key| [key, value])
    }

    fn is_value(&self, word: &str) -> bool {
        let digits = word.matches(|c: char| c.is_ascii_digit()).count();
        match *self.listing {
            Listing::Squares(..) => is_integer(word) || word.parse::<Square>().is_ok(),
            Listing::Literals(..) => is_integer(word) || truth(word).is_some(),
            Listing::Digits { side, .. }
                if word.len() >= side - 1 || side > 9 && is_single(word) =>
            {
                !word.contains('-')
                    && !word.starts_with("No.")
                    && (4 * digits >= word.len() || word.contains("..") || is_single(word))
            }
            Listing::Digits { .. } => {
                is_integer(word) || word.contains("..") || word.len() <= 3 && digits > 0
            }
            _ => is_integer(word),
        }
    }

    /// A list of numbers or squares, perhaps between words.
    fn list<'t>(&mut self, line: &'t str) -> Content<'t> {
        let (label, rest) = split_label(line.split(" # ").next().unwrap_or(line));
        let is_bracketed = rest.trim_start().starts_with(['[', '(', '{']);
        let undashed = |word: &'t str| word.split(move |c| c == '-' && !word.starts_with('-'));
        let mut all = words(rest)
            .into_iter()
            .flat_map(undashed)
            .filter(|word| !word.is_empty())
            .collect_vec();
        if all
            .iter()
            .all(|word| word.trim_end_matches('0').strip_suffix('.').is_some_and(is_integer))
        {
            all.iter_mut().for_each(|word| *word = word.split('.').next().unwrap_or(word));
        }
        let has_colours = matches!(self.listing, Listing::Values { has_colours: true, .. });
        let is_cell = |word: &&str| {
            self.is_value(word)
                || is_single(word)
                || is_placeholder(word)
                || is_bracketed && has_colours
        };
        let first = all.iter().position(is_cell).unwrap_or(all.len());
        let end = all.iter().rposition(is_cell).map_or(first, |last| last + 1);
        let (cells, heading) =
            (&all[first..end], words(label).into_iter().chain(all[..first].iter().copied()));
        let (stem, topic) = (
            stem(heading.clone()),
            Topic::of(heading.chain(all[end..].iter().copied()), Topic::Places),
        );
        let values = cells.iter().filter(|word| self.is_value(word)).count();
        let row = self.cells(cells.to_vec());
        let misses =
            |len: Option<usize>| len.map_or(usize::MAX, |len| len.abs_diff(row.cells.len()));
        let (miss, is_few) =
            (misses(self.listing.len(row.form)).min(misses(self.width())), row.cells.len() <= 2);
        let is_list = match () {
            _ if cells.is_empty() => false,
            _ if is_bracketed && topic != Topic::Figures
                || self.labels.contains(&stem) && first > 0
                || self.labels.contains(&stem) && end == all.len() =>
            {
                true
            }
            _ if 2 * cells.iter().filter(|word| is_cell(word)).count() <= cells.len() => false,
            _ if values == 0 => miss == 0 && !is_few && stem.is_empty(),
            _ if end < all.len() => {
                miss <= 1 && !is_few && values == cells.len() && topic != Topic::Figures
            }
            _ if stem.is_empty() || !is_few => true,
            _ => {
                topic != Topic::Figures
                    && (miss == 0
                        || row.form == Form::Squares
                        || topic == Topic::Solutions && first == 0)
            }
        };
        if is_list {
            self.labels.extend(Some(stem).filter(|stem| !stem.is_empty()));
            Content::Parts(vec![row])
        } else if topic == Topic::Figures {
            Content::Passed(Reason::Words)
        } else if values > MANY {
            Content::Unread(UNKNOWN_LAYOUT)
        } else {
            Content::Loose(if end == all.len() { values } else { 0 })
        }
    }

    /// The cells of a list, and the form that they make.
    fn cells<'t>(&self, words: Vec<&'t str>) -> Row<'t> {
        let split = || words.iter().flat_map(|word| characters(word)).collect_vec();
        match *self.listing {
            Listing::Values { len, most: ..=9, .. }
                if words.len() == 1 && len > 1 && is_integer(words[0]) =>
            {
                let is_glued = 2 * words[0].len() > len.max(3) || words[0].len() == len;
                self.row(Form::Values, if is_glued { split() } else { words })
            }
            Listing::Digits { side, .. } => {
                let is_glued =
                    words.iter().any(|word| word.len() > 2 || side <= 9 && word.len() > 1);
                let is_lone = matches!(words[..], [only] if only.len() + 2 < side.max(6));
                let cells = if is_glued
                    && !is_lone
                    && !words.iter().any(|word| word.len() > 1 && is_placeholder(word))
                {
                    split()
                } else {
                    words
                };
                self.row(if 2 * cells.len() > 3 * side { Form::Glued } else { Form::Filled }, cells)
            }
            Listing::Squares(board, count) if words.iter().all(|word| is_integer(word)) => {
                let is_columns = words.len() == count
                    && count == board.height() as usize
                    && self.reading.arity != 2;
                self.row(if is_columns { Form::Columns } else { Form::Pairs }, words)
            }
            Listing::Squares(..) => self.row(Form::Squares, words),
            Listing::Literals(..) => self.row(Form::Literals, words),
            _ => self.row(Form::Values, words),
        }
    }
}
