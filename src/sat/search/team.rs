//! Threads that search cubes ahead of their turn.
//!
//! Each worker takes the first cube that is waiting. The calling thread passes on what they find, in
//! the order in which one thread would find it, and so only that thread meets the visitor.

use std::collections::BTreeMap;
use std::mem;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::cube::Cube;
use super::explorer::Explorer;
use crate::run::{Budget, Stats, Stop, Visitor};
use crate::sat::error::Result;

/// How often the calling thread collects solutions. To wake it for each would cost more than most take.
const INTERVAL: Duration = Duration::from_millis(2);
/// With this many items of solutions waiting for their turn, only the first cube may be begun.
const MOST_WAITING: usize = 1 << 22;

/// The place of a cube: which part it is of each split. Paths are in the order of a depth-first search.
type Path = Vec<usize>;

struct Team<'a> {
    queue: Mutex<Queue<'a>>,
    /// Tells the workers that there may be a cube to take.
    changed: Condvar,
    /// That of the workers, who are halted once no more is wanted.
    budget: Budget,
}

#[derive(Default)]
struct Queue<'a> {
    waiting: BTreeMap<Path, Cube<'a>>,
    /// The cubes that have been begun, until all that they yield is passed on.
    begun: BTreeMap<Path, Yield>,
    /// The items of all solutions in `begun`.
    items: usize,
}

#[derive(Default)]
struct Yield {
    solutions: Vec<Vec<u32>>,
    /// The work and the result, once the cube is done.
    end: Option<(Stats, Result)>,
}

/// Visits the solutions in `cubes`, and breaks if the visitor does.
pub(super) fn visit_all<'a>(
    lead: &mut Explorer<'a, '_>,
    cubes: Vec<Cube<'a>>,
    visit: Visitor,
) -> Result<ControlFlow<()>> {
    let mut queue = Queue::default();
    queue.add(&[], cubes);
    let team =
        Team { queue: queue.into(), changed: Condvar::new(), budget: lead.budget.detached() };
    let Explorer { scheme, backend, variables, .. } = *lead;
    thread::scope(|scope| {
        let _dismissal = Dismissal(&team);
        let work = || {
            let _dismissal = Dismissal(&team);
            let (budget, stats) = (&team.budget, &mut Stats::default());
            team.work(&mut Explorer { scheme, backend, variables, budget, stats });
        };
        let spawned =
            (0..lead.budget.threads).map(|_| thread::Builder::new().spawn_scoped(scope, work));
        if spawned.map_while(|worker| worker.ok()).count() == 0 {
            return Err(Stop::GaveUp("no thread could be started: try --threads 1".into()).into());
        }
        team.pass_on(lead, visit)
    })
}

/// Halts the team when it is dropped, so that no thread waits for one that has left.
struct Dismissal<'t, 'a>(&'t Team<'a>);

impl Drop for Dismissal<'_, '_> {
    fn drop(&mut self) {
        let _queue = self.0.lock();
        self.0.budget.halt(Stop::Interrupted);
        self.0.changed.notify_all();
    }
}

impl<'a> Team<'a> {
    fn lock(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, explorer: &mut Explorer<'a, '_>) {
        while let Some((path, cube)) = self.take() {
            let advanced = explorer.advance(cube, &mut |solution| {
                let mut queue = self.lock();
                queue.items += solution.len();
                queue.begun.entry(path.clone()).or_default().solutions.push(solution.to_vec());
                ControlFlow::Continue(())
            });
            let mut queue = self.lock();
            let result =
                advanced.map(|flow| queue.add(&path, flow.continue_value().unwrap_or_default()));
            queue.begun.entry(path).or_default().end = Some((mem::take(explorer.stats), result));
            self.changed.notify_all();
        }
    }

    /// Waits for a cube to search, until the team is halted.
    fn take(&self) -> Option<(Path, Cube<'a>)> {
        let mut queue = self.lock();
        while self.budget.check().is_ok() {
            if (queue.items < MOST_WAITING || queue.is_first_waiting())
                && let Some((path, cube)) = queue.waiting.pop_first()
            {
                queue.begun.insert(path.clone(), Yield::default());
                return Some((path, cube));
            }
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn pass_on(&self, lead: &mut Explorer, visit: Visitor) -> Result<ControlFlow<()>> {
        loop {
            lead.budget.check()?;
            self.budget.check()?;
            let Some(Yield { solutions, end }) = self.lock().collect() else {
                return Ok(ControlFlow::Continue(()));
            };
            self.changed.notify_all();
            let flow = solutions.iter().try_for_each(|solution| visit(solution));
            end.iter().for_each(|(work, _)| lead.stats.add_solver(work));
            match end {
                _ if flow.is_break() => return Ok(flow),
                Some((_, result)) => result?,
                None => thread::sleep(INTERVAL),
            }
        }
    }
}

impl<'a> Queue<'a> {
    fn add(&mut self, parent: &[usize], parts: Vec<Cube<'a>>) {
        let paths = (0..).map(|part| [parent, &[part]].concat());
        self.waiting.extend(paths.zip(parts));
    }

    /// Whether the cube whose turn it is has yet to be begun.
    fn is_first_waiting(&self) -> bool {
        let (waiting, begun) = (self.waiting.keys().next(), self.begun.keys().next());
        waiting.is_some_and(|waiting| begun.is_none_or(|begun| waiting < begun))
    }

    /// Takes what the cube whose turn it is has yielded so far, unless no cube is left.
    fn collect(&mut self) -> Option<Yield> {
        if self.is_first_waiting() {
            return Some(Yield::default());
        }
        let mut first = self.begun.first_entry()?;
        let taken =
            if first.get().end.is_some() { first.remove() } else { mem::take(first.get_mut()) };
        self.items -= taken.solutions.iter().map(Vec::len).sum::<usize>();
        Some(taken)
    }
}
