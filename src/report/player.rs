//! The page that plays a search on a board.
//!
//! The page holds the empty board and a list of frames, whose positions are already in the picture's
//! units. Its script keeps only a stack: `place` pushes a frame, and `back` pops one.

use std::io::{self, Write};

use askama::Template;
use itertools::Itertools;
use serde::Serialize;

use super::figure::grouped;
use super::page::{InlineSvg, Page};
use crate::format::svg::scene::{Animation, Point, Scene};
use crate::instance::Instance;
use crate::lab::trace::{self, Action, Event};
use crate::puzzle::Puzzle;
use crate::run::{Answer, Outcome, Step};

/// Records the steps of a search, and writes the page that plays them.
#[derive(Debug)]
pub struct Player<'a> {
    puzzle: &'a dyn Instance,
    scene: Box<dyn Scene + 'a>,
    frames: Vec<Frame>,
    steps: u64,
}

/// One step as the script draws it.
#[derive(Debug, Serialize)]
struct Frame {
    action: Action,
    text: String,
    /// The square of the step. For a row without a square, it is the row's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<Point>,
    /// The option that is tried or taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    option: Option<u32>,
    /// The queen that attacks the square.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<Point>,
    /// The moves from here, in the order of their trial, each with its number of onward moves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    next: Vec<(Point, u32)>,
    /// The number of a graph's vertex. A name stands beside it in the picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<u32>,
}

#[derive(Serialize)]
struct Recording<'a> {
    /// `rows`, `path` or `options`.
    style: &'static str,
    /// The length of a row.
    columns: u32,
    /// Whether the last frame completes a solution.
    solved: bool,
    /// Whether a solution is a circuit.
    closed: bool,
    frames: &'a [Frame],
    /// What is said after the last frame.
    ending: &'a str,
}

#[derive(Template)]
#[template(path = "player.html", config = "src/report/askama.toml")]
struct PlayerPage<'a> {
    page: Page,
    engine: &'a str,
    style: &'static str,
    board: InlineSvg,
    frames: usize,
    cut: Option<String>,
    film: String,
    script: &'static str,
}

impl<'a> Player<'a> {
    /// The most steps that a page holds.
    pub const MOST_STEPS: usize = 20_000;

    /// A player for `puzzle`, or why its board is too large to watch.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, &'static str> {
        Player::of(puzzle.instance())
    }

    /// As [`Player::new`], for a puzzle of any family.
    pub fn of(puzzle: &'a dyn Instance) -> Result<Self, &'static str> {
        let scene = puzzle.scene().ok().filter(|scene| scene.is_legible());
        let scene =
            scene.ok_or("the player shows sides up to 100, and graphs up to 100 vertices")?;
        Ok(Player { puzzle, scene, frames: Vec::new(), steps: 0 })
    }

    /// Takes the next step of the search.
    pub fn record(&mut self, event: &Event) {
        self.steps += 1;
        if !self.is_cut() {
            self.frames.push(self.frame(event));
        }
    }

    /// Whether the search has had more steps than the page holds.
    pub fn is_cut(&self) -> bool {
        self.steps > Self::MOST_STEPS as u64
    }

    /// Writes the page of a search that ended in `answer`.
    pub fn write(&self, out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
        let conclusion = match &answer.outcome {
            Outcome::Stopped(stop) => format!("stopped: {stop}"),
            _ => trace::conclusion_of(self.puzzle, answer).unwrap_or_default(),
        };
        let cut = self.is_cut().then(|| {
            let (most, steps) = (grouped(Self::MOST_STEPS), grouped(self.steps));
            format!("This page is cut at its limit of {most} steps. The search ran for {steps} and ended with “{conclusion}”.")
        });
        let (style, columns, closed) = self.layout();
        let film = Recording {
            style,
            columns,
            solved: answer.solution.is_some() && cut.is_none(),
            closed,
            frames: &self.frames,
            ending: if cut.is_some() { "the page is cut here" } else { &conclusion },
        };
        let view = PlayerPage {
            page: Page::new(self.puzzle.title()),
            engine: &answer.engine,
            style,
            board: InlineSvg::new(&*self.scene, self.scene.unsolved() + &self.overlays()),
            frames: self.frames.len(),
            // Without `<`, no text can end the element that holds the JSON.
            film: serde_json::to_string(&film)?.replace('<', "\\u003c"),
            cut,
            script: include_str!("templates/player.js"),
        };
        view.write_into(out)
    }

    /// The shapes of the options that the search tries, for the script to place.
    fn overlays(&self) -> String {
        let mut out = String::from("<defs>");
        for option in self.frames.iter().filter_map(|frame| frame.option).unique() {
            out += &format!(r#"<g id="option-{option}" font-family="sans-serif">"#);
            self.scene.overlay(&mut out, option).expect("writing to a string cannot fail");
            out += "</g>";
        }
        out + "</defs>"
    }

    /// The style of the search, the length of a row, and whether a path closes.
    fn layout(&self) -> (&'static str, u32, bool) {
        match self.scene.animation() {
            Animation::Rows { columns } => ("rows", columns, false),
            Animation::Path { closed } => ("path", 0, closed),
            Animation::Options => ("options", 0, false),
        }
    }

    fn frame(&self, event: &Event) -> Frame {
        let (action, text) = (event.action(), event.to_string());
        let (at, option, by, next, label) = Default::default();
        let mut frame = Frame { action, text, at, option, by, next, label };
        if let Some(caption) = &event.caption {
            frame.at = caption.place.map(|place| self.scene.centre(place));
            frame.option = caption.option.as_ref().map(|&(number, _)| number);
            return frame;
        }
        let square = |row: u32, column: u32| row * self.layout().1 + column;
        let place = match event.step {
            Step::Attacked { row, column, .. }
            | Step::Forbidden { row, column }
            | Step::Place { row, column }
            | Step::Lift { row, column } => square(row, column),
            Step::RowFails { row } => square(row, 0),
            Step::Visit { place, .. } | Step::DeadEnd { place, .. } | Step::Leave { place } => {
                place
            }
        };
        (frame.at, frame.label) = (Some(self.scene.centre(place)), self.scene.label(place));
        match &event.step {
            Step::Attacked { by, .. } => frame.by = Some(self.scene.centre(square(by.0, by.1))),
            Step::Visit { onward, .. } => {
                frame.next = onward.iter().map(|o| (self.scene.centre(o.place), o.moves)).collect();
            }
            _ => {}
        }
        frame
    }
}
