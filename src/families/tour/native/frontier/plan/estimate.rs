//! A rough estimate of the number of states, by which plans are compared.
//!
//! Each vertex on the frontier multiplies the states by about the number of degrees that it can have.

use crate::families::tour::native::frontier::problem::CountingProblem;

/// For a vertex that can have one, two or three degrees.
const FACTORS: [f64; 3] = [1.2, 2.0, 3.2];

/// How many free and how many fixed edges of a vertex lie behind a sweep, and how many ahead.
#[derive(Clone, Copy, Default)]
pub(crate) struct Incidence {
    behind: [u32; 2],
    ahead: [u32; 2],
}

impl Incidence {
    /// Every vertex before the first step. The hub is the last.
    pub fn all(problem: &CountingProblem) -> Vec<Self> {
        let mut all = vec![Self::default(); problem.size + 1];
        for edge in &problem.edges {
            edge.ends.iter().for_each(|&v| all[v as usize].ahead[usize::from(edge.fixed)] += 1);
        }
        all
    }

    /// The same vertex with one more edge behind the sweep.
    pub fn after(mut self, fixed: bool) -> Self {
        self.behind[usize::from(fixed)] += 1;
        self.ahead[usize::from(fixed)] -= 1;
        self
    }

    pub fn is_begun(self) -> bool {
        self.behind != [0, 0]
    }

    pub fn is_finished(self) -> bool {
        self.ahead == [0, 0]
    }

    /// The degrees that the vertex can have now and still end with 2.
    pub fn degrees(self) -> std::ops::RangeInclusive<u32> {
        2u32.saturating_sub(self.ahead[0] + self.ahead[1])..=2 - self.ahead[1]
    }

    /// By about how much the vertex multiplies the states.
    pub fn factor(self) -> f64 {
        if !self.is_begun() || self.is_finished() {
            return 1.0;
        }
        let open = 2 - self.behind[1] - self.ahead[1];
        FACTORS[open.min(self.behind[0]).min(self.ahead[0]) as usize]
    }
}
