//! A puzzle's picture in parts, for a page on which one can point at its squares.

use std::fmt::Write;

use super::page::view_box;
use crate::format::svg::scene::{Animation, BLUE, CELL, INK, Scene, escape, group};
use crate::instance::Instance;

/// Draws one puzzle. Each drawing is the content of an `<svg>` with its [view box](Self::view_box),
/// and has the user's text escaped.
#[derive(Debug)]
pub struct BoardView<'a>(Box<dyn Scene + 'a>);

impl<'a> BoardView<'a> {
    /// The view of `puzzle`, or why it is too large for one.
    pub fn of(puzzle: &'a dyn Instance) -> Result<Self, String> {
        puzzle.scene().map(BoardView)
    }

    /// The `viewBox` of every drawing. A square is 40 units wide.
    pub fn view_box(&self) -> String {
        view_box(&*self.0)
    }

    /// The name and the middle of each square or vertex, if they are few enough to be labelled.
    pub fn spots(&self) -> Vec<(String, (i32, i32))> {
        if self.0.is_legible() { self.0.spots() } else { Vec::new() }
    }

    /// The puzzle with its givens.
    pub fn unsolved(&self) -> String {
        group(|out| self.0.draw_for_solver(out))
    }

    /// The puzzle with a valid solution, and with a tour's move numbers where they are asked for.
    pub fn solved(&self, solution: &[u32], numbers: bool) -> String {
        self.0.definitions() + &self.0.solved(solution, numbers)
    }

    /// The puzzle with what can be shown of a wrong solution, which may hold any numbers.
    pub fn attempt(&self, items: &[u32]) -> String {
        self.0.definitions() + &group(|out| self.0.draw_attempt(out, items))
    }

    /// The puzzle with the [board of an audit](crate::lab::audit::Allowed::board) on it.
    pub fn sketch(&self, rows: &[Vec<String>]) -> String {
        let cells = self.0.spots().into_iter().zip(rows.iter().flatten());
        let mut marks = cells.filter(|(_, mark)| !matches!(mark.as_str(), "." | "x"));
        group(|out| {
            self.0.draw_for_solver(out)?;
            marks.try_for_each(|((_, (x, y)), mark)| match self.0.animation() {
                Animation::Rows { piece, .. } => writeln!(
                    out,
                    r#"<path transform="translate({x} {y})" fill="{INK}" d="{piece}"/>"#
                ),
                _ => {
                    let size = (5 * CELL / 4 / mark.chars().count().max(3) as i32).max(5);
                    let (baseline, mark) = (y + size * 3 / 8, escape(mark));
                    writeln!(
                        out,
                        r##"<circle cx="{x}" cy="{y}" r="16" fill="#fff" stroke="{BLUE}"/><text x="{x}" y="{baseline}" font-size="{size}" fill="{INK}">{mark}</text>"##
                    )
                }
            })
        })
    }
}
