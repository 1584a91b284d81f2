//! The last stage: each block is a solution, is passed over for a reason, or is not understood.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use itertools::Itertools;

use super::block::{Block, Layouts};
use super::entry::{Defect, Entry, Form};
use super::item::{Item, Shape, Subject};
use super::reading::Reading;
use super::row::{Kind, Reason, Row, Topic};

/// What some lines of a file are.
pub(crate) enum Event {
    Solution(Entry),
    Passed([usize; 2], Reason),
    /// It may be a solution, but no reading fits it.
    Unread([usize; 2], Defect),
}

/// Labels that count up, as `Solution 1`, `Solution 2`. Each promises a solution.
#[derive(Clone, Copy)]
struct Series {
    number: u32,
    line: usize,
    /// How many solutions came before its first label, and before its last.
    before: [usize; 2],
    /// Its word is one such as `Solution`.
    promises: bool,
}

pub(super) struct Ledger<'a> {
    pub shape: &'a Shape,
    pub reading: &'a Reading,
    pub solutions: usize,
    pub is_stopped: bool,
    text: &'a str,
    layouts: &'a dyn Layouts,
    visit: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    series: HashMap<u64, Series>,
    /// For each kind of sentence: it gave a solution, or else the line where it was passed over.
    sentences: HashMap<(u64, Kind), Result<(), usize>>,
    /// Lines that are harmless only as the number of solutions: each with its number, and the solutions before it.
    claims: Vec<[usize; 3]>,
    /// The line of each value in a heading that might be an item, until there are enough for a solution.
    loose: Vec<usize>,
    /// The last heading that names a place.
    opening: usize,
    /// The marks that are pieces where they stand alone on a line.
    pieces: Vec<u64>,
}

impl<'a> Ledger<'a> {
    pub fn new(
        text: &'a str,
        layouts: &'a dyn Layouts,
        shape: &'a Shape,
        reading: &'a Reading,
        visit: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Self {
        let (solutions, is_stopped, series, sentences, claims, loose, opening) = Default::default();
        Ledger {
            shape,
            reading,
            solutions,
            is_stopped,
            text,
            layouts,
            visit,
            series,
            sentences,
            claims,
            loose,
            opening,
            pieces: vec!['q'.into()],
        }
    }

    fn tell(&mut self, event: Event) {
        self.is_stopped = self.is_stopped || (self.visit)(event).is_break();
    }

    pub fn pass(&mut self, lines: [usize; 2], reason: Reason) {
        // `[]` or `null` is "none" in a file without solutions, and a lost one among others.
        self.claims.extend((reason == Reason::Nothing).then_some([lines[0], 0, 0]));
        self.tell(Event::Passed(lines, reason));
    }

    pub fn refuse(&mut self, lines: [usize; 2], line: usize, cause: &str) {
        self.tell(Event::Unread(lines, Defect { line, reason: cause.to_owned() }));
    }

    pub fn enter(&mut self, row: Row, rows: &[(usize, usize)]) {
        let Row { kind, lines, is_keyed, sentence, label, index, .. } = row;
        let (len, count) = (self.shape.len, row.items.len() / kind.arity());
        let history = sentence.and_then(|_| self.sentences.get(&(label, kind)).copied());
        let new_topic = sentence.filter(|_| history != Some(Ok(())) && !row.is_cut);
        let fitting =
            sentence.map_or(0, |_| row.items.iter().filter(|&&item| self.shape.fits(item)).count());
        let mut reason = match new_topic {
            Some(_) if count < 3 || row.counts_up() => Some(Reason::Words),
            Some(Topic::Other) if 2 * fitting <= row.items.len() && count % len > 0 => {
                Some(Reason::Words)
            }
            _ => self.excuse(&row, rows.len()),
        };
        if let Some(number) = index.filter(|_| {
            label > 0 && kind != Kind::Indent && (reason.is_some() || sentence.is_none())
        }) {
            let promises = reason.is_none() || sentence == Some(Topic::Solutions);
            let labelled = if reason.is_some() && row.counts_up() { rows } else { &rows[..1] };
            (number..)
                .zip(labelled)
                .for_each(|(number, &(line, _))| self.count(label, number, line, promises));
        }
        if reason == Some(Reason::Words)
            && sentence != Some(Topic::Figures)
            && !(count > 2 && row.counts_up())
        {
            self.loose.extend(std::iter::repeat_n(
                lines[0],
                if self.loose.len() <= len.max(4) { fitting } else { 0 },
            ));
            self.opening = if fitting > 1 || row.items.iter().any(|item| item.is_square()) {
                lines[1]
            } else {
                0
            };
        }
        let lacks_opening = sentence.is_some()
            && count + 1 == len
            && self.opening > 0
            && self.opening + 1 == lines[0];
        let mut entry = Entry { lines, is_worded: sentence.is_some(), ..Entry::default() };
        if kind == Kind::Model {
            (entry.form, entry.places) =
                (Form::Model, row.items.iter().filter_map(|item| item.number()).collect());
        } else if reason.is_none() {
            let Ledger { text, shape, reading, .. } = *self;
            self.layouts.read(
                Block { text, shape, reading, kind, is_keyed, items: row.items, rows },
                &mut entry,
            );
            reason =
                (new_topic == Some(Topic::Figures) && entry.damage > 0).then_some(Reason::Figures);
        }
        if label > 0 && (sentence.is_some() || kind.arity() > 1 && index.is_none()) {
            self.sentences.insert((label, kind), reason.map_or(Ok(()), |_| Err(lines[0])));
        }
        if let (None, Some(Err(line))) = (reason, history) {
            self.refuse(
                [line; 2],
                line,
                "it begins as a solution does, but too few lines like it follow",
            );
        }
        match (reason, entry.defects.first()) {
            (Some(reason), _) => self.pass(lines, reason),
            _ if lacks_opening && entry.places.len() < len => {
                self.refuse(
                    [self.opening, lines[1]],
                    self.opening,
                    "it may be the first item of the solution below, but is unlike the others",
                );
            }
            (_, Some(defect)) if 2 * entry.misfits >= len.max(2) => {
                self.refuse(
                    lines,
                    defect.line,
                    &format!("it is too unlike a solution to be judged: {}", defect.reason),
                );
            }
            _ => {
                self.solutions += 1;
                self.tell(Event::Solution(entry));
            }
        }
    }

    /// Why a block without words is no solution, if there is a reason.
    fn excuse(&mut self, block: &Row, rows: usize) -> Option<Reason> {
        let (&Shape { subject, len, width, height, most, .. }, items) = (self.shape, &block.items);
        let (is_first, is_placement) = (self.solutions == 0, subject == Subject::Placement);
        if is_first && block.kind.is_grid(self.shape) && items.len() == width * height && len > 3 {
            // A tour's first square may be marked.
            let runs = items
                .iter()
                .dedup_by(|a, b| a == b || a.text(self.text) == "-1" && b.text(self.text) == "-1");
            return (runs.take(4).count() <= if is_placement { 1 } else { 3 })
                .then_some(Reason::EmptyBoard);
        }
        if block.kind == Kind::Indent {
            self.pieces.extend(
                (rows >= len.min(3) && !self.pieces.contains(&block.label)).then_some(block.label),
            );
            return (!self.pieces.contains(&block.label)).then_some(Reason::Rule);
        }
        if block.is_ruled() {
            return (rows < height).then_some(Reason::Rule);
        }
        if block.kind != Kind::Numbers
            || rows > 1
            || block.is_cut
            || items.len() > 2
            || items.len() >= len
        {
            return None;
        }
        let numbers = items.iter().copied().map(Item::number).collect::<Option<Vec<_>>>()?;
        let is_figure = match numbers[..] {
            [_, _] if self.reading.coded.is_some() && !is_first => false,
            // A size, or the answer to a prompt for the first square.
            [a, b] => {
                b > most || is_first && (subject == Subject::Numbering || a == most && b == most)
            }
            [number] => {
                let is_next = self
                    .series
                    .get(&0)
                    .map_or(is_first && number <= 1, |last| last.number + 1 == number);
                // `41` may be what is left of `41582736`.
                let is_stump = is_placement
                    && len <= 10
                    && !is_first
                    && number / 10 != number % 10
                    && (number / 10).max(number % 10) <= most;
                if is_next && (is_first || self.series[&0].before[1] < self.solutions) {
                    self.count(0, number, block.lines[0], false);
                } else if (number <= most || is_stump)
                    && !(is_first && (number >= most || !is_placement))
                {
                    // A lone 1 is as likely the start of a second solution.
                    self.claims.push([
                        block.lines[0],
                        if number == 1 { 0 } else { number as usize },
                        self.solutions,
                    ]);
                }
                true
            }
            _ => false,
        };
        is_figure.then_some(Reason::Figures)
    }

    /// Takes a numbered label, and reports the one before it if no solution lies between them.
    fn count(&mut self, label: u64, number: u32, line: usize, promises: bool) {
        let last = self.series.get(&label).copied().filter(|last| last.number + 1 == number);
        let first = last.map_or(self.solutions, |last| last.before[0]);
        self.series
            .insert(label, Series { number, line, before: [first, self.solutions], promises });
        if let Some(last) = last.filter(|last| {
            last.before[1] == self.solutions && (promises || first == 0 && self.solutions > 0)
        }) {
            self.refuse([last.line; 2], last.line, "no solution follows this heading");
        }
    }

    /// Settles what depends on the number of solutions.
    pub fn close(mut self) {
        let total = self.solutions;
        for series in std::mem::take(&mut self.series).into_values() {
            let is_next = series.promises && series.number as usize == total + 1;
            if total > 0 && series.before[1] == total && (series.before[0] == 0 || is_next) {
                self.refuse([series.line; 2], series.line, "no solution follows this heading");
            }
        }
        if total == 0 && self.loose.len() >= self.shape.len.max(4) {
            let line = self.loose[0];
            self.refuse(
                [line; 2],
                line,
                "the numbers from here on may be a solution, in a layout that is not known",
            );
        }
        // Each solution may be shown in two forms.
        for [line, count, before] in std::mem::take(&mut self.claims) {
            if ![count, 2 * count].contains(&total) || ![0, total].contains(&before) {
                self.refuse(
                    [line; 2],
                    line,
                    "it is neither a solution nor the number of solutions",
                );
            }
        }
    }
}
