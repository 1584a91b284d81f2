//! A line as rows of a drawn board. Which mark is the piece is left to the file as a whole.

use std::borrow::Cow;

use itertools::Itertools;

use crate::format::solutions::item::{Item, Value, is_separator};
use crate::format::solutions::row::{Kind, Row, is_among};

const QUEENS: [char; 6] = ['Q', 'q', '♛', '♕', '👑', '👸'];
const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];
/// What pads or shades a cell.
const FILLERS: [char; 16] =
    [' ', '_', '.', '·', ':', '#', '░', '▒', '▓', '█', '[', ']', '(', ')', '\'', '"'];
/// A row has a piece, light and dark squares, and at most one other mark.
const MOST_KINDS: usize = 4;
/// A longer line is not copied.
const MOST_ALTERED: usize = 1 << 20;

/// What `line` draws of a board with `n` columns.
pub(super) fn read(line: &str, n: usize) -> Option<Vec<Row>> {
    if line
        .bytes()
        .take(200)
        .all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'\t' | b'[' | b']'))
    {
        return None;
    }
    let line = plain(line);
    let digits = line.bytes().take(200).filter(|byte| matches!(byte, b'2'..=b'9')).count();
    if digits > if line.contains(is_separator) { 12 } else { 0 } || is_rule(line.trim(), n) {
        return None;
    }
    // The widest gap may part the boards of a band.
    let gap =
        line.trim().split(|c| c != ' ').max_by_key(|gap| gap.len()).filter(|gap| gap.len() > 1);
    let parts =
        |gap| line.trim().split(gap).map(|part| cut(part, n).filter(|rows| is_whole(rows, n)));
    let band = gap.and_then(|gap| parts(gap).collect::<Option<Vec<_>>>());
    band.map(|rows| rows.concat()).or_else(|| cut(&line, n))
}

/// `line` without a comment, and without what takes no room. A space in quotes or brackets becomes a cell.
fn plain(line: &str) -> Cow<'_, str> {
    if !line.contains(['\x1b', '/', '[', '\'', '"', '\u{fe0e}', '\u{fe0f}'])
        || line.len() > MOST_ALTERED
    {
        return line.into();
    }
    let mut parts = line.split("//").next().unwrap_or(line).split('\x1b');
    let uncoloured =
        parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once('m')?.1)));
    let line = uncoloured.collect::<String>().replace(['\u{fe0e}', '\u{fe0f}'], "");
    line.replace("[ ]", "[.]").replace("' '", "'.'").replace("\" \"", "\".\"").into()
}

fn is_whole(rows: &[Row], n: usize) -> bool {
    rows.iter().all(|row| row.kind == Kind::Cells && row.items.len() % n == 0)
}

/// The rows after any label, by the first way to cut them into cells that makes them whole.
fn cut(line: &str, n: usize) -> Option<Vec<Row>> {
    let ends_label = |&end: &usize| {
        let words = line[..end - 1].trim_end_matches([' ', '"', '\'']);
        let mut signs = words.chars().filter(|&c| !c.is_alphanumeric() && !is_separator(c));
        words.ends_with(|c: char| c.is_alphanumeric() && c != 'Q')
            && signs.nth(n.max(3) - 2).is_none()
    };
    let end = line.rmatch_indices([':', '=']).take(4).map(|(at, _)| at + 1).find(ends_label);
    let (label, body) = line.split_at(end.unwrap_or(0));
    let has_walls = |walls: &&[char]| {
        2 * body.chars().filter(|c| walls.iter().any(|wall| wall == c)).count() >= n.max(5)
    };
    let walls = [&BARS[..], &['\t'], &[';'], &[',']].into_iter().find(has_walls);
    let boxes =
        [true, false].into_iter().filter_map(|is_framed| walled(body, n, walls?, is_framed));
    let cuts = boxes.chain([spaced, tiled].into_iter().filter_map(|way| way(body, n)));
    let mut rows = cuts.find_or_first(|rows| is_whole(rows, n)).or_else(|| indented(body))?;
    let number = label.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
    rows.iter_mut().for_each(|row| row.index = row.index.or(number));
    Some(rows)
}

/// Whether `line` is a rule or the side of a box. One of `n` dashes may also be an empty row.
fn is_rule(line: &str, n: usize) -> bool {
    let is_made_of = |signs: &str| line.chars().all(|c| signs.contains(c));
    is_made_of(" \t,;|│║\"") || is_made_of("-=+~:|") && !(line.len() == n && is_made_of("-"))
}

fn number(field: &str) -> Option<u32> {
    field.trim().trim_end_matches(['.', '-']).parse().ok()
}

/// A row whose cells lie between bars, tabs or commas, and may be blank.
///
/// If it `is_framed`, what comes before the first of them is a label or nothing.
fn walled(line: &str, n: usize, walls: &[char], is_framed: bool) -> Option<Vec<Row>> {
    let (is_boxed, mut fields) = (walls == BARS, line.split(walls).collect_vec());
    let is_spare = |field: &str| {
        field.trim_matches([' ', '\t', '"', '}']).is_empty() || number(field).is_some()
    };
    let first = fields[0].trim();
    let is_label = is_boxed
        && (first.is_empty() || first.len() == 1 && first.contains(char::is_lowercase))
        || number(first).is_some() && fields.len() > n;
    if is_framed && !is_label
        || !is_framed && is_boxed && fields[0].is_empty()
        || !is_boxed && line.contains(['[', '{', '('])
    {
        return None;
    }
    let index = is_framed.then(|| number(fields.remove(0))).flatten();
    // A frame has one field after it, and a spreadsheet any number of empty ones.
    for _ in 0..if is_boxed { 1 } else { fields.len() } {
        let is_long = fields.len() > n;
        fields.pop_if(|last| is_long && is_spare(last) || is_boxed && is_framed && last.is_empty());
    }
    let is_cell =
        |field: &&str| field.chars().count() <= 7 && field.split_whitespace().count() <= 1;
    fields.iter().all(is_cell).then(|| Some(vec![row(&fields, index, n)?]))?
}

/// Rows whose cells stand apart, as in `. Q . .`, or together, as in `.Q..`.
fn spaced(line: &str, n: usize) -> Option<Vec<Row>> {
    let fields =
        |part| str::split(part, is_separator).filter(|field| !field.is_empty()).collect_vec();
    let mut parts =
        line.split([']', '}', ')']).map(fields).filter(|part| !part.is_empty()).collect_vec();
    if parts.iter().filter(|part| part.len() > 2).count() <= 1 {
        parts = vec![parts.concat()];
    }
    let (mut rows, len) = (Vec::new(), |field: &&str| field.chars().count());
    for mut part in parts {
        let is_glued = part.iter().any(|field| len(field) == n && number(field).is_none())
            && part.len() != n + 1
            || part.len() < n.min(4);
        // One number may label the row, on either side and on every board of a band. So may any first mark.
        let is_odd =
            part.len() == n + 1 && !part[1..].contains(&part[0]) && !part[0].contains(QUEENS);
        let label = part
            .iter()
            .copied()
            .find(|field| number(field).is_some())
            .filter(|_| part.len() > n || is_glued);
        let is_left = number(part.first()?).is_some();
        match label.filter(|_| part.iter().filter(|&&field| field == "0").count() < 2) {
            Some(label) if !is_odd => part.retain(|&field| field != label),
            _ => drop(part.drain(..usize::from(is_odd || label.is_some() && part.len() == n + 1))),
        }
        let index = label.filter(|_| is_left).and_then(number);
        if is_glued && part.iter().all(|field| len(field) >= n.min(3) && 2 * len(field) > n) {
            for field in part {
                rows.push(row(&field.split_inclusive(|_| true).collect_vec(), index, n)?);
            }
        } else {
            rows.push(
                row(&part, index, n)
                    .filter(|_| part.iter().map(len).all_equal() || part.len() >= n)?,
            );
        }
    }
    (!rows.is_empty()).then_some(rows)
}

/// A row whose cells are one to three characters wide, spaces too,, with nothing between them.
fn tiled(line: &str, n: usize) -> Option<Vec<Row>> {
    let starts = line.char_indices().map(|(at, _)| at).collect_vec();
    let width = [1, 2, 3].into_iter().find(|width| starts.len() == width * n)?;
    let ends = starts.into_iter().step_by(width).chain([line.len()]);
    let row =
        row(&ends.tuple_windows().map(|(start, end)| &line[start..end]).collect_vec(), None, n)?;
    let is_drawn = match width {
        1 => line.chars().filter(|&c| c != ' ').count() > 1 && !line.contains(BARS),
        _ => line.split_whitespace().any(|field| field.chars().count() > 1),
    };
    (is_drawn && !line.contains(char::is_numeric)).then(|| vec![row])
}

/// A mark that only spaces put in its place. The mark is the row's label.
fn indented(line: &str) -> Option<Vec<Row>> {
    let is_mark = |c: &char| !c.is_ascii_digit() && !c.is_whitespace() && !BARS.contains(c);
    let (at, mark) = line.chars().enumerate().filter(|(_, c)| is_mark(c)).exactly_one().ok()?;
    let labels = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let is_apart = line.split([' ', '|']).any(|field| field.chars().eq([mark]));
    let mark = if QUEENS.contains(&mark) { 'q' } else { mark };
    let row = Row::new(Kind::Indent, vec![Item::new(Value::Number(at as u32 % Item::LIMIT))]);
    (is_apart && "q*#@xXoO●•■█".contains(mark) && labels.dedup().count() <= 1)
        .then(|| vec![Row { label: mark.into(), ..row }])
}

/// The mark of each cell, if there are enough cells of few enough kinds for a row.
fn row(cells: &[&str], index: Option<u32>, n: usize) -> Option<Row> {
    if 2 * cells.len() <= n {
        return None;
    }
    let (mut marks, mut kinds, mut words) = (Vec::with_capacity(cells.len()), Vec::new(), 0);
    for cell in cells {
        let core = cell.trim_matches(FILLERS);
        let first =
            core.chars().chain(cell.trim_matches([' ', '"', '\'']).chars()).next().unwrap_or('.');
        let is_queen = core.eq_ignore_ascii_case("queen")
            || core.chars().count() <= 3 && core.contains(QUEENS);
        marks.push(if is_queen { 'q' } else { first.to_ascii_lowercase() });
        kinds.extend(marks.last().filter(|mark| !kinds.contains(*mark)).copied());
        let is_word = !core.chars().filter(|c| c.is_alphanumeric()).all_equal();
        words += usize::from(is_word);
        // `True` and `False` are read as 1 and 0.
        if kinds.len() > MOST_KINDS
            || is_word && is_among(core, "true false")
            || core.len() > 1 && core.contains(char::is_numeric)
        {
            return None;
        }
    }
    let has_queen = kinds.contains(&'q');
    // Words are marks only as the two kinds of a whole row.
    let are_marks =
        words == 0 || kinds.len() == 2 && cells.len() >= n.max(3) && (words > 1 || has_queen);
    let is_row = (cells.len() == n || has_queen || kinds.len() <= 2)
        && (kinds.len() < cells.len() || n <= 3 && has_queen)
        && kinds.iter().filter(|&&mark| mark.is_alphanumeric() && mark != 'q').count() <= 2
        && !kinds.iter().any(|mark| matches!(mark, '2'..='9'))
        && !kinds.iter().all(|mark| mark.is_ascii_digit());
    let items = marks.iter().map(|&mark| Item::new(Value::Mark(mark))).collect();
    (is_row && are_marks).then_some(Row { index, ..Row::new(Kind::Cells, items) })
}
