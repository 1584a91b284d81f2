//! A symmetric circuit: with every edge, it uses the edge's image.
//!
//! `mirror` allows either of two mirrors. A variable that chose between them would give a circuit
//! with both symmetries two models, so it is defined instead: the first mirror is *broken* exactly
//! if some edge lacks its image, and then the second must hold.

use itertools::Itertools;

use super::circuit::EdgeNumbers;
use crate::families::tour::puzzle::Tour;
use crate::families::tour::reduction::TourGraph;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::error::Result;

/// Writes the tour's symmetry, if it has one, over the `used` edges of `moves`.
pub(super) fn constrain(
    formula: &mut Formula,
    tour: &Tour,
    moves: &TourGraph,
    edges: &EdgeNumbers,
    used: Block,
) -> Result {
    let (Some(symmetry), Some(board)) = (tour.rules().symmetry, tour.board()) else {
        return Ok(());
    };
    let with_images = |transform| -> Vec<(Lit, Lit)> {
        let to = moves.permutation(tour, transform);
        let images = edges.ends.iter().map(|&(a, b)| {
            let image = edges.between(&moves.graph, to[a as usize], to[b as usize]);
            used.at(image.expect("a symmetry of the board maps leaps to leaps"))
        });
        used.iter().zip(images).filter(|(edge, image)| edge != image).collect()
    };

    formula.comment(format_args!("the drawing has {symmetry} symmetry"))?;
    let transforms = symmetry.transforms(board);
    let Some((&last, earlier)) = transforms.split_last() else { return formula.clause([]) };
    let mut excuses = Vec::new();
    for &transform in earlier {
        let pairs = with_images(transform).into_iter();
        let lacking: Vec<_> = pairs.map(|(edge, image)| formula.and(edge, !image)).try_collect()?;
        excuses.push(!formula.or(&lacking)?);
    }
    let mut pairs = with_images(last).into_iter();
    pairs
        .try_for_each(|(edge, image)| formula.implies(edge, excuses.iter().copied().chain([image])))
}
