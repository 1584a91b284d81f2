//! The title of a comparison, which says what was asked.

use itertools::Itertools;

use crate::engine::Task;
use crate::families;
use crate::instance::AsInstance;
use crate::lab::compare::{Case, Plan};
use crate::report::figure::grouped;

pub(super) fn title<P: AsInstance>(plan: &Plan<P>) -> String {
    let task = match plan.task {
        Task::Solve => "Solving",
        Task::Count => "Counting",
        Task::List => "Listing",
    };
    let puzzles = match &plan.cases[..] {
        [only] => only.heading(),
        [first, .., last] if first.range.is_some() && first.range == last.range => {
            let last = last.heading();
            format!("{} to {}", first.heading(), last.split_once(' ').map_or("", |(_, size)| size))
        }
        cases => {
            let label = cases.first().map(|case| case.heading()).unwrap_or_default();
            let kind = label.split(' ').next().unwrap_or_default().trim_end_matches('s');
            let mut models = cases.iter().map(|case| Some(&plan.origins.of(case)?.model));
            match models.all_equal_value() {
                Ok(Some(model)) => format!("{model}: {} random puzzles", grouped(cases.len())),
                _ => format!("{kind}s: {} puzzles", grouped(cases.len())),
            }
        }
    };
    let unique = if plan.unique { " --unique" } else { "" };
    format!("{task} {puzzles}{}{unique}", shared_options(&plan.cases))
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
