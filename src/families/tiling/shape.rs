//! Polyominoes.

use itertools::Itertools;

/// Cells as rows and columns, in order, from a top left corner of 0, 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape(pub Vec<(i32, i32)>);

impl Shape {
    pub fn new(cells: impl Iterator<Item = (i32, i32)>) -> Self {
        let cells = cells.sorted().collect_vec();
        let (top, left) = (cells[0].0, cells.iter().map(|cell| cell.1).min().unwrap_or(0));
        Shape(cells.iter().map(|(row, column)| (row - top, column - left)).collect())
    }

    /// Its different shapes when it is turned and flipped, in order.
    pub fn orientations(&self) -> Vec<Shape> {
        let matrices = [1, -1]
            .into_iter()
            .flat_map(|a| [[a, 0, 0, 1], [a, 0, 0, -1], [0, a, 1, 0], [0, a, -1, 0]]);
        let image = |[a, b, c, d]: [i32; 4]| {
            Shape::new(self.0.iter().map(|(y, x)| (a * y + b * x, c * y + d * x)))
        };
        matrices.map(image).sorted().dedup().collect()
    }

    pub fn is_connected(&self) -> bool {
        let (mut reached, mut rest) = (vec![self.0[0]], self.0[1..].to_vec());
        while let Some((y, x)) = reached.pop() {
            reached
                .extend(rest.extract_if(.., |cell| (cell.0 - y).abs() + (cell.1 - x).abs() == 1));
        }
        rest.is_empty()
    }

    /// Its rows in text, with this mark for a cell.
    pub fn drawn(&self, mark: char) -> String {
        let row = |cells: &[(i32, i32)]| -> String {
            let (row, last) = cells[cells.len() - 1];
            (0..=last).map(|x| if cells.contains(&(row, x)) { mark } else { '.' }).collect()
        };
        self.0.chunk_by(|a, b| a.0 == b.0).map(row).join("\n")
    }
}
