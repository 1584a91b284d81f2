//! A comparison as one HTML page: the verdict, the summary, the plots, the table and a solution.

use std::io::{self, Write};
use std::time::Duration;

use askama::Template;

use super::entry::{Entry, Line};
use super::plots::{by_engine, by_parameter, by_puzzle};
use super::results::Results;
use super::study::Study;
use super::summary::Grid;
use super::table::{self, Column};
use super::verdict::Remark;
use crate::engine::{Engine, Run};
use crate::instance::{AsInstance, Instance};
use crate::lab::compare::{Comparison, CrossCheck, Ending, Row};
use crate::report::figure::{grouped, printable};
use crate::report::page::{InlineSvg, Page};
use crate::report::plot::Plot;
use crate::run::Budget;

/// How long `auto` may look for a solution to draw, where the engines only counted.
const EXAMPLE_TIMEOUT: Duration = Duration::from_millis(500);
/// The most squares of a board whose picture is easy to take in.
const IDEAL_AREA: u64 = 256;

#[derive(Template)]
#[template(path = "report.html", config = "src/report/askama.toml")]
struct StudyPage<'a> {
    page: Page,
    results: &'a Results,
    remarks: Vec<Remark>,
    scores: Option<Grid>,
    /// The plots against a parameter, then those of each puzzle.
    plots: Vec<Plot>,
    cactus: Option<Plot>,
    scatters: Vec<Plot>,
    groups: Vec<Grid>,
    columns: Vec<Column>,
    /// A picture and its caption.
    solution: Option<(InlineSvg, String)>,
    facts: Option<Vec<(&'static str, String)>>,
}

impl Results {
    /// Writes a page that needs no other file.
    pub fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        self.page(true).write_into(out)
    }

    fn page(&self, ranks_engines: bool) -> StudyPage<'_> {
        let scores = self.score_grid().filter(|_| ranks_engines);
        let is_ranked = scores.is_some();
        StudyPage {
            page: Page::new(self.outline.title.clone()),
            results: self,
            remarks: self.short_verdict(),
            scores,
            plots: by_parameter::all(self).into_iter().chain(by_puzzle::all(self)).collect(),
            cactus: is_ranked.then(|| by_engine::cactus(self)).flatten(),
            scatters: if is_ranked { by_engine::scatters(self) } else { Vec::new() },
            groups: self.group_grids(),
            columns: table::columns(self),
            solution: None,
            facts: Some(self.facts()),
        }
    }
}

impl<P: AsInstance> Study<'_, P> {
    /// Writes the study as a page that needs no other file, with the picture of a solution.
    pub fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let solution = self.results.iter().find_map(witness).or_else(|| self.example());
        StudyPage { solution, ..self.to_results().page(true) }.write_into(out)
    }

    /// Writes a short page for runs that share one process, as in a browser or a notebook. It claims
    /// no method and shows no memory, and it ranks the engines only on files.
    pub fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        let results = self.to_results();
        let mut page = results.page(self.plan.cases.iter().any(|case| case.file.is_some()));
        page.columns.retain(|column| column.heading != table::MEMORY);
        StudyPage { facts: None, ..page }.write_into(out)
    }

    /// A solution of the largest puzzle that is easy to take in, or else of the smallest.
    fn example(&self) -> Option<(InlineSvg, String)> {
        let is_solved = |row: &Row| row.finding.ending == Ending::Solved;
        let solved = self.results.iter().filter(|result| result.rows.iter().any(is_solved));
        let result = solved.min_by_key(|result| match area(result.case.puzzle.instance()) {
            small @ ..=IDEAL_AREA => IDEAL_AREA - small,
            large => large,
        })?;
        let found = result
            .rows
            .iter()
            .find_map(|row| Some((row.finding.solution.clone()?, &*row.entrant.name)));
        let (solution, engine) = found.or_else(|| {
            let budget = Budget::default().with_timeout(EXAMPLE_TIMEOUT);
            Some((
                Run::of(result.case.puzzle.instance(), Engine::Auto)
                    .solve(&budget)
                    .ok()?
                    .solution?,
                "auto",
            ))
        })?;
        draw(result, &solution, &format!("found by {engine}"))
    }
}

fn area(puzzle: &dyn Instance) -> u64 {
    puzzle.diagram().map_or(puzzle.item_bound() as u64, |diagram| diagram.area())
}

/// The solution that an engine gets wrong.
fn witness(result: &Comparison<impl AsInstance>) -> Option<(InlineSvg, String)> {
    let CrossCheck::Disagreed(disagreement) = &result.check else { return None };
    let witness = disagreement.witness.as_ref()?;
    draw(result, &witness.solution, &format!("which {} {}", witness.engine, witness.flaw))
}

fn draw(
    result: &Comparison<impl AsInstance>,
    solution: &[u32],
    source: &str,
) -> Option<(InlineSvg, String)> {
    let scene = result.case.puzzle.instance().scene().ok()?;
    let caption = printable(&format!("A solution of {}, {source}.", result.case.heading()));
    Some((InlineSvg::new(&*scene, scene.solved(solution, false)), caption))
}

/// The style of a row. Where the engines disagree none is the fastest, as that one may be wrong.
fn class(entry: &Entry, row: &Line) -> &'static str {
    let is_fastest = row.ratio == Some(1.0) && entry.dispute.is_none();
    match (&*row.outcome, is_fastest) {
        ("solved", true) => "fastest",
        ("solved", false) => "",
        ("impossible", true) => "impossible fastest",
        ("impossible", false) => "impossible",
        ("failed" | "wrong", _) => "bad",
        _ => "unsure",
    }
}
