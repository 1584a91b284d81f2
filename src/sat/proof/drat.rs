//! A forward checker of DRAT proofs, which shares no code with the solver.
//!
//! A clause may be added if assuming it false leads to a conflict by unit propagation (RUP), or if
//! that holds for each of its resolvents on its first literal (RAT). The proof holds once the
//! formula so far has a conflict with nothing assumed.
//!
//! What is derived with nothing assumed stays true for good, as if its unit clause had been added.

use std::collections::HashMap;
use std::io::{BufRead, Write};
use std::ops::Range;
use std::path::Path;

use super::hints::{Conflict, Hinter, Propagation};
use super::lrat::Log;
use super::reader::{Action, ProofReader};
use crate::run::Budget;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::dimacs::read::MAX_VARIABLES;
use crate::sat::error::{Error, Result};

/// Where an LRAT proof goes.
pub(crate) struct Lrat<'a> {
    pub out: &'a mut dyn Write,
    /// The folder that holds its hints meanwhile.
    pub scratch: &'a Path,
}

/// Checks that `proof` refutes `cnf`, and returns how many clauses it took.
///
/// If it does, `lrat` gets the refutation with the hints that this check has found.
pub(crate) fn check(
    cnf: &Cnf,
    variables: usize,
    proof: impl BufRead,
    lrat: Option<Lrat>,
    budget: &Budget,
) -> Result<u64> {
    let mut checker = Checker::new(variables);
    if let Some(lrat) = &lrat {
        checker.hinter = Some(Hinter::new(Log::new(cnf.len(), lrat.scratch)?));
    }
    for (index, clause) in (0..).zip(cnf.iter()) {
        budget.poll(index)?;
        if checker.refuted {
            break;
        } else if let Some(hinter) = &mut checker.hinter {
            hinter.given(index, clause);
        }
        checker.add(clause);
    }
    let mut proof = ProofReader::new(proof, budget)?;
    let (mut numbers, mut added) = (Vec::new(), 0);
    while !checker.refuted {
        budget.check()?;
        let ended = || Error::Rejected("the proof ends before a contradiction".to_owned());
        let action = proof.step(&mut numbers)?.ok_or_else(ended)?;
        let clause = numbers.iter().map(|&number| checker.literal(number, budget));
        let clause = clause.collect::<Result<Vec<_>>>()?;
        match action {
            Action::Delete => checker.delete(&clause),
            Action::Add if checker.allows(&clause) => {
                if let Some(hinter) = &mut checker.hinter {
                    hinter.lemma(&clause);
                    hinter.log.tidy()?;
                }
                checker.add(&clause);
                added += 1;
            }
            Action::Add => {
                return Err(proof.reject("its clause does not follow from those before it"));
            }
        }
    }
    if let Some((hinter, lrat)) = checker.hinter.zip(lrat) {
        hinter.log.write(lrat.out, budget)?;
    }
    Ok(added)
}

/// A clause that watches a literal, and one of its literals that may spare a look at it.
#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    blocker: Lit,
}

#[derive(Default)]
struct Checker {
    /// The number of the formula's variables.
    variables: usize,
    /// The index of each variable that only the proof has. Their numbers may lie far apart.
    fresh: HashMap<u64, usize>,
    lits: Vec<Lit>,
    /// Where each clause lies in `lits`, its two watched literals first. Empty once deleted.
    clauses: Vec<Range<usize>>,
    /// The clauses by an order-free hash of their literals.
    by_hash: HashMap<u64, Vec<u32>>,
    /// By literal code.
    watches: Vec<Vec<Watch>>,
    /// The clauses of each literal, by its code. Only RAT needs them, so they lag behind.
    occurrences: Vec<Vec<u32>>,
    /// How many of `clauses` are in `occurrences`.
    indexed: usize,
    holds: Vec<bool>,
    trail: Vec<Lit>,
    /// By variable, the clause that last implied its value.
    reasons: Vec<u32>,
    /// What ended the last propagation.
    conflict: Option<Conflict>,
    refuted: bool,
    hinter: Option<Hinter>,
}

impl Checker {
    fn new(variables: usize) -> Self {
        let (watches, holds) = (vec![Vec::new(); 2 * variables], vec![false; 2 * variables]);
        Checker { variables, watches, holds, reasons: vec![0; variables], ..Checker::default() }
    }

    /// The literal with this DIMACS number, which is not 0. A fresh variable gets the next index.
    fn literal(&mut self, number: i64, budget: &Budget) -> Result<Lit> {
        let next = self.variables + self.fresh.len();
        let index = match number.unsigned_abs() {
            known if known <= self.variables as u64 => known as usize - 1,
            fresh => *self.fresh.entry(fresh).or_insert(next),
        };
        if index == next {
            if next >= MAX_VARIABLES {
                let limit =
                    format!("the proof has too many variables: the limit is {MAX_VARIABLES}");
                return Err(Error::Unusable(limit));
            }
            budget.poll(next as u64)?;
            self.watches.resize(2 * next + 2, Vec::new());
            self.holds.resize(2 * next + 2, false);
            self.reasons.resize(next + 1, 0);
        }
        Ok(Lit::from_index(index, number > 0))
    }

    fn add(&mut self, clause: &[Lit]) {
        let mut clause = canonical(clause);
        if self.refuted || clause.iter().any(|lit| self.holds[lit.code()]) {
            return;
        }
        clause.sort_by_key(|&lit| self.holds[(!lit).code()]);
        match clause[..] {
            [a, b, ..] if !self.holds[(!b).code()] => {
                let id = self.clauses.len() as u32;
                self.watches[a.code()].push(Watch { clause: id, blocker: b });
                self.watches[b.code()].push(Watch { clause: id, blocker: a });
                self.by_hash.entry(hash(&clause)).or_default().push(id);
                self.clauses.push(self.lits.len()..self.lits.len() + clause.len());
                self.lits.extend(clause);
                self.hinter.iter_mut().for_each(Hinter::stored);
            }
            _ => {
                let settled = self.trail.len();
                self.refuted = clause.first().is_none_or(|&unit| self.conflicts([unit]));
                self.tell_hinter(settled, |hinter, found| hinter.settled(&clause, found));
            }
        }
    }

    /// Shows the hinter, if there is one, the propagation that began with a trail of `settled` literals.
    fn tell_hinter(&mut self, settled: usize, tell: impl FnOnce(&mut Hinter, &Propagation)) {
        if let Checker { hinter: Some(hinter), lits, clauses, reasons, trail, conflict, .. } = self
        {
            tell(
                hinter,
                &Propagation {
                    lits,
                    clauses,
                    reasons,
                    trail: &trail[settled..],
                    conflict: *conflict,
                },
            );
        }
    }

    /// Forgets one copy of a clause. Keeping a clause is always sound, so an unknown one is no error.
    fn delete(&mut self, clause: &[Lit]) {
        let clause = canonical(clause);
        let Some(ids) = self.by_hash.get_mut(&hash(&clause)) else { return };
        let is_it = |&id: &u32| canonical(&self.lits[self.clauses[id as usize].clone()]) == clause;
        if let Some(index) = ids.iter().position(is_it) {
            self.clauses[ids.swap_remove(index) as usize] = 0..0;
        }
    }

    fn allows(&mut self, clause: &[Lit]) -> bool {
        if self.follows(clause.iter().copied()) {
            return true;
        }
        // A pivot that is false for good has a unit clause against it, whose resolvent just failed.
        let Some(&pivot) = clause.first().filter(|&&pivot| !self.holds[(!pivot).code()]) else {
            return false;
        };
        self.clauses_with(!pivot).into_iter().all(|id| {
            let other = &self.lits[self.clauses[id as usize].clone()];
            let rest: Vec<_> = other.iter().copied().filter(|&lit| lit != !pivot).collect();
            self.hinter.iter_mut().for_each(|hinter| hinter.resolvent(id));
            self.follows(clause.iter().copied().chain(rest))
        })
    }

    /// The clauses that hold `lit`, and are not deleted.
    fn clauses_with(&mut self, lit: Lit) -> Vec<u32> {
        self.occurrences.resize(self.watches.len(), Vec::new());
        for id in std::mem::replace(&mut self.indexed, self.clauses.len())..self.clauses.len() {
            for lit in &self.lits[self.clauses[id].clone()] {
                self.occurrences[lit.code()].push(id as u32);
            }
        }
        let ids = &mut self.occurrences[lit.code()];
        ids.retain(|&id| !self.clauses[id as usize].is_empty());
        ids.clone()
    }

    /// Whether assuming `clause` false leads to a conflict. It leaves no trace.
    fn follows(&mut self, clause: impl Iterator<Item = Lit> + Clone) -> bool {
        let settled = self.trail.len();
        let follows = self.conflicts(clause.clone().map(|lit| !lit));
        self.tell_hinter(settled, |hinter, found| hinter.explain(clause, found));
        self.trail.drain(settled..).for_each(|lit| self.holds[lit.code()] = false);
        follows
    }

    /// Makes `lits` true, propagates, and says whether that ends in a conflict.
    fn conflicts(&mut self, lits: impl IntoIterator<Item = Lit>) -> bool {
        let mut next = self.trail.len();
        self.conflict = lits.into_iter().find(|&lit| !self.assign(lit)).map(Conflict::Assumption);
        if self.conflict.is_some() {
            return true;
        }
        while let Some(&lit) = self.trail.get(next) {
            next += 1;
            let mut watches = std::mem::take(&mut self.watches[(!lit).code()]);
            let mut conflict = false;
            watches.retain_mut(|watch| conflict || self.keeps(watch, !lit, &mut conflict));
            self.watches[(!lit).code()] = watches;
            if conflict {
                return true;
            }
        }
        false
    }

    /// Looks at a clause whose watched literal has become false, and says whether the watch stays.
    #[inline]
    fn keeps(&mut self, watch: &mut Watch, watched: Lit, conflict: &mut bool) -> bool {
        if self.holds[watch.blocker.code()] {
            return true;
        }
        let [first, second, rest @ ..] =
            &mut self.lits[self.clauses[watch.clause as usize].clone()]
        else {
            return false;
        };
        if *first == watched {
            std::mem::swap(first, second);
        }
        watch.blocker = *first;
        if self.holds[first.code()] {
            return true;
        }
        if let Some(other) = rest.iter_mut().find(|lit| !self.holds[(!**lit).code()]) {
            std::mem::swap(second, other);
            self.watches[second.code()].push(*watch);
            return false;
        }
        *conflict = !self.assign(watch.blocker);
        match *conflict {
            true => self.conflict = Some(Conflict::Clause(watch.clause)),
            false => self.reasons[watch.blocker.index()] = watch.clause,
        }
        true
    }

    /// Makes `lit` true, unless it is false.
    fn assign(&mut self, lit: Lit) -> bool {
        if self.holds[(!lit).code()] {
            return false;
        }
        if !std::mem::replace(&mut self.holds[lit.code()], true) {
            self.trail.push(lit);
        }
        true
    }
}

fn canonical(clause: &[Lit]) -> Vec<Lit> {
    let mut lits = clause.to_vec();
    lits.sort_unstable();
    lits.dedup();
    lits
}

fn hash(clause: &[Lit]) -> u64 {
    let mixed =
        clause.iter().map(|lit| (lit.code() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    mixed.fold(0, |sum, bits| sum.wrapping_add(bits ^ bits >> 29))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Unsatisfiable, but not by unit propagation alone.
    const SQUARE: &[&[isize]] = &[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];

    fn verdict(clauses: &[&[isize]], proof: &str) -> std::result::Result<u64, String> {
        let mut cnf = Cnf::default();
        clauses.iter().for_each(|clause| cnf.push(clause.iter().map(|&n| Lit::from_dimacs(n))));
        check(&cnf, 4, proof.as_bytes(), None, &Budget::default())
            .map_err(|error| error.to_string())
    }

    #[test]
    fn sound_proofs_pass() {
        assert_eq!(verdict(SQUARE, "1 0\n0"), Ok(1));
        assert_eq!(
            verdict(SQUARE, "c a definition, by RAT\n3 -1 0\n-3 1 0\nd 1 -3 0\n2 0\n0"),
            Ok(3)
        );
        assert_eq!(verdict(&[&[1], &[-1]], "0"), Ok(0));
        assert_eq!(verdict(&[&[]], ""), Ok(0));
    }

    #[test]
    fn a_proof_may_define_variables_of_any_number() {
        for x in [5, 1000, i64::from(i32::MAX), i64::MAX] {
            let and = format!("{x} -1 -2 0\n-{x} 1 0\n-{x} 2 0\n");
            assert_eq!(verdict(SQUARE, &format!("{and}{x} 2 0\n{x} 0\n0")), Ok(5));
            // Once it is defined, it is no longer free.
            for wrong in [format!("{and}{x} 0\n"), format!("{x} 0\n\n\n-{x} 0")] {
                assert!(verdict(&SQUARE[..1], &wrong).unwrap_err().contains("line 4"), "{wrong}");
            }
            let freed = format!("{and}d -{x} 1 0\nd -{x} 2 0\n{x} 0");
            assert!(verdict(&SQUARE[..1], &freed).unwrap_err().contains("ends before"));
        }
    }

    #[test]
    fn unsound_proofs_fail() {
        let fails = |clauses, proof, cause| {
            assert!(verdict(clauses, proof).unwrap_err().contains(cause), "{proof}")
        };
        fails(SQUARE, "", "ends before");
        fails(SQUARE, "0", "line 1");
        fails(SQUARE, "d 2 1 0\n1 0\n0", "line 2");
        fails(&SQUARE[..3], "1 0\n2 0\n-1 0\n0", "line 3");
        fails(&[&[1]], "-1 0\n0", "line 1");
    }

    #[test]
    fn no_proof_refutes_a_satisfiable_formula() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let mut clause = |most| -> Vec<isize> {
                (0..random.usize(1..=most))
                    .map(|_| random.isize(1..=4) * [1, -1][random.usize(..2)])
                    .collect()
            };
            // Each clause has a positive literal, so making everything true is a model.
            let clauses: Vec<_> =
                (0..8).map(|_| clause(3)).filter(|c| c.iter().any(|&n| n > 0)).collect();
            let mut checker = Checker::new(4);
            let lits =
                |clause: &[isize]| clause.iter().map(|&n| Lit::from_dimacs(n)).collect::<Vec<_>>();
            clauses.iter().for_each(|clause| checker.add(&lits(clause)));
            for step in 0..40 {
                let lemma = lits(&clause(2));
                if step % 4 == 3 {
                    checker.delete(&lemma);
                } else if checker.allows(&lemma) {
                    checker.add(&lemma);
                }
            }
            assert!(!checker.refuted, "{clauses:?}");
        }
    }
}
