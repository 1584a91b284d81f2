//! What a browser needs: on one thread, a run starts no other, reports its progress and can be stopped.
//!
//! This file must hold a single test, as the harness starts a thread for each.

mod common;

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use common::{engine, puzzle};
use puzzlelab::engine::{Engine, Run, Task};
use puzzlelab::lab::shard::{self, Shard};
use puzzlelab::puzzle::{Answer, Budget, Outcome, Stop};

/// The threads that the process starts during `work`. Threads are numbered as they start.
fn threads_started(work: impl FnOnce()) -> u64 {
    let next_number = || {
        let id = thread::spawn(|| format!("{:?}", thread::current().id())).join().unwrap();
        id.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().unwrap()
    };
    let before = next_number();
    work();
    next_number() - before - 1
}

fn on_threads(threads: usize) -> Budget {
    let mut budget = Budget::default();
    budget.threads = threads;
    budget
}

fn perform(run: &Run, task: Task, budget: &Budget) -> Answer {
    match task {
        Task::Solve => run.solve(budget),
        Task::List => run.list(budget, &mut |_| ControlFlow::Continue(())),
        Task::Count => run.count(budget),
    }
    .unwrap()
}

fn no_engine_starts_a_thread() {
    for name in Engine::all() {
        let mut runs = 0;
        for puzzle in ["queens 8", "tour 3x10 --closed", "tour 3x4"].map(puzzle) {
            let run = engine(&puzzle, &name.to_string());
            for task in [Task::Solve, Task::List, Task::Count] {
                if name.supports(&puzzle, task, false).is_ok() {
                    let work =
                        || assert_eq!(perform(&run, task, &on_threads(1)).outcome, Outcome::Solved);
                    assert_eq!(threads_started(work), 0, "{task} {run:?}");
                    runs += 1;
                }
            }
        }
        assert!(runs > 0, "{name} took none of the puzzles");
    }
    let queens = puzzle("queens 12");
    let work =
        || _ = shard::count(&queens, &Engine::Auto, Shard::WHOLE, None, &on_threads(1)).unwrap();
    assert_eq!(threads_started(work), 0);
}

/// This also shows that `threads_started` sees threads.
fn counters_start_threads_where_they_may_and_count_alike() {
    for (text, name, count) in [
        ("queens 12", "join", 14200u32),
        ("tour 6x7 --closed", "frontier", 1067638),
        ("queens 9", "sat", 352),
    ] {
        let puzzle = puzzle(text);
        for threads in [1, 2] {
            let started = threads_started(|| {
                let answer = perform(&engine(&puzzle, name), Task::Count, &on_threads(threads));
                assert_eq!(answer.count, Some(count.into()));
            });
            assert_eq!(started > 0, threads > 1, "{name} on {threads}");
        }
    }
}

/// The timeout only ends a run that the hook failed to stop.
fn a_hook_follows_and_stops_every_long_run() {
    for (text, name, task, has_total) in [
        ("queens 19", "join", Task::Count, true),
        ("queens 18", "backtrack", Task::Count, true),
        ("tour 8x100 --closed", "frontier", Task::Count, true),
        ("queens 30", "textbook", Task::List, false),
        ("queens 30", "backtrack", Task::List, false),
        ("queens 80 --place a1", "auto", Task::List, false),
        ("queens 30", "sat", Task::List, false),
        ("queens 30", "dpll", Task::List, false),
        ("queens 30", "cdcl", Task::List, false),
        ("tour 8x8", "textbook", Task::List, false),
        ("tour 8x8", "warnsdorff", Task::List, false),
        ("tour 8x8", "backtrack", Task::List, false),
        ("tour 8x8", "auto", Task::List, false),
        ("tour 8x8 --magic", "auto", Task::List, false),
        ("tour 8x8 --closed", "sat", Task::List, false),
    ] {
        let (report, reports) = mpsc::channel();
        let mut calls = 0;
        let budget = on_threads(1).with_hook(Duration::ZERO, move |progress| {
            let (done, total) = progress.get();
            report.send((thread::current().id(), done, total)).unwrap();
            calls += 1;
            let has_seen_enough = calls > 200 && (done > 0 || !has_total);
            if has_seen_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let answer = perform(
            &engine(&puzzle(text), name),
            task,
            &budget.with_timeout(Duration::from_secs(60)),
        );
        assert_eq!(answer.outcome, Outcome::Stopped(Stop::Interrupted), "{name} on {text}");
        let reports: Vec<_> = reports.iter().collect();
        assert!(reports.iter().all(|report| report.0 == thread::current().id()));
        let &(_, done, total) = reports.last().unwrap();
        assert!(!has_total || (1..total.unwrap()).contains(&done), "{name} on {text}");
    }
}

#[test]
fn a_run_needs_no_second_thread() {
    no_engine_starts_a_thread();
    counters_start_threads_where_they_may_and_count_alike();
    a_hook_follows_and_stops_every_long_run();
}
