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
    /// The line of the last heading, if it names a place.
    opening: Option<usize>,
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

    pub fn enter(&mut self, block: Row, rows: &[(usize, usize)]) {
        let Row { kind, lines, is_keyed, sentence, label, index, .. } = block;
        let (len, count) = (self.shape.len, block.items.len() / kind.arity());
        let history = sentence.and_then(|_| self.sentences.get(&(label, kind)).copied());
        // Sentences of a kind that has given a solution are never headings.
        let topic = sentence.filter(|_| history != Some(Ok(())) && !block.is_cut);
        let mut reason = topic
            .and_then(|topic| self.heading(&block, topic))
            .or_else(|| self.excuse(&block, rows.len()));
        if let Some(number) = index
            && label > 0
            && kind != Kind::Indent
            && (reason.is_some() || sentence.is_none())
        {
            let promises = reason.is_none() || sentence == Some(Topic::Solutions);
            let labelled = if block.counts_up() { rows } else { &rows[..1] };
            (number..)
                .zip(labelled)
                .for_each(|(number, &(line, _))| self.count(label, number, line, promises));
        }
        let mut entry = Entry { lines, is_worded: sentence.is_some(), ..Entry::default() };
        if kind == Kind::Model {
            (entry.form, entry.places) =
                (Form::Model, block.items.iter().filter_map(|item| item.number()).collect());
        } else if reason.is_none() {
            let (Ledger { text, shape, reading, .. }, items) = (&*self, block.items);
            self.layouts
                .read(Block { text, shape, reading, kind, is_keyed, items, rows }, &mut entry);
            reason = (topic == Some(Topic::Figures) && entry.damage > 0).then_some(Reason::Figures);
        }
        if label > 0 && (sentence.is_some() || kind.arity() > 1 && index.is_none()) {
            self.sentences.insert((label, kind), reason.map_or(Ok(()), |_| Err(lines[0])));
        }
        if let Some(reason) = reason {
            return self.pass(lines, reason);
        }
        if let Some(Err(line)) = history {
            self.refuse(
                [line; 2],
                line,
                "it begins as a solution does, but too few lines like it follow",
            );
        }
        // `Start at a1`, above one `Move to …` too few.
        let lacks_one = sentence.is_some() && count + 1 == len && entry.places.len() < len;
        match (self.opening.filter(|line| lacks_one && line + 1 == lines[0]), entry.defects.first())
        {
            (Some(line), _) => self.refuse(
                [line, lines[1]],
                line,
                "it may be the first item of the solution below, but is unlike the others",
            ),
            (_, Some(Defect { line, reason })) if 2 * entry.misfits >= len.max(2) => {
                self.refuse(
                    lines,
                    *line,
                    &format!("it is too unlike a solution to be judged: {reason}"),
                );
            }
            _ => {
                self.solutions += 1;
                self.tell(Event::Solution(entry));
            }
        }
    }

    /// Sentences are headings if they are few or only count up, or if most of their values cannot be items.
    fn heading(&mut self, block: &Row, topic: Topic) -> Option<Reason> {
        let (len, count) = (self.shape.len, block.items.len() / block.kind.arity());
        if count > 2 && block.counts_up() {
            return Some(Reason::Words);
        }
        let fitting = block.items.iter().filter(|&&item| self.shape.fits(item)).count();
        if count > 2
            && (topic != Topic::Other || 2 * fitting > block.items.len() || count % len == 0)
        {
            return None;
        }
        if topic != Topic::Figures {
            let room = len.max(4).saturating_sub(self.loose.len());
            self.loose.extend(std::iter::repeat_n(block.lines[0], fitting.min(room)));
            self.opening = (fitting > 1 || block.items.iter().any(|item| item.is_square()))
                .then_some(block.lines[1]);
        }
        Some(Reason::Words)
    }

    /// Why a block without words is no solution, if there is a reason.
    fn excuse(&mut self, block: &Row, rows: usize) -> Option<Reason> {
        let (&Shape { subject, len, width, height, .. }, items) = (self.shape, &block.items);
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
        self.is_figure(&numbers, block.lines[0]).then_some(Reason::Figures)
    }

    /// Whether a line of one or two numbers is a size, a count or a solution's number.
    fn is_figure(&mut self, numbers: &[u32], line: usize) -> bool {
        let Shape { subject, len, most, .. } = *self.shape;
        let (is_first, is_placement) = (self.solutions == 0, subject == Subject::Placement);
        match *numbers {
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
                    self.count(0, number, line, false);
                } else if (number <= most || is_stump)
                    && !(is_first && (number >= most || !is_placement))
                {
                    // A lone 1 is as likely the start of a second solution.
                    let count = if number == 1 { 0 } else { number as usize };
                    self.claims.push([line, count, self.solutions]);
                }
                true
            }
            _ => false,
        }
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
