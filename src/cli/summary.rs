//! What standard error says about an answer.

use itertools::Itertools;
use puzzlelab::format::Record;
use puzzlelab::puzzle::{Answer, Budget, ByteSize, Classes, Outcome, Puzzle, Stop, Transform};

use super::exit::{Exit, tell};
use super::session::Session;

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
pub fn out_of_memory(puzzle: &Puzzle, engine: &str, budget: &Budget) -> Record {
    Record::bare(puzzle, engine, &Outcome::Stopped(Stop::Memory(ByteSize(budget.memory))))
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
        ("conflicts", stats.conflicts),
    ];
    let known =
        figures.into_iter().filter_map(|(name, figure)| Some(format!("{name} {}", figure?)));
    let time = stats.seconds.map(|seconds| format!("{seconds:.3} s"));
    format!("engine {}: {}", answer.engine, time.into_iter().chain(known).format(", "))
}

/// What counts as one solution of `puzzle`, in words.
pub fn convention(puzzle: &Puzzle, unique: bool) -> String {
    let (things, identity) = match puzzle {
        Puzzle::Queens(_) => ("solutions", "rotations and reflections count separately"),
        Puzzle::Tour(tour) if tour.counts_circuits() => {
            ("circuits", "each counts once, whatever its start and direction")
        }
        Puzzle::Tour(tour) if tour.rules().magic => ("magic tours", "each numbering counts"),
        Puzzle::Tour(_) => {
            ("tours", "each sequence of moves counts, so a tour's reverse is another")
        }
    };
    let identity = match unique.then(|| symmetries(puzzle)) {
        None => identity.to_owned(),
        Some(None) if is_graph(puzzle) => format!("{identity}; --unique changes nothing"),
        Some(None) => "--unique changes nothing, as no symmetry keeps the puzzle".to_owned(),
        Some(Some(symmetries)) => format!("one of each class under {symmetries}"),
    };
    let caveat =
        if unique && is_graph(puzzle) { "; a graph's own symmetries are ignored" } else { "" };
    format!("{things} of {} ({identity}{caveat})", puzzle.title())
}

fn is_graph(puzzle: &Puzzle) -> bool {
    matches!(puzzle, Puzzle::Tour(tour) if tour.board().is_none())
}

/// The kinds of symmetry that `--unique` uses on `puzzle`, if it uses any.
fn symmetries(puzzle: &Puzzle) -> Option<String> {
    let maps = Classes::of(puzzle).maps().collect_vec();
    let (rotations, reflections): (Vec<_>, Vec<_>) = maps.iter().partition(|(transform, _)| {
        use Transform::*;
        matches!(transform, Identity | HalfTurn | QuarterTurn | QuarterTurnBack)
    });
    let rotates =
        rotations.iter().any(|&(transform, _): &(_, bool)| transform != Transform::Identity);
    let kinds = [
        rotates.then_some("rotation"),
        (!reflections.is_empty()).then_some("reflection"),
        maps.iter().any(|&(_, reverses)| reverses).then_some("reversal"),
    ];
    match kinds.into_iter().flatten().collect_vec()[..] {
        [] => None,
        [only] => Some(only.to_owned()),
        [ref first @ .., last] => Some(format!("{} and {last}", first.join(", "))),
    }
}
