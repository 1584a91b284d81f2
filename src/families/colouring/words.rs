//! A colouring in words: `colouring map.col --colours 4`.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::puzzle::{Colouring, vertex_name};
use crate::board::quoted;
use crate::cover::{Covered, Family};
use crate::format::solutions::Listing;
use crate::format::spelling::Spelling;
use crate::instance::notation::{Audience, Notation};
use crate::instance::words::graph::{read_network, write_network};
use crate::instance::{Kind, PuzzleOption};

const COLOURS: PuzzleOption = PuzzleOption {
    alias: Some("colors"),
    ..PuzzleOption::flag("Colouring", "colours", "The most colours to use (also --colors)")
        .taking("K")
};

pub(crate) const KINDS: &[Kind] = &[Kind {
    alias: Some("coloring"),
    options: &[COLOURS],
    examples: &[
        "colouring 1..5 --edges 1-2,1-5,2-3,3-4,4-5 --colours 3",
        "colouring 1..3 --edges 1-2,1-3,2-3 --colours 2",
        "colouring Bern,Genf,Sion,Zug --edges Bern-Genf,Bern-Sion --colours 5",
    ],
    ..Kind::new(
        "colouring",
        "A colouring of the vertices in a graph file (also coloring)",
        |words| {
            let (graph, colours) = (read_network(words)?, words.number(COLOURS.name, 1..=100_000)?);
            if let Some(names) = graph.names() {
                words.note(format!(
                    "a solution lists the vertices in this order: {}",
                    quoted(&names.join(" "))
                ));
            }
            Ok(Covered::new(Colouring { graph, colours, cliques: Default::default() })?)
        },
    )
}];

impl Notation for Colouring {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        format!("of {} vertices", self.graph.order())
    }

    fn write_words(&self, out: &mut dyn Write, audience: Audience) -> fmt::Result {
        out.write_str("colouring ")?;
        match self.graph.name() {
            name if audience == Audience::People && !name.is_empty() => out.write_str(name)?,
            _ => write_network(out, &self.graph)?,
        }
        write!(out, " --colours {}", self.colours)
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::From(1)
    }
}

impl Family for Colouring {
    fn listing(&self) -> Listing<'_> {
        let keys = Spelling::of_vertices(&self.graph);
        Listing::Values {
            len: self.graph.order(),
            most: self.colours as usize,
            keys,
            has_colours: true,
        }
    }

    fn refute(&self, _: bool) -> Option<String> {
        let clique = self.clique().get(..=self.colours as usize)?;
        let names = clique.iter().map(|&vertex| vertex_name(&self.graph, vertex)).join(", ");
        Some(format!(
            "the {} vertices {names} are all neighbours, and need a colour each",
            clique.len()
        ))
    }
}
