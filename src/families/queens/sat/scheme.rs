//! Queens: a variable for each square, exactly one queen in each row and column, and at most one
//! on each diagonal. The four encodings differ only in how they say "at most one".
//!
//! Variables run row by row from the top left, so in a file a square is `N * (row - 1) + column`.
//! A blocked square keeps its variable, which is false, and is left out of its lines.

use itertools::Itertools;

use crate::board::Square;
use crate::families::queens::puzzle::Queens;
use crate::instance::symmetries::Symmetries;
use crate::sat::cnf::cardinality::AtMostOne;
use crate::sat::cnf::{Block, Formula, Lit, lex_leader};
use crate::sat::error::Result;
use crate::sat::search::meaning::{Mark, Meaning};
use crate::sat::search::scheme::{Choice, Scheme};

pub(super) struct QueensScheme<'a> {
    pub queens: &'a Queens,
    pub way: AtMostOne,
}

impl QueensScheme<'_> {
    fn queen(&self, square: Square) -> Lit {
        self.own().at((self.queens.row(square) * self.queens.size() + square.x) as usize)
    }

    fn row_and_column(&self, index: usize) -> (u32, u32) {
        (index as u32 / self.queens.size(), index as u32 % self.queens.size())
    }

    fn distance_from_middle(&self, line: u32) -> u32 {
        (2 * line + 1).abs_diff(self.queens.size())
    }

    /// The variables of the squares at these rows and columns that are not blocked.
    fn line(
        &self,
        rows: impl Iterator<Item = u32>,
        columns: impl Iterator<Item = u32>,
    ) -> Vec<Lit> {
        let squares = rows.zip(columns).map(|(row, column)| self.queens.square(row, column));
        let open = squares.filter(|square| self.queens.blocked().binary_search(square).is_err());
        open.map(|square| self.queen(square)).collect()
    }
}

impl Scheme for QueensScheme<'_> {
    fn own(&self) -> Block {
        Block::leading((self.queens.size() as usize).pow(2))
    }

    fn name(&self, index: usize) -> String {
        let (row, column) = self.row_and_column(index);
        format!("queen({})", self.queens.square(row, column))
    }

    fn meaning(&self, index: usize) -> Option<Meaning> {
        (index < self.own().len()).then(|| {
            let (row, column) = self.row_and_column(index);
            let square = self.queens.square(row, column);
            Meaning::new(
                square.to_string(),
                format!("a queen on {square}"),
                Mark::Piece(index as u32),
            )
        })
    }

    fn constrain(&self, formula: &mut Formula) -> Result {
        let (n, way, repeat) = (self.queens.size(), self.way, std::iter::repeat);
        if self.queens.has_givens() {
            formula.comment("the placed queens and the blocked squares")?;
            self.queens.placed().iter().try_for_each(|&s| formula.clause([self.queen(s)]))?;
            self.queens.blocked().iter().try_for_each(|&s| formula.clause([!self.queen(s)]))?;
        }
        formula.comment("exactly one queen in each row")?;
        (0..n).try_for_each(|row| way.exactly_one(formula, &self.line(repeat(row), 0..n)))?;
        formula.comment("exactly one queen in each column")?;
        (0..n).try_for_each(|column| way.exactly_one(formula, &self.line(0..n, repeat(column))))?;
        formula.comment("at most one queen on each diagonal")?;
        for (row, skipped) in (0..n).map(|column| (0, column)).chain((1..n).map(|row| (row, 0))) {
            way.at_most_one(formula, &self.line(row..n, skipped..n))?;
            way.at_most_one(formula, &self.line(row..n, (0..n - skipped).rev()))?;
        }
        Ok(())
    }

    /// The squares are read from the middle outward, as those are the first to be [split on](Scheme::branches).
    fn break_symmetry(&self, formula: &mut Formula) -> Result {
        let n = self.queens.size();
        let lines = (0..n).sorted_by_key(|&line| self.distance_from_middle(line));
        let squares = lines
            .clone()
            .cartesian_product(lines)
            .map(|(row, column)| self.queens.square(row, column));
        self.queens.maps().into_iter().try_for_each(|map| {
            let pair = |square| (self.queen(square), self.queen(map.transform.apply(square, n, n)));
            lex_leader(formula, squares.clone().map(pair))
        })
    }

    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        let squares = choice.iter().map(|lit| self.row_and_column(lit.index()));
        let one_in_each_row = squares.clone().map(|(row, _)| row).eq(0..self.queens.size());
        one_in_each_row.then(|| squares.map(|(_, column)| column).collect()).into_iter().collect()
    }

    /// The squares of one row. Queens near the middle attack the most, so they leave the least.
    fn branches(&self, differing: &[Lit]) -> Vec<Lit> {
        let n = self.queens.size();
        let rows = differing.iter().map(|lit| self.row_and_column(lit.index()).0);
        let row =
            rows.min_by_key(|&row| self.distance_from_middle(row)).expect("some variables differ");
        self.line(std::iter::repeat(row), 0..n)
    }

    /// Every model has one queen in each row.
    fn has_minimal_models(&self) -> bool {
        true
    }

    fn choice(&self, solution: &[u32]) -> Option<Choice> {
        if !solution.iter().copied().sorted_unstable().eq(0..self.queens.size()) {
            return None;
        }
        let squares = (0..).zip(solution).map(|(row, &column)| self.queens.square(row, column));
        Some(squares.map(|square| self.queen(square)).collect_vec())
    }
}
