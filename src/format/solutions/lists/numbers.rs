//! Lines that list numbers or squares, perhaps between words.

use hashbrown::HashSet;
use itertools::Itertools;

use super::content::{Content, Context, Row, UNKNOWN_LAYOUT};
use super::listing::Listing;
use super::words::{
    characters, is_integer, is_placeholder, is_single, split_label, stem, truth, words,
};
use crate::board::Square;
use crate::format::solutions::entry::Form;
use crate::format::solutions::row::{Reason, Topic};

/// A line of words with more values than this is no heading.
const MANY: usize = 6;

/// The stems of the labels that have stood before a list. A line with such a label is no heading.
pub(super) type Labels = HashSet<String>;

pub(super) fn read<'t>(context: Context, labels: &mut Labels, line: &'t str) -> Content<'t> {
    let list = List::of(context, line);
    if list.is_data(context, labels) {
        labels.extend(Some(list.stem).filter(|stem| !stem.is_empty()));
        Content::Parts(vec![list.row])
    } else if list.topic == Topic::Figures {
        Content::Passed(Reason::Words)
    } else if list.values > MANY {
        Content::Unread(UNKNOWN_LAYOUT)
    } else {
        Content::Loose(if list.has_words_after { 0 } else { list.values })
    }
}

/// A line from its first cell to its last, and what stands around that.
struct List<'t> {
    row: Row<'t>,
    /// How many of its words are values, and whether most could be cells.
    values: usize,
    is_mostly_cells: bool,
    is_bracketed: bool,
    /// The letters of its label and of the words before it.
    stem: String,
    topic: Topic,
    has_words_before: bool,
    has_words_after: bool,
}

impl<'t> List<'t> {
    fn of(context: Context, line: &'t str) -> Self {
        let (label, rest) = split_label(line.split(" # ").next().unwrap_or(line));
        let (all, is_bracketed) = (undashed(rest), rest.trim_start().starts_with(['[', '(', '{']));
        let has_names =
            is_bracketed && matches!(context.listing, Listing::Values { has_colours: true, .. });
        let is_value = |word: &&str| is_value(context.listing, word);
        let is_cell =
            |word: &&str| has_names || is_value(word) || is_single(word) || is_placeholder(word);
        let first = all.iter().position(is_cell).unwrap_or(all.len());
        let end = all.iter().rposition(is_cell).map_or(first, |last| last + 1);
        let (before, cells) = ([&words(label), &all[..first]].concat(), &all[first..end]);
        List {
            row: row(context, cells.to_vec()),
            values: cells.iter().copied().filter(is_value).count(),
            is_mostly_cells: 2 * cells.iter().copied().filter(is_cell).count() > cells.len(),
            is_bracketed,
            stem: stem(&before.concat()),
            topic: Topic::of(before.iter().chain(&all[end..]).copied(), Topic::Places),
            has_words_before: first > 0,
            has_words_after: end < all.len(),
        }
    }

    fn is_data(&self, context: Context, labels: &Labels) -> bool {
        let (len, is_figure) = (self.row.cells.len(), self.topic == Topic::Figures);
        let lengths = context.listing.len(self.row.form).into_iter().chain(context.width());
        let misfit = lengths.map(|wanted| wanted.abs_diff(len)).min().unwrap_or(usize::MAX);
        let is_known =
            labels.contains(&self.stem) && (self.has_words_before || !self.has_words_after);
        if len > 0 && (is_known || self.is_bracketed && !is_figure) {
            true
        } else if !self.is_mostly_cells {
            false
        } else if self.values == 0 {
            misfit == 0 && len > 2 && self.stem.is_empty()
        } else if self.has_words_after {
            misfit <= 1 && len > 2 && !is_figure
        } else {
            // One or two values after words are a size or a count, unless more speaks for a solution.
            let is_announced = self.topic == Topic::Solutions && !self.has_words_before;
            let is_likely = misfit == 0 || is_announced || self.row.form == Form::Squares;
            self.stem.is_empty() || len > 2 || is_likely && !is_figure
        }
    }
}

/// The words of a list, which dashes may join. NumPy prints a whole number as `5.`.
fn undashed<'t>(list: &'t str) -> Vec<&'t str> {
    let pieces = |word: &'t str| word.split(move |c| c == '-' && !word.starts_with('-'));
    let all =
        words(list).into_iter().flat_map(pieces).filter(|word| !word.is_empty()).collect_vec();
    let whole = |word: &&'t str| {
        word.trim_end_matches('0').strip_suffix('.').filter(|word| is_integer(word))
    };
    all.iter().map(whole).collect::<Option<_>>().unwrap_or(all)
}

fn is_value(listing: &Listing, word: &str) -> bool {
    let digits = word.matches(|c: char| c.is_ascii_digit()).count();
    match *listing {
        _ if is_integer(word) => true,
        Listing::Squares(..) => word.parse::<Square>().is_ok(),
        Listing::Literals(..) => truth(word).is_some(),
        Listing::Digits { .. } if word.contains('-') || word.starts_with("No.") => false,
        // Glued cells may have letters, and may be damaged.
        Listing::Digits { side, .. } => {
            let is_run = digits > 0
                && (word.len() <= 3 || word.len() >= side - 1 && 4 * digits >= word.len());
            is_run || word.contains("..") || side > 9 && is_single(word)
        }
        _ => false,
    }
}

/// The cells that words make, and their form.
pub(super) fn row<'t>(context: Context, words: Vec<&'t str>) -> Row<'t> {
    let split = || words.iter().flat_map(|word| characters(word)).collect_vec();
    let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
    let are_numbers = words.iter().all(|word| is_integer(word));
    match *context.listing {
        Listing::Values { len, most: ..=9, .. } if words.len() == 1 && are_numbers => {
            let is_glued = 2 * longest > len.max(3) || longest == len;
            context.row(Form::Values, if is_glued { split() } else { words })
        }
        Listing::Digits { side, .. } => {
            let is_count = words.len() == 1 && longest + 2 < side.max(6);
            let has_words = words.iter().any(|word| word.len() > 1 && is_placeholder(word));
            let is_glued = longest > side.to_string().len() && !is_count && !has_words;
            let cells = if is_glued { split() } else { words };
            context.row(if 2 * cells.len() > 3 * side { Form::Glued } else { Form::Filled }, cells)
        }
        Listing::Squares(board, count) if are_numbers => {
            let is_columns = words.len() == count && count == board.height() as usize;
            context.row(
                if is_columns && !context.is_itemised() { Form::Columns } else { Form::Pairs },
                words,
            )
        }
        Listing::Squares(..) => context.row(Form::Squares, words),
        Listing::Literals(..) => context.row(Form::Literals, words),
        _ => context.row(Form::Values, words),
    }
}
