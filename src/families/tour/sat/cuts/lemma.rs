//! Facts about a tour that join the formula while it is being solved.
//!
//! A lemma holds only what it is about, never its clauses. Those are derived from the moves each
//! time, so whatever a lemma names, its clauses rule out no tour. In a file it is one comment:
//!
//! ```text
//! c cut a1 c2 b3 d4
//! c colours a1 a2 a3 / c1 c2 hub
//! c eliminate a1 d4 b2
//! c parity
//! c arcs
//! ```

use itertools::Itertools;

/// Vertices are those of the tour's [`Reduction`](crate::families::tour::reduction::Reduction), and sets
/// are in increasing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lemma {
    /// The tour must enter and leave this set, which is neither empty nor everything.
    Cut(Vec<u32>),
    /// The moves at the light vertices and those at the dark ones must add up.
    Colours { light: Vec<u32>, dark: Vec<u32> },
    /// Odd and even steps alternate.
    Parity,
    /// The tour stays one cycle as these vertices are taken out of it, in this order.
    Eliminate(Vec<u32>),
    /// The tour has a direction, in which it enters each later cut as well as leaves it.
    /// The search does not add it, but released certificates may have it.
    Arcs,
}

impl Lemma {
    /// The first words of their comments.
    pub const KEYWORDS: [&str; 5] = ["cut", "colours", "parity", "eliminate", "arcs"];

    /// The number of vertices that a cut names, or 0 for any other lemma.
    pub fn cut_size(&self) -> usize {
        if let Lemma::Cut(set) = self { set.len() } else { 0 }
    }

    pub fn to_text(&self, name: impl Fn(u32) -> String) -> String {
        let names = |set: &[u32]| set.iter().map(|&v| name(v)).join(" ");
        match self {
            Lemma::Cut(set) => format!("cut {}", names(set)),
            Lemma::Colours { light, dark } => format!("colours {} / {}", names(light), names(dark)),
            Lemma::Parity => "parity".to_owned(),
            Lemma::Eliminate(order) => format!("eliminate {}", names(order)),
            Lemma::Arcs => "arcs".to_owned(),
        }
    }

    /// Reads the comment of a lemma about a graph with `order` vertices, if it is a true one.
    pub fn parse(
        keyword: &str,
        rest: &str,
        order: usize,
        vertex: impl Fn(&str) -> Option<u32>,
    ) -> Option<Self> {
        let set = |names: &str| -> Option<Vec<u32>> {
            names.split_whitespace().map(&vertex).sorted().dedup().collect()
        };
        match (keyword, rest.split_once('/')) {
            ("cut", _) => set(rest).filter(|set| (1..order).contains(&set.len())).map(Lemma::Cut),
            ("colours", Some((light, dark))) => {
                Some(Lemma::Colours { light: set(light)?, dark: set(dark)? })
            }
            ("parity", _) => Some(Lemma::Parity),
            ("eliminate", _) => {
                rest.split_whitespace().map(&vertex).collect::<Option<_>>().map(Lemma::Eliminate)
            }
            ("arcs", _) => Some(Lemma::Arcs),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Option<Lemma> {
        let (keyword, rest) = text.split_once(' ').unwrap_or((text, ""));
        Lemma::parse(keyword, rest, 3, |name| name.parse().ok().filter(|&v| v < 3))
    }

    #[test]
    fn lemmas_read_back() {
        for text in
            ["cut 0 2", "colours 0 1 / 2", "colours 1 / ", "parity", "eliminate 2 0", "arcs"]
        {
            assert_eq!(parse(text).unwrap().to_text(|v| v.to_string()), text);
        }
    }

    #[test]
    fn a_cut_around_nothing_or_everything_is_no_lemma() {
        for text in ["cut", "cut 0 1 2", "cut 0 1 1 2", "cut 3", "eliminate 3", "colours 0 1"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
