//! The first stage: each line becomes rows of cells, or gets the reason why it has none.

use itertools::Itertools;

use super::content::{Content, Context, Row, UNKNOWN_LAYOUT};
use super::listing::Listing;
use super::words::{characters, option_text, split_label, stem, words};
use super::{boards, numbers, pairs};
use crate::board::Square;
use crate::format::solutions::entry::Form;
use crate::format::solutions::lines::dialects::{literal, recorded};
use crate::format::solutions::reading::Reading;
use crate::format::solutions::row::Reason;
use crate::format::spelling::Spelling;

pub(super) struct LineReader<'a> {
    context: Context<'a>,
    names: pairs::Names<'a>,
    labels: numbers::Labels,
    /// Lines that begin with `c` are a SAT solver's comments, and no rows.
    is_dimacs: bool,
    /// The last row had a rank's number before it, so file letters may follow.
    is_ranked: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(text: &str, listing: &'a Listing<'a>, reading: &'a Reading) -> Self {
        let context = Context { listing, reading, line: 0 };
        let names = match listing {
            Listing::Values { keys: Spelling::Names(names), .. } => {
                names.iter().map(String::as_str).collect()
            }
            _ => pairs::Names::new(),
        };
        let may_be_cell =
            matches!(listing, Listing::Labels(..)) || context.is_itemised() || names.contains("c");
        let is_dimacs = !may_be_cell || text.lines().any(|line| line.starts_with("s SATISFIABLE"));
        LineReader { context, names, labels: numbers::Labels::new(), is_dimacs, is_ranked: false }
    }

    pub fn read<'t>(&mut self, number: usize, line: &'t str) -> Content<'t> {
        self.context.line = number;
        let (line, all, listing) = (line.trim(), words(line), self.context.listing);
        self.is_ranked |= boards::unranked(line).is_some();
        if line.starts_with("{\"schema\"") {
            return match recorded(line) {
                Ok(Some(list)) => self.whole(&line[list]),
                Ok(None) => Content::Passed(Reason::Words),
                Err(_) => Content::Unread("the record is cut off, or its solution is no list"),
            };
        } else if line.starts_with("p cnf ") {
            return Content::Unread("it is a CNF formula, and verify reads solutions");
        } else if line == "[]" && matches!(listing, Listing::Subset(..) | Listing::Literals(..)) {
            return self.whole(line);
        } else if let Some(row) = self.model(&all).or_else(|| self.drawn(line)) {
            return Content::Parts(vec![row]);
        } else if let Some(reason) = self.excuse(line, &all) {
            return Content::Passed(reason);
        }
        let has_keys = matches!(listing, Listing::Values { .. } | Listing::Literals(..));
        let may_be_keyed = has_keys && !self.labels.contains(&stem(line));
        let keyed = may_be_keyed.then(|| pairs::read(self.context, &self.names, line)).flatten();
        keyed.or_else(|| self.nested(line)).unwrap_or_else(|| self.plain(line))
    }

    /// Why a line can be part of no solution, if that is plain to see.
    fn excuse(&mut self, line: &str, words: &[&str]) -> Option<Reason> {
        let remark = line.strip_prefix(['#', '%']).unwrap_or("").trim_start();
        let is_file = |(x, word): (u32, &&str)| word.eq_ignore_ascii_case(&Square::file_name(x));
        if words.is_empty() && !line.contains(['|', '─', '━', '═']) {
            Some(Reason::Blank)
        } else if words.iter().all(|word| word.chars().all(|c| "-+_~*".contains(c))) {
            Some(Reason::Rule)
        } else if remark.starts_with(char::is_alphabetic)
            || self.is_dimacs && line.split(' ').next() == Some("c")
        {
            Some(Reason::Comment)
        } else {
            let follows_board = !line.contains('|') && std::mem::take(&mut self.is_ranked);
            (follows_board && (0..).zip(words).all(is_file)).then_some(Reason::Labels)
        }
    }

    fn drawn<'t>(&self, line: &'t str) -> Option<Row<'t>> {
        let Listing::Squares(..) = self.context.listing else { return None };
        boards::drawn(self.context, line)
    }

    /// A line with one row or list.
    fn plain<'t>(&mut self, line: &'t str) -> Content<'t> {
        let context = self.context;
        let special = match context.listing {
            Listing::Labels(..) => boards::labels(context, line),
            Listing::Subset(_, find) if context.is_itemised() => {
                let text = option_text(line).find(|text| find(text).is_some());
                text.map(|text| Content::Parts(vec![context.row(Form::Options, vec![text])]))
            }
            _ => self.drawn(line).map(|row| Content::Parts(vec![row])),
        };
        special.unwrap_or_else(|| numbers::read(context, &mut self.labels, line))
    }

    /// A list of lists, each of which is a row or a solution. Pairs of coordinates are neither.
    fn nested<'t>(&mut self, line: &'t str) -> Option<Content<'t>> {
        let lists = line.split_inclusive(']').filter(|list| list.contains('[')).collect_vec();
        let is_pair = |list: &&str| words(split_label(list).1).len() <= 2;
        if lists.len() < 2
            || matches!(self.context.listing, Listing::Squares(..)) && lists.iter().all(is_pair)
        {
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
        let row = |row| self.context.row(Form::Labels, characters(row).collect());
        Content::Whole(match self.context.listing {
            Listing::Labels(..) => words(list).into_iter().map(row).collect(),
            _ => vec![numbers::row(self.context, words(list))],
        })
    }

    /// A `v` line, or the literals of variables in order, of which several are false.
    fn model<'t>(&self, words: &[&'t str]) -> Option<Row<'t>> {
        let is_own = matches!(self.context.listing, Listing::Literals(..));
        let cells = words.strip_prefix(&["v"]).unwrap_or(words);
        let literals: Vec<i32> = cells.iter().copied().map(literal).collect::<Option<_>>()?;
        let variables =
            literals.iter().map(|literal| literal.abs()).filter(|&variable| variable > 0);
        let is_bare =
            variables.is_sorted() && literals.iter().filter(|&&literal| literal < 0).count() > 1;
        let is_model = !cells.is_empty() && (cells.len() < words.len() || is_bare && !is_own);
        is_model.then(|| {
            self.context.row(if is_own { Form::Answer } else { Form::Model }, cells.to_vec())
        })
    }
}
