//! What standard error says about an answer.

use itertools::Itertools;

use super::exit::{Exit, tell};
use super::session::Session;
use crate::format::Record;
use crate::instance::Instance;
use crate::puzzle::{Answer, Budget, ByteSize, Outcome, Stop};

/// Gives the reason for an answer without a solution, then the work done, and returns the exit code.
pub fn conclude(session: &mut Session, answer: &Answer) -> Exit {
    session.hide_progress();
    explain(&answer.outcome);
    session.note(work(answer));
    (&answer.outcome).into()
}

/// Says why there is no solution, or why the run stopped.
pub fn explain(outcome: &Outcome) {
    match outcome {
        Outcome::Solved => {}
        Outcome::Impossible(reason) => tell(format_args!("no solution: {reason}")),
        Outcome::Stopped(stop) => tell(format_args!("stopped: {stop}")),
    }
}

/// The JSON result of a run that is cut off at its memory limit.
pub fn out_of_memory(puzzle: &dyn Instance, engine: &str, budget: &Budget) -> Record {
    Record::bare_of(puzzle, engine, &Outcome::Stopped(Stop::Memory(ByteSize(budget.memory))))
}

/// The engine and its figures, on one line.
pub fn work(answer: &Answer) -> String {
    let stats = &answer.stats;
    let figures = [
        ("nodes", stats.nodes),
        ("backtracks", stats.backtracks),
        ("restarts", stats.restarts),
        ("states", stats.states),
        ("variables", stats.variables),
        ("clauses", stats.clauses),
        ("cuts", stats.cuts),
        ("decisions", stats.decisions),
        ("propagations", stats.propagations),
        ("conflicts", stats.conflicts),
    ];
    let known =
        figures.into_iter().filter_map(|(name, figure)| Some(format!("{name} {}", figure?)));
    let time = stats.seconds.map(|seconds| format!("{seconds:.3} s"));
    format!("engine {}: {}", answer.engine, time.into_iter().chain(known).format(", "))
}
