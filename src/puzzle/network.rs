//! A graph that a user gave, with the vertex numbers or names of its file.

use super::square::number;
use super::{MAX_SIZE, PuzzleError};

/// An undirected graph. A vertex is an index into [`Network::labels`].
#[derive(Clone, Debug)]
pub struct Network {
    name: String,
    labels: Vec<u32>,
    /// In the order of [`name_order`], or empty if the vertices are numbered.
    names: Vec<String>,
    edges: Vec<(u32, u32)>,
    fixed: Vec<(u32, u32)>,
}

impl Network {
    /// A graph on the vertices numbered `labels`, whose `fixed` edges must be in every tour.
    ///
    /// Edges are pairs of labels. Self-loops and repeats are dropped, and fixed edges are edges too.
    pub fn new(
        labels: impl IntoIterator<Item = u32>,
        edges: &[(u32, u32)],
        fixed: &[(u32, u32)],
    ) -> Result<Self, PuzzleError> {
        let mut labels: Vec<u32> = labels.into_iter().collect();
        labels.sort_unstable();
        labels.dedup();
        if !(1..=MAX_SIZE as usize).contains(&labels.len()) {
            return Err(PuzzleError::VertexCount(labels.len()));
        }
        let mut network =
            Network { name: String::new(), labels, names: vec![], edges: vec![], fixed: vec![] };
        network.edges = network.edge_set(edges.iter().chain(fixed))?;
        network.fixed = network.edge_set(fixed.iter())?;
        Ok(network)
    }

    /// The same graph under a name, such as that of its file. Names play no part in equality.
    pub fn named(self, name: impl Into<String>) -> Self {
        Network { name: name.into(), ..self }
    }

    /// The name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's number for each vertex, in increasing order.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The vertex that the file calls `label`.
    pub fn vertex(&self, label: u32) -> Option<u32> {
        self.labels.binary_search(&label).ok().map(|index| index as u32)
    }

    /// The file's name for each vertex, if it names them. Their labels then count from 1.
    pub fn names(&self) -> Option<&[String]> {
        (!self.names.is_empty()).then_some(&self.names)
    }

    /// The vertex that has exactly this name. Numbered vertices have none.
    pub fn vertex_named(&self, name: &str) -> Option<u32> {
        let found = self.names.binary_search_by_key(&name_order(name), |name| name_order(name));
        found.ok().map(|index| index as u32)
    }

    /// The edges in order, each with its lesser vertex first.
    pub fn edges(&self) -> &[(u32, u32)] {
        &self.edges
    }

    /// The edges that every tour must use, in the form of [`Network::edges`].
    pub fn fixed(&self) -> &[(u32, u32)] {
        &self.fixed
    }

    /// The vertex with the label written as `name`.
    pub(super) fn parse_vertex(&self, name: &str) -> Result<u32, PuzzleError> {
        number(name).and_then(|label| self.vertex(label)).ok_or_else(|| self.no_vertex(name))
    }

    pub(super) fn no_vertex(&self, name: impl ToString) -> PuzzleError {
        let (first, last) = (self.labels[0], self.labels[self.labels.len() - 1]);
        PuzzleError::Vertex { name: name.to_string(), first, last }
    }

    fn edge_set<'a>(
        &self,
        pairs: impl Iterator<Item = &'a (u32, u32)>,
    ) -> Result<Vec<(u32, u32)>, PuzzleError> {
        let vertex = |label| self.vertex(label).ok_or_else(|| self.no_vertex(label));
        let mut edges = Vec::new();
        for &(a, b) in pairs {
            let (a, b) = (vertex(a)?, vertex(b)?);
            if a != b {
                edges.push((a.min(b), a.max(b)));
            }
        }
        edges.sort_unstable();
        edges.dedup();
        Ok(edges)
    }
}

/// Names are in alphabetical order, except that `v9` comes before `v10`.
fn name_order(name: &str) -> (&str, usize, &str) {
    (name.trim_end_matches(|c: char| c.is_ascii_digit()), name.len(), name)
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        (&self.labels, &self.names, &self.edges, &self.fixed)
            == (&other.labels, &other.names, &other.edges, &other.fixed)
    }
}

impl Eq for Network {}
