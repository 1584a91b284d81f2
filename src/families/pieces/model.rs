//! An option for each square, and an item that counts the pieces.
//!
//! To dominate, each square is an item that at least one piece covers. Otherwise each clique is an
//! item that at most one covers. Where few cliques split the board, most must hold a piece: the
//! model then counts the vacant ones instead.

use itertools::{Itertools, iproduct};

use super::cliques::Cliques;
use super::puzzle::Pieces;
use crate::board::Square;
use crate::cover::{Builder, Demand, Model, Part, PartSymmetry, Translation, Variables, moving};

impl Pieces {
    /// Adds an item for each square. Returns the items of a piece on each cell.
    fn dominated(&self, model: &mut Builder) -> Vec<Vec<u32>> {
        let (board, mut items) = (self.board.clone(), vec![Vec::new(); self.board.area()]);
        let name = move |cell| format!("piece on or against {}", board.square(cell));
        model.places(
            Demand::AT_LEAST_ONE,
            "piece on or against a square",
            self.board.cells(),
            name,
        );
        for clique in self.partitions().into_iter().chain([self.leaps()]).flat_map(|all| all.cells)
        {
            clique.iter().for_each(|&cell| items[cell as usize].extend(&clique));
        }
        items.into_iter().map(|items| items.into_iter().sorted().dedup().collect()).collect()
    }

    /// Adds an item for each clique. Returns the items of a piece on each cell.
    fn independent(&self, model: &mut Builder, counts_vacancies: bool) -> Vec<Vec<u32>> {
        let mut items = vec![Vec::new(); self.board.area()];
        let demand = |(index, cliques): (usize, Cliques)| match cliques.cells.len() {
            _ if index == 0 && counts_vacancies => (Demand::ONE, cliques),
            len if len == self.count as usize => (Demand::Implied, cliques),
            _ => (Demand::AtMostOne, cliques),
        };
        let partitions = self.partitions().into_iter().enumerate().map(demand);
        for (demand, Cliques { kind, cells }) in
            partitions.chain([(Demand::AtMostOne, self.leaps())])
        {
            let (board, members) = (self.board.clone(), cells.clone());
            let name = move |at: u32| {
                let squares = members[at as usize].iter().map(|&cell| board.square(cell));
                match &squares.collect_vec()[..] {
                    [a, b, _, _, .., last] => format!("piece on {a}, {b}, …, {last}"),
                    few => format!("piece on {}", few.iter().format(", ")),
                }
            };
            let first = model.items(demand, kind, cells.len() as u32, name);
            for (item, cells) in (first..).zip(cells) {
                cells.iter().for_each(|&cell| items[cell as usize].push(item));
            }
        }
        items
    }
}

impl Translation for Pieces {
    fn model(&self) -> Model {
        let (k, parts, mut model) =
            (self.count, self.partitions()[0].cells.len() as u32, Builder::default());
        let vacancies = parts.checked_sub(k).filter(|&vacancies| vacancies <= k && !self.dominate);
        let items = match self.dominate {
            true => self.dominated(&mut model),
            false => self.independent(&mut model, vacancies.is_some()),
        };
        let (n, counted) = vacancies.map_or((k, "piece"), |vacancies| (vacancies, "vacancy"));
        let counter =
            model.items(Demand::Between(n, n), counted, n.min(1), move |_| counted.into());
        for (y, x) in iproduct!((0..self.board.height()).rev(), 0..self.board.width()) {
            let cell = self.board.cell(Square::new(x, y));
            let counts = vacancies.is_none().then_some(counter);
            model.option(0, &[cell], items[cell as usize].iter().copied().chain(counts));
        }
        if vacancies > Some(0) {
            (0..parts).for_each(|clique| model.auxiliary([clique, counter]));
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        let lines = self.partitions().into_iter().flat_map(|cliques| cliques.cells);
        let ridden: usize = lines.map(|line| line.len().pow(1 + u32::from(self.dominate))).sum();
        (ridden + self.board.area() * (1 + self.piece.leaps.len())) as u64
    }

    fn is_set(&self) -> bool {
        true
    }

    fn part_symmetries(&self) -> Vec<PartSymmetry<'_>> {
        let transforms = self.board.symmetries().into_iter();
        transforms.map(|transform| moving(move |cell| self.board.image(transform, cell))).collect()
    }

    fn phrase(&self, part: Part) -> String {
        format!("a piece on {}", self.arguments(part))
    }

    fn variables(&self) -> Variables {
        ("piece(SQUARE)", &[&["row-1", "col-1"], &["h-row", "col-1"]])
    }

    fn arguments(&self, part: Part) -> String {
        self.board.square(part.places[0]).to_string()
    }

    fn fields(&self, part: Part) -> Vec<(&'static str, u32)> {
        let (Square { x, y }, w, h) =
            (self.board.square(part.places[0]), self.board.width(), self.board.height());
        vec![("row", h - y), ("col", x + 1), ("n", w), ("w", w), ("h", h), ("k", self.count)]
    }
}
