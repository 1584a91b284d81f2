//! A graph that a user gave, with the vertex numbers or names of its file.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use itertools::Itertools;

use super::error::PuzzleError;
use super::limits::MAX_SIZE;
use super::names;
use super::parse::number;

/// An undirected graph. A vertex is an index into [`Network::labels`].
#[derive(Clone, Debug)]
pub struct Network {
    name: String,
    /// From the least label to the greatest.
    span: RangeInclusive<u32>,
    order: usize,
    /// Labels that fill their span are not listed until someone asks, as there may be millions.
    labels: Box<OnceLock<Vec<u32>>>,
    /// In [`names::order`], or empty if the vertices are numbered.
    names: Box<[String]>,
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
        Network::on_labels(labels.into_iter().collect())?.joined(edges.to_vec(), fixed.to_vec())
    }

    /// The vertices numbered `span`, without edges.
    pub(crate) fn on_span(span: RangeInclusive<u32>) -> Result<Self, PuzzleError> {
        let order = span.size_hint().0;
        Network::edgeless(span, order)
    }

    /// The vertices numbered `labels`, without edges.
    pub(crate) fn on_labels(mut labels: Vec<u32>) -> Result<Self, PuzzleError> {
        labels.sort_unstable();
        labels.dedup();
        labels.shrink_to_fit();
        let (&first, &last) =
            labels.first().zip(labels.last()).ok_or(PuzzleError::VertexCount(0))?;
        let network = Network::edgeless(first..=last, labels.len())?;
        Ok(if network.has_gaps() {
            Network { labels: Box::new(labels.into()), ..network }
        } else {
            network
        })
    }

    /// The vertices with these names, without edges.
    pub(crate) fn on_names(mut names: Vec<String>) -> Result<Self, PuzzleError> {
        if let Some(name) = names.iter().find(|name| !names::is_valid(name)) {
            return Err(PuzzleError::VertexName(name.clone()));
        }
        names.sort_unstable_by(|a, b| names::order(a).cmp(&names::order(b)));
        names.dedup();
        let network = Network::edgeless(1..=names.len() as u32, names.len())?;
        Ok(Network { names: names.into(), ..network })
    }

    fn edgeless(span: RangeInclusive<u32>, order: usize) -> Result<Self, PuzzleError> {
        if !(1..=MAX_SIZE as usize).contains(&order) {
            return Err(PuzzleError::VertexCount(order));
        }
        let (name, labels, names, edges, fixed) = Default::default();
        Ok(Network { name, span, order, labels, names, edges, fixed })
    }

    /// The same vertices with these edges, which are as for [`Network::new`].
    pub(crate) fn joined(
        self,
        mut edges: Vec<(u32, u32)>,
        fixed: Vec<(u32, u32)>,
    ) -> Result<Self, PuzzleError> {
        edges.extend(&fixed);
        Ok(Network { edges: self.edge_set(edges)?, fixed: self.edge_set(fixed)?, ..self })
    }

    /// The same graph under a name, such as that of its file. It plays no part in equality.
    pub fn named(self, name: impl Into<String>) -> Self {
        Network { name: name.into(), ..self }
    }

    /// The name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The file's number for each vertex, in increasing order.
    pub fn labels(&self) -> &[u32] {
        self.labels.get_or_init(|| self.span.clone().collect())
    }

    /// One of the [labels](Network::labels), without listing them all.
    pub(crate) fn label(&self, vertex: u32) -> u32 {
        if self.has_gaps() { self.labels()[vertex as usize] } else { self.span.start() + vertex }
    }

    /// The vertex that the file calls `label`.
    pub fn vertex(&self, label: u32) -> Option<u32> {
        match self.has_gaps() {
            true => self.labels().binary_search(&label).ok().map(|index| index as u32),
            false => self.span.contains(&label).then(|| label - self.span.start()),
        }
    }

    /// The file's name for each vertex, if it names them. Their labels then count from 1.
    pub fn names(&self) -> Option<&[String]> {
        (!self.names.is_empty()).then_some(&self.names)
    }

    /// The vertex that has exactly this name. Numbered vertices have none.
    pub fn vertex_named(&self, name: &str) -> Option<u32> {
        let found = self.names.binary_search_by_key(&names::order(name), |name| names::order(name));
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

    /// The vertex with the number or name that a user typed, in any letter case that tells it apart.
    pub(crate) fn parse_vertex(&self, name: &str) -> Result<u32, PuzzleError> {
        let alike = || {
            let typed = name.trim().to_lowercase();
            let found = self.names.iter().positions(|name| name.to_lowercase() == typed);
            found.exactly_one().ok().map(|index| index as u32)
        };
        let found = match self.names() {
            Some(_) => self.vertex_named(name).or_else(alike),
            None => number(name).and_then(|label| self.vertex(label)),
        };
        found.ok_or_else(|| self.no_vertex(name))
    }

    /// A vertex as stored files write it.
    pub(crate) fn word(&self, vertex: u32) -> String {
        let name = self.names.get(vertex as usize);
        name.map_or_else(|| self.label(vertex).to_string(), |name| names::to_word(name))
    }

    /// The vertex with this [word](Network::word).
    pub(crate) fn parse_word(&self, word: &str) -> Result<u32, PuzzleError> {
        self.parse_vertex(&names::from_word(word))
    }

    pub(crate) fn no_vertex(&self, name: impl ToString) -> PuzzleError {
        let name = name.to_string();
        match self.names.first() {
            Some(example) => PuzzleError::NamedVertex { name, example: example.clone() },
            None => PuzzleError::Vertex { name, first: *self.span.start(), last: *self.span.end() },
        }
    }

    /// Whether the labels skip some numbers.
    pub(crate) fn has_gaps(&self) -> bool {
        (self.span.end() - self.span.start()) as usize >= self.order
    }

    fn edge_set(&self, mut edges: Vec<(u32, u32)>) -> Result<Vec<(u32, u32)>, PuzzleError> {
        let vertex = |label| self.vertex(label).ok_or_else(|| self.no_vertex(label));
        for edge in &mut edges {
            let (a, b) = (vertex(edge.0)?, vertex(edge.1)?);
            *edge = (a.min(b), a.max(b));
        }
        edges.retain(|(a, b)| a != b);
        edges.sort_unstable();
        edges.dedup();
        edges.shrink_to_fit();
        Ok(edges)
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        (&self.span, self.order, &self.names) == (&other.span, other.order, &other.names)
            && (!self.has_gaps() || self.labels == other.labels)
            && (&self.edges, &self.fixed) == (&other.edges, &other.fixed)
    }
}

impl Eq for Network {}
