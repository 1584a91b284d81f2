//! Writing a refutation as text LRAT, with only the steps that its empty clause needs.
//!
//! | Line | Meaning |
//! |---|---|
//! | `9 1 -2 0 3 7 0` | Clause 9 is `1 -2`. If it is false, clause 3 becomes a unit and 7 fails. |
//! | `9 1 -2 0 -4 3 7 -5 0` | By RAT on `1`: each clause that has `-1` follows a minus, then the hints for its resolvent |
//! | `9 d 3 7 0` | Clauses 3 and 7 are not used again |
//!
//! L. Cruz-Filipe et al., "Efficient Certified RAT Verification", CADE 2017.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use itertools::Itertools;

use crate::run::Budget;
use crate::sat::cnf::Lit;
use crate::sat::error::{Error, Result};

/// The number of a clause. Those of the formula count from 1, and the steps follow.
pub(super) type Id = i32;

const WRITING: &str = "cannot write the LRAT proof";
const KEEPING: &str = "cannot keep the hints of the LRAT proof in a temporary file";
/// The bytes of steps that wait in memory.
const BUFFER: usize = 1 << 16;

/// Every step so far. Hints take far more room than clauses do, so the steps lie in a file.
pub(super) struct Log {
    /// The number of the formula's clauses.
    given: usize,
    /// The literals, a zero and the hints of each step, in four bytes each.
    file: File,
    /// What follows the file's end.
    pending: Vec<u8>,
    spilt: u64,
    /// Where each step begins, and where the last one ends.
    starts: Vec<u64>,
}

impl Log {
    /// A log of steps that follow `given` clauses, with its file in `folder`.
    pub fn new(given: usize, folder: &Path) -> Result<Self> {
        let failure = Error::io(format!("{KEEPING} in {}", folder.display()));
        let file = tempfile::tempfile_in(folder).map_err(failure)?;
        Ok(Log { given, file, pending: Vec::new(), spilt: 0, starts: vec![0] })
    }

    /// The number of clauses, given or derived.
    fn len(&self) -> usize {
        self.given + self.starts.len() - 1
    }

    pub fn push(
        &mut self,
        clause: impl IntoIterator<Item = Lit>,
        hints: impl Iterator<Item = Id>,
    ) -> Id {
        let numbers = clause.into_iter().map(|lit| lit.to_dimacs() as i32).chain([0]).chain(hints);
        self.pending.extend(numbers.flat_map(i32::to_le_bytes));
        self.starts.push(self.spilt + self.pending.len() as u64);
        self.len() as Id
    }

    /// Keeps the memory in bounds. Call it between steps.
    pub fn tidy(&mut self) -> Result {
        if self.len() > Id::MAX as usize / 2 {
            return Err(Error::Unusable("the proof has too many steps for LRAT".to_owned()));
        }
        if self.pending.len() < BUFFER { Ok(()) } else { self.spill() }
    }

    fn spill(&mut self) -> Result {
        self.file.write_all(&self.pending).map_err(Error::io(KEEPING))?;
        self.spilt += self.pending.len() as u64;
        self.pending.clear();
        Ok(())
    }

    /// Writes the last step, which is the empty clause, after all that it rests on.
    ///
    /// Each clause is deleted after its last use. So a RAT step need not answer for the clauses that
    /// no later step uses.
    pub fn write(mut self, out: &mut dyn Write, budget: &Budget) -> Result {
        self.spill()?;
        let (given, last) = (self.given, self.len());
        // The last step that uses each clause, or 0.
        let mut last_use = vec![0; last + 1];
        last_use[last] = last as Id;
        for id in (given + 1..=last).rev() {
            if last_use[id] > 0 {
                budget.check()?;
                for hint in self.step(id, &last_use)?.1.into_iter().filter(|&hint| hint > 0) {
                    last_use[hint as usize] = last_use[hint as usize].max(id as Id);
                }
            }
        }

        let mut number = given as Id;
        let unused = (1..=number).filter(|&id| last_use[id as usize] == 0);
        delete(out, number, unused.collect()).map_err(Error::io(WRITING))?;
        // The steps that are left are numbered without gaps.
        let mut numbers = (0..=last as Id).collect_vec();
        for id in (given + 1..=last).filter(|&id| last_use[id] > 0) {
            budget.check()?;
            number += 1;
            numbers[id] = number;
            let (clause, hints) = self.step(id, &last_use)?;
            let renumbered = |hint: &Id| hint.signum() * numbers[hint.unsigned_abs() as usize];
            let step = clause.into_iter().chain([0]).chain(hints.iter().map(renumbered));
            write_line(out, [number].into_iter().chain(step)).map_err(Error::io(WRITING))?;
            let is_spent = |&&hint: &&Id| hint > 0 && last_use[hint as usize] == id as Id;
            if id < last {
                let spent = hints.iter().filter(is_spent).map(renumbered).sorted().dedup();
                delete(out, number, spent.collect()).map_err(Error::io(WRITING))?;
            }
        }
        Ok(())
    }

    /// The literals and the hints of a step, without the resolvents of clauses that are deleted by then.
    fn step(&mut self, id: usize, last_use: &[Id]) -> Result<(Vec<i32>, Vec<Id>)> {
        let (start, end) = (self.starts[id - self.given - 1], self.starts[id - self.given]);
        let mut bytes = vec![0; (end - start) as usize];
        let read = self.file.seek(SeekFrom::Start(start));
        read.and_then(|_| self.file.read_exact(&mut bytes)).map_err(Error::io(KEEPING))?;
        let mut numbers = bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes);
        let clause = numbers.by_ref().take_while(|&number| number != 0).collect();
        let hints = numbers.collect_vec();
        let is_live = |group: &&[Id]| group[0] > 0 || last_use[-group[0] as usize] > id as Id;
        let groups = hints.chunk_by(|_, &next| next > 0).filter(is_live);
        Ok((clause, groups.sorted_by_key(|group| -group[0]).flatten().copied().collect()))
    }
}

fn delete(out: &mut dyn Write, after: Id, ids: Vec<Id>) -> io::Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    write!(out, "{after} d ")?;
    write_line(out, ids.into_iter())
}

fn write_line(out: &mut dyn Write, numbers: impl Iterator<Item = i32>) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for number in numbers {
        out.write_all(digits.format(number).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}
