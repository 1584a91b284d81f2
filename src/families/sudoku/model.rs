//! An option for each digit in each cell. Its items are the cell, and the digit's row, column and box.

use itertools::iproduct;

use super::puzzle::{Sudoku, cell_name};
use crate::cover::{Builder, Demand, Model, Part, Translation, Variables};

const HOUSES: [(&str, &str); 3] = [
    ("row", "of each digit in a row"),
    ("column", "of each digit in a column"),
    ("box", "of each digit in a box"),
];

impl Translation for Sudoku {
    fn model(&self) -> Model {
        let (n, small, mut model) = (self.side, self.side.isqrt(), Builder::default());
        let name = move |cell| format!("digit in {}", cell_name(n, cell));
        let cells = model.places(Demand::ONE, "digit in a cell", 0..n * n, name);
        let [rows, columns, boxes] = HOUSES.map(|(house, kind)| {
            model.items(Demand::ONE, kind, n * n, move |at| {
                format!("{} in {house} {}", at % n + 1, at / n + 1)
            })
        });
        for (row, column, digit) in iproduct!(0..n, 0..n, 0..n) {
            let (cell, block) = (row * n + column, row / small * small + column / small);
            let houses = [rows + row * n, columns + column * n, boxes + block * n];
            model.option(
                digit,
                &[cell],
                [cells + cell].into_iter().chain(houses.map(|house| house + digit)),
            );
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        4 * u64::from(self.side).pow(3)
    }

    fn givens(&self) -> Vec<u32> {
        self.clues().map(|(cell, digit)| cell * self.side + digit).collect()
    }

    fn phrase(&self, Part { value, places }: Part) -> String {
        format!("{} in {}", value + 1, cell_name(self.side, places[0]))
    }

    fn variables(&self) -> Variables {
        ("digit(CELL,DIGIT)", &[&["row-1", "col-1", "digit-1"]])
    }

    fn arguments(&self, Part { value, places }: Part) -> String {
        format!("{},{}", cell_name(self.side, places[0]), value + 1)
    }

    fn fields(&self, Part { value, places }: Part) -> Vec<(&'static str, u32)> {
        let (n, cell) = (self.side, places[0]);
        vec![
            ("row", cell / n + 1),
            ("col", cell % n + 1),
            ("digit", value + 1),
            ("n", n),
            ("w", n),
            ("h", n),
        ]
    }
}
