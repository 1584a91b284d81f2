//! An export's clauses, with the squares that each variable speaks of.

use serde::Serialize;

use super::player::centres;
use crate::format::svg::scene::Point;
use crate::instance::Instance;
use crate::run::Budget;
use crate::sat::cnf::Lit;
use crate::sat::error::Result;
use crate::sat::puzzles::export::exportable;
use crate::sat::puzzles::glossary::Glossary;

/// What a page needs to show the clauses of a square. Its JSON is no stable format.
#[derive(Clone, Debug, Serialize)]
pub struct ClauseMap {
    /// In the order and with the numbers of the export.
    clauses: Vec<Vec<isize>>,
    /// Each rule, after the index of its first clause.
    rules: Vec<(usize, String)>,
    /// The label of each variable from 1, and its squares on the [`BoardView`](super::BoardView).
    variables: Vec<(String, Vec<Point>)>,
}

impl ClauseMap {
    /// The map of the formula that [`encode_instance`](crate::sat::encode_instance) writes for the
    /// same arguments.
    pub fn of(
        puzzle: &dyn Instance,
        encoding: Option<&str>,
        breaks_symmetry: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let encoding = exportable(puzzle, encoding)?;
        let glossary = Glossary::new(puzzle, encoding, breaks_symmetry, budget)?;
        let scene = puzzle.scene().ok();
        let variable = |index| {
            let meaning = glossary.meaning(Lit::from_index(index, true));
            let at = scene.as_ref().map(|scene| centres(meaning.mark, &**scene));
            (meaning.label, at.unwrap_or_default())
        };
        let numbers = |clause: &[Lit]| clause.iter().map(|lit| lit.to_dimacs()).collect();
        Ok(ClauseMap {
            clauses: glossary.cnf().iter().map(numbers).collect(),
            rules: glossary.rules().to_vec(),
            variables: (0..glossary.variables).map(variable).collect(),
        })
    }
}
