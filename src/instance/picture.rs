//! How a puzzle and its solutions are drawn.

use crate::format::diagram::Diagram;
use crate::format::svg::scene::Scene;

/// The drawings of a puzzle. An error says why there is none.
pub(crate) trait Picture {
    /// Its board in text, for the `board` and `matrix` formats.
    fn diagram(&self) -> Result<Box<dyn Diagram + '_>, &'static str>;

    /// Its picture, for the `svg` format, reports and the player.
    fn scene(&self) -> Result<Box<dyn Scene + '_>, String>;

    /// Whether its picture can show the order of a solution's items, as `--numbers` asks.
    fn has_move_numbers(&self) -> bool {
        false
    }
}
