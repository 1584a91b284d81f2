//! A comparison as one HTML page: the verdict, the charts, the table and a solution.

use std::io::{self, Write};
use std::time::Duration;

use askama::Template;
use itertools::Itertools;

use super::chart::Chart;
use super::figure::printable;
use super::page::{InlineSvg, Page};
use super::study::{Remark, Study};
use super::table::{self, Column};
use crate::engine::{Engine, Run, Task};
use crate::families;
use crate::instance::{AsInstance, Instance};
use crate::lab::compare::{Case, Comparison, CrossCheck, Ending, Entrant, Row};
use crate::run::Budget;

/// How long `auto` may look for a solution to draw, where the engines only counted.
const EXAMPLE_TIMEOUT: Duration = Duration::from_millis(500);
/// The most squares of a board whose picture is easy to take in.
const IDEAL_AREA: u64 = 256;

#[derive(Template)]
#[template(path = "report.html", config = "src/report/askama.toml")]
struct StudyPage<'a, P: AsInstance> {
    page: Page,
    remarks: Vec<Remark>,
    charts: Vec<Chart>,
    results_heading: String,
    columns: Vec<Column>,
    results: &'a [Comparison<'a, P>],
    /// A picture and its caption.
    solution: Option<(InlineSvg, String)>,
    facts: Option<[(&'static str, String); 6]>,
    has_programs: bool,
}

impl<P: AsInstance> Study<'_, P> {
    /// Writes the study as a page that needs no other file.
    pub fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let solution = self.results.iter().find_map(witness).or_else(|| self.example());
        StudyPage { solution, facts: Some(self.facts()), ..self.summary() }.write_into(out)
    }

    /// Writes a page with only the verdict, the charts and the table. It suits runs that share one
    /// process, as in a browser or a notebook: it claims no method, and shows no memory.
    pub fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut page = self.summary();
        page.columns.retain(|column| column.heading != table::MEMORY);
        page.write_into(out)
    }

    fn summary(&self) -> StudyPage<'_, P> {
        StudyPage {
            page: Page::new(self.title()),
            remarks: self.verdict(),
            charts: Chart::times(self).into_iter().chain(Chart::formulas(self)).collect(),
            results_heading: self.heading("Results"),
            columns: table::columns(self.plan),
            results: &self.results,
            solution: None,
            facts: None,
            has_programs: self.plan.entrants.iter().any(Entrant::is_program),
        }
    }

    fn title(&self) -> String {
        let task = match self.plan.task {
            Task::Solve => "Solving",
            Task::Count => "Counting",
            Task::List => "Listing",
        };
        let puzzles = match &self.plan.cases[..] {
            [only] => only.heading(),
            [first, .., last] if first.range.is_some() && first.range == last.range => {
                let last = last.heading();
                format!(
                    "{} to {}",
                    first.heading(),
                    last.split_once(' ').map_or("", |(_, size)| size)
                )
            }
            cases => {
                let label = cases.first().map(|case| case.heading()).unwrap_or_default();
                let kind = label.split(' ').next().unwrap_or_default().trim_end_matches('s');
                format!("{kind}s: {} puzzles", cases.len())
            }
        };
        let unique = if self.plan.unique { " --unique" } else { "" };
        format!("{task} {puzzles}{}{unique}", shared_options(&self.plan.cases))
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

/// The options that all `cases` have, each after a space. What a file gives is left to its name.
fn shared_options<P: AsInstance>(cases: &[Case<P>]) -> String {
    const LONGEST: usize = 60;
    let options = |case: &Case<P>| {
        let puzzle = case.puzzle.instance();
        let known = families::kind(puzzle.kind()).map_or(&[][..], |kind| kind.options);
        let is_rule = |option: &str| {
            known.iter().any(|known| !known.is_list && option.starts_with(known.name))
        };
        let text = puzzle.to_text();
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
fn class(result: &Comparison<impl AsInstance>, row: &Row) -> &'static str {
    let is_fastest = row.ratio == Some(1.0) && !matches!(result.check, CrossCheck::Disagreed(_));
    match (&row.finding.ending, is_fastest) {
        _ if row.finding.mistake().is_some() => "bad",
        (Ending::Solved, true) => "fastest",
        (Ending::Solved, false) => "",
        (Ending::Impossible(_), true) => "impossible fastest",
        (Ending::Impossible(_), false) => "impossible",
        (Ending::Failed(_), _) => "bad",
        _ => "unsure",
    }
}
