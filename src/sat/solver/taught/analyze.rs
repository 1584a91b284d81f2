//! Learning a clause from a conflict, at the first unique implication point (UIP).
//!
//! Take the false clause. While it has several literals of the current level, replace the latest by
//! the literals that forced it. The one that is left in the end is the first UIP: with the earlier
//! levels, it alone leads to the conflict.
//!
//! J. P. Marques-Silva and K. A. Sakallah, "GRASP: A Search Algorithm for Propositional
//! Satisfiability", IEEE Transactions on Computers 48(5), 1999.

use hashbrown::HashSet;

use super::activity::Activity;
use super::state::State;
use crate::sat::cnf::Lit;

/// The clause to learn from the false clause `conflict`, with the UIP's literal first. Each variable
/// on the way gains activity. The trail must be above level 0.
pub(super) fn analyze(state: &State, conflict: usize, activity: &mut Activity) -> Vec<Lit> {
    let trail = &state.trail;
    let (mut seen, mut earlier_levels, mut this_level) = (HashSet::new(), Vec::new(), 0);
    let mut clause = &state.database.clauses[conflict];
    let mut latest_first = trail.lits.iter().rev();
    loop {
        for &lit in &clause.lits {
            // A literal of level 0 is false for good, so the learnt clause can do without it.
            let level = trail.origin(lit).level;
            if level > 0 && seen.insert(lit.index()) {
                activity.bump(lit);
                if level == trail.level() { this_level += 1 } else { earlier_levels.push(lit) }
            }
        }
        let latest = latest_first.find(|lit| seen.contains(&lit.index()));
        let latest = *latest.expect("a conflict has a literal of its level");
        this_level -= 1;
        if this_level == 0 {
            earlier_levels.sort_unstable();
            return [vec![!latest], earlier_levels].concat();
        }
        clause = state.reason(latest);
    }
}
