//! A comparison as one HTML page: the verdict, the charts, the table and a solution.

use std::io::{self, Write};
use std::time::Duration;

use askama::Template;
use itertools::Itertools;

use super::chart::Chart;
use super::figure::printable;
use super::page::{Page, Picture};
use super::table::{self, Column};
use super::{Remark, Study};
use crate::engine::{Engine, Run, Task};
use crate::format::svg::Scene;
use crate::lab::compare::{Case, Comparison, CrossCheck, Ending, Row};
use crate::puzzle::{Budget, Puzzle};

/// How long `auto` may look for a solution to draw, where the engines only counted.
const PATIENCE: Duration = Duration::from_millis(500);
/// The most squares of a board whose picture is easy to take in.
const HANDSOME: usize = 256;

#[derive(Template)]
#[template(path = "report.html", config = "src/report/askama.toml")]
struct View<'a> {
    page: Page,
    remarks: Vec<Remark>,
    charts: Vec<Chart>,
    results_heading: String,
    columns: Vec<Column>,
    results: &'a [Comparison<'a>],
    /// A picture and its caption.
    solution: Option<(Picture, String)>,
    facts: [(&'static str, String); 6],
}

impl Study<'_> {
    /// Writes the study as a page that needs no other file.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let view = View {
            page: Page::new(self.title()),
            remarks: self.remarks(),
            charts: Chart::times(self).into_iter().chain(Chart::formulas(self)).collect(),
            results_heading: self.heading("Results"),
            columns: table::columns(self.plan),
            results: &self.results,
            solution: self.results.iter().find_map(witness).or_else(|| self.example()),
            facts: self.facts(),
        };
        view.write_into(out)
    }

    fn title(&self) -> String {
        let task = match self.plan.task {
            Task::Solve => "Solving",
            Task::Count => "Counting",
            Task::List => "Listing",
        };
        let puzzles = match &self.plan.cases[..] {
            [only] => only.label(),
            [first, .., last] if first.range.is_some() && first.range == last.range => {
                let last = last.label();
                format!(
                    "{} to {}",
                    first.label(),
                    last.split_once(' ').map_or("", |(_, size)| size)
                )
            }
            cases => {
                let label = cases.first().map(|case| case.label()).unwrap_or_default();
                let kind = label.split(' ').next().unwrap_or_default().trim_end_matches('s');
                format!("{kind}s: {} puzzles", cases.len())
            }
        };
        let unique = if self.plan.unique { " --unique" } else { "" };
        format!("{task} {puzzles}{}{unique}", shared_options(&self.plan.cases))
    }

    /// A solution of the largest puzzle that is easy to take in, or else of the smallest.
    fn example(&self) -> Option<(Picture, String)> {
        let is_solved = |row: &Row| row.finding.ending == Ending::Solved;
        let solved = self.results.iter().filter(|result| result.rows.iter().any(is_solved));
        let result = solved.min_by_key(|result| match area(&result.case.puzzle) {
            small @ ..=HANDSOME => HANDSOME - small,
            large => large,
        })?;
        let found = result
            .rows
            .iter()
            .find_map(|row| Some((row.finding.solution.clone()?, &*row.entrant.name)));
        let (solution, engine) = found.or_else(|| {
            let budget = Budget::default().with_timeout(PATIENCE);
            Some((
                Run::new(&result.case.puzzle, Engine::Auto).solve(&budget).ok()?.solution?,
                "auto",
            ))
        })?;
        draw(result, &solution, &format!("found by {engine}"))
    }
}

/// The options that all `cases` have, each after a space. What a file gives is left to its name.
fn shared_options(cases: &[Case]) -> String {
    const RULES: [&str; 6] = ["piece", "start", "end", "closed", "symmetry", "magic"];
    const LONGEST: usize = 60;
    let options = |case: &Case| {
        let is_rule = |option: &str| RULES.iter().any(|rule| option.starts_with(rule));
        let text = case.puzzle.to_text();
        let all = text.split(" --").skip(1).filter(|option| case.file.is_none() || is_rule(option));
        all.map(str::to_owned).collect_vec()
    };
    let shared = cases.iter().map(options).reduce(|mut shared, next| {
        shared.retain(|option| next.contains(option));
        shared
    });
    let shown = |option: String| match option.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!(" --{}…", &option[..cut]),
        None => format!(" --{option}"),
    };
    shared.into_iter().flatten().map(shown).collect()
}

fn area(puzzle: &Puzzle) -> usize {
    match puzzle {
        Puzzle::Queens(_) => puzzle.solution_len().saturating_pow(2),
        Puzzle::Tour(tour) => tour.place_bound(),
    }
}

/// The solution that an engine gets wrong.
fn witness(result: &Comparison) -> Option<(Picture, String)> {
    let CrossCheck::Disagreed(disagreement) = &result.check else { return None };
    let witness = disagreement.witness.as_ref()?;
    draw(result, &witness.solution, &format!("which {} {}", witness.engine, witness.flaw))
}

fn draw(result: &Comparison, solution: &[u32], source: &str) -> Option<(Picture, String)> {
    let scene = Scene::new(&result.case.puzzle).ok()?;
    let caption = printable(&format!("A solution of {}, {source}.", result.case.label()));
    Some((Picture::new(&scene, scene.solved(solution, false)), caption))
}

/// The style of a row. Where the engines disagree none is the fastest, as that one may be wrong.
fn class(result: &Comparison, row: &Row) -> &'static str {
    let is_fastest = row.ratio == Some(1.0) && !matches!(result.check, CrossCheck::Disagreed(_));
    match (&row.finding.ending, is_fastest) {
        (Ending::Solved, true) => "fastest",
        (Ending::Solved, false) => "",
        (Ending::Impossible(_), true) => "impossible fastest",
        (Ending::Impossible(_), false) => "impossible",
        (Ending::Failed(_), _) => "bad",
        _ => "unsure",
    }
}
