//! A variable for each arc or each edge, which says that the tour makes that move.
//!
//! No small set of clauses over these alone says that the moves make one piece, so the rules fall short.

use std::rc::Rc;

use itertools::Itertools;

use super::places::Places;
use crate::instance::vocabulary::{Pairing, Rule, Vocabulary, holds};

/// "At most two edges" takes a clause for every three, so it is left unsaid at a greater degree.
const MOST_DEGREE: usize = 16;

pub(super) struct Moves<'a> {
    places: Rc<Places<'a>>,
    is_directed: bool,
    /// The two vertices of each variable, in order. An edge has its lesser first.
    ends: Vec<(usize, usize)>,
}

impl<'a> Moves<'a> {
    pub fn new(places: Rc<Places<'a>>, is_directed: bool) -> Self {
        let arcs =
            (0..places.len()).flat_map(|v| places.neighbours[v].iter().map(move |&w| (v, w)));
        Moves { ends: arcs.filter(|(v, w)| is_directed || v < w).collect(), places, is_directed }
    }

    fn variable(&self, from: usize, to: usize) -> usize {
        let ends = if self.is_directed || from < to { (from, to) } else { (to, from) };
        self.ends.binary_search(&ends).expect("this is a move")
    }

    fn is_closed(&self) -> bool {
        self.places.tour.rules().closed
    }
}

impl Vocabulary for Moves<'_> {
    fn kind(&self) -> &'static str {
        if self.is_directed { "arc(FROM,TO)" } else { "edge(A,B)" }
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn name(&self, variable: usize) -> String {
        let (mut from, mut to) = self.ends[variable];
        if !self.is_directed && self.places.places[from] > self.places.places[to] {
            (from, to) = (to, from);
        }
        format!(
            "{}({},{})",
            if self.is_directed { "arc" } else { "edge" },
            self.places.word(from),
            self.places.word(to)
        )
    }

    fn field(&self, variable: usize, word: &str) -> Option<i64> {
        match word {
            "from" => self.places.field(self.ends[variable].0, "vertex"),
            "to" => self.places.field(self.ends[variable].1, "vertex"),
            "move" => Some(variable as i64 + 1),
            "n" | "w" | "h" => self.places.field(0, word),
            _ => None,
        }
    }

    fn coordinates(&self) -> &'static [&'static [&'static str]] {
        &[&["move-1"], &["from-1", "to-1"]]
    }

    fn spell(&self, choice: &[usize]) -> Result<Vec<u32>, String> {
        let (places, n) = (&self.places, self.places.len());
        let (mut exits, mut entries) = (vec![Vec::new(); n], vec![0; n]);
        for (from, to) in choice.iter().map(|&variable| self.ends[variable]) {
            exits[from].push(to);
            if self.is_directed { entries[to] += 1 } else { exits[to].push(from) }
        }
        let most = if self.is_directed { 1 } else { 2 };
        let is_off = |moves: usize| moves > most || self.is_closed() && moves < most;
        if let Some(v) =
            (0..n).find(|&v| is_off(exits[v].len()) || self.is_directed && is_off(entries[v]))
        {
            let (name, out, into) = (places.name(v), exits[v].len(), entries[v]);
            return Err(match self.is_directed {
                true => format!("the moves into {name} number {into}, and those out of it {out}"),
                false => format!("the moves at {name} number {out}"),
            });
        }
        let is_first =
            |&v: &usize| if self.is_directed { entries[v] == 0 } else { exits[v].len() < 2 };
        let first = (0..n)
            .filter(is_first)
            .min_by_key(|&v| (Some(v) != places.start, Some(v) == places.end));
        let (mut walk, mut seen) = (vec![first.unwrap_or(0)], vec![false; n]);
        seen[walk[0]] = true;
        while let Some(&next) = exits[walk[walk.len() - 1]].iter().find(|&&next| !seen[next]) {
            seen[next] = true;
            walk.push(next);
        }
        match (walk.len(), first) {
            (len, _) if len < n => Err(format!(
                "the moves fall into several pieces: the one with {} has {len} of the {n} places",
                places.name(walk[0])
            )),
            (_, None) if !self.is_closed() => {
                Err("the moves make a circuit, which has no first place".to_owned())
            }
            _ => Ok(walk.into_iter().map(|v| places.places[v]).collect()),
        }
    }

    fn choices(&self, places: &[u32]) -> Vec<Vec<usize>> {
        let vertices = places
            .iter()
            .chain(self.is_closed().then(|| &places[0]))
            .map(|&place| self.places.vertex(place));
        let choice = |is_reversed: bool| {
            let variable =
                |(v, w)| if is_reversed { self.variable(w, v) } else { self.variable(v, w) };
            vertices.clone().tuple_windows().map(variable).sorted().collect()
        };
        [false, true]
            .into_iter()
            .take(1 + usize::from(self.is_directed && self.is_closed()))
            .map(choice)
            .collect()
    }

    fn pairing(&self) -> Pairing {
        if self.is_directed == self.is_closed() { Pairing::Other } else { Pairing::OneToOne }
    }

    fn excludes(&self, a: usize, b: usize) -> bool {
        let ((s, t), (v, w)) = (self.ends[a], self.ends[b]);
        self.is_directed && a != b && (s == v || t == w || (s, t) == (w, v))
    }

    fn rules(&self) -> Vec<Rule> {
        let places = &self.places;
        let lines = |is_out: bool| {
            let variable =
                |v, w| holds(if is_out { self.variable(v, w) } else { self.variable(w, v) });
            let line = |v: usize| {
                (places.name(v), places.neighbours[v].iter().map(|&w| variable(v, w)).collect_vec())
            };
            (0..places.len()).map(line).collect_vec()
        };
        if !self.is_directed {
            let subsets = |size: fn(usize) -> usize, is_negated: bool| {
                let small = lines(true).into_iter().filter(|line| line.1.len() <= MOST_DEGREE);
                let subsets = |(name, line): (String, Vec<_>)| {
                    let size = size(line.len());
                    line.into_iter()
                        .map(move |lit| lit ^ is_negated)
                        .combinations(size)
                        .map(move |clause| (name.clone(), clause))
                };
                small.flat_map(subsets).collect()
            };
            let least = match self.is_closed() {
                true => Rule::at_least_one(
                    "no clause forces two moves at {}",
                    "any place",
                    subsets(|len| len.saturating_sub(1), false),
                ),
                false => {
                    Rule::at_least_one("no clause forces a move at {}", "any place", lines(true))
                }
            };
            return vec![
                least,
                Rule::at_least_one(
                    "nothing forbids three moves at {}",
                    "one place",
                    subsets(|_| 3, true),
                ),
            ];
        }
        let both_ways = self.ends.iter().filter(|(v, w)| v < w).map(|&(v, w)| {
            let arcs = [self.variable(v, w), self.variable(w, v)];
            (format!("{} and {}", places.name(v), places.name(w)), arcs.map(holds).into())
        });
        let leave =
            Rule::at_most_one("nothing forbids two moves out of {}", "one place", lines(true));
        let enter =
            Rule::at_most_one("nothing forbids two moves into {}", "one place", lines(false));
        let mut rules = match self.is_closed() {
            true => {
                let out = Rule::at_least_one(
                    "no clause forces a move out of {}",
                    "any place",
                    lines(true),
                );
                Rule::matching([
                    out,
                    leave,
                    Rule::at_least_one(
                        "no clause forces a move into {}",
                        "any place",
                        lines(false),
                    ),
                    enter,
                ])
            }
            false => vec![leave, enter],
        };
        rules.push(Rule::at_most_one(
            "nothing forbids going both ways between {}",
            "two places",
            both_ways.collect(),
        ));
        rules
    }

    fn has_all_rules(&self) -> bool {
        false
    }

    fn sketch(&self, choice: &[usize]) -> Option<Vec<Vec<String>>> {
        let moves = choice.iter().map(|&variable| self.ends[variable]);
        let exits = moves.flat_map(|(v, w)| {
            [(v, w), (w, v)].into_iter().take(2 - usize::from(self.is_directed))
        });
        self.places.sketch(exits.map(|(v, w)| (v, format!("→{}", self.places.name(w)))))
    }
}
