//! The rows among a line's items: tuples that repeat, lists, or the values of one sentence.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::lex::{CLOSE, COLON, COMMA, Lexer, OPEN, OUTER, SIGN, SPACE, WALL};
use crate::format::solutions::item::{Item, Shape, Subject, Value};
use crate::format::solutions::row::{Kind, Row, SOLUTION_WORDS, Topic, is_among, name};

/// Fewer items than this beside words are taken for a heading's numbers.
const RUN: usize = 3;
/// The most values of one labelled item or move: a step and two pairs of coordinates.
pub(crate) const MOST_FIELDS: usize = 5;
/// What programs print for a value that was never set.
const PLACEHOLDERS: &str = "none null nil nan na undefined ?";
/// What a grid may show in place of its first number, of its last, and of either.
pub(crate) const END_WORDS: [&str; 3] = ["start begin s", "end last finish e f", "k n x * ♞ ♘"];

/// The items of a line.
pub(super) struct Phrase<'a> {
    text: &'a str,
    shape: &'a Shape,
    items: &'a [Item],
    gaps: &'a [u8],
}

impl<'a> Phrase<'a> {
    pub fn of(lexer: &'a Lexer) -> Self {
        Phrase { text: lexer.text, shape: lexer.shape, items: &lexer.items, gaps: &lexer.gaps }
    }

    fn part(&self, range: Range<usize>) -> Self {
        Phrase {
            items: &self.items[range.clone()],
            gaps: &self.gaps[range.start..=range.end],
            ..*self
        }
    }

    /// The parts between the gaps at which `ends` holds.
    fn split(&self, ends: impl Fn(usize) -> bool) -> impl Iterator<Item = Self> {
        let cuts = (0..=self.items.len()).filter(move |&at| at % self.items.len() == 0 || ends(at));
        cuts.tuple_windows().map(|(start, end)| self.part(start..end))
    }

    /// The letters of an item that is a word.
    fn word(&self, item: Item) -> Option<&'a str> {
        let Value::Text(offset) = item.value() else { return None };
        let text = &self.text[offset..];
        let is_number =
            !text.starts_with(char::is_alphabetic) && item.text(self.text).parse::<f64>().is_ok();
        let mut letters = text
            .trim_start_matches('#')
            .split(|c: char| c.is_ascii() && !c.is_alphabetic() && c != '?' && c != '*');
        letters.next().filter(|_| !is_number)
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.items.iter().filter_map(|&item| self.word(item))
    }

    pub fn is_placeholder(&self, item: Item) -> bool {
        item.text(self.text).starts_with('[')
            || self.word(item).is_some_and(|word| is_among(word, PLACEHOLDERS))
    }

    pub fn is_hollow(&self) -> bool {
        self.items.iter().all(|&item| self.is_placeholder(item))
    }

    /// The first word's name, and the number that follows the words.
    fn label(&self) -> (u64, Option<u32>) {
        (self.words().next().map_or(0, name), self.items.iter().find_map(|item| item.number()))
    }

    /// The tuples and lists of the line. `known` is the label of the last list.
    pub fn rows(&self, known: u64) -> Vec<Row> {
        // The commonest heading: `No.3`.
        if self.items.len() == 2 && self.is_glued(1) {
            return Vec::new();
        }
        if let Some(row) = self.tuples() {
            return vec![row];
        }
        let (mut rows, mut is_data) = (Vec::new(), self.words().next().is_none());
        let mut label = (0, None);
        for outer in self.split(|at| self.gaps[at] & OUTER > 0) {
            let first = rows.len();
            rows.extend((outer.items.len() < self.items.len()).then(|| outer.tuples()).flatten());
            is_data |= rows.len() > first;
            // Brackets around one item only set it off, unless it stands in a list of lists.
            let is_lone = |at: usize| outer.gaps[at] & OPEN > 0 && outer.gaps[at + 1] & CLOSE > 0;
            let has = |gap: u8, signs: u8| gap & (signs | COLON) == signs;
            let ends = |at: usize| {
                outer.gaps[at] & (OPEN | CLOSE) > 0 && !is_lone(at) && !is_lone(at - 1)
                    || has(outer.gaps[at], CLOSE | COMMA | OPEN)
            };
            for part in outer.split(ends).take(if rows.len() > first { 0 } else { usize::MAX }) {
                let sides = [part.gaps[0], part.gaps[part.items.len()]];
                let is_whole = part.items.len() == self.items.len();
                let is_sibling = sides.iter().any(|&gap| {
                    has(gap, CLOSE | COMMA)
                        || has(gap, COMMA | OPEN)
                        || has(gap, CLOSE | OPEN) && part.items.len() > 1
                }) && (part.is_hollow() || part.words().next().is_none());
                let found = part
                    .lists(known, is_whole || label.0 == known && known > 0 && sides[0] & OPEN > 0);
                is_data |= !found.is_empty();
                if found.is_empty() && is_sibling {
                    rows.push(part.list(0..part.items.len()));
                } else if found.is_empty() && label.0 == 0 {
                    label = part.label();
                }
                rows.extend(found.into_iter().map(|row| match std::mem::take(&mut label) {
                    (label @ 1.., index) => Row { label, index, ..row },
                    _ => row,
                }));
            }
            rows.get_mut(first)
                .into_iter()
                .for_each(|row| row.after_gap = outer.gaps[0] & OUTER > 0);
        }
        rows.retain(|_| is_data);
        rows
    }

    /// The values, if what stands between them repeats: `q(1,2) q(2,4)`, `1. a3 2. c2` or `0,1 1,3`.
    ///
    /// A few values may belong to a label before them, or to a remark after them.
    fn tuples(&self) -> Option<Row> {
        let is_letter = |at: usize| {
            let word = self.items[at].text(self.text);
            (word.len() == 1 && self.gaps[at + 1] & COLON > 0)
                .then(|| u32::from(word.as_bytes()[0] & 31))
        };
        let letters = (0..self.items.len()).filter_map(is_letter).sorted().collect_vec();
        let has_keys =
            letters.len() >= RUN && letters.iter().tuple_windows().all(|(a, b)| a + 1 == *b);
        // Each value, with the signs and the words since the one before.
        let (mut values, mut before) = (Vec::new(), (0, 0u32));
        for (at, &item) in self.items.iter().enumerate() {
            before.0 |=
                if self.gaps[at] & WALL > 0 { self.gaps[at] ^ WALL | SPACE } else { self.gaps[at] };
            let key = is_letter(at).filter(|_| has_keys).map(|letter| letter - letters[0] + 1);
            match (key, self.word(item)) {
                (Some(key), _) => {
                    values.push((Item::new(Value::Number(key)), std::mem::take(&mut before)))
                }
                (None, Some(word)) => before.1 = before.1.rotate_left(1) ^ name(word) as u32,
                (None, None) => values.push((item, std::mem::take(&mut before))),
            }
        }
        let repeats = |&(spare, start, period): &(usize, usize, usize)| {
            let Some(body) = values.len().checked_sub(spare).and_then(|end| values.get(start..end))
            else {
                return false;
            };
            body.len() >= (period * if start + spare > 0 && period > 1 { RUN } else { 2 }).max(RUN)
                && body.len() % period == 0
                && (spare == 0 || values[values.len() - spare].1.1 > 0)
                && (start == 0 || values[0].1.1 > 0 || body[0].1 != body[period].1)
                && body[1..].iter().zip(&body[period + 1..]).all(|(a, b)| a.1 == b.1)
                && body.iter().zip(&body[period..]).all(|(a, b)| a.0.is_square() == b.0.is_square())
        };
        let (spare, start, period) = iproduct!(0..3, 0..4, 1..=MOST_FIELDS).find(repeats)?;
        let body = &values[start..values.len() - spare];
        let squares = body[..period].iter().filter(|value| value.0.is_square()).count();
        let is_list = match period {
            1 => body[1].1.1 == 0,
            // `1. a3 c2 2. a1 b3` numbers its squares two at a time.
            // A sign that sets one number of a grid's row off makes no pattern.
            _ if self.shape.subject == Subject::Numbering
                && self.items.len() == self.shape.width
                && self.gaps.iter().all(|gap| gap & (OPEN | COLON) == 0)
                && squares == 0 =>
            {
                true
            }
            _ if squares == 0 => {
                [self.shape.width, self.shape.height].contains(&period)
                    && body[1..=period].iter().all(|value| value.1.1 == 0 && value.1.0 & COLON == 0)
            }
            _ => squares > 2 || squares == 2 && period == 3 && body[2].1 == (SPACE, 0),
        };
        let items = body.iter().map(|value| value.0).collect_vec();
        let fitting = items.iter().filter(|&&item| self.shape.fits(item)).count();
        let is_remark = self.words().next().is_some()
            && body.len() < self.shape.len.clamp(RUN, 2 * RUN)
            && body.len() == 2 * period;
        if is_list || is_remark || period > 1 && 2 * fitting <= items.len() {
            return None;
        }
        let (label, index) = self.label();
        let row = Row::new(if period == 1 { kind_of(&items) } else { Kind::Tuples(period) }, items);
        let (sentence, is_keyed) = (
            (period == 1).then_some(Topic::Other),
            period == 2 && body[1].1.0 & COLON > 0 && body[1].1.1 == 0,
        );
        Some(Row { label, index: index.filter(|_| start > 0), sentence, is_keyed, ..row })
    }

    /// The longest stretch without words or colons, and of equal ones the last.
    fn longest_run(&self) -> Range<usize> {
        let is_word = |at: usize| self.word(self.items[at]).is_some() || self.is_glued(at);
        let (mut best, mut start) = (0..0, 0);
        for at in 0..self.items.len() {
            start = if is_word(at) {
                at + 1
            } else if self.gaps[at] & COLON > 0 {
                at
            } else {
                start
            };
            best = if at + 1 - start >= best.len().max(1) { start..at + 1 } else { best };
        }
        best
    }

    /// Whether the item is the digits that end a word.
    fn is_glued(&self, at: usize) -> bool {
        at > 0 && self.gaps[at] == 0 && self.word(self.items[at - 1]).is_some()
    }

    /// The items as a list, if they are more like one than like a heading. Mostly it is one row.
    ///
    /// Only a whole row counts among brackets, unless `is_alone`.
    fn lists(&self, known: u64, is_alone: bool) -> Vec<Row> {
        let (run, len, row_len) = (self.longest_run(), self.items.len(), self.shape.row_len());
        let ends_label = |&at: &usize| {
            self.gaps[at] & COLON > 0 && (at <= run.start || self.part(at..len).is_hollow())
        };
        let start = (1..len).rfind(ends_label).unwrap_or(0);
        let run = if start > run.start { start..start } else { run };
        let (head, body) = (self.part(0..start), self.part(start..len));
        let (label, index) = self.part(0..run.start.max(start)).label();
        let is_placement = self.shape.subject == Subject::Placement;
        let is_named = head.words().next().is_some();
        let is_solution = is_named && label == known
            || head.words().last().is_some_and(|word| is_among(word, SOLUTION_WORDS));
        if !is_solution && head.words().any(|word| is_among(word, "sum sums totals counts times")) {
            return Vec::new();
        }
        if let Some(rows) = body.digits(!is_named || is_solution, index.is_some()) {
            return rows.into_iter().map(|row| Row { label, index, ..row }).collect();
        }
        let words = body.words().count();
        let is_value = |at: &usize| {
            !self.is_glued(*at)
                && self.word(self.items[*at]).is_none()
                && !matches!(self.items[*at].value(), Value::Mark(_))
        };
        let values = (start..len).filter(is_value).count();
        let squares = body.items.iter().filter(|item| item.is_square()).count();
        let is_end = |word: &str| END_WORDS.iter().any(|ends| is_among(word, ends));
        let is_slip =
            |word: &str| word.chars().count() <= 2 || is_among(word, PLACEHOLDERS) || is_end(word);
        let is_size =
            matches!(body.items, [_, times, _] if is_among(times.text(self.text), "x by"));
        // With its slips, such as `x` or `None`, it is just as long as a row.
        let fills_row = [self.shape.width, self.shape.height.max(row_len)]
            .contains(&(values + words))
            && body.words().all(is_slip)
            && (values >= words.max(2)
                || values > 0 && words == 2 && body.words().all(is_end)
                || body.items.iter().all(|&item| item.is_value() || self.is_placeholder(item))
                    && words > 1)
            && !is_size;
        let least_in_brackets = if is_placement { RUN } else { 2 * RUN };
        let is_data = match (words, is_named) {
            // `Move 2: b3` is a sentence, and `(1-8, 1-8):` a prompt.
            _ if (1..RUN).contains(&squares) && (squares < values || words > 0 || is_named) => {
                false
            }
            _ if self.gaps[len] & COLON > 0 && !is_alone => false,
            // A whole row side by side is a list, whatever stands around it.
            _ if values > 0 && run.len() >= row_len.clamp(RUN, 2 * RUN) => true,
            // So are bare values.
            (0, false) if start == 0 || values > 2 || row_len <= 2 => {
                values >= if is_alone { 1 } else { least_in_brackets }
            }
            _ if !is_alone => fills_row,
            // After a label it takes several values, unless solutions have that label.
            (0, _) => {
                values >= RUN && (is_placement || squares > 0)
                    || is_solution && (values > 1 || label == known || index.is_some())
            }
            // Among words, the values must be by far the more.
            _ => {
                fills_row || is_solution && body.is_hollow() || values >= RUN && values >= 2 * words
            }
        };
        if !is_data {
            return Vec::new();
        }
        // Remarks before and after the items are dropped. Any other word stays, to be reported.
        let is_remark = |side: Range<usize>| {
            let inside = side.clone().filter(is_value).count();
            let is_prose = !self.part(side.clone()).words().all(is_slip);
            !fills_row
                && (inside == 0
                    && (is_prose
                        || run.len() >= if squares > 0 { self.shape.len } else { row_len })
                    || run.len() >= row_len && is_prose && 2 * inside <= side.len() + 1)
        };
        let first = if is_remark(start..run.start.max(start)) { run.start } else { start };
        let row = self
            .list(first..if is_remark(run.end..len) && !run.is_empty() { run.end } else { len });
        vec![Row { label, index: index.or(row.index), ..row }]
    }

    /// The items in `range` as a row, without the number that labels it.
    fn list(&self, mut range: Range<usize>) -> Row {
        let (items, gaps) = (&self.items[range.clone()], &self.gaps[range.start..]);
        let is_set_off = items.len() > 2 && gaps[1] & !gaps[2] & (CLOSE | SIGN | WALL) > 0;
        let is_row = self.shape.subject == Subject::Numbering && items.len() == self.shape.width;
        let index = items[0].number().filter(|_| is_set_off && !is_row);
        range.start += usize::from(index.is_some());
        let is_cut = self.gaps[range.start] & OPEN > 0 && self.gaps[range.end] & CLOSE == 0
            || self.gaps[range.end] & COMMA > 0;
        let mut items =
            range.filter(|&at| !self.is_glued(at)).map(|at| self.items[at]).collect_vec();
        // A table may have the time taken in its last column.
        let is_spare = items.len() > self.shape.width;
        items.pop_if(|last| is_spare && last.text(self.text).starts_with("0."));
        let kind = kind_of(&items);
        if kind == Kind::Squares
            && items.iter().filter_map(|item| item.number()).is_sorted_by(|a, b| a < b)
        {
            items.retain(|item| item.number().is_none() && !matches!(item.value(), Value::Mark(_)));
        }
        Row { index, is_cut, ..Row::new(kind, items) }
    }

    /// Rows that are written without spaces, `15863724` or `00100000`, perhaps after their number.
    fn digits(&self, any_length: bool, is_numbered: bool) -> Option<Vec<Row>> {
        let n = self.shape.len;
        let row = |item: &Item| {
            let digits =
                item.text(self.text).chars().map(|c| c.to_digit(if n <= 10 { 10 } else { 2 }));
            let items = digits
                .map(|digit| Some(Item::new(Value::Number(digit?))))
                .collect::<Option<Vec<_>>>()?;
            let is_row = !items.is_empty() && (any_length || is_numbered && items.len() == n);
            (is_row && self.shape.subject == Subject::Placement)
                .then(|| Row::new(Kind::Numbers, items))
        };
        let rows = &self.items[usize::from(self.items.first()?.number().is_some())..];
        rows.iter().map(row).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty())
    }

    /// The values of a line that has no list, such as `Move 2: b3` or `2,b3,a remark`.
    pub fn sentence(&self) -> Row {
        let mut at = self.items.iter().positions(|item| item.is_value()).collect_vec();
        let is_edge =
            |at: usize| at == 0 || at == self.items.len() || self.gaps[at] & (COMMA | WALL) > 0;
        let is_cell = |&at: &usize| is_edge(at) && is_edge(at + 1);
        let leads = at.len() > 1 && at.iter().copied().eq(0..at.len());
        let is_table = self.gaps.iter().all(|gap| gap & OPEN == 0)
            && at.iter().copied().filter(is_cell).count() >= at.len().min(2);
        // The numbers in a column of text are part of that text.
        at.retain(|at| !is_table || leads || is_cell(at));
        let (label, index) = self.label();
        Row {
            label: if is_table || leads { 0 } else { label },
            index: index.filter(|_| {
                at.first().is_some_and(|&at| at == 1 && self.items[1].number().is_some())
            }),
            is_cut: self.words().next().is_none() && self.items.iter().any(|item| item.is_square())
                || leads
                    && self.shape.subject == Subject::Placement
                    && self.items[..2].iter().all(|&item| self.shape.fits(item)),
            is_keyed: at.len() == 2 && self.gaps[at[0] + 1] & COLON > 0 && at[1] == at[0] + 1,
            sentence: Some(Topic::of(self.words(), Topic::Figures)),
            ..Row::new(Kind::Tuples(at.len()), at.iter().map(|&at| self.items[at]).collect())
        }
    }
}

fn kind_of(items: &[Item]) -> Kind {
    let squares = items.iter().filter(|item| item.is_square()).count();
    if 2 * squares >= items.len() { Kind::Squares } else { Kind::Numbers }
}
