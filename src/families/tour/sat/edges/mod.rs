//! The `edges` encoding, and the lemmas that complete it while it is solved.

pub(crate) mod clauses;
pub(crate) mod lemma;
pub(crate) mod scheme;
mod tight;
