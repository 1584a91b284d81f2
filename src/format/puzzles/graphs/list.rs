//! Lists of edges or of neighbours, between numbered or named vertices.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::counts::Counts;
use super::edges::{Edges, join, note_rest};
use super::heading::Heading;
use super::line::{Line, SAMPLE, is_damaged_cell, lines, value, whole};
use super::record::{Record, Style};
use crate::board::Network;
use crate::board::names;
use crate::board::{PuzzleError, quoted};
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Network, ReadError> {
    let lines = lines(text).filter(|line| !line.is_rule());
    let sample = lines.clone().take(SAMPLE).collect_vec();
    let style = Style::of(&sample);
    let sample = sample.into_iter().map(|line| style.record(line)).collect_vec();
    let lead = counts_above_names(&sample);
    let heading = Heading::of(&sample[lead..])?;
    for title in &sample[lead..lead + heading.len] {
        notes.pass(title.line.number, "heading", title.line.text);
    }
    let body = lines.enumerate().filter(|(index, _)| !(lead..lead + heading.len).contains(index));
    let mut list = List { names: heading.is_named.then(HashMap::new), ..List::default() };
    let is_comment = |line: &Line| !heading.is_named && line.is_c();
    for (_, comment) in body.clone().filter(|(_, line)| is_comment(line)) {
        notes.pass(comment.number, "comment", comment.text);
    }
    let records = body.filter(|(_, line)| !is_comment(line)).map(|(_, line)| style.record(line));
    let is_matrix_market = text.starts_with("%%MatrixMarket");
    let counts = match heading.columns {
        Some(_) => None,
        None => Counts::find(records.clone(), heading.is_named, is_matrix_market, notes)?,
    };
    let records = records.skip(counts.as_ref().map_or(0, |counts| counts.len));
    let (widest, has_gaps) = sample[lead + heading.len..]
        .iter()
        .fold((0, false), |(widest, gaps), r| (r.words.len().max(widest), gaps || r.has_gap));
    let lacks_cell = |record: &Record| record.has_gap && record.words.len() < widest;
    let is_lists = !has_gaps
        && heading.columns.is_none()
        && lists_neighbours(records.clone(), &heading, style)?;
    if is_lists {
        notes.say("took each line for a vertex and its neighbours");
    }
    for record in records {
        if lacks_cell(&record) {
            let cause = format!("a vertex is missing from {}", quoted(record.line.text));
            return Err(record.line.fail(cause));
        }
        list.add(&record, is_lists, heading.columns.unwrap_or([0, 1]), notes)?;
    }
    let (vertices, edges) = list.finish()?;
    let vertices = match counts {
        Some(counts) => counts.vertices(vertices)?,
        None => vertices,
    };
    note_likely_slips(vertices.names().unwrap_or_default(), notes);
    join(vertices, edges, notes)
}

/// How many records at the top are numbers alone, if names follow: these are counts, and no edges.
fn counts_above_names(records: &[Record]) -> usize {
    let is_counts = |record: &&Record| record.words.iter().all(|word| whole(word).is_some());
    let (counts, rest) = records.split_at(records.iter().take(2).take_while(is_counts).count());
    let mut ends = rest.iter().flat_map(|record| record.words.iter().take(2)).peekable();
    if ends.peek().is_some() && ends.all(|word| value(word).is_none()) { counts.len() } else { 0 }
}

fn note_likely_slips(names: &[String], notes: &mut Notes) {
    let is_number = |name: &&String| value(name).is_some();
    let word = names.iter().find(|name| !is_number(name));
    if let Some((number, word)) = names.iter().find(is_number).zip(word) {
        notes.say(format!(
            "took both {} and {} for names of vertices",
            quoted(number),
            quoted(word)
        ));
    }
    if let Some(name) = names.iter().duplicates_by(|name| name.to_lowercase()).next() {
        notes.say(format!("took {} in another letter case for another vertex", quoted(name)));
    }
}

/// Whether a line's third word and those after it are neighbours, rather than weights or remarks.
///
/// They are if every line is for another vertex, and each neighbour's own line names it back.
fn lists_neighbours<'a>(
    records: impl Iterator<Item = Record<'a>> + Clone,
    heading: &Heading,
    style: Style,
) -> Result<bool, ReadError> {
    let is_long =
        |record: &Record| record.words.len() > 2 && !record.is_list && record.links.len() < 2;
    let Some(long) = records.clone().find(is_long) else { return Ok(false) };
    let mut heads = HashSet::new();
    let is_keyed =
        records.clone().all(|r| r.words.first().is_some_and(|head| heads.insert(head.clone())));
    if is_keyed {
        let arcs = records.clone().flat_map(|r| {
            (1..r.words.len()).map(move |at| (r.words[0].clone(), r.words[at].clone()))
        });
        if arcs.clone().all(|(a, b)| a != b && heads.contains(&b)) {
            let arcs: HashSet<_> = arcs.collect();
            if arcs.iter().all(|(a, b)| arcs.contains(&(b.clone(), a.clone()))) {
                return Ok(true);
            }
        }
        heads.extend(records.clone().filter_map(|record| record.words.into_iter().nth(1)));
    }
    let is_even = records.clone().map(|record| record.words.len()).all_equal();
    let is_doubtful = |record: &Record| {
        let mut extras = record.words[2..].iter();
        let is_vertex = |word| is_keyed && heads.contains(word);
        match (heading.is_named, value(&record.words[2])) {
            // Spaces may stand within a name.
            (true, None) => {
                style.has_spaces()
                    && (!is_even || record.words.len() > 3)
                    && record.links.is_empty()
                    || extras.any(is_vertex)
            }
            (true, Some(_)) | (false, None) => false,
            (false, Some(_)) => {
                let is_many =
                    record.words.len() > 3 && extras.clone().all(|word| whole(word).is_some());
                is_many && (heading.len == 0 || !is_even) || !is_even && extras.all(is_vertex)
            }
        }
    };
    let first = long.line.number;
    match records.skip_while(|r| r.line.number < first).filter(is_long).find(is_doubtful) {
        None => Ok(false),
        Some(Record { line, .. }) => Err(line.fail(format!(
            "{} may be one edge or several: write # before a remark, 'A: B C' for neighbours, and quotes around a name with spaces",
            quoted(line.text)
        ))),
    }
}

/// The edges so far, between numbers, or between indices into `names`.
#[derive(Default)]
struct List<'a> {
    names: Option<HashMap<Cow<'a, str>, u32>>,
    edges: Edges,
    /// Vertices that have a list of neighbours, which may be empty.
    heads: Vec<u32>,
}

impl<'a> List<'a> {
    fn vertex(&mut self, record: &Record<'a>, at: usize) -> Result<u32, ReadError> {
        let (line, word) =
            (record.line, record.words.get(at).ok_or_else(|| record.line.no_edge())?);
        let Some(known) = &mut self.names else { return line.vertex(word, 0..=u32::MAX) };
        if !names::is_valid(word) || is_damaged_cell(word) {
            return Err(line.fail(PuzzleError::VertexName(word.to_string())));
        }
        // This is a piece of something else, such as `edge(1,2)`.
        if matches!(word, Cow::Borrowed(_)) && word.contains('(') != word.contains(')') {
            return Err(line.no_edge());
        }
        let next = known.len() as u32;
        Ok(*known.entry(word.clone()).or_insert(next))
    }

    fn add(
        &mut self,
        record: &Record<'a>,
        is_list: bool,
        [a, b]: [usize; 2],
        notes: &mut Notes,
    ) -> Result<(), ReadError> {
        let count = record.words.len();
        let pairs = if is_list || record.is_list {
            let head = self.vertex(record, 0)?;
            self.heads.push(head);
            (1..count).map(|at| (0, at)).collect()
        } else if record.links.first() == Some(&1) {
            record.links.iter().map(|&at| (at - 1, at)).collect()
        } else {
            vec![(a, b)]
        };
        for &(a, b) in &pairs {
            let edge = (self.vertex(record, a)?, self.vertex(record, b)?);
            self.edges.push(edge);
        }
        let mut is_extra = vec![true; count];
        pairs.iter().flat_map(|&(a, b)| [a, b]).for_each(|at| is_extra[at] = false);
        let extras =
            record.words.iter().zip(is_extra).filter(|(_, is_extra)| *is_extra && count > 1);
        note_rest(record, extras.map(|(word, _)| &**word), notes);
        Ok(())
    }

    /// The vertices, and the edges between their labels.
    fn finish(mut self) -> Result<(Network, Edges), ReadError> {
        if self.edges.is_empty() && self.heads.is_empty() {
            return Err(ReadError::Empty("edges"));
        }
        let Some(names) = self.names else {
            self.heads.extend(self.edges.iter().flat_map(|&(a, b)| [a, b]));
            return Ok((Network::on_labels(self.heads)?, self.edges));
        };
        let network = Network::on_names(names.keys().map(|name| name.to_string()).collect())?;
        let mut labels = vec![0; names.len()];
        for (vertex, name) in (0..).zip(network.names().unwrap_or_default()) {
            labels[names[name.as_str()] as usize] = network.label(vertex);
        }
        self.edges
            .iter_mut()
            .for_each(|edge| *edge = (labels[edge.0 as usize], labels[edge.1 as usize]));
        Ok((network, self.edges))
    }
}
