//! Small separators: a few squares whose removal leaves more parts than a tour can link.
//!
//! Taking k squares out of a circuit leaves at most k pieces of it, and out of an open tour one
//! more, less one for each end among them (Chvátal's toughness). Each part needs a piece of its own.

use itertools::Itertools;

use super::wording::Wording;

/// All sets of up to [`MOST_REMOVED`] of this many vertices can be tried in a few milliseconds.
const MOST_VERTICES: usize = 25;
const MOST_REMOVED: usize = 5;

/// A reason from one of the smallest such sets, if the board is small and has one.
pub(crate) fn refute(words: Wording) -> Option<String> {
    let (Wording { board, route, .. }, graph) = (words, &words.moves.graph);
    if graph.order() > MOST_VERTICES {
        return None;
    }
    let neighbours = graph.vertices().map(|v| mask(graph.neighbours(v))).collect_vec();
    let all = (1 << graph.order()) - 1;
    (1..=MOST_REMOVED).flat_map(|size| graph.vertices().combinations(size)).find_map(|removed| {
        let ends = removed.iter().filter(|&&v| words.is_given_end(v)).count();
        let pieces = removed.len() + usize::from(!words.tour.rules().closed) - ends;
        let parts = count_parts(&neighbours, all & !mask(&removed));
        (parts > pieces).then(|| {
            format!(
                "without {} the {board} falls into {parts} parts, but a {route} into at most {pieces}",
                words.list(&removed)
            )
        })
    })
}

fn mask(vertices: &[u32]) -> u32 {
    vertices.iter().fold(0, |mask, v| mask | 1 << v)
}

/// How many connected parts the vertices in `unseen` make.
fn count_parts(neighbours: &[u32], mut unseen: u32) -> usize {
    let mut parts = 0;
    while unseen != 0 {
        parts += 1;
        let mut pending = 1 << unseen.trailing_zeros();
        while pending != 0 {
            let v = u32::trailing_zeros(pending);
            unseen &= !(1 << v);
            pending = (pending | neighbours[v as usize]) & unseen;
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use fastrand::Rng;

    use super::*;
    use crate::families::tour::native::auto;
    use crate::families::tour::reduction::TourGraph;
    use crate::puzzle::Puzzle;
    use crate::run::{Budget, End, Stats};

    #[test]
    fn no_graph_with_a_tour_is_refuted() {
        let (mut rng, budget) = (Rng::with_seed(1), Budget::default());
        let (mut refuted, mut solved) = (0, 0);
        for rules in ["", "--closed", "--start 1", "--start 1 --end 2"].repeat(200) {
            let edges = (1..=8).array_combinations().filter(|_| rng.u8(..5) < 2);
            let edges = edges.map(|[a, b]| format!("{a}-{b}")).join(",");
            let text = format!("graph 1..8 --edges {edges} {rules}");
            let Ok(Puzzle::Tour(tour)) = text.parse() else { panic!("{text} is a tour") };
            let end =
                auto::solve(&tour, &budget, &mut Stats::default(), &mut |_| ControlFlow::Break(()));
            let reason = refute(Wording::new(&tour, &TourGraph::new(&tour, &budget).unwrap()));
            assert!(end != Ok(End::Enough) || reason.is_none(), "{text}: {reason:?}");
            refuted += usize::from(reason.is_some());
            solved += usize::from(end == Ok(End::Enough));
        }
        assert!(refuted > 100 && solved > 100, "{refuted} {solved}");
    }
}
