//! The shape of a board, drawn with `.` for a square and `x` or a blank for a hole.

use crate::board::Board;
use crate::format::error::ReadError;
use crate::format::puzzles::drawing::{Drawing, Legend, Mark};
use crate::format::puzzles::notes::{Noted, Notes};

const LEGEND: Legend = Legend {
    marks: &[Mark::Free, Mark::Barred],
    advice: "draw . for a square and x for a hole",
    has_holes: true,
};

/// The board in a drawn shape.
pub fn read_shape(text: &str) -> Result<Board, ReadError> {
    Ok(read_shape_noted(text)?.value)
}

/// As [`read_shape`], with notes on what was passed over.
pub fn read_shape_noted(text: &str) -> Result<Noted<Board>, ReadError> {
    Notes::during(|notes| {
        let drawing = Drawing::read(text, &LEGEND, notes)?;
        Ok(Board::new(drawing.width, drawing.height)?.with_holes(&drawing.squares(Mark::Barred))?)
    })
}
