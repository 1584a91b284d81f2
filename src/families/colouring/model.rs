//! An option for each vertex and colour. Its items are the vertex, and that colour in each of its cliques.
//!
//! A clique with a vertex for each colour must have them all, so its items are primary.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::cliques;
use super::puzzle::{Colouring, vertex_name};
use crate::cover::{
    Anchor, Builder, Demand, Model, Part, PartSymmetry, Translation, Variables, renamings,
};
use crate::graph::Graph;

impl Colouring {
    fn cliques(&self) -> &[Vec<u32>] {
        let graph = || Graph::from_edges(self.graph.order(), self.graph.edges().iter().copied());
        self.cliques.get_or_init(|| cliques::cover(&graph()))
    }

    /// The largest clique that is known.
    pub(super) fn clique(&self) -> &[u32] {
        self.cliques().first().map_or(&[0], Vec::as_slice)
    }

    /// The items for `k` colours, and the items of each vertex for the first colour.
    fn items(&self, k: u32) -> (Builder, Vec<Vec<u32>>) {
        let (graph, mut model) = (Arc::new(self.graph.clone()), Builder::default());
        let (names, order) = (graph.clone(), graph.order() as u32);
        let name = move |v| format!("colour of vertex {}", vertex_name(&names, v));
        model.places(Demand::ONE, "colour of a vertex", 0..order, name);
        let mut items = vec![Vec::new(); order as usize];
        for cliques in
            self.cliques().chunk_by(|a, b| (a.len() == k as usize) == (b.len() == k as usize))
        {
            let demand =
                if cliques[0].len() == k as usize { Demand::Implied } else { Demand::AtMostOne };
            let (graph, members) = (graph.clone(), cliques.to_vec());
            let name = move |at: u32| {
                let vertices = members[(at / k) as usize].iter().map(|&v| vertex_name(&graph, v));
                format!("vertex of colour {} among {}", at % k + 1, vertices.format(", "))
            };
            let first = model.items(
                demand,
                "vertex of a colour among neighbours",
                cliques.len() as u32 * k,
                name,
            );
            for (item, clique) in (first..).step_by(k as usize).zip(cliques) {
                clique.iter().for_each(|&v| items[v as usize].push(item));
            }
        }
        (model, items)
    }
}

impl Translation for Colouring {
    fn model(&self) -> Model {
        let (mut model, items) = self.items(self.colours);
        for ((v, cliques), colour) in iproduct!((0..).zip(&items), 0..self.colours) {
            model.option(
                colour,
                &[v],
                [v].into_iter().chain(cliques.iter().map(|item| item + colour)),
            );
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        (self.graph.order() + 2 * self.graph.edges().len()) as u64 * u64::from(self.colours)
    }

    fn anchor(&self) -> Option<Anchor> {
        let fixed = self.clique().iter().zip(0..self.colours);
        Some(Anchor {
            options: fixed.clone().map(|(v, colour)| v * self.colours + colour).collect(),
            multiple: fixed.map(|(_, colour)| BigUint::from(self.colours - colour)).product(),
            reason: "the colours of a clique differ, and can be renamed",
        })
    }

    /// The clique takes the first colours. Each further vertex takes one that is in use, or the next.
    /// A chain of secondary items passes on, as their colours, how many are in use.
    fn class_model(&self) -> Option<Model> {
        let (clique, order) = (self.clique(), self.graph.order() as u32);
        let (k, fixed) = (self.colours.min(order), clique.len() as u32);
        let entries = self.entries() / u64::from(self.colours) * u64::from(k);
        if entries * u64::from(k.saturating_sub(fixed)) > 10_000_000 {
            return None;
        }
        let (mut model, items) = self.items(k);
        let chain = model.items(Demand::AtMostOne, "number of colours", order + 1, |_| {
            "number of colours".to_owned()
        });
        let others = (0..order).filter(|v| !clique.contains(v));
        for (v, step) in clique.iter().copied().chain(others).zip(0..) {
            let before = if step < fixed { step..=step } else { fixed..=step.min(k) };
            for (used, colour) in iproduct!(before, 0..k) {
                if colour == used || colour < used && step >= fixed {
                    let own =
                        [v].into_iter().chain(items[v as usize].iter().map(|item| item + colour));
                    let links = [
                        (chain + step, Some(used)),
                        (chain + step + 1, Some(used.max(colour + 1))),
                    ];
                    model.coloured_option(colour, &[v], own.map(|item| (item, None)).chain(links));
                }
            }
        }
        Some(model.finish())
    }

    fn part_symmetries(&self) -> Vec<PartSymmetry<'_>> {
        renamings(self.colours).collect()
    }

    /// With the clique first, its colours follow by unit propagation.
    fn option_order(&self, parts: u32) -> Vec<u32> {
        (0..parts)
            .sorted_by_cached_key(|option| !self.clique().contains(&(option / self.colours)))
            .collect()
    }

    fn phrase(&self, Part { value, places }: Part) -> String {
        format!("colour {} on vertex {}", value + 1, vertex_name(&self.graph, places[0]))
    }

    fn variables(&self) -> Variables {
        ("colour(VERTEX,COLOUR)", &[&["vertex-1", "colour-1"]])
    }

    fn arguments(&self, Part { value, places }: Part) -> String {
        format!("{},{}", self.graph.word(places[0]), value + 1)
    }

    fn fields(&self, Part { value, places }: Part) -> Vec<(&'static str, u32)> {
        let (n, k) = (self.graph.order() as u32, self.colours);
        vec![
            ("vertex", places[0] + 1),
            ("colour", value + 1),
            ("color", value + 1),
            ("n", n),
            ("k", k),
        ]
    }
}
