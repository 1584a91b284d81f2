//! As much of a formula as the steps of a solver need: their clauses, and where their variables lie.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use serde::Serialize;

use super::frame::Frame;
use crate::format::svg::scene::{Point, Scene};
use crate::lab::trace::SolverEvent;
use crate::sat::cnf::Lit;
use crate::sat::puzzles::glossary::Glossary;
use crate::sat::search::meaning::Mark;
use crate::sat::solver::taught::SolverStep;

/// The most pencil marks on a square.
const MOST_GLYPHS: usize = 16;
/// The most clauses and literals, together, that are shown in place of a board.
const MOST_LISTED: usize = 4000;

#[derive(Debug, Default, Serialize)]
pub(super) struct Formula {
    clauses: Vec<Vec<isize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    listing: Option<Listing>,
    variables: BTreeMap<isize, Variable>,
    /// The squares that several variables speak of.
    squares: Vec<Square>,
    /// The index of each clause by its sorted literals, whose order a solver changes.
    #[serde(skip)]
    indices: HashMap<Vec<Lit>, usize>,
    /// The position of each variable among those of its square, if it shares one.
    #[serde(skip)]
    slots: HashMap<usize, usize>,
    /// The options that a step makes true.
    #[serde(skip)]
    chosen: BTreeSet<u32>,
}

/// The clauses that stand in for a board: all of them if they fit, or else the first that are used.
#[derive(Debug, Serialize)]
struct Listing {
    listed: Vec<usize>,
    total: usize,
    #[serde(skip)]
    room: usize,
}

#[derive(Debug, Serialize)]
struct Variable {
    label: String,
    #[serde(flatten)]
    figure: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slot: Option<usize>,
}

/// A [`Mark`] in the picture's units.
#[derive(Debug, Serialize)]
struct Figure {
    kind: &'static str,
    at: Vec<Point>,
    /// The step of a tour, or the option.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    /// Its pencil mark, which may be empty, if it can share a square with others.
    #[serde(skip)]
    glyph: Option<String>,
}

#[derive(Debug, Serialize)]
struct Square {
    at: Point,
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    glyphs: Option<Vec<String>>,
}

impl Figure {
    fn of(mark: Mark, scene: &dyn Scene) -> Option<Figure> {
        let (kind, at, number, glyph) = match mark {
            Mark::Piece(place) => ("piece", vec![scene.centre(place)], None, None),
            Mark::Step { place, step } => {
                // Pencil marks would cover the number of a vertex.
                let glyph = scene.hub().map_or_else(|| step.to_string(), |_| String::new());
                ("step", vec![scene.centre(place)], Some(step), Some(glyph))
            }
            Mark::Move { from, to } => {
                let ends = from.into_iter().chain(to).map(|place| scene.centre(place));
                ("move", ends.collect(), None, None)
            }
            Mark::Option { option, .. } => {
                let (at, glyph) = scene.footprint(option);
                ("option", at, Some(option), Some(glyph))
            }
            Mark::None => return None,
        };
        Some(Figure { kind, at, number, glyph })
    }
}

/// The middles of the squares that a variable speaks of.
pub(in crate::report) fn centres(mark: Mark, scene: &dyn Scene) -> Vec<Point> {
    Figure::of(mark, scene).map(|figure| figure.at).unwrap_or_default()
}

impl Formula {
    pub fn new(glossary: &Glossary, scene: &dyn Scene) -> Self {
        let (cnf, mut formula) = (glossary.cnf(), Formula::default());
        let variables = cnf.iter().flatten().map(|lit| lit.index() + 1).max().unwrap_or(0);
        let figure =
            |index| Some((index, Figure::of(glossary.mark(Lit::from_index(index, true)), scene)?));
        let figures = (0..variables).filter_map(figure).collect_vec();
        if !figures.is_empty() {
            let units = cnf.iter().filter(|clause| matches!(clause, [lit] if lit.is_positive()));
            formula.share_squares(&figures, &units.map(|clause| clause[0].index()).collect());
            return formula;
        }
        let mut listing = Listing { listed: Vec::new(), total: cnf.len(), room: MOST_LISTED };
        if cnf.len() + cnf.literals() <= MOST_LISTED {
            listing.listed =
                cnf.iter().map(|clause| formula.clause(clause, glossary, scene)).collect();
            listing.room = 0;
        }
        Formula { listing: Some(listing), ..formula }
    }

    /// Finds the squares of several variables. One that a `given` variable fills needs no marks.
    fn share_squares(&mut self, figures: &[(usize, Figure)], given: &HashSet<usize>) {
        let mut sharers: BTreeMap<Point, Vec<_>> = BTreeMap::new();
        for (index, figure) in figures.iter().filter(|(_, figure)| figure.glyph.is_some()) {
            figure.at.iter().for_each(|&at| sharers.entry(at).or_default().push((*index, figure)));
        }
        for (at, sharers) in sharers.into_iter().filter(|(_, sharers)| sharers.len() > 1) {
            self.slots.extend(sharers.iter().zip(0..).map(|(&(index, _), slot)| (index, slot)));
            if sharers.iter().any(|(index, _)| given.contains(index)) {
                continue;
            }
            let count = sharers.len();
            let glyphs = sharers.iter().map(|(_, Figure { at, glyph, .. })| {
                glyph
                    .clone()
                    .filter(|glyph| count <= MOST_GLYPHS && at.len() == 1 && !glyph.is_empty())
            });
            self.squares.push(Square { at, count, glyphs: glyphs.collect() });
        }
    }

    /// The frame of a step, whose clause and variables are now part of the formula.
    pub fn frame(&mut self, event: &SolverEvent, scene: &dyn Scene) -> Frame {
        let (action, literal, clause, level) = match &event.step {
            SolverStep::Decide { literal, .. } => ("decide", Some(*literal), None, None),
            SolverStep::Propagate { literal, clause, .. } => {
                ("propagate", Some(*literal), Some(clause), None)
            }
            SolverStep::Conflict { clause, .. } => ("conflict", None, Some(clause), None),
            SolverStep::Learn { clause } => ("learn", None, Some(clause), None),
            SolverStep::Backjump { level } => ("backjump", None, None, Some(*level)),
        };
        let (glossary, known) = (&*event.glossary, self.clauses.len());
        let clause = clause.map(|clause| self.clause(clause, glossary, scene));
        if let Some(listing) = self.listing.as_mut().filter(|_| action != "learn")
            && let Some(new) = self.clauses.get(known)
            && let Some(room) = listing.room.checked_sub(new.len() + 1)
        {
            listing.listed.push(known);
            listing.room = room;
        }
        if let Some(lit) = literal.filter(|lit| lit.is_positive())
            && let Mark::Option { option, .. } = glossary.mark(lit)
        {
            self.chosen.insert(option);
        }
        let literal = literal.map(|lit| self.literal(lit, glossary, scene));
        Frame { action, text: event.to_string(), literal, clause, level, ..Frame::default() }
    }

    pub fn chosen_options(&self) -> impl Iterator<Item = u32> {
        self.chosen.iter().copied()
    }

    /// The index of a clause, which is added if it is new.
    fn clause(&mut self, lits: &[Lit], glossary: &Glossary, scene: &dyn Scene) -> usize {
        let fresh = self.clauses.len();
        let sorted = lits.iter().copied().sorted().dedup().collect();
        let index = *self.indices.entry(sorted).or_insert(fresh);
        if index == fresh {
            let literals = lits.iter().unique().map(|&lit| self.literal(lit, glossary, scene));
            let literals = literals.collect();
            self.clauses.push(literals);
        }
        index
    }

    /// The number of a literal, whose variable is added if it is new.
    fn literal(&mut self, lit: Lit, glossary: &Glossary, scene: &dyn Scene) -> isize {
        self.variables.entry(lit.to_dimacs().abs()).or_insert_with(|| Variable {
            label: glossary.label(Lit::from_index(lit.index(), true)),
            figure: Figure::of(glossary.mark(lit), scene),
            slot: self.slots.get(&lit.index()).copied(),
        });
        lit.to_dimacs()
    }
}
