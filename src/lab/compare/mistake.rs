//! What an outside program gets wrong.

use serde::{Deserialize, Serialize};

/// A mistake of an outside program on one puzzle. Each is a disagreement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Its kind.
    pub kind: MistakeKind,
    /// The mistake in words, as the end of a sentence that begins "The program …".
    pub reason: String,
    /// The line of the program's output that shows it, from 1.
    pub line: Option<usize>,
    /// The solution that the program lacks.
    pub solution: Option<Vec<u32>>,
}

/// The kinds of [`Mistake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MistakeKind {
    /// It prints a solution that breaks a rule.
    Wrong,
    /// It prints a solution twice.
    Repeats,
    /// It does not print a solution that another engine finds.
    Lacks,
    /// Its count is not that of the lab's own engines.
    Miscounts,
}
