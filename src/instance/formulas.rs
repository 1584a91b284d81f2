//! How a family writes its puzzles as formulas.

use crate::run::Budget;
use crate::sat::error::Result;
use crate::sat::search::scheme::Scheme;

/// A puzzle's encodings. Their names are the family's own, and need not be an
/// [`Encoding`](crate::sat::Encoding).
pub(crate) trait Formulas {
    /// Every encoding of the family, whether or not it fits this puzzle.
    fn encoders(&self) -> Vec<Encoder<'_>>;

    /// The name of the one that the `sat` engine takes by default.
    fn solving_encoding(&self) -> &'static str;

    /// The name of the one that an export takes by default, which must be self-contained.
    fn export_encoding(&self) -> &'static str {
        self.solving_encoding()
    }

    /// An item of a solution as one word. Certificates hold it, so it must read back in every
    /// later release.
    fn stored_word(&self, item: u32) -> String;

    /// The item with this [word](Formulas::stored_word).
    fn parse_stored_word(&self, word: &str) -> Option<u32>;
}

/// One encoding of one puzzle, before any of it is built.
pub(crate) struct Encoder<'a> {
    /// One word in lower case.
    pub name: &'static str,
    /// Why it cannot express the puzzle, as the end of a sentence that begins "it …".
    pub obstacle: Option<&'static str>,
    /// Whether every model is a solution, with no [lemmas](Scheme::lemmas) added while solving.
    pub is_self_contained: bool,
    pub size: FormulaSize,
    /// Lays out the variables. It is called only if there is no obstacle, and the size is allowed.
    pub scheme: BuildScheme<'a>,
}

pub(crate) type BuildScheme<'a> = Box<dyn Fn(&Budget) -> Result<Box<dyn Scheme + 'a>> + 'a>;

/// The size of a formula, estimated without building anything.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FormulaSize {
    pub variables: f64,
    pub clauses: f64,
}
