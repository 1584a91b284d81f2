//! What the HTML pages share. Each is one file, with its style and pictures inline.

use super::figure::printable;
use crate::format::svg::scene::Scene;

/// The parts of `page.html`.
pub(super) struct Page {
    pub title: String,
    pub style: &'static str,
    pub version: &'static str,
}

impl Page {
    pub fn new(title: String) -> Self {
        let style = include_str!("templates/page.css");
        Page { title: printable(&title), style, version: env!("CARGO_PKG_VERSION") }
    }
}

/// A drawing for an inline `<svg>`. It holds no text of the user's.
pub(super) struct InlineSvg {
    pub view_box: String,
    pub markup: String,
}

impl InlineSvg {
    pub fn new(scene: &dyn Scene, drawing: String) -> Self {
        InlineSvg { view_box: view_box(scene), markup: scene.definitions() + &drawing }
    }
}

pub(super) fn view_box(scene: &dyn Scene) -> String {
    let ((left, top), (width, height)) = scene.frame();
    format!("{left} {top} {width} {height}")
}
