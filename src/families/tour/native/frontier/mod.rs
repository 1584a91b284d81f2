//! Counts tours without listing them, by dynamic programming over a frontier.
//!
//! The edges are decided one vertex at a time. All that matters of the decided part is its *state*
//! on the frontier, the vertices with edges on both sides: how many edges each has so far, and which
//! of them are the two ends of one path. Partial tours in the same state are counted together. One
//! such sweep comes from each end of the board, and a join counts how their states close into a
//! single cycle. `docs/counting-tours.md` has the details.
//!
//! | Part | Modules |
//! |---|---|
//! | Planning | [`problem`], [`plan`] |
//! | Storage | [`state`] |
//! | Counting | [`run`]; the sweep: [`step`], [`pruning`], [`sweep`]; the join: [`join`], [`cycles`] |
//! | Support | [`context`], [`memory`], [`simd`], [`threads`] |

mod context;
mod cycles;
mod join;
mod memory;
mod plan;
mod problem;
mod pruning;
mod run;
mod state;
mod step;
mod sweep;
mod threads;

use std::ops::Range;
use std::time::Duration;

use num_bigint::BigUint;

use self::context::Context;
use self::memory::MemoryMeter;
use self::plan::schedule::Plan;
use self::problem::CountingProblem;
use self::threads::Threads;
use crate::families::tour::puzzle::Tour;
use crate::families::tour::reduction::TourGraph;
use crate::run::{Budget, Stats, Stop};

/// The most places of a tour that is counted this way.
const MAX_PLACES: usize = 1_000_000;

/// The shortest and the longest time that listing is tried for.
const HEAD_STARTS: Range<Duration> = Duration::from_millis(30)..Duration::from_secs(2);

/// A bound on the bytes that planning takes for each vertex and each edge.
const PLANNING_BYTES: u64 = 100;

/// Why a tour cannot be counted this way, as the end of a sentence that begins "it …".
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("takes at most {MAX_PLACES} squares or vertices")]
    TooLarge,
    #[error(
        "finds no sweep whose frontier stays within {} squares or vertices",
        state::degrees::SLOTS
    )]
    TooWide,
}

/// A count that is planned and ready to run.
pub(crate) struct Counter(Work);

enum Work {
    Done(u32),
    Planned { problem: CountingProblem, plan: Box<Plan>, tours_per_cycle: u32 },
}

impl Counter {
    /// Plans the count of `tour`, leaving symmetry and magic aside. This is cheap compared with
    /// counting.
    pub fn new(tour: &Tour, budget: &Budget) -> Result<Result<Self, Refusal>, Stop> {
        let rules = tour.rules();
        match tour.length() {
            1 => return Ok(Ok(Self(Work::Done(u32::from(!rules.closed))))),
            length if length > MAX_PLACES => return Ok(Err(Refusal::TooLarge)),
            _ => {}
        }
        let moves = TourGraph::new(tour, budget)?;
        budget.afford(PLANNING_BYTES * (moves.graph.order() + moves.graph.size()) as u64)?;
        let Some(problem) = CountingProblem::new(tour, &moves) else {
            return Ok(Ok(Self(Work::Done(0))));
        };
        budget.check()?;
        let plan = plan::planner::choose(tour, &moves, &problem, budget)?;
        let directed = !rules.closed && rules.start.is_none() && rules.end.is_none();
        let tours_per_cycle = if directed { 2 } else { 1 };
        let work =
            plan.map(|plan| Work::Planned { problem, plan: Box::new(plan), tours_per_cycle });
        Ok(work.map(Self).ok_or(Refusal::TooWide))
    }

    /// How long it is worth trying to list the tours instead. `None` if the count is surely quick.
    ///
    /// Listing wins only where the tours are few and the frontier is wide. Nothing cheap tells that
    /// there are few, so listing gets a few hundredths of the time that the count may take.
    pub fn head_start_for_listing(&self) -> Option<Duration> {
        let Work::Planned { plan, .. } = &self.0 else { return None };
        let time = Duration::from_nanos(plan.cost as u64);
        (time >= HEAD_STARTS.start).then_some(time.min(HEAD_STARTS.end))
    }

    /// The number of tours.
    pub fn count(&self, budget: &Budget, stats: &mut Stats) -> Result<BigUint, Stop> {
        let (problem, plan, tours_per_cycle) = match &self.0 {
            Work::Done(count) => return Ok(BigUint::from(*count)),
            Work::Planned { problem, plan, tours_per_cycle } => (problem, plan, tours_per_cycle),
        };
        let planning = PLANNING_BYTES * (problem.size + problem.edges.len()) as u64;
        let (threads, meter) =
            (Threads::new(budget.threads)?, MemoryMeter::new(budget.memory, planning));
        let context = Context { budget, threads, meter, states: 0.into() };
        let cycles = context.threads.install(|| run::count_cycles(problem, plan, &context));
        stats.states = Some(context.states.into_inner());
        Ok(cycles? * tours_per_cycle)
    }
}
