//! An installed solver, run as `PROGRAM FORMULA.cnf` or by its own command, once for each question.
//!
//! Nothing that it prints is believed unchecked, except "unsatisfiable": each model must satisfy
//! every clause, and its exit code must agree with its words. A solver that can list all models
//! is asked to, once a second one is wanted.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::process::ExitStatus;
use std::task::Poll;

use super::interface::{SolveResult, Solver};
use super::program::Program;
use crate::board::quoted;
use crate::format::text::MAX_LINE;
use crate::os::{Process, TempFolder};
use crate::run::{Budget, Stats, Stop};
use crate::sat::cnf::{Assignment, Block, Cnf, Lit, Sink};
use crate::sat::dimacs::answer::{AnswerReader, Claim};
use crate::sat::dimacs::write::{write_clause, write_header};
use crate::sat::error::{Error, Result};

const WRITING: &str = "cannot write the solver's temporary file";
const FORMULA: &str = "formula.cnf";
const RESULT: &str = "result";

pub(super) struct Outside<'a> {
    program: Program<'a>,
    budget: &'a Budget,
    cnf: Cnf,
    variables: usize,
    /// The options that list all models, if the only clauses to come will block models.
    listing_options: Option<&'static [&'static str]>,
    asked: bool,
    /// The run that lists, which is not told of the clauses that block its models.
    listing: Option<Invocation>,
}

/// One run of the program. The process ends before its folder goes.
struct Invocation {
    process: Process,
    folder: TempFolder,
    reader: AnswerReader,
    models: VecDeque<Vec<Lit>>,
}

impl<'a> Outside<'a> {
    pub fn new(program: Program<'a>, lists_models: bool, budget: &'a Budget) -> Self {
        let listing_options = program.listing_options().filter(|_| lists_models);
        let cnf = Cnf::default();
        Outside { program, budget, cnf, variables: 0, listing_options, asked: false, listing: None }
    }

    fn failure(&self, problem: String) -> Error {
        Error::Solver { solver: self.program.name.to_owned(), problem }
    }

    fn bad_answer(&self, problem: String) -> Error {
        self.failure(format!("gave an answer that cannot be used: {problem}"))
    }

    fn start(&self, options: &[&str]) -> Result<Invocation> {
        let folder = TempFolder::new().map_err(Error::io(WRITING))?;
        let mut file = folder.create(FORMULA).map_err(Error::io(WRITING))?;
        write_header(&mut file, self.variables, self.cnf.len() as u64)
            .map_err(Error::io(WRITING))?;
        for (index, clause) in (0..).zip(self.cnf.iter()) {
            self.budget.poll(index)?;
            write_clause(&mut file, clause).map_err(Error::io(WRITING))?;
        }
        file.flush().map_err(Error::io(WRITING))?;

        let (formula, result) = (folder.join(FORMULA), folder.join(RESULT));
        let words = self.program.words(options, &formula, &result, self.budget.seed);
        let process = Process::spawn(&words, MAX_LINE.0).map_err(|error| {
            let runs = self.program.command.map(|_| quoted(self.program.path()));
            let runs = runs.map_or(String::new(), |path| format!("runs {path}, which "));
            self.failure(match error.kind() {
                io::ErrorKind::NotFound => {
                    format!("{runs}was not found: install it, or give its path")
                }
                _ => format!("{runs}cannot be run: {error}"),
            })
        })?;
        Ok(Invocation {
            process,
            folder,
            reader: AnswerReader::new(self.variables),
            models: VecDeque::new(),
        })
    }

    /// The next model that the run prints, checked.
    fn next_model(&self, run: &mut Invocation) -> Result<Option<Vec<Lit>>> {
        while run.models.is_empty() {
            let Some(line) = self.until_ready(|| run.process.line())? else { return Ok(None) };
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

    fn solve_once(&self) -> Result<SolveResult> {
        let mut run = self.start(self.program.solving_options())?;
        let mut model = self.next_model(&mut run)?;
        while self.next_model(&mut run)?.is_some() {}
        let status = self.wait(&mut run)?;
        let result = run.folder.open(RESULT).and_then(io::read_to_string).ok();
        // Only some solvers are given a result file, and Glucose leaves it empty when it gives up.
        if let Some(text) = result.filter(|text| !text.trim().is_empty()) {
            run.reader = AnswerReader::new(self.variables);
            for line in text.lines() {
                let found = run.reader.read(line).map_err(|problem| self.bad_answer(problem))?;
                model = found.first().map(|found| self.checked(found)).transpose()?.or(model);
            }
        }
        match (run.reader.finish().map_err(|problem| self.bad_answer(problem))?, model) {
            (_, Some(model)) => Ok(SolveResult::Model(model)),
            (Claim::Unsatisfiable, _) if matches!(status.code(), Some(0 | 20)) => {
                Ok(SolveResult::Unsatisfiable)
            }
            (Claim::Unsatisfiable, _) => {
                Err(self.failure(format!("said unsatisfiable, but ended with {status}")))
            }
            _ => Err(self.gave_up()),
        }
    }

    fn list_next(&self, run: &mut Invocation) -> Result<SolveResult> {
        if let Some(model) = self.next_model(run)? {
            // The formula has been read, so its file need not stay for as long as the listing takes.
            run.folder.delete();
            return Ok(SolveResult::Model(model));
        }
        let status = self.wait(run)?;
        let claim = run.reader.finish().map_err(|problem| self.bad_answer(problem))?;
        let is_complete = claim != Claim::Unknown && matches!(status.code(), Some(20 | 30));
        if is_complete { Ok(SolveResult::Unsatisfiable) } else { Err(self.gave_up()) }
    }

    /// The status of a run that ended in the way that solvers do.
    fn wait(&self, run: &mut Invocation) -> Result<ExitStatus> {
        let status = self.until_ready(|| run.process.status())?;
        // cryptominisat5 gives up with 15.
        if matches!(status.code(), Some(0 | 10 | 15 | 20 | 30)) {
            return Ok(status);
        }
        let complaint =
            run.process.last_error_line().map(|line| format!(", saying {}", quoted(line.trim())));
        Err(self.failure(format!("failed with {status}{}", complaint.unwrap_or_default())))
    }

    /// Repeats `poll` for as long as the budget lasts.
    fn until_ready<T>(&self, mut poll: impl FnMut() -> io::Result<Poll<T>>) -> Result<T> {
        loop {
            self.budget.check()?;
            if let Poll::Ready(value) = poll().map_err(Error::io("cannot wait for the solver"))? {
                return Ok(value);
            }
        }
    }

    fn gave_up(&self) -> Error {
        Stop::GaveUp(format!("solver {} gave up without an answer", quoted(self.program.name)))
            .into()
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
    fn solve(&mut self) -> Result<SolveResult> {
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

    fn work(&self) -> Stats {
        Stats::default()
    }
}
