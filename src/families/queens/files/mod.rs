//! Queens puzzles: parameter files, facts and drawn boards.

mod content;
mod facts;
mod param;
mod words;

use content::Content;

use super::puzzle::Queens;
use crate::format::error::ReadError;
use crate::format::puzzles::drawing::{Drawing, Legend, Mark};
use crate::format::puzzles::notes::{Noted, Notes};

const LEGEND: Legend = Legend {
    marks: &[Mark::Free, Mark::Barred, Mark::Queen],
    advice: "draw Q for a queen, x for a blocked square and . otherwise",
    has_holes: false,
};

/// The queens puzzle in a CSPLib `.param` file, in ASP facts or in a drawn board.
pub fn read_queens(text: &str) -> Result<Queens, ReadError> {
    Ok(read_queens_noted(text)?.value)
}

/// As [`read_queens`], with notes on what was passed over.
pub fn read_queens_noted(text: &str) -> Result<Noted<Queens>, ReadError> {
    let Noted { value, notes } = read_content(text)?;
    Ok(Noted { value: value.excluding(usize::MAX)?, notes })
}

pub(super) fn read_content(text: &str) -> Result<Noted<Content>, ReadError> {
    Notes::during(|notes| {
        if param::is_param(text) {
            return param::read(text, notes);
        }
        let read = if facts::is_facts(text) { facts::read } else { drawn };
        Ok(Content { queens: read(text, notes)?, diagonals: None })
    })
}

fn drawn(text: &str, notes: &mut Notes) -> Result<Queens, ReadError> {
    let drawing = Drawing::read(text, &LEGEND, notes)?;
    let (width, height) = (drawing.width, drawing.height);
    if width != height {
        let hint = match drawing.counts_blanks {
            true => ": every empty cell counts, unless the free squares are drawn with .",
            false => "",
        };
        let cause =
            format!("the board is {width} wide and {height} high, but must be square{hint}");
        return Err(ReadError::at(drawing.last_line, cause));
    }
    let (placed, blocked) = (drawing.squares(Mark::Queen), drawing.squares(Mark::Barred));
    Ok(Queens::new(width)?.with_givens(&placed, &blocked)?)
}
