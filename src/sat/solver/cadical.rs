//! CaDiCaL, linked in by the cargo feature `cadical`.

use std::fs::File;
use std::io::{self, Write};

use cadical_sys::{CaDiCal, Status, Terminator};

use super::interface::{Capabilities, SolveResult, Solver};
use crate::os::TempFolder;
use crate::run::{Budget, Stats};
use crate::sat::cnf::{Lit, Sink};
use crate::sat::error::{Error, Result};

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    incremental: true,
    assumptions: false,
    proofs: true,
    conflict_limit: true,
    lists_models: false,
    result_file: false,
};

/// The greatest seed that CaDiCaL takes.
const MAX_SEED: u64 = 2_000_000_000;

pub(super) struct Cadical<'a> {
    solver: CaDiCal,
    budget: &'a Budget,
    conflict_limit: u64,
    added: u64,
}

impl<'a> Cadical<'a> {
    /// A solver that gives up after `conflict_limit` conflicts.
    pub fn new(budget: &'a Budget, conflict_limit: u64) -> Self {
        let mut solver = CaDiCal::new();
        solver.set("seed", (budget.seed % MAX_SEED) as i32);
        // The environment may turn on variable addition, whose variables would clash with those of lemmas.
        solver.set("factor", 0);
        solver.set("factorcheck", 0);
        solver.connect_terminator(Stopper(budget.clone()));
        Cadical { solver, budget, conflict_limit, added: 0 }
    }

    /// Solves the clauses that `load` adds, and writes the proof as DRAT.
    pub fn prove(
        budget: &'a Budget,
        load: impl FnOnce(&mut dyn Sink) -> Result,
        drat: &mut dyn Write,
    ) -> Result<SolveResult> {
        let writing = || Error::io("cannot write the proof");
        let folder = TempFolder::new().map_err(writing())?;
        let (path, mut cadical) = (folder.join("proof"), Cadical::new(budget, u64::MAX));
        cadical.solver.set("binary", 0);
        if !cadical.solver.trace_proof2(&path.to_string_lossy()) {
            return Err(writing()(io::Error::other(format!("cannot create {}", path.display()))));
        }
        load(&mut cadical)?;
        let result = cadical.solve()?;
        cadical.solver.close_proof_trace(false);
        File::open(&path).and_then(|mut file| io::copy(&mut file, drat)).map_err(writing())?;
        Ok(result)
    }

    fn statistic(&self, name: &str) -> Option<u64> {
        self.solver.get_statistic_value(name).try_into().ok()
    }
}

/// Stops the solver with its budget.
struct Stopper(Budget);

impl Terminator for Stopper {
    fn terminated(&mut self) -> bool {
        self.0.check().is_err()
    }
}

impl Sink for Cadical<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        self.added += 1;
        self.budget.poll(self.added)?;
        clause.iter().map(|lit| lit.to_dimacs() as i32).chain([0]).for_each(|n| self.solver.add(n));
        Ok(())
    }
}

impl Solver for Cadical<'_> {
    fn solve(&mut self) -> Result<SolveResult> {
        self.budget.check()?;
        let left = self.conflict_limit.saturating_sub(self.statistic("conflicts").unwrap_or(0));
        // A negative limit is none.
        self.solver.limit("conflicts", left.try_into().unwrap_or(-1));
        Ok(match self.solver.solve() {
            Status::SATISFIABLE => {
                let values = (1..=self.solver.vars()).map(|number| self.solver.val(number));
                SolveResult::Model(values.map(|value| Lit::from_dimacs(value as isize)).collect())
            }
            Status::UNSATISFIABLE => SolveResult::Unsatisfiable,
            Status::UNKNOWN => self.budget.check().map(|()| SolveResult::ConflictLimit)?,
        })
    }

    /// A solve under assumptions saves phases for the auxiliary variables too, which `phase` would not.
    fn prefer(&mut self, lits: &[Lit]) -> Result {
        lits.iter().for_each(|lit| self.solver.assume(lit.to_dimacs() as i32));
        self.solve().map(drop)
    }

    fn work(&self) -> Stats {
        Stats {
            decisions: self.statistic("decisions"),
            propagations: self.statistic("propagations"),
            conflicts: self.statistic("conflicts"),
            ..Stats::default()
        }
    }
}
