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
        let ((left, top), (width, height)) = scene.frame();
        let view_box = format!("{left} {top} {width} {height}");
        InlineSvg { view_box, markup: scene.definitions() + &drawing }
    }
}
