//! Taking down the steps of a search.

use std::io::{self, Write};

use super::film::{Board, Film, Solving, Verdict, reel};
use super::formula::Formula;
use super::frame::Frame;
use super::page::{recording, write_page};
use crate::format::svg::scene::Scene;
use crate::instance::Instance;
use crate::lab::trace::{self, Entry, Event};
use crate::puzzle::Puzzle;
use crate::report::figure::grouped;
use crate::run::{Answer, Outcome};

const DPLL: &str = "DPLL: make the first open variable true, and follow what the clauses force. \
    At a conflict, step back and try false.";
const CDCL: &str = "CDCL: decide the most active variable, and follow what the clauses force. \
    At a conflict, learn the clause at the cut, and jump back.";

/// Records the steps of a search, and writes the page that plays them.
#[derive(Debug)]
pub struct Player<'a> {
    puzzle: &'a dyn Instance,
    scene: Box<dyn Scene + 'a>,
    frames: Vec<Frame>,
    /// What the frames of `dpll` or `cdcl` refer to.
    formula: Formula,
    steps: u64,
}

impl<'a> Player<'a> {
    /// The most steps that a page holds of a search.
    pub const MOST_STEPS: usize = 20_000;

    /// A player for `puzzle`, or why its board is too large to watch.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, &'static str> {
        Player::of(puzzle.instance())
    }

    /// As [`Player::new`], for a puzzle of any family.
    pub fn of(puzzle: &'a dyn Instance) -> Result<Self, &'static str> {
        let scene = puzzle.scene().ok().filter(|scene| scene.is_legible());
        let scene = scene.ok_or(
            "the player shows sides up to 100, graphs up to 100 vertices, and formulas of under 10,000 variables",
        )?;
        Ok(Player { puzzle, scene, frames: Vec::new(), formula: Formula::default(), steps: 0 })
    }

    /// Takes the next step of the search.
    pub fn record(&mut self, event: &Event) {
        self.take(|player| Frame::of_search(event, &*player.scene));
    }

    /// As [`Player::record`], for a step of any engine.
    pub fn record_entry(&mut self, entry: &Entry) {
        match entry {
            Entry::Search(event) => self.record(event),
            Entry::Solver(event) => self.take(|Player { formula, scene, frames, .. }| {
                if frames.is_empty() {
                    *formula = Formula::new(&event.glossary, &**scene);
                }
                formula.frame(event, &**scene)
            }),
        }
    }

    fn take(&mut self, frame: impl FnOnce(&mut Self) -> Frame) {
        self.steps += 1;
        if !self.is_cut() {
            let frame = frame(self);
            self.frames.push(frame);
        }
    }

    /// Whether the search has had more steps than the page holds.
    pub fn is_cut(&self) -> bool {
        self.steps > Self::MOST_STEPS as u64
    }

    /// Writes the page of a search that ended in `answer`.
    pub fn write(&self, out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
        write_page(out, &self.puzzle.title(), &[self.film(answer)])
    }

    /// Writes one page on which this search and a `rival` on the same puzzle play side by side.
    pub fn write_race(
        &self,
        out: &mut dyn Write,
        answer: &Answer,
        (rival, rivals_answer): (&Player, &Answer),
    ) -> io::Result<()> {
        write_page(out, &self.puzzle.title(), &[self.film(answer), rival.film(rivals_answer)])
    }

    /// The JSON that the player's script plays, for a page that brings the script itself. It holds
    /// one search of a puzzle, or two, and is no stable format.
    pub fn recording(searches: &[(Player, Answer)]) -> io::Result<String> {
        let title = searches.first().map(|(player, _)| player.puzzle.title()).unwrap_or_default();
        let films = searches.iter().map(|(player, answer)| player.film(answer));
        recording(&title, &Vec::from_iter(films))
    }

    fn film<'f>(&'f self, answer: &'f Answer) -> Film<'f> {
        let (rule, learns) = match answer.engine.split(':').next() {
            Some("dpll") => (DPLL.to_owned(), Some(false)),
            Some("cdcl") => (CDCL.to_owned(), Some(true)),
            _ => {
                let strategy = answer.engine.parse().map(|engine| self.puzzle.strategy(&engine));
                (strategy.unwrap_or_default(), None)
            }
        };
        let conclusion = || trace::conclusion_of(self.puzzle, answer).unwrap_or_default();
        let (mut outcome, mut ending) = match &answer.outcome {
            Outcome::Solved => (Verdict::Solved, conclusion()),
            Outcome::Impossible(_) => (Verdict::Impossible, conclusion()),
            Outcome::Stopped(stop) => (Verdict::Stopped, stop.to_string()),
        };
        let notice = self.is_cut().then(|| {
            (outcome, ending) =
                (Verdict::Cut, format!("the search went on, and ended with “{ending}”"));
            let (most, steps) = (grouped(Self::MOST_STEPS), grouped(self.steps));
            format!("this page is cut at its limit of {most} steps. The search ran for {steps}.")
        });
        let options = self.frames.iter().filter_map(|frame| frame.option);
        let options = options.chain(self.formula.chosen_options());
        let (frames, steps) = reel(&self.frames);
        Film {
            engine: &answer.engine,
            rule,
            board: Board::new(&*self.scene, learns.is_some(), options),
            formula: learns.map(|learns| Solving { learns, formula: &self.formula }),
            frames,
            steps,
            outcome,
            notice,
            ending,
        }
    }
}
