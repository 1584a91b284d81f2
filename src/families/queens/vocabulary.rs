//! A variable for each square, row by row, which says that a queen stands there.

use itertools::Itertools;

use super::puzzle::Queens;
use crate::board::Square;
use crate::instance::vocabulary::{Rule, Vocabularies, Vocabulary, holds};
use crate::run::{Budget, Stop};

impl Vocabularies for Queens {
    fn vocabularies(&self, _budget: &Budget) -> Result<Vec<Box<dyn Vocabulary + '_>>, Stop> {
        Ok(vec![Box::new(Squares { queens: self, n: self.size() as usize })])
    }
}

struct Squares<'a> {
    queens: &'a Queens,
    n: usize,
}

impl Squares<'_> {
    fn square(&self, variable: usize) -> Square {
        self.queens.square((variable / self.n) as u32, (variable % self.n) as u32)
    }

    fn variable(&self, square: Square) -> usize {
        self.queens.row(square) as usize * self.n + square.x as usize
    }

    /// The row, the column and the two diagonals of a variable.
    fn lines(&self, variable: usize) -> [usize; 4] {
        let (row, column) = (variable / self.n, variable % self.n);
        [row, column, row + column, self.n + column - row]
    }
}

impl Vocabulary for Squares<'_> {
    fn kind(&self) -> &'static str {
        "queen(SQUARE)"
    }

    fn len(&self) -> usize {
        self.n * self.n
    }

    fn name(&self, variable: usize) -> String {
        format!("queen({})", self.square(variable))
    }

    fn field(&self, variable: usize, word: &str) -> Option<i64> {
        Some(match word {
            "row" => variable / self.n + 1,
            "col" => variable % self.n + 1,
            "n" | "w" | "h" => self.n,
            _ => return None,
        } as i64)
    }

    fn coordinates(&self) -> &'static [&'static [&'static str]] {
        &[&["row-1", "col-1"], &["n-row", "col-1"]]
    }

    fn spell(&self, choice: &[usize]) -> Result<Vec<u32>, String> {
        let row_of = |variable: usize| variable / self.n;
        if let Some((&a, &b)) =
            choice.iter().tuple_windows().find(|&(&a, &b)| row_of(a) == row_of(b))
        {
            let (a, b) = (self.square(a), self.square(b));
            return Err(format!("the queens on {a} and {b} attack each other along a row"));
        }
        match (0..self.n).find(|&row| choice.get(row).is_none_or(|&queen| row_of(queen) != row)) {
            Some(row) => Err(format!("row {} has no queen", row + 1)),
            None => Ok(choice.iter().map(|&variable| self.square(variable).x).collect()),
        }
    }

    fn choices(&self, columns: &[u32]) -> Vec<Vec<usize>> {
        vec![
            columns
                .iter()
                .enumerate()
                .map(|(row, &column)| row * self.n + column as usize)
                .collect(),
        ]
    }

    fn excludes(&self, a: usize, b: usize) -> bool {
        a != b && self.lines(a).into_iter().zip(self.lines(b)).any(|(a, b)| a == b)
    }

    fn rules(&self) -> Vec<Rule> {
        let lines = |direction: usize| {
            let line_of = |&variable: &usize| self.lines(variable)[direction];
            let squares = (0..self.len()).sorted_by_key(line_of).collect_vec();
            let constraint = |line: &[usize]| {
                let (first, last) = (self.square(line[0]), self.square(line[line.len() - 1]));
                let subject = match direction {
                    0 => format!("row {}", line_of(&line[0]) + 1),
                    1 => format!("column {}", Square::file_name(first.x)),
                    _ => format!("the diagonal from {first} to {last}"),
                };
                (subject, line.iter().copied().map(holds).collect())
            };
            squares.chunk_by(|a, b| line_of(a) == line_of(b)).map(constraint).collect_vec()
        };
        let units = |squares: &[Square], value: bool| {
            squares
                .iter()
                .map(|&square| (square.to_string(), vec![holds(self.variable(square)) ^ !value]))
                .collect()
        };
        let (forces, forbids) =
            ("no clause forces a queen into {}", "nothing forbids two queens in {}");
        let mut rules = Rule::matching([
            Rule::at_least_one(forces, "any row", lines(0)),
            Rule::at_most_one(forbids, "a row", lines(0)),
            Rule::at_least_one(forces, "any column", lines(1)),
            Rule::at_most_one(forbids, "a column", lines(1)),
        ]);
        rules.extend([
            Rule::at_most_one("nothing forbids two queens on {}", "the rising diagonals", lines(2)),
            Rule::at_most_one(
                "nothing forbids two queens on {}",
                "the falling diagonals",
                lines(3),
            ),
            Rule::at_least_one(
                "no clause puts a queen on {}",
                "the given squares",
                units(self.queens.placed(), true),
            ),
            Rule::at_least_one(
                "nothing keeps queens off {}",
                "the blocked squares",
                units(self.queens.blocked(), false),
            ),
        ]);
        rules
    }

    fn sketch(&self, choice: &[usize]) -> Option<Vec<Vec<String>>> {
        let mut rows = vec![vec![".".to_owned(); self.n]; self.n];
        let blocked = self.queens.blocked().iter().map(|&square| (self.variable(square), "x"));
        for (variable, mark) in blocked.chain(choice.iter().map(|&variable| (variable, "Q"))) {
            mark.clone_into(&mut rows[variable / self.n][variable % self.n]);
        }
        Some(rows)
    }
}
