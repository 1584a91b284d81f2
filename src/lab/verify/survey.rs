//! One pass over a file under one reading: faults, repeats and traits, and its valid solutions.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::account::{Account, LineAccount};
use super::error::Error;
use super::models;
use super::options::Options;
use super::set::SolutionSet;
use super::verdict::{Finding, TourTraits, Verdict};
use crate::format::solutions::{Defect, Entry, Event, Form, Pattern, Reading, Reason, Source};
use crate::format::{MAX_FILE, ReadError};
use crate::instance::Instance;
use crate::instance::checker::Checker;
use crate::instance::classes::Classes;
use crate::instance::marking::Traits;
use crate::lab::numbering::Numbering;
use crate::run::Budget;

/// A sample has at least this many items, and three solutions, unless the file is shorter.
const SAMPLE_ITEMS: usize = 5_000;
/// A verdict keeps so many wrong solutions, of up to so many items: those of the largest labelled board.
const MOST_ATTEMPTS: usize = 20;
const ATTEMPT_ITEMS: usize = 10_000;
/// Progress is told after so many solutions, as telling it waits for every pending write to memory.
const PROGRESS_STEP: u64 = 256;

/// How much of a file to survey.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Sample,
    Whole,
    /// The whole, with an account of every line.
    Explained,
}

/// How many solutions need numbers from 0, and how many from 1. Those that need both have no vote.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Votes([u64; 2]);

impl Votes {
    /// The base that more solutions need.
    pub fn majority(self) -> Option<u32> {
        match self.0[0].cmp(&self.0[1]) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }
}

/// A file, and what is asked of it.
pub(super) struct Surveyor<'a> {
    pub reader: Source<'a>,
    pub options: &'a Options,
    /// The numbering of a solver's models, if one is given.
    pub numbering: Option<Numbering<'a>>,
    pub puzzle: &'a dyn Instance,
    text: &'a str,
    has_pattern: bool,
    budget: &'a Budget,
}

impl<'a> Surveyor<'a> {
    pub fn new(
        puzzle: &'a dyn Instance,
        text: &'a str,
        options: &'a Options,
        pattern: Option<&'a Pattern>,
        budget: &'a Budget,
    ) -> Result<Self, ReadError> {
        if text.len() as u64 > MAX_FILE.0 {
            return Err(ReadError::TooLarge(MAX_FILE));
        }
        Ok(Surveyor {
            reader: Source::new(text, puzzle.layout(), pattern)?,
            numbering: None,
            options,
            puzzle,
            text,
            has_pattern: pattern.is_some(),
            budget,
        })
    }

    pub fn survey(&self, reading: Reading, extent: Extent) -> Result<Survey<'_>, Error> {
        let Surveyor { puzzle, options, budget, .. } = *self;
        let mut survey = Survey {
            surveyor: self,
            reading,
            checker: Checker::of(puzzle).within(budget),
            numbering: self.numbering.clone(),
            classes: options.unique.then(|| Classes::of_instance(puzzle)),
            known: SolutionSet::new(puzzle),
            origins: Vec::new(),
            forms: Vec::new(),
            valid_kin: 0,
            doubts: Vec::new(),
            votes: Default::default(),
            echoes: 0,
            damage: 0,
            faulty: None,
            unread: None,
            account: if extent == Extent::Explained {
                Account::of(self.text)
            } else {
                Account::default()
            },
            is_whole: true,
            verdict: Verdict::new(puzzle, options.unique),
        };
        let (len, mut events, mut blocks) = (puzzle.solution_len().max(1), 0, 0);
        budget.check()?;
        budget.progress.begin(0);
        let mut ended = Ok(());
        self.reader.read(reading, &mut |event| {
            events += 1;
            blocks += usize::from(!matches!(event, Event::Passed(..)));
            survey.is_whole = extent != Extent::Sample || blocks <= (SAMPLE_ITEMS / len).max(3);
            match event {
                Event::Solution(mut entry) => survey.add(&mut entry),
                Event::Passed(lines, reason) => survey.pass(lines, reason),
                Event::Unread(lines, cause) => survey.give_up(lines, cause),
            }
            ended = budget.poll(events * len.next_power_of_two() as u64 / 8);
            if ended.is_ok() && survey.is_whole {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        survey.checker.stop().map_or(ended, Err)?;
        survey.settle_doubts();
        Ok(survey)
    }
}

/// Where a known solution first stands, and a bit for each form that it was shown in.
struct Origin {
    number: u32,
    line: u32,
    forms: u32,
}

pub(super) struct Survey<'a> {
    surveyor: &'a Surveyor<'a>,
    pub reading: Reading,
    checker: Checker<'a>,
    numbering: Option<Numbering<'a>>,
    classes: Option<Classes<'a>>,
    /// The valid solutions in their printed form, or the least of each one's class.
    known: SolutionSet,
    origins: Vec<Origin>,
    pub forms: Vec<Form>,
    /// The [`kin`] of the valid entries.
    valid_kin: u64,
    /// For each form, the first wrong entry that may also be no solution at all.
    doubts: Vec<(u64, [usize; 2], Defect)>,
    pub votes: [Votes; 2],
    /// How many entries show a known solution in another form.
    pub echoes: u64,
    /// A measure of how wrong the file is, which is 0 just where every entry is a solution.
    pub damage: usize,
    /// The form and the places of the last entry, if it was wrong. A repeat has no places.
    faulty: Option<(Form, Vec<u32>)>,
    unread: Option<Defect>,
    account: Account,
    pub is_whole: bool,
    pub verdict: Verdict,
}

/// A bit that entries share if they are written alike.
fn kin(entry: &Entry) -> u64 {
    let form = if entry.form == Form::Flat { Form::Grid } else { entry.form };
    1 << (2 * form as u32 + u32::from(entry.is_worded))
}

impl Survey<'_> {
    fn pass(&mut self, lines: [usize; 2], reason: Reason) {
        self.verdict.headings += usize::from(!matches!(reason, Reason::Blank | Reason::Rule))
            * (lines[1] + 1 - lines[0]);
        self.account.pass(lines, reason);
    }

    fn give_up(&mut self, lines: [usize; 2], cause: Defect) {
        self.damage += 2 * self.surveyor.puzzle.solution_len() + Entry::MOST_DEFECTS;
        self.account.unread(lines, &cause.reason);
        if self.unread.as_ref().is_none_or(|first| cause.line < first.line) {
            self.unread = Some(cause);
        }
    }

    fn add(&mut self, entry: &mut Entry) {
        let Surveyor { puzzle, budget, .. } = *self.surveyor;
        if entry.form == Form::Model
            && let Err(reason) =
                models::decode(puzzle, &mut self.numbering, self.unread.is_none(), entry, budget)
        {
            return self.give_up(entry.lines, Defect { line: entry.lines[0], reason });
        }

        self.verdict.solutions += 1;
        if self.verdict.solutions.is_multiple_of(PROGRESS_STEP) {
            budget.progress.advance(PROGRESS_STEP);
        }
        if let (Some(kind), [zero, one]) = (entry.form.numbers(), entry.needs_base) {
            self.votes[kind].0[usize::from(one)] += u64::from(zero != one);
        }
        if !self.forms.contains(&entry.form) {
            self.forms.push(entry.form);
        }
        let (base, mut defects) =
            (self.reading.base(entry.form).unwrap_or(1), entry.defects.clone());
        defects.extend(
            puzzle.broken_rules(entry, base, &mut |places, most| self.checker.faults(places, most)),
        );
        let last = self.faulty.take().filter(|last| last.0 != entry.form);
        let number = match defects.is_empty() {
            true => self.accept(entry, puzzle, last.is_some_and(|last| last.1.is_empty())),
            // A wrong solution that is shown again at once is one wrong solution.
            false if entry.damage == 0 && last.is_some_and(|last| last.1 == entry.places) => {
                self.count_as_echo()
            }
            false => self.reject(entry, defects),
        };
        self.account.solution(entry.lines, number);
    }

    /// Takes back the count of the entry at hand, and returns the number of the one before.
    fn count_as_echo(&mut self) -> u64 {
        (self.verdict.solutions, self.echoes) = (self.verdict.solutions - 1, self.echoes + 1);
        self.verdict.solutions
    }

    /// Takes a valid entry, which may follow a repeat in another form, and returns its number.
    fn accept(&mut self, entry: &mut Entry, puzzle: &dyn Instance, follows_repeat: bool) -> u64 {
        let (mut key, form) = (std::mem::take(&mut entry.places), 1 << entry.form as u32);
        let traits = puzzle.traits(&key);
        match &self.classes {
            Some(classes) => key = classes.representative(&key),
            None => puzzle.normalise(&mut key),
        }
        self.valid_kin |= kin(entry);
        match self.known.insert(key) {
            None => {
                self.origins.push(Origin {
                    number: self.verdict.solutions as u32,
                    line: entry.lines[0] as u32,
                    forms: form,
                });
                self.verdict.valid += 1;
                traits.inspect(|traits| self.describe(entry, traits));
            }
            // Programs often print a list and also draw it.
            Some(index) if self.origins[index].forms & form == 0 => {
                self.origins[index].forms |= form;
                self.count_as_echo();
                return self.origins[index].number.into();
            }
            Some(_) if follows_repeat => return self.count_as_echo(),
            Some(index) => {
                self.faulty = Some((entry.form, Vec::new()));
                let Origin { number, line, .. } = self.origins[index];
                let sense = puzzle
                    .repeats_up_to(self.classes.is_some())
                    .map_or(String::new(), |sense| format!(", up to {sense}"));
                self.verdict.repeated += 1;
                let reason = format!("it repeats solution {number} on line {line}{sense}");
                self.report(entry, vec![Defect { line: entry.lines[0], reason }]);
            }
        }
        self.verdict.solutions
    }

    fn describe(&mut self, entry: &Entry, traits: &Traits) {
        self.verdict.traits.get_or_insert_default().add(traits);
        if self.verdict.tours.len() < Verdict::MOST_TOURS {
            self.verdict.tours.push(TourTraits::new(
                self.verdict.solutions,
                entry.lines[0],
                traits,
            ));
        }
    }

    /// Takes a wrong entry, and returns its number.
    fn reject(&mut self, entry: &Entry, defects: Vec<Defect>) -> u64 {
        // Joining two short lists must not pass for a repair, unless it makes a solution.
        let joins = if entry.form == Form::Columns { entry.lines[1] - entry.lines[0] } else { 0 };
        self.damage += entry.damage
            + entry.misfits
            + defects.len()
            + joins.min(1) * 3 * self.surveyor.puzzle.solution_len();
        if (entry.is_worded || entry.misfits > 0)
            && self.doubts.iter().all(|doubt| doubt.0 != kin(entry))
        {
            self.doubts.push((kin(entry), entry.lines, defects[0].clone()));
        }
        self.faulty = (entry.damage == 0 && entry.places.len() <= SAMPLE_ITEMS)
            .then(|| (entry.form, entry.places.clone()));
        self.verdict.wrong += 1;
        if self.verdict.attempts.len() < MOST_ATTEMPTS && entry.places.len() <= ATTEMPT_ITEMS {
            self.verdict.attempts.push((self.verdict.solutions, entry.places.clone()));
        }
        self.report(entry, defects);
        self.verdict.solutions
    }

    fn report(&mut self, entry: &Entry, defects: Vec<Defect>) {
        let Verdict { faults, faults_left_out, solutions, .. } = &mut self.verdict;
        let room = Verdict::MOST_FAULTS.saturating_sub(faults.len());
        *faults_left_out |= defects.len() > room || defects.len() >= Entry::MOST_DEFECTS;
        let finding = |Defect { line, reason }| Finding {
            line,
            solution: *solutions,
            lines: entry.lines,
            reason,
        };
        faults.extend(defects.into_iter().take(room).map(finding));
    }

    /// What fits badly, in a form that none of the file's valid solutions has, is not understood.
    fn settle_doubts(&mut self) {
        for (kin, lines, Defect { line, reason }) in std::mem::take(&mut self.doubts) {
            if self.valid_kin > 0 && self.valid_kin & kin == 0 {
                self.give_up(
                    lines,
                    Defect {
                        line,
                        reason: format!(
                            "it is unlike the file's solutions, and as one of them {reason}"
                        ),
                    },
                );
            }
        }
    }

    /// Whether the file has numbers of this kind. A graph's keep their base unless one is given.
    pub fn has_base(&self, kind: usize) -> bool {
        let is_open = |form: Form| form != Form::Vertices || self.surveyor.options.base.is_some();
        self.forms.iter().any(|&form| form.numbers() == Some(kind) && is_open(form))
    }

    pub fn into_account(self) -> Vec<LineAccount> {
        self.account.0
    }

    /// The verdict so far and the valid solutions, unless a line was not understood.
    pub fn conclude(mut self) -> Result<(Verdict, SolutionSet), ReadError> {
        if let Some(Defect { line, reason }) = self.unread.take() {
            return Err(ReadError::Malformed { line, cause: reason });
        }
        if self.surveyor.has_pattern
            && self.forms.is_empty()
            && !self.surveyor.text.trim().is_empty()
        {
            return Err(ReadError::Empty("solution: no line matches the pattern"));
        }
        if !self.forms.is_empty() {
            self.explain();
        }
        Ok((self.verdict, self.known))
    }

    /// Says how the file was read, and what else it might have meant.
    fn explain(&mut self) {
        let kinds = (0..2).filter(|&kind| self.has_base(kind)).collect_vec();
        let bases =
            kinds.iter().map(|&kind| self.reading.bases[kind].unwrap_or(1)).dedup().collect_vec();
        let verdict = &mut self.verdict;
        (verdict.base, verdict.swapped) = (bases.first().copied(), self.reading.swapped);
        let numbered = (!bases.is_empty())
            .then(|| format!("numbered from {}", bases.iter().format(", with coordinates from ")));
        let parts = [self.forms.iter().join(" and ")].into_iter().chain(numbered).chain(
            self.numbering
                .iter()
                .filter(|_| self.forms.contains(&Form::Model))
                .map(|numbering| format!("with {}", numbering.words())),
        );
        verdict.read_as = Some(parts.chain(self.reading.assumptions(&self.forms)).join(", "));

        let mut note = |text: String| verdict.notes.push(text);
        if self.reading.swapped {
            let (width, height) = self.surveyor.reader.swapped_sides();
            note(format!("width and height are swapped: the file was read as {width}x{height}"));
        }
        if self.echoes > 0 {
            note("a solution that is shown again in another form counts once".to_owned());
        }
        match self.votes[kinds.first().copied().unwrap_or(0)].0 {
            _ if self.surveyor.options.base.is_some() => {}
            [zeros, ones] if self.forms == [Form::Vertices] && zeros != ones => {
                let other = u32::from(ones > zeros);
                note(format!(
                    "the graph keeps its own vertex numbers: if this file counts from {other}, give --base {other}"
                ));
            }
            [zeros, ones] if !kinds.is_empty() && zeros.min(ones) > 0 && verdict.wrong > 0 => {
                let doubt = if zeros == ones {
                    "the base is ambiguous"
                } else {
                    "the base goes by majority"
                };
                note(format!(
                    "{doubt}, as {zeros} of the solutions count from 0 and {ones} from 1: --base 0 or --base 1 settles it"
                ));
            }
            _ => {}
        }
    }
}
