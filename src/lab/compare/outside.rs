//! One run of an outside program: it is timed first, and what it printed is checked afterwards.

use std::io;
use std::process::ExitStatus;

use itertools::Itertools;

use super::finding::{Ending, Finding};
use super::last_number::last_number;
use super::listing::Listing;
use super::mistake::{Mistake, MistakeKind};
use super::program::{self, Program};
use crate::board::quoted;
use crate::engine::Task;
use crate::format::{ReadError, decode_text};
use crate::instance::Instance;
use crate::lab::verify::{self, Options, Verdict, Verifier};
use crate::os::{Capture, Finish};
use crate::run::{Budget, Outcome, Stop};
use crate::sat::Claim;

/// The most characters of a program's text that a message quotes.
const LONGEST_EXCERPT: usize = 400;
/// How many of the last lines of standard error a crash shows.
const ERROR_LINES: usize = 5;

/// What a program is asked.
pub(super) struct Question<'a> {
    pub puzzle: &'a dyn Instance,
    pub file: Option<&'a str>,
    pub task: Task,
    pub unique: bool,
    pub bucket: Option<u8>,
}

impl Question<'_> {
    /// Runs `program` within `budget`, and checks its answer.
    pub fn put_to(&self, program: &Program, budget: &Budget) -> Finding {
        self.run(program, budget).unwrap_or_else(Finding::from)
    }

    fn run(&self, program: &Program, budget: &Budget) -> Result<Finding, Ending> {
        let words = program.words_for(self.puzzle, self.file);
        let words = words.map_err(|error| Ending::Failed(error.to_string()))?;
        let broken = |error: io::Error| {
            let name = quoted(&words[0].to_string_lossy());
            Ending::Failed(match error.kind() {
                io::ErrorKind::NotFound => {
                    format!("{name} was not found: install it, or give its path, as in ./mine")
                }
                _ => format!("{name} cannot be run: {error}"),
            })
        };
        let (input, limit) = (program::input(self.puzzle), Program::MAX_OUTPUT);
        let mut capture = Capture::start(&words, &input, limit.0).map_err(broken)?;
        let (status, time) = match capture.wait(|| budget.check()).map_err(broken)? {
            Finish::Exited(status, time) => (status, time),
            Finish::Stopped(stop) => return Err(Outcome::Stopped(stop).into()),
            Finish::Overflowed => {
                return Err(Ending::GaveUp(format!("it printed more than the limit of {limit}")));
            }
        };
        let text = decode_text(capture.output().map_err(broken)?);
        if !is_normal(status, text.as_deref().unwrap_or_default()) {
            return Err(crash(status, &capture.error_tail()));
        }
        let text = text.map_err(|error| not_understood(&error, ""))?;
        let mut finding = match self.task {
            Task::Count => self.count(&text)?,
            _ => self.check(&text, &budget.clone().with_timeout(Program::CHECKING_TIME))?,
        };
        finding.stats.seconds = finding.ending.is_finished().then_some(time.as_secs_f64());
        Ok(finding)
    }

    fn count(&self, text: &str) -> Result<Finding, Ending> {
        let size = self.puzzle.scale().map(|(_, size)| size);
        let (count, line) = last_number(text, size).map_err(|e| not_understood(&e, text))?;
        let ending = match count.bits() {
            0 => Ending::Impossible("it counted no solution".to_owned()),
            _ => Ending::Solved,
        };
        let mut finding = Finding { count: Some(count.to_string()), ..ending.into() };
        finding.printed.count_line = Some(line);
        Ok(finding)
    }

    fn check(&self, text: &str, budget: &Budget) -> Result<Finding, Ending> {
        let options = Options { unique: self.unique, ..Options::default() };
        let (mut first, mut listing) = (None, Listing::new(self.bucket));
        let read = Verifier::new(self.puzzle, &options).read(text, budget, &mut |solution| {
            listing.add(&solution);
            first.get_or_insert(solution);
        });
        let verdict = read.map_err(|error| match error {
            verify::Error::Read(error) => not_understood(&error, text),
            verify::Error::Stopped(Stop::Timeout) => Ending::GaveUp(format!(
                "its output could not be checked in {} s",
                Program::CHECKING_TIME.as_secs()
            )),
            verify::Error::Stopped(stop) => Outcome::Stopped(stop).into(),
            error => Ending::Failed(format!("its output could not be checked: {error}")),
        })?;
        if let Some(mistake) = first_mistake(&verdict, text) {
            let ending = Ending::Failed(format!("it {}", mistake.reason));
            return Ok(Finding { mistake: Some(mistake), ..ending.into() });
        }
        let mut finding = Finding::from(match first {
            Some(_) => Ending::Solved,
            None => without_solution(text)?,
        });
        finding.keep_solution(first);
        finding.printed.base = verdict.base;
        if self.task == Task::List {
            (finding.count, finding.listing) = (Some(verdict.valid.to_string()), Some(listing));
        }
        Ok(finding)
    }
}

/// An output without a solution means that there is none, unless it has a solver's word to the contrary.
fn without_solution(text: &str) -> Result<Ending, Ending> {
    match text.lines().rev().find_map(Claim::of) {
        Some(Claim::Satisfiable) => {
            Err(Ending::Failed("it says satisfiable, but printed no model".to_owned()))
        }
        Some(Claim::Unknown) => Err(Ending::GaveUp("it says that it does not know".to_owned())),
        _ => Ok(Ending::Impossible("it printed no solution".to_owned())),
    }
}

/// Whether a program ended well. A SAT solver does so with its answer as its exit code.
fn is_normal(status: ExitStatus, text: &str) -> bool {
    let is_answer = |line: &str| line.starts_with("s ") && Claim::of(line).is_some();
    status.success() || matches!(status.code(), Some(10 | 20 | 30)) && text.lines().any(is_answer)
}

fn crash(status: ExitStatus, errors: &str) -> Ending {
    let lines = errors.lines().map(str::trim).filter(|line| !line.is_empty());
    let end = lines.tail(ERROR_LINES).join(" / ");
    let end = match end.char_indices().nth_back(LONGEST_EXCERPT) {
        Some((cut, _)) => format!("…{}", &end[cut..]),
        None => end,
    };
    Ending::Failed(match end.is_empty() {
        true => format!("it ended with {status}, and wrote nothing to standard error"),
        false => format!("it ended with {status}, and its standard error ends: {end}"),
    })
}

fn not_understood(error: &ReadError, text: &str) -> Ending {
    let shown = match *error {
        ReadError::Malformed { line, .. } if !text.is_empty() => {
            format!("; that line is: {}", excerpt(text, [line, line]))
        }
        _ => String::new(),
    };
    Ending::Failed(format!("its output was not understood: {error}{shown}"))
}

fn first_mistake(verdict: &Verdict, text: &str) -> Option<Mistake> {
    let fault = verdict.faults.first()?;
    let (kind, what) = match verdict.wrong {
        0 => (MistakeKind::Repeats, "repeats a solution"),
        _ if fault.reason.starts_with("it repeats") => (MistakeKind::Repeats, "repeats a solution"),
        _ => (MistakeKind::Wrong, "prints a wrong solution"),
    };
    let read_as = verdict.read_as.iter().map(|how| format!("; read as {how}")).join("");
    let reason = format!(
        "{what} on line {}: {} ({}). Its output has {}{read_as}",
        fault.line,
        excerpt(text, fault.lines),
        fault.reason,
        verdict.reason
    );
    Some(Mistake { kind, reason, line: Some(fault.line), solution: None })
}

/// The lines from `first` to `last` on one line, cut short if they are long.
fn excerpt(text: &str, [first, last]: [usize; 2]) -> String {
    let lines = text.lines().take(last).skip(first.saturating_sub(1)).map(str::trim);
    let mut chars = Itertools::intersperse(lines, " / ").flat_map(str::chars);
    let start: String = chars.by_ref().take(LONGEST_EXCERPT).collect();
    start + if chars.next().is_some() { "…" } else { "" }
}
