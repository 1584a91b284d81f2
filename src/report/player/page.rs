//! The HTML around a recording.

use std::io::{self, Write};

use askama::Template;
use itertools::Itertools;
use serde::Serialize;

use super::film::Film;
use crate::report::figure::printable;
use crate::report::page::Page;

/// The modules of the script. They share one scope in the page, so their top-level names differ.
const MODULES: [&str; 13] = [
    include_str!("../templates/player/recording.js"),
    include_str!("../templates/player/dom.js"),
    include_str!("../templates/player/list.js"),
    include_str!("../templates/player/search.js"),
    include_str!("../templates/player/trail.js"),
    include_str!("../templates/player/board.js"),
    include_str!("../templates/player/clauses.js"),
    include_str!("../templates/player/implication.js"),
    include_str!("../templates/player/diagram.js"),
    include_str!("../templates/player/solver.js"),
    include_str!("../templates/player/lane.js"),
    include_str!("../templates/player/controls.js"),
    include_str!("../templates/player/mount.js"),
];

#[derive(Serialize)]
struct Recording<'a> {
    title: &'a str,
    films: &'a [Film<'a>],
}

#[derive(Template)]
#[template(path = "player.html", config = "src/report/askama.toml")]
struct PlayerPage {
    page: Page,
    style: &'static str,
    recording: String,
    script: String,
}

/// The JSON of some films.
pub(super) fn recording(title: &str, films: &[Film]) -> io::Result<String> {
    Ok(serde_json::to_string(&Recording { title: &printable(title), films })?)
}

pub(super) fn write_page(out: &mut dyn Write, title: &str, films: &[Film]) -> io::Result<()> {
    let page = Page::new(title.to_owned());
    // Without `<`, no text can end the element that holds the JSON.
    let recording = recording(title, films)?.replace('<', "\\u003c");
    let style = include_str!("../templates/player.css");
    PlayerPage { page, style, recording, script: script() }.write_into(out)
}

/// The modules as one, without their imports, which take a line each, or their lines of comment.
fn script() -> String {
    let is_code = |line: &&str| {
        !["import ", "//", "/**", "* ", "*/"]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    };
    MODULES.iter().flat_map(|module| module.lines()).filter(is_code).join("\n")
}
