//! Grids that stand side by side, put one after another.

use super::row::{Kind, Row};

/// The rows so far of each grid in a band.
#[derive(Default)]
pub(super) struct Panels(Vec<Vec<Row>>);

impl Panels {
    /// Deals the parts of a row out to the grids, after those that other rows of its line went to.
    pub fn deal(&mut self, row: &Row, width: usize) {
        // A part may have a label on either side, and a blank cell of a drawing may follow it.
        let (len, is_drawn) = (row.items.len(), row.kind == Kind::Cells);
        let fits = |stride: &usize| len % stride == 0 || is_drawn && len % stride == width;
        let stride = (width..=width + 2).find(fits).unwrap_or(len);
        let kept = if len % stride == 0 { stride } else { width };
        let is_served =
            |panel: &&Vec<Row>| panel.last().is_some_and(|last| last.lines == row.lines);
        let first = self.0.iter().take_while(is_served).count();
        for (panel, items) in (first..).zip(row.items.chunks(stride)) {
            self.0.resize(self.0.len().max(panel + 1), Vec::new());
            let (after_gap, part) =
                (self.0[panel].is_empty(), Row::new(row.kind, items[..kept].to_vec()));
            self.0[panel].push(Row { lines: row.lines, after_gap, ..part });
        }
    }

    /// Ends the band.
    pub fn take(&mut self) -> impl Iterator<Item = Row> + use<> {
        std::mem::take(&mut self.0).into_iter().flatten()
    }
}
