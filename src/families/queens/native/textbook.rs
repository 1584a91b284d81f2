//! Backtracking as it is taught: row by row, left to right, with a column array and two diagonal
//! arrays.
//!
//! Each array holds the row of the queen on that line, so a rejected square can name its attacker.
//! Solutions come in lexicographic order.

use std::ops::ControlFlow;

use crate::families::queens::puzzle::Queens;
use crate::run::{Budget, End, Line, Observer, Stats, Step, Stop, Visitor};

/// Visits every solution, showing each step to `observer`.
pub(crate) fn search(
    puzzle: &Queens,
    budget: &Budget,
    stats: &mut Stats,
    observer: impl Observer,
    visit: Visitor,
) -> Result<End, Stop> {
    let n = puzzle.size() as usize;
    budget.afford(44 * n as u64)?;
    let mut search = RowSearch {
        puzzle,
        observer,
        queens: Vec::with_capacity(n),
        in_column: vec![None; n],
        on_rising: vec![None; 2 * n],
        on_falling: vec![None; 2 * n],
        nodes: 0,
        backtracks: 0,
    };
    let (ControlFlow::Break(end) | ControlFlow::Continue(end)) = search.run(budget, visit);
    stats.add_search(search.nodes, search.backtracks);
    end
}

type Control<T = ()> = ControlFlow<Result<End, Stop>, T>;

struct RowSearch<'a, O> {
    puzzle: &'a Queens,
    observer: O,
    /// The column of the queen in each row so far.
    queens: Vec<u32>,
    in_column: Vec<Option<u32>>,
    on_rising: Vec<Option<u32>>,
    on_falling: Vec<Option<u32>>,
    nodes: u64,
    backtracks: u64,
}

impl<O: Observer> RowSearch<'_, O> {
    fn run(&mut self, budget: &Budget, visit: Visitor) -> Control<Result<End, Stop>> {
        let n = self.puzzle.size();
        let mut column = 0;
        for tries in 0.. {
            if let Err(stop) = budget.poll(tries) {
                return Control::Break(Err(stop));
            }
            let row = self.queens.len() as u32;
            if row < n && column < n {
                column = if self.try_square(row, column)? { 0 } else { column + 1 };
                continue;
            }
            if row == n {
                visit(&self.queens).map_break(|()| Ok(End::Enough))?;
            } else {
                self.see(|| Step::RowFails { row })?;
            }
            let Some(lifted) = self.queens.pop() else { break };
            self.mark(row - 1, lifted, None);
            self.backtracks += 1;
            self.see(|| Step::Lift { row: row - 1, column: lifted })?;
            column = lifted + 1;
        }
        Control::Continue(Ok(End::Exhausted))
    }

    /// Places a queen on the square if it is safe, and says whether it was.
    fn try_square(&mut self, row: u32, column: u32) -> Control<bool> {
        if self.puzzle.has_givens() && !self.is_allowed(row, column) {
            self.see(|| Step::Forbidden { row, column })?;
            return Control::Continue(false);
        }
        if let Some((other, along)) = self.attacker(row, column) {
            let by = (other, self.queens[other as usize]);
            self.see(|| Step::Attacked { row, column, by, along })?;
            return Control::Continue(false);
        }
        self.queens.push(column);
        self.mark(row, column, Some(row));
        self.nodes += 1;
        self.see(|| Step::Place { row, column })?;
        Control::Continue(true)
    }

    /// Whether the square is not blocked, and no other square of its row has a given queen.
    fn is_allowed(&self, row: u32, column: u32) -> bool {
        let square = self.puzzle.square(row, column);
        let placed = self.puzzle.placed();
        let in_row = placed[placed.partition_point(|given| given.y < square.y)..].iter();
        in_row.take_while(|given| given.y == square.y).all(|&given| given == square)
            && self.puzzle.blocked().binary_search(&square).is_err()
    }

    /// The row of a queen that attacks the square. The column is checked before the diagonals.
    fn attacker(&self, row: u32, column: u32) -> Option<(u32, Line)> {
        let (rising, falling) = self.diagonals(row, column);
        let on_diagonal = || self.on_falling[falling].or(self.on_rising[rising]);
        let in_column = self.in_column[column as usize].map(|other| (other, Line::Column));
        in_column.or_else(|| on_diagonal().map(|other| (other, Line::Diagonal)))
    }

    fn mark(&mut self, row: u32, column: u32, owner: Option<u32>) {
        let (rising, falling) = self.diagonals(row, column);
        self.in_column[column as usize] = owner;
        self.on_rising[rising] = owner;
        self.on_falling[falling] = owner;
    }

    fn diagonals(&self, row: u32, column: u32) -> (usize, usize) {
        ((row + column) as usize, (self.puzzle.size() + row - column) as usize)
    }

    fn see(&mut self, step: impl FnOnce() -> Step) -> Control {
        self.observer.see(step).map_break(|()| Ok(End::Enough))
    }
}
