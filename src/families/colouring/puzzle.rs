//! The graph and its colours.

use std::sync::OnceLock;

use crate::board::Network;
use crate::format::spelling::Spelling;
use crate::instance::dimensions::Dimensions;
use crate::instance::symmetries::{Convention, Map, Symmetries};

/// A solution holds the colour of each vertex, from 0.
#[derive(Debug)]
pub(super) struct Colouring {
    pub graph: Network,
    pub colours: u32,
    /// Cliques that hold every edge, the largest first, once the model has asked for them.
    pub cliques: OnceLock<Vec<Vec<u32>>>,
}

/// A vertex as its file calls it.
pub(super) fn vertex_name(graph: &Network, vertex: u32) -> String {
    Spelling::of_vertices(graph).word(vertex).to_string()
}

impl Dimensions for Colouring {
    fn solution_len(&self) -> usize {
        self.graph.order()
    }

    fn item_bound(&self) -> usize {
        self.colours as usize
    }

    fn unit(&self) -> &'static str {
        "vertices"
    }
}

impl Symmetries for Colouring {
    fn convention(&self) -> Convention {
        let ignored = Some("the graph's own symmetries");
        Convention { things: "colourings", identity: "colours are told apart", ignored }
    }

    fn maps(&self) -> Vec<Map> {
        vec![Map::IDENTITY]
    }

    fn colours(&self) -> Option<u32> {
        Some(self.colours)
    }
}
