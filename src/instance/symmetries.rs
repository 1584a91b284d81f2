//! When two solutions count as one: always, or under `--unique`.

use crate::board::Transform;

/// A puzzle's counting convention, and its symmetry group.
pub(crate) trait Symmetries {
    /// What counts as one solution, in words.
    fn convention(&self) -> Convention;

    /// Whether [`Symmetries::normalise`] would leave a valid solution as it is.
    fn is_normal(&self, _solution: &[u32]) -> bool {
        true
    }

    /// Puts a valid solution that can be written in several ways into its one printed form.
    fn normalise(&self, _solution: &mut [u32]) {}

    /// The maps that take the puzzle to itself, the identity first. They must form a group.
    /// A family without any has no `--unique`.
    fn maps(&self) -> Vec<Map> {
        Vec::new()
    }

    /// What one of the maps makes of a valid solution, in printed form.
    fn image(&self, _map: Map, solution: &[u32]) -> Vec<u32> {
        solution.to_vec()
    }

    /// How many colours there are, if the items of a solution are colours that may be renamed.
    fn colours(&self) -> Option<u32> {
        None
    }
}

/// A rotation or reflection, which may also reverse the order of a solution.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Map {
    pub transform: Transform,
    pub reverses: bool,
}

impl Map {
    pub const IDENTITY: Map = Map::of(Transform::Identity);

    /// The map that keeps the order.
    pub const fn of(transform: Transform) -> Self {
        Map { transform, reverses: false }
    }
}

/// The words for what a count counts.
pub(crate) struct Convention {
    /// The plural, such as `circuits`.
    pub things: &'static str,
    /// What sets one apart from another.
    pub identity: &'static str,
    /// Symmetries that the puzzle may have, but that are not among its maps.
    pub ignored: Option<&'static str>,
}

impl Convention {
    /// The words for a puzzle whose maps are all its symmetries.
    pub fn of(things: &'static str, identity: &'static str) -> Self {
        Convention { things, identity, ignored: None }
    }
}
