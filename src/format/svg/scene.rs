//! What a family draws of one puzzle, and the units and colours that all pictures share.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::Serialize;

/// The side of a square.
pub(crate) const CELL: i32 = 40;
/// A long path is cut into elements of this many parts, as XML readers limit an attribute's length.
pub(crate) const PATH_PIECE: usize = 2000;
/// The room around a drawing, which holds its labels.
const MARGIN: i32 = 26;

pub(crate) const INK: &str = "#20242c";
pub(crate) const BLUE: &str = "#1c4f94";

/// A position in a picture: right, then down.
pub(crate) type Point = (i32, i32);

/// Draws one puzzle: what is there before the search, and a solution on top of it.
pub(crate) trait Scene: fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The width and the height, without the margins.
    fn size(&self) -> Point;

    /// What labels need beyond the usual margin.
    fn extra_margin(&self) -> i32 {
        0
    }

    /// Whether the picture is small enough for text on its squares or vertices.
    fn is_legible(&self) -> bool;

    /// About how many shapes the picture of a solution takes.
    fn weight(&self) -> usize;

    /// What a document holds once, before any drawing: the shapes that `<use>` places.
    fn definitions(&self) -> String {
        String::new()
    }

    /// Draws the puzzle with a valid solution, and with its move numbers if they are asked for.
    fn draw_solved(&self, out: &mut String, solution: &[u32], numbers: bool) -> fmt::Result;

    /// Draws the puzzle with what can be shown of a wrong solution, which may hold any numbers.
    fn draw_attempt(&self, out: &mut String, items: &[u32]) -> fmt::Result;

    /// Draws the puzzle before the first step, labelled as a trace speaks of it.
    fn draw_unsolved(&self, out: &mut String) -> fmt::Result;

    /// The same, labelled as `dpll` and `cdcl` speak of it.
    fn draw_for_solver(&self, out: &mut String) -> fmt::Result {
        self.draw_unsolved(out)
    }

    /// How the player shows a search on the unsolved puzzle.
    fn animation(&self) -> Animation;

    /// The middle of a path's place, or of the square `columns * row + column` among rows.
    fn centre(&self, place: u32) -> Point;

    /// Draws what an option of an exact cover adds to the unsolved puzzle.
    fn overlay(&self, _out: &mut String, _option: u32) -> fmt::Result {
        Ok(())
    }

    /// The middles of the squares that an option takes, and its value in a character or two.
    fn footprint(&self, _option: u32) -> (Vec<Point>, String) {
        Default::default()
    }

    /// The name and the middle of each square or vertex, if the picture has such.
    fn spots(&self) -> Vec<(String, Point)>;

    /// The middle of the ring, if the places are a graph's vertices.
    fn hub(&self) -> Option<Point> {
        None
    }

    /// The number that the player shows on a place, if not that of the move.
    fn label(&self, _place: u32) -> Option<u32> {
        None
    }

    /// The top left corner and the size of the picture, its margins included.
    fn frame(&self) -> (Point, Point) {
        let ((width, height), margin) = (self.size(), MARGIN + self.extra_margin());
        ((-margin, -margin), (width + 2 * margin, height + 2 * margin))
    }

    /// Pixels to a unit: large boards shrink, but a square keeps at least four pixels.
    fn scale(&self) -> f64 {
        let (_, (width, height)) = self.frame();
        (1200.0 / f64::from(width.max(height))).clamp(4.0 / f64::from(CELL), 1.2)
    }

    /// [`Scene::draw_solved`] as one element.
    fn solved(&self, solution: &[u32], numbers: bool) -> String {
        group(|out| self.draw_solved(out, solution, numbers))
    }
}

/// The searches that the player can show.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "style", rename_all = "lowercase")]
pub(crate) enum Animation {
    /// A piece goes into each row in turn. Its outline is path data around 0,0.
    Rows { columns: u32, piece: &'static str },
    /// A path grows move by move.
    Path { closed: bool },
    /// The [overlays](Scene::overlay) of options come and go.
    Options,
}

/// A drawing as one element.
pub(crate) fn group(draw: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut out = String::from("<g font-family=\"sans-serif\" text-anchor=\"middle\">\n");
    draw(&mut out).expect("writing to a string cannot fail");
    out + "</g>\n"
}

/// A user's text as character data. What XML cannot hold at all becomes U+FFFD.
pub(crate) fn escape(text: &str) -> String {
    let is_illegal = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_illegal, "\u{fffd}")
}
