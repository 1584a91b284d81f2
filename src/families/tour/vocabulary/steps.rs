//! A variable for each step and place, which says that the tour is there at that step.

use std::rc::Rc;

use itertools::{Itertools, iproduct};

use super::places::Places;
use crate::instance::vocabulary::{Pairing, Rule, Vocabulary, holds};
use crate::sat::cnf::Lit;

pub(super) struct Steps<'a>(pub Rc<Places<'a>>);

impl Steps<'_> {
    fn at(&self, step: usize, vertex: usize) -> Lit {
        holds(step * self.0.len() + vertex)
    }

    fn step_and_vertex(&self, variable: usize) -> (usize, usize) {
        (variable / self.0.len(), variable % self.0.len())
    }

    fn after(&self, step: usize) -> Option<usize> {
        (step + 1 < self.0.len() || self.0.tour.rules().closed).then(|| (step + 1) % self.0.len())
    }
}

impl Vocabulary for Steps<'_> {
    fn kind(&self) -> &'static str {
        "step(K,PLACE)"
    }

    fn len(&self) -> usize {
        self.0.len().pow(2)
    }

    fn name(&self, variable: usize) -> String {
        let (step, vertex) = self.step_and_vertex(variable);
        format!("step({},{})", step + 1, self.0.word(vertex))
    }

    fn field(&self, variable: usize, word: &str) -> Option<i64> {
        let (step, vertex) = self.step_and_vertex(variable);
        if word == "step" { Some(step as i64 + 1) } else { self.0.field(vertex, word) }
    }

    fn coordinates(&self) -> &'static [&'static [&'static str]] {
        &[&["step-1", "row-1", "col-1"], &["step-1", "h-row", "col-1"], &["step-1", "vertex-1"]]
    }

    fn spell(&self, choice: &[usize]) -> Result<Vec<u32>, String> {
        let visits = choice.iter().map(|&variable| self.step_and_vertex(variable)).collect_vec();
        if let Some((&(step, a), &(_, b))) = visits.iter().tuple_windows().find(|(a, b)| a.0 == b.0)
        {
            return Err(format!(
                "step {} is on both {} and {}",
                step + 1,
                self.0.name(a),
                self.0.name(b)
            ));
        }
        match (0..self.0.len()).find(|&step| visits.get(step).is_none_or(|visit| visit.0 != step)) {
            Some(step) => Err(format!("step {} has no place", step + 1)),
            None => Ok(visits.iter().map(|visit| self.0.places[visit.1]).collect()),
        }
    }

    fn choices(&self, places: &[u32]) -> Vec<Vec<usize>> {
        let n = places.len();
        let from = |(first, stride): (usize, usize)| {
            (0..n)
                .map(|step| step * n + self.0.vertex(places[(first + stride * step) % n]))
                .collect()
        };
        match self.0.tour.counts_circuits() {
            true => iproduct!(0..n, [1, n - 1]).map(from).collect(),
            false => vec![from((0, 1))],
        }
    }

    fn pairing(&self) -> Pairing {
        if self.0.tour.counts_circuits() { Pairing::AnyStart } else { Pairing::OneToOne }
    }

    fn excludes(&self, a: usize, b: usize) -> bool {
        let ((s, v), (t, w)) = (self.step_and_vertex(a), self.step_and_vertex(b));
        let are_consecutive = self.after(s) == Some(t) || self.after(t) == Some(s);
        a != b
            && (s == t
                || v == w
                || are_consecutive && self.0.neighbours[v].binary_search(&w).is_err())
    }

    fn rules(&self) -> Vec<Rule> {
        let (places, n) = (&self.0, self.0.len());
        let steps = || {
            (0..n)
                .map(|t| (format!("step {}", t + 1), (0..n).map(|v| self.at(t, v)).collect()))
                .collect()
        };
        let visits =
            || (0..n).map(|v| (places.name(v), (0..n).map(|t| self.at(t, v)).collect())).collect();
        let mut rules = Rule::matching([
            Rule::at_least_one("no clause forces a place for {}", "any step", steps()),
            Rule::at_most_one("nothing forbids two places at {}", "one step", steps()),
            Rule::at_least_one("no clause forces a visit to {}", "any place", visits()),
            Rule::at_most_one("nothing forbids two visits to {}", "one place", visits()),
        ]);
        let moves = |pairs: Vec<(usize, usize)>| {
            let constraint = |((step, other), v): ((usize, usize), usize)| {
                let onward = places.neighbours[v].iter().map(|&w| self.at(other, w));
                (
                    format!("{} at step {}", places.name(v), step + 1),
                    onward.chain([!self.at(step, v)]).collect(),
                )
            };
            iproduct!(pairs, 0..n).map(constraint).collect()
        };
        let forward = (0..n - 1).map(|step| (step, step + 1));
        let closing = self.after(n - 1).map(|first| (n - 1, first));
        let backward = forward.clone().chain(closing).map(|(step, next)| (next, step));
        let ends = [(0, places.start), (n - 1, places.end)].into_iter();
        let ends = ends.filter_map(|(step, v)| {
            Some((format!("step {} on {}", step + 1, places.name(v?)), vec![self.at(step, v?)]))
        });
        rules.extend([
            Rule::at_least_one(
                "nothing demands a legal move after {}",
                "any step",
                moves(forward.clone().collect()),
            ),
            Rule::at_least_one(
                "nothing demands a move back to the start from {}",
                "the last place",
                moves(Vec::from_iter(closing)),
            ),
            Rule {
                follows_from: vec![vec![0, 1, 4, 5]],
                ..Rule::at_least_one(
                    "nothing demands a legal move before {}",
                    "any step",
                    moves(backward.collect()),
                )
            },
            Rule::at_least_one(
                "no clause puts {}",
                "the tour's ends on their given places",
                ends.collect(),
            ),
        ]);
        rules
    }

    fn has_all_rules(&self) -> bool {
        !self.0.has_pattern() && (self.0.len() >= 3 || !self.0.tour.rules().closed)
    }

    fn sketch(&self, choice: &[usize]) -> Option<Vec<Vec<String>>> {
        let visits = choice.iter().map(|&variable| self.step_and_vertex(variable));
        self.0.sketch(visits.map(|(step, vertex)| (vertex, (step + 1).to_string())))
    }
}
