//! The numbers of vertices and edges above a list of edges, which may look like an edge.

use std::collections::HashSet;

use itertools::Itertools;

use super::line::{Line, value, whole};
use super::record::Record;
use crate::board::Network;
use crate::board::quoted;
use crate::format::error::ReadError;
use crate::format::puzzles::notes::Notes;

pub(super) struct Counts<'a> {
    line: Line<'a>,
    order: u32,
    /// How many records the counts take.
    pub len: usize,
}

impl<'a> Counts<'a> {
    /// The counts that `records` begin with: `N`, `N M`, `N` above `M`, or Matrix Market's `N N M`.
    pub fn find(
        records: impl Iterator<Item = Record<'a>> + Clone,
        is_named: bool,
        is_matrix_market: bool,
        notes: &mut Notes,
    ) -> Result<Option<Self>, ReadError> {
        let numbers = |record: &Record| -> Option<Vec<u32>> {
            record
                .words
                .iter()
                .map(|word| whole(word).filter(|_| record.links.is_empty() && !record.is_list))
                .collect()
        };
        let Some((first, second)) = records.clone().next_tuple() else { return Ok(None) };
        let line = first.line;
        let (order, size, len) = match (numbers(&first).as_deref(), numbers(&second).as_deref()) {
            (Some(&[order]), Some(&[size])) => (order, Some(size), 2),
            (Some(&[order]), _) => (order, None, 1),
            (Some(&[order, columns, size]), _) if is_matrix_market && order == columns => {
                (order, Some(size), 1)
            }
            (Some(&[order, size]), _)
                if is_named
                    && !second.has_numbers()
                    && records
                        .clone()
                        .skip(1)
                        .all(|r| r.words.iter().take(2).all(|word| whole(word).is_none())) =>
            {
                (order, Some(size), 1)
            }
            (Some(&[order, size]), _)
                if !is_named
                    && are_counts(line, (order, size), records.clone().skip(1), notes)? =>
            {
                (order, Some(size), 1)
            }
            _ => return Ok(None),
        };
        let found = records.skip(len).count();
        if let Some(size) = size.filter(|&size| size as usize != found) {
            return Err(
                line.fail(format!("this line promises {size} edges, but the file has {found}"))
            );
        }
        let order = line.order(&order.to_string())?;
        notes.say(format!("line {}: took {} for the graph's size", line.number, quoted(line.text)));
        Ok(Some(Counts { line, order, len }))
    }

    /// All the vertices, given those that have edges. They count from 0 if one of those is 0.
    pub fn vertices(&self, found: Network) -> Result<Network, ReadError> {
        let (order, count) = (self.order, found.order());
        let (least, most) = (found.label(0), found.label(count as u32 - 1));
        let first = least.min(1);
        match found.names() {
            _ if count == order as usize => Ok(found),
            None if most - first < order => Ok(Network::on_span(first..=first + order - 1)?),
            None => Err(self.line.fail(format!(
                "this line promises {order} vertices, but they run from {least} to {most}"
            ))),
            Some(_) => Err(self
                .line
                .fail(format!("this line promises {order} vertices, but the file names {count}"))),
        }
    }
}

/// Whether a first line `order size` counts the `rest`. It is an error if it may well be an edge too.
fn are_counts<'a>(
    line: Line,
    (order, size): (u32, u32),
    rest: impl Iterator<Item = Record<'a>>,
    notes: &mut Notes,
) -> Result<bool, ReadError> {
    let (mut found, mut least, mut most, mut has_size, mut all_longer) =
        (0, u32::MAX, 0, false, true);
    // An edge may be listed both ways, or twice.
    let mut distinct = HashSet::new();
    for record in rest {
        let ends = record.words.iter().take(2).filter_map(|word| whole(word));
        distinct
            .extend((distinct.len() <= size as usize).then(|| ends.clone().minmax().into_option()));
        for end in ends {
            (least, most, has_size) = (least.min(end), most.max(end), has_size || end == size);
        }
        if most > order {
            return Ok(false);
        }
        all_longer &= record.words.get(2).is_some_and(|weight| value(weight).is_some());
        found += 1;
    }
    let unused = (order - most).saturating_sub(u32::from(least == 0));
    let is_odd_edge = order == size || size > order && !has_size || all_longer;
    match (found == size || distinct.len() == size as usize, is_odd_edge) {
        _ if least == 0 && most == order => Ok(false),
        (true, true) => Ok(true),
        (true, false) if unused <= 1 && size > 1 => Err(line.fail(format!(
            "{} looks like the numbers of vertices and edges: leave only '{order}' if it is, or move it down if it is an edge",
            quoted(line.text)
        ))),
        (false, true) if all_longer && found > 1 => Ok(true),
        (true, _) | (false, true) => {
            notes.say(format!("line {}: took {} for an edge, not for the graph's size", line.number, quoted(line.text)));
            Ok(false)
        }
        (false, false) => Ok(false),
    }
}
