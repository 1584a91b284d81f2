//! One tour: its places in order or with their steps, its moves, or a grid of move numbers.
//!
//! A board that is read swapped is reflected in the diagonal through `a1`, which keeps every leap.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::puzzle::{Ground, Tour};
use crate::board::{Board, Square};
use crate::format::solutions::{
    Block, END_WORDS, Entry, Form, Item, Kind, Layouts, Roles, Shape, Subject, UNKNOWN, Value,
    is_among, is_separator,
};

impl Layouts for Tour {
    fn shape(&self, swapped: bool) -> Shape {
        let (len, ragged) = (self.length(), Vec::new());
        let board = match self.ground() {
            Ground::Board(board, _) => board,
            Ground::Graph(network) => {
                let most = network.label(len as u32 - 1).max(len as u32);
                return Shape {
                    subject: Subject::Sequence,
                    len,
                    width: len,
                    height: 1,
                    ragged,
                    most,
                };
            }
        };
        let Square { x: width, y: height } =
            turn(Square::new(board.width(), board.height()), swapped);
        let mut ragged =
            vec![width as usize; if board.holes().is_empty() { 0 } else { height as usize }];
        board
            .holes()
            .iter()
            .for_each(|&hole| ragged[(height - 1 - turn(hole, swapped).y) as usize] -= 1);
        ragged.retain(|&squares| squares > 0);
        let (width, height, most) = (width as usize, height as usize, board.area() as u32);
        Shape { subject: Subject::Numbering, len, width, height, ragged, most }
    }

    fn read(&self, block: Block, entry: &mut Entry) {
        match (self.board(), block.kind) {
            (Some(board), Kind::Numbers) if !block.reading.is_coded(block.rows.len()) => {
                return grid(board, &block, entry);
            }
            (_, Kind::Tuples(2..)) => tuples(self, &block, entry),
            _ => list(self, block, entry),
        }
        let (found, len) = (entry.places.len(), self.length());
        entry.returns = found == len + 1 && entry.places.first() == entry.places.last();
        entry.places.truncate(found - usize::from(entry.returns));
        // Three squares are clearly a tour, however short. Numbers may be anything.
        if 2 * found.abs_diff(len) >= len.max(3)
            && (entry.form != Form::Squares || found < 3 || entry.is_worded)
        {
            entry.miscount(entry.lines[0], "it", found, "place", len);
        }
    }

    fn has_names(&self) -> bool {
        matches!(self.ground(), Ground::Graph(network) if network.names().is_some())
    }

    fn name(&self, text: &str) -> Option<(u32, usize)> {
        let Ground::Graph(network) = self.ground() else { return None };
        let named = |name: &str, len| Some((network.label(network.vertex_named(name)?), len));
        if text.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
            return named(&strings.next()?.ok()?, strings.byte_offset());
        }
        // A name may hold separators itself, so the longest wins.
        let is_end = |c: char| is_separator(c) || "->→.".contains(c);
        let ends =
            text.char_indices().take(256).filter(|&(_, c)| is_end(c)).map(|(at, _)| at).take(8);
        ends.chain((text.len() <= 256).then_some(text.len()))
            .filter_map(|len| named(&text[..len], len))
            .last()
    }
}

/// Turns a square of the puzzle into that of the file, and back.
fn turn(square: Square, swapped: bool) -> Square {
    if swapped { Square::new(square.y, square.x) } else { square }
}

/// The place that `items` name. A graph keeps its own numbers, unless a base stands for its least.
#[inline(always)]
fn place(tour: &Tour, block: &Block, entry: &mut Entry, line: usize, items: &[Item]) -> u32 {
    let network = match tour.ground() {
        Ground::Graph(network) => network,
        Ground::Board(board, _) => {
            let square = block.square(entry, line, items);
            return square
                .map_or(UNKNOWN, |square| board.cell(turn(square, block.reading.swapped)));
        }
    };
    let least = network.label(0);
    let label = |number: u32| match block.reading.base(Form::Vertices) {
        Some(base) if least <= 1 && network.names().is_none() => (number + least).checked_sub(base),
        _ => Some(number),
    };
    items[0].number().and_then(|number| network.vertex(label(number)?)).unwrap_or_else(|| {
        items[0].number().map(|number| entry.index(number, 0, tour.length()));
        block.stray(entry, line, items, "vertex of the graph");
        UNKNOWN
    })
}

/// The places take the room of the items, which may be very many.
fn list(tour: &Tour, mut block: Block, entry: &mut Entry) {
    entry.form = if tour.board().is_some() { block.form(&[0]) } else { Form::Vertices };
    let lines = || block.rows.iter().flat_map(|&(line, len)| std::iter::repeat_n(line, len));
    if block.rows.len() > 1 && block.items.len() <= 1 << 20 {
        entry.origins = lines().map(|line| line as u32).collect();
    }
    let (mut lines, items) = (lines(), std::mem::take(&mut block.items));
    entry.places = items
        .into_iter()
        .map(|item| place(tour, &block, entry, lines.next().unwrap_or(0), &[item]))
        .collect();
}

fn tuples(tour: &Tour, block: &Block, entry: &mut Entry) {
    let Roles { step, places } =
        block.roles(if tour.board().is_some() && block.reading.coded.is_none() { 2 } else { 1 });
    entry.form = if tour.board().is_some() {
        block.form(&places[..if block.reading.coded.is_some() { 1 } else { places.len() }])
    } else {
        Form::Vertices
    };
    let mut tuples = block.tuples().collect_vec();
    if let Some(step) = step {
        tuples.sort_by_key(|(_, tuple)| tuple[step].number());
        let first = tuples[0].1[step].number().map_or(1, |first| first.min(1));
        if let Some((number, (line, _))) = (first..)
            .zip(&tuples)
            .find(|(number, (_, tuple))| tuple[step].number() != Some(*number))
        {
            entry.defect(
                *line,
                format_args!("its steps do not count up: {number} is missing or repeated"),
            );
        }
    }
    let mut stops = Vec::new();
    for (line, tuple) in tuples {
        for fields in places.chunks(if entry.form == Form::Pairs { 2 } else { 1 }) {
            let items = [tuple[fields[0]], tuple[fields[fields.len() - 1]]];
            stops.push((place(tour, block, entry, line, &items[..fields.len()]), line as u32));
        }
    }
    if stops.len() == 2 * block.items.len() / block.kind.arity() {
        stops = chain(tour, stops.into_iter().tuples().collect(), step.is_some(), entry);
    }
    (entry.places, entry.origins) = stops.into_iter().unzip();
}

/// A place and its line.
type Stop = (u32, u32);

/// The places along some moves, which may come in any order unless they are numbered.
fn chain(tour: &Tour, moves: Vec<(Stop, Stop)>, is_numbered: bool, entry: &mut Entry) -> Vec<Stop> {
    // Moves that all name the lesser place first, by some order, have no direction.
    let is_directed =
        is_numbered || moves.iter().map(|(from, _)| from.0).duplicates().count() * 8 < moves.len();
    let ends = |(index, &(from, to)): (usize, &(Stop, Stop))| {
        [(from.0, (index, to)), (to.0, (index, from))]
            .into_iter()
            .take(2 - usize::from(is_directed))
    };
    let exits = moves.iter().enumerate().flat_map(ends).into_group_map();
    let degrees = moves.iter().flat_map(|(from, to)| [from.0, to.0]).counts();
    let starts =
        moves.iter().flat_map(|&(from, to)| [from, to]).filter(|stop| exits.contains_key(&stop.0));
    let first =
        starts.min_by_key(|stop| (degrees[&stop.0] != 1, Some(stop.0) != tour.rules().start));
    let (mut stops, mut used) =
        (vec![first.filter(|_| !is_numbered).unwrap_or(moves[0].0)], vec![false; moves.len()]);
    while let Some(&(index, to)) = exits
        .get(&stops[stops.len() - 1].0)
        .into_iter()
        .flatten()
        .take(4)
        .find(|(index, _)| !used[*index] && (!is_numbered || *index + 1 == stops.len()))
    {
        used[index] = true;
        stops.push(to);
    }
    if let Some(index) = used.iter().position(|used| !used) {
        entry.defect(
            moves[index].0.1 as usize,
            format_args!(
                "the moves make no single path: it breaks off after {} of {}",
                stops.len() - 1,
                moves.len()
            ),
        );
        stops.resize(moves.len(), (UNKNOWN, stops[0].1));
    }
    stops
}

/// Turns the number on each square into the square of each number.
fn grid(board: &Board, block: &Block, entry: &mut Entry) {
    let (&Shape { len, width, height, .. }, swapped) = (block.shape, block.reading.swapped);
    let ranks =
        if block.shape.has_holes() { block.shape.ragged.clone() } else { vec![width; height] };
    let is_mark = |item: &Item| matches!(item.value(), Value::Mark(_));
    let numbers = |items: &[Item]| items.iter().filter(|item| !is_mark(item)).count();
    let fits = |&((_, items), &squares): &((usize, &[Item]), &usize)| {
        items.len() == width || numbers(items) == squares
    };
    let rows = || block.rows().zip(&ranks);
    let is_flat =
        [len, width * ranks.len()].contains(&block.items.len()) || numbers(&block.items) == len;
    let by_rows = block.rows.len() == ranks.len()
        && (!is_flat || 2 * rows().filter(fits).count() >= ranks.len());
    let row_len = block
        .rows
        .iter()
        .map(|row| row.1)
        .all_equal_value()
        .ok()
        .filter(|&len| len > 1 && block.rows.len() > 1);
    entry.form = if by_rows || row_len == Some(width) { Form::Grid } else { Form::Flat };
    if by_rows {
        for ((line, items), &squares) in rows().filter(|row| !fits(row)) {
            entry.miscount(line, "this row", numbers(items), "number", squares);
        }
    } else if let Some(wide) = row_len.filter(|&len| len == width || block.rows.len() == width) {
        let (high, misfits) = (block.rows.len(), len.abs_diff(block.items.len()));
        entry.damage += if wide == width { 0 } else { len };
        entry.misfit(
            misfits,
            entry.lines[0],
            format_args!(
                "the grid is {wide} wide and {high} high instead of {width} and {}",
                ranks.len()
            ),
        );
    } else if !is_flat {
        entry.miscount(entry.lines[0], "it", numbers(&block.items), "number", len);
    }
    if entry.damage > 0 {
        return;
    }

    // The squares in reading order, without ranks that are all holes. In a row, every hole has an item or none has.
    let rank = |y: usize| (0..width).map(move |x| turn(Square::new(x as u32, y as u32), swapped));
    let mut squares =
        (0..height).rev().filter(|&y| rank(y).any(|at| board.contains(at))).flat_map(rank);
    let (base, mut repeats, mut words) =
        (block.reading.base(Form::Grid).unwrap_or(1), BTreeMap::new(), Vec::new());
    entry.prepare(len);
    for (line, items) in block.rows() {
        let has_holes =
            if by_rows { items.len() == width } else { block.items.len() == width * ranks.len() };
        let mut row = squares
            .by_ref()
            .take(if by_rows { width } else { usize::MAX })
            .filter(|&at| has_holes || board.contains(at));
        for (&item, square) in items.iter().filter(|item| has_holes || !is_mark(item)).zip(&mut row)
        {
            let word = || END_WORDS.iter().position(|words| is_among(item.text(block.text), words));
            match (item.value(), board.contains(square)) {
                (Value::Mark(_) | Value::Number(0), false) => {}
                (Value::Number(number), false) => {
                    entry.defect(line, format_args!("{number} stands on the hole {square}"))
                }
                (Value::Number(number), true) => match entry.ranged(line, number, base, len) {
                    Some(index) if entry.places[index as usize] == UNKNOWN => {
                        entry.set(index as usize, board.cell(square), line)
                    }
                    Some(index) => repeats.entry(index).or_insert((1, line)).0 += 1,
                    None => {}
                },
                (Value::Text(_), true) if words.len() < 2 && word().is_some() => {
                    words.push((word(), item, square, line))
                }
                _ if is_mark(&item) || item.text(block.text) == "-1" => {
                    entry.defect(line, format_args!("{square} has no number"))
                }
                _ => block.stray(entry, line, &[item], "move number"),
            }
        }
        row.take(if by_rows { width } else { 0 }).for_each(drop);
    }
    for (word, item, square, line) in words.into_iter().sorted_by_key(|word| word.0) {
        let mut ends = [0, len - 1]
            .into_iter()
            .enumerate()
            .filter(|&(end, _)| word == Some(end) || word == Some(2));
        match ends.find(|&(_, index)| entry.places[index] == UNKNOWN) {
            Some((_, index)) => entry.set(index, board.cell(square), line),
            None => block.stray(entry, line, &[item], "move number"),
        }
    }
    let missing = entry.places.iter().positions(|&place| place == UNKNOWN).collect_vec();
    for (index, (times, line)) in repeats {
        let times = if times == 2 { "twice".to_owned() } else { format!("{times} times") };
        let first = entry.line_of(index as usize);
        let also = if first == line { String::new() } else { format!(", first on line {first}") };
        entry.defect(line, format_args!("{} appears {times}{also}", index + base));
        entry.places[index as usize] = UNKNOWN;
    }
    for index in missing {
        entry.defect(entry.lines[0], format_args!("{} is missing", index as u32 + base));
    }
}
