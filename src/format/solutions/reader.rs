//! A file of solutions, and the readings that its first rows make worth trying.

use std::ops::ControlFlow;

use itertools::{Itertools, iproduct};

use super::block::Layouts;
use super::entry::Form;
use super::gather::Gatherer;
use super::item::{Item, Shape, Subject, Value};
use super::ledger::{Event, Ledger};
use super::lines::Lines;
use super::lines::pattern::Pattern;
use super::lines::phrase::MOST_FIELDS;
use super::reading::{Axes, Ends, Reading};
use super::row::{Kind, Piece, Row, STEP_WORDS, is_among};

/// The readings come from about so many bytes.
const HEAD: usize = 1 << 18;

pub(crate) struct Reader<'a> {
    text: &'a str,
    layouts: &'a dyn Layouts,
    pattern: Option<&'a Pattern>,
    pub shape: Shape,
}

impl<'a> Reader<'a> {
    /// A reader of `text`, which is at most [`MAX_FILE`](crate::format::MAX_FILE) long.
    pub fn new(text: &'a str, layouts: &'a dyn Layouts, pattern: Option<&'a Pattern>) -> Self {
        Reader { text, layouts, pattern, shape: layouts.shape(false) }
    }

    fn with_lines<T>(&self, text: &str, work: impl FnOnce(Lines) -> T) -> T {
        let name = |text: &str| self.layouts.name(text);
        work(Lines::new(text, &self.shape, self.layouts.has_names().then_some(&name), self.pattern))
    }

    /// Accounts for every line, until `visit` has had enough.
    pub fn read(&self, reading: Reading, visit: &mut dyn FnMut(Event) -> ControlFlow<()>) {
        let shape = self.layouts.shape(reading.swapped);
        let gatherer = Gatherer::new(Ledger::new(self.text, self.layouts, &shape, &reading, visit));
        self.with_lines(self.text, |lines| gatherer.run(lines));
    }

    /// The readings for which the file's head gives some reason, the plainest first.
    pub fn readings(&self) -> Vec<Reading> {
        let Shape { subject, len, width, height, .. } = self.shape;
        let end = (HEAD.min(self.text.len())..).find(|&end| self.text.is_char_boundary(end));
        let head = &self.text[..end.unwrap_or(0)];
        let row = |piece| if let Piece::Row(row) = piece { Some(row) } else { None };
        let rows = self.with_lines(head, |lines| lines.filter_map(row).take(5000).collect_vec());
        let either =
            |worth_trying: bool| [false, true].into_iter().take(1 + usize::from(worth_trying));
        let swaps = either(subject == Subject::Numbering && width != height);
        if let Some(pattern) = self.pattern {
            let (arity, step) = (pattern.arity(), pattern.has_step.then_some(0));
            let reading = |(ends, swapped)| Reading {
                ends,
                swapped,
                arity,
                step,
                axes: Axes::MATRIX,
                ..Reading::default()
            };
            return iproduct!([Ends::AtGap, Ends::WhenFull], swaps).map(reading).collect();
        }
        // A heading, or a prompt such as `Start (row, col): 1 1`, says nothing of the solutions.
        let is_heading = |like: &[Row]| {
            let items = like.iter().flat_map(|row| row.items.clone()).collect();
            like[0].sentence.is_some()
                && (like.len() == 1 && like[0].items.len() <= MOST_FIELDS.min(len - 1)
                    || Row { items, ..like[0].clone() }.counts_up())
        };
        let (headings, data): (Vec<_>, Vec<_>) =
            rows.chunk_by(Row::goes_on_with).partition(|like| is_heading(like));
        let lone = headings.into_iter().flatten().map(|row| row.lines[0]).collect_vec();
        let rows = data.concat();
        let of_kind = |kind| rows.iter().filter(move |row| row.kind == kind);
        let lines =
            (1..).zip(head.lines()).filter(|(number, _)| lone.binary_search(number).is_err());
        let words = lines.flat_map(|(_, line)| line.split(|c: char| !c.is_alphabetic()));
        let words = words.filter(|word| !word.is_empty()).take(200).collect_vec();
        let is_wrapped = of_kind(Kind::Model).count() < rows.len() && rows.len() > 1
            || rows.iter().any(|row| row.kind.arity() > 1);
        let is_wide = |row: &Row| {
            matches!(row.kind, Kind::Numbers | Kind::Cells) && row.items.len() >= 2 * width
        };
        let has_panels = subject != Subject::Sequence
            && (rows.iter().filter(|row| is_wide(row)).count() > 1
                || rows.iter().tuple_windows().any(|(a, b)| a.lines == b.lines));
        let is_list = |row: &&Row| {
            row.sentence.is_none() && !matches!(row.kind, Kind::Cells | Kind::Indent | Kind::Model)
        };
        let lengths = rows.iter().filter(is_list).map(|row| row.items.len());
        let most = if subject == Subject::Numbering { MOST_FIELDS } else { 3 };
        let arities = lengths.clone().filter(|count| {
            (2..=most).contains(count) && (*count != len || subject != Subject::Placement)
        });
        let mut layouts = vec![Reading {
            marks: marks(of_kind(Kind::Cells), len),
            axes: axes(&words),
            ..Reading::default()
        }];
        let plain = layouts[0];
        layouts.extend(arities.unique().map(|arity| Reading { arity, ..plain }));
        if subject != Subject::Sequence {
            layouts.extend(
                lengths
                    .clone()
                    .any(|count| count > 2 && count % 2 == 0)
                    .then_some(Reading { wraps: true, ..plain }),
            );
            layouts.extend(has_panels.then_some(Reading { panels: true, ..plain }));
            let codes = [Form::Indices, Form::Digits]
                .into_iter()
                .take(if width.max(height) <= 10 { 2 } else { 1 });
            let is_coded = |row: &Row| {
                subject == Subject::Numbering
                    || row.items.iter().any(|item| item.number() > Some(len as u32))
            };
            let has_codes = rows.iter().any(|row| {
                row.kind.arity() <= 2
                    && row.kind != Kind::Model
                    && row.items[0].number().is_some()
                    && is_coded(row)
            });
            let has_twos = subject == Subject::Numbering && lengths.clone().any(|count| count == 2);
            let tuples =
                [(0, None), (2, None), (2, Some(0))].into_iter().take(if has_twos { 3 } else { 1 });
            layouts.extend(iproduct!(codes.filter(|_| has_codes), [true, false], tuples).map(
                |(form, from_top, (arity, step))| Reading {
                    coded: Some(form),
                    axes: Axes { row_first: true, from_top },
                    arity,
                    step,
                    ..plain
                },
            ));
        }
        // Programs that print tours count rows from either edge.
        if subject == Subject::Numbering && plain.axes != Axes::default() {
            let pairs = layouts.iter().filter(|layout| layout.coded.is_none());
            layouts.extend(
                pairs.map(|&layout| Reading { axes: Axes::default(), ..layout }).collect_vec(),
            );
        }
        let first = |list| words.iter().position(|word| is_among(word, list));
        let steps = match (subject, first(STEP_WORDS), first("vertex node city")) {
            (Subject::Sequence, Some(step), Some(vertex)) => vec![Some(usize::from(vertex < step))],
            (Subject::Sequence, ..) if is_wrapped => vec![Some(0), None],
            _ => vec![None],
        };
        // A list that counts 1, 2, 3, … is a wrong placement, unless a board or labels go with it.
        let is_drawn = rows
            .iter()
            .any(|row| matches!(row.kind, Kind::Cells | Kind::Indent) || row.is_matrix());
        let has_rulers =
            has_panels || rows.iter().any(|row| row.is_ruler(width) || row.is_ruler(height));
        let everywhere = subject == Subject::Numbering || is_drawn;
        let ends = [Ends::AtRow, Ends::AtGap, Ends::WhenFull].into_iter().take(if is_wrapped {
            3
        } else {
            1
        });
        let choices = iproduct!(
            layouts,
            steps,
            self.labels(&rows),
            either(has_rulers && subject != Subject::Sequence),
            either(is_wrapped && subject != Subject::Placement),
            ends,
            swaps
        );
        let reading = |(layout, step, labels, rulers, returns, ends, swapped): (
            Reading,
            _,
            [bool; 2],
            bool,
            _,
            _,
            _,
        )| {
            let rulers = (rulers && (everywhere || labels[0])).then_some(everywhere);
            Reading { step: layout.step.or(step), labels, rulers, returns, ends, swapped, ..layout }
        };
        choices.map(reading).collect()
    }

    /// Labels are worth trying on a side where the numbers mostly count up or down from row to row.
    fn labels(&self, rows: &[Row]) -> Vec<[bool; 2]> {
        let rows = rows
            .iter()
            .filter(|row| row.kind == Kind::Numbers && row.items.len() > 1)
            .collect_vec();
        let has_header = || {
            let above = self.text.lines().nth(rows[0].lines[0].wrapping_sub(2));
            above.is_some_and(|line| line.contains([',', ';', '\t']) && !line.contains(", "))
        };
        let counts = |side: fn(&[Item]) -> Option<&Item>| {
            let labels = rows.iter().filter_map(|row| side(&row.items)?.number()).collect_vec();
            let steps = labels.iter().tuple_windows().filter(|(a, b)| a.abs_diff(**b) == 1).count();
            steps > 0 && 3 * steps >= labels.len() || matches!(labels[..], [0 | 1]) && has_header()
        };
        let (left, right) = (counts(<[_]>::first), counts(<[_]>::last) && rows.len() > 1);
        let all = [[false, false], [true, false], [true, true], [false, true]];
        all.into_iter().filter(|sides| sides[0] <= left && sides[1] <= right).collect()
    }
}

/// The mark of a piece, which is `q` or else the one that is rare in the most rows, and the commonest mark.
fn marks<'a>(rows: impl Iterator<Item = &'a Row> + Clone, n: usize) -> [char; 2] {
    let mark = |item: &Item| if let Value::Mark(mark) = item.value() { Some(mark) } else { None };
    let commonest = |marks: &mut dyn Iterator<Item = char>| {
        marks.counts().into_iter().max_by_key(|&(mark, count)| (count, mark))
    };
    let all = || rows.clone().flat_map(|row| &row.items).filter_map(mark);
    let is_rare = |row: &Row, item: &Item| {
        row.items.iter().filter(|&other| other == item).count() <= row.items.len().div_ceil(n)
    };
    let mut single = rows
        .clone()
        .flat_map(|row| row.items.iter().unique().filter(move |item| is_rare(row, item)))
        .filter_map(mark);
    let piece =
        commonest(&mut single).filter(|&(_, count)| 2 * count >= n && !all().contains(&'q'));
    [
        piece.map_or('q', |piece| piece.0),
        commonest(&mut all()).filter(|&(_, count)| count > 2 * n).map_or('.', |empty| empty.0),
    ]
}

/// Pairs are `(x,y)` unless the file speaks of rows and columns.
fn axes(words: &[&str]) -> Axes {
    let names = words.iter().filter(|word| is_among(word, "row col column"));
    let first = names.map(|name| is_among(name, "row")).dedup().next_tuple();
    first.map_or(Axes::default(), |(row_first, _)| Axes { row_first, from_top: true })
}
