//! Solutions drawn in text: the labelled `board` format and the bare `matrix` format.

use std::io::{self, Write};

use crate::board::Square;

/// What marks a hole or a blocked square.
pub(crate) const BARRED: &str = "x";

/// Draws the valid solutions of one puzzle in text.
pub(crate) trait Diagram {
    /// The number of files and of ranks.
    fn sides(&self) -> (u32, u32);

    /// Writes the `board` format.
    fn board(&self, out: &mut dyn Write, solution: &[u32]) -> io::Result<()>;

    /// Writes the rows of the `matrix` format.
    fn matrix(&self, out: &mut dyn Write, solution: &[u32]) -> io::Result<()>;

    /// The number of cells.
    fn area(&self) -> u64 {
        u64::from(self.sides().0) * u64::from(self.sides().1)
    }
}

/// Draws a grid with rank numbers on its left and file letters below it.
pub(crate) fn labelled<T: std::fmt::Display>(
    out: &mut dyn Write,
    (width, height): (u32, u32),
    widest: usize,
    entry: impl Fn(Square) -> T,
) -> io::Result<()> {
    let margin = height.to_string().len();
    let pad = widest.max(Square::file_name(width - 1).len());
    for y in (0..height).rev() {
        write!(out, "{:>margin$} |", y + 1)?;
        (0..width).try_for_each(|x| write!(out, " {:>pad$}", entry(Square::new(x, y))))?;
        writeln!(out)?;
    }
    writeln!(out, "{:margin$} +{}", "", "-".repeat(width as usize * (pad + 1)))?;
    write!(out, "{:margin$}  ", "")?;
    (0..width).try_for_each(|x| write!(out, " {:>pad$}", Square::file_name(x)))?;
    writeln!(out)
}
