//! Lines that give places with their values: `3: 1`, `Vertex 3 has colour 1`, `{0: 2, 1: 1}` or `[(0, 2), (1, 1)]`.

use hashbrown::HashSet;
use itertools::Itertools;

use super::content::{Content, Context, Row, UNKNOWN_LAYOUT};
use super::listing::Listing;
use super::words::{is_integer, is_placeholder, truth, words};
use crate::format::solutions::entry::Form;
use crate::format::solutions::item::is_separator;
use crate::format::solutions::row::Topic;

/// The names of the places. Without any, they have numbers.
pub(super) type Names<'a> = HashSet<&'a str>;

pub(super) fn read<'t>(context: Context, names: &Names, line: &'t str) -> Option<Content<'t>> {
    let dictionary = line.split_once('{').filter(|(_, list)| list.contains([':', '=']));
    let (list, between) = match (dictionary, line.split_once("[(")) {
        (Some((_, list)), _) => (list, ','),
        (None, Some((_, list))) => (list, ')'),
        (None, None) => return Some(Content::Parts(vec![single(context, names, line)?])),
    };
    let parts = list.split(between).filter(|part| !words(part).is_empty());
    let Some(pairs) = parts.map(|part| pair(context, names, part)).collect::<Option<Vec<_>>>()
    else {
        return Some(Content::Unread(UNKNOWN_LAYOUT));
    };
    let rows = vec![context.row(Form::Keyed, pairs.concat())];
    Some(if line.contains(['}', ']']) { Content::Whole(rows) } else { Content::Parts(rows) })
}

/// A line that is one pair.
fn single<'t>(context: Context, names: &Names, line: &'t str) -> Option<Row<'t>> {
    let is_worded = line.contains(char::is_alphabetic);
    let is_marked = is_worded || line.contains([':', '=', '>']) || context.is_itemised();
    let topic = Topic::of(words(line).into_iter(), Topic::Places);
    if !is_marked || line.ends_with(']') || matches!(topic, Topic::Figures | Topic::Solutions) {
        return None;
    }
    Some(Row { is_worded, ..context.row(Form::Keyed, pair(context, names, line)?.into()) })
}

/// The one place that a text names, and the value that ends it.
fn pair<'t>(context: Context, names: &Names, text: &'t str) -> Option<[&'t str; 2]> {
    let value = words(text).pop()?;
    let head = text[..text.rfind(value)?].trim_matches(|c| is_separator(c) || "->".contains(c));
    let numbers = head.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    let key = match names.is_empty() {
        true => numbers.exactly_one().ok()?,
        false => [head].into_iter().chain(words(head)).find(|name| names.contains(name))?,
    };
    let is_assigned = text.contains([':', '=', '>', '(']);
    let is_value = match context.listing {
        Listing::Literals(..) => truth(value).is_some() && (is_assigned || !is_integer(head)),
        Listing::Values { has_colours: true, .. } if is_assigned => !value.contains('.'),
        _ => is_integer(value) || is_placeholder(value),
    };
    is_value.then_some([key, value])
}
