//! Tours on their board or graph, in text and in SVG.

mod diagram;
mod scene;

use super::puzzle::Tour;
use crate::format::diagram::Diagram;
use crate::format::svg::scene::Scene;
use crate::instance::picture::Picture;

impl Picture for Tour {
    fn diagram(&self) -> Result<Box<dyn Diagram + '_>, &'static str> {
        Ok(Box::new(diagram::MoveNumbers(self.board().ok_or("a graph has no board to draw")?)))
    }

    fn scene(&self) -> Result<Box<dyn Scene + '_>, String> {
        Ok(Box::new(scene::TourScene::new(self)?))
    }

    fn has_move_numbers(&self) -> bool {
        true
    }
}
