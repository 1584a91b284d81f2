//! An installed solver, run as `PROGRAM FORMULA.cnf` once for each question.
//!
//! Nothing that it prints is believed unchecked, except "unsatisfiable": each model must satisfy
//! every clause, and its exit code must agree with its words. A solver that can list all models
//! is asked to, once a second one is wanted.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use super::process::Process;
use super::{Solver, Verdict};
use crate::os::TempFolder;
use crate::puzzle::{Budget, Stop, quoted};
use crate::sat::cnf::{Assignment, Block, Cnf, Lit, Sink};
use crate::sat::dimacs::answer::{AnswerReader, Claim};
use crate::sat::error::{Error, Result};
use crate::sat::puzzles::export::write_clause;

const WRITING: &str = "cannot write the solver's temporary file";

/// The options with which `program` prints every model, if it is a solver that can.
pub(crate) fn listing_options(program: &str) -> Option<&'static [&'static str]> {
    match stem(program) {
        "clasp" => Some(&["-n", "0"]),
        "picosat" => Some(&["--all"]),
        "cryptominisat5" => Some(&["--verb", "0", "--maxsol", "4000000000"]),
        _ => None,
    }
}

fn stem(program: &str) -> &str {
    Path::new(program).file_stem().and_then(|stem| stem.to_str()).unwrap_or(program)
}

pub(crate) struct Outside<'a> {
    program: &'a str,
    budget: &'a Budget,
    cnf: Cnf,
    variables: usize,
    /// The options that list all models, if the only clauses to come will block models.
    listing_options: Option<&'static [&'static str]>,
    asked: bool,
    /// The run that lists, which is not told of the clauses that block its models.
    listing: Option<Run>,
}

/// One run of the program. The process ends before its folder goes.
struct Run {
    process: Process,
    folder: TempFolder,
    reader: AnswerReader,
    models: VecDeque<Vec<Lit>>,
}

impl<'a> Outside<'a> {
    pub fn new(program: &'a str, is_self_contained: bool, budget: &'a Budget) -> Self {
        let listing_options = listing_options(program).filter(|_| is_self_contained);
        let cnf = Cnf::default();
        Outside { program, budget, cnf, variables: 0, listing_options, asked: false, listing: None }
    }

    fn failure(&self, problem: String) -> Error {
        Error::Solver { solver: self.program.to_owned(), problem }
    }

    fn bad_answer(&self, problem: String) -> Error {
        self.failure(format!("gave an answer that cannot be used: {problem}"))
    }

    /// Where MiniSat and Glucose, which print no model, write their answer.
    ///
    /// Their builds have names such as `minisat_static` and `glucose-4.2`.
    fn result_file(&self, folder: &TempFolder) -> Option<PathBuf> {
        let name = stem(self.program).to_ascii_lowercase();
        let wants_one = name.starts_with("minisat") || name.starts_with("glucose");
        wants_one.then(|| folder.path().join("result"))
    }

    fn start(&self, options: &[&str]) -> Result<Run> {
        let folder =
            TempFolder::new("puzzlelab-", &std::env::temp_dir()).map_err(Error::io(WRITING))?;
        let formula = folder.path().join("formula.cnf");
        let mut file = BufWriter::new(File::create(&formula).map_err(Error::io(WRITING))?);
        writeln!(file, "p cnf {} {}", self.variables, self.cnf.len())
            .map_err(Error::io(WRITING))?;
        for (index, clause) in (0..).zip(self.cnf.iter()) {
            self.budget.poll(index)?;
            write_clause(&mut file, clause).map_err(Error::io(WRITING))?;
        }
        file.flush().map_err(Error::io(WRITING))?;

        let mut command = Command::new(self.program);
        command.args(options).arg(formula).args(self.result_file(&folder));
        let process = Process::spawn(&mut command).map_err(|error| {
            self.failure(match error.kind() {
                io::ErrorKind::NotFound => "was not found: install it, or give its path".to_owned(),
                _ => format!("cannot be run: {error}"),
            })
        })?;
        Ok(Run {
            process,
            folder,
            reader: AnswerReader::new(self.variables),
            models: VecDeque::new(),
        })
    }

    /// The next model that the run prints, checked.
    fn next_model(&self, run: &mut Run) -> Result<Option<Vec<Lit>>> {
        while run.models.is_empty() {
            let Some(line) = run.process.line(self.budget)? else { return Ok(None) };
            run.models.extend(run.reader.read(&line).map_err(|problem| self.bad_answer(problem))?);
        }
        run.models.pop_front().map(|model| self.checked(&model)).transpose()
    }

    /// The true variables of a model that satisfies every clause.
    fn checked(&self, model: &[Lit]) -> Result<Vec<Lit>> {
        let (mut values, all) = (Assignment::new(self.variables), Block::leading(self.variables));
        model.iter().filter(|lit| lit.is_positive()).for_each(|&lit| values.set(lit));
        values.make_rest_false(all);
        match self.cnf.falsified_by(&values) {
            Some(index) => {
                Err(self.failure(format!("gave a wrong model: it falsifies clause {}", index + 1)))
            }
            None => Ok(values.chosen(all)),
        }
    }

    fn solve_once(&self) -> Result<Verdict> {
        // Parallel Glucose leaves its result file empty, but prints a model if asked to.
        let is_syrup = Path::new(self.program).ends_with("glucose-syrup");
        let mut run = self.start(if is_syrup { &["-model"] } else { &[] })?;
        let mut model = self.next_model(&mut run)?;
        while self.next_model(&mut run)?.is_some() {}
        let status = self.wait(&mut run)?;
        let result = self.result_file(&run.folder).and_then(|path| fs::read_to_string(path).ok());
        // Glucose writes nothing there when it gives up.
        if let Some(text) = result.filter(|text| !text.trim().is_empty()) {
            run.reader = AnswerReader::new(self.variables);
            for line in text.lines() {
                let found = run.reader.read(line).map_err(|problem| self.bad_answer(problem))?;
                model = found.first().map(|found| self.checked(found)).transpose()?.or(model);
            }
        }
        match (run.reader.finish().map_err(|problem| self.bad_answer(problem))?, model) {
            (_, Some(model)) => Ok(Verdict::Model(model)),
            (Claim::Unsatisfiable, _) if matches!(status.code(), Some(0 | 20)) => {
                Ok(Verdict::Unsatisfiable)
            }
            (Claim::Unsatisfiable, _) => {
                Err(self.failure(format!("said unsatisfiable, but ended with {status}")))
            }
            _ => Err(self.gave_up()),
        }
    }

    fn list_next(&self, run: &mut Run) -> Result<Verdict> {
        if let Some(model) = self.next_model(run)? {
            // The formula has been read, and a reader of the list may keep this run waiting.
            let _ = fs::remove_dir_all(run.folder.path());
            return Ok(Verdict::Model(model));
        }
        let status = self.wait(run)?;
        let claim = run.reader.finish().map_err(|problem| self.bad_answer(problem))?;
        let is_complete = claim != Claim::Unknown && matches!(status.code(), Some(20 | 30));
        if is_complete { Ok(Verdict::Unsatisfiable) } else { Err(self.gave_up()) }
    }

    /// The status of a run that ended in the way that solvers do.
    fn wait(&self, run: &mut Run) -> Result<ExitStatus> {
        let status = run.process.wait(self.budget)?;
        // cryptominisat5 gives up with 15.
        if matches!(status.code(), Some(0 | 10 | 15 | 20 | 30)) {
            return Ok(status);
        }
        let complaint =
            run.process.complaint().map(|line| format!(", saying {}", quoted(line.trim())));
        Err(self.failure(format!("failed with {status}{}", complaint.unwrap_or_default())))
    }

    fn gave_up(&self) -> Error {
        Stop::GaveUp(format!("solver {} gave up without an answer", quoted(self.program))).into()
    }
}

impl Sink for Outside<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result {
        if self.listing.is_some() {
            return Ok(());
        }
        self.variables = clause.iter().map(|lit| lit.index() + 1).fold(self.variables, usize::max);
        self.cnf.add(clause)
    }
}

impl Solver for Outside<'_> {
    fn solve(&mut self) -> Result<Verdict> {
        let was_asked = std::mem::replace(&mut self.asked, true);
        let mut run = match (self.listing.take(), self.listing_options) {
            (Some(run), _) => run,
            (None, Some(options)) if was_asked => self.start(options)?,
            _ => return self.solve_once(),
        };
        let verdict = self.list_next(&mut run)?;
        self.listing = Some(run);
        Ok(verdict)
    }

    fn lists_by_itself(&self) -> bool {
        self.listing_options.is_some()
    }

    fn conflicts(&self) -> Option<u64> {
        None
    }
}
