//! All that a family of exact covers must give.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use super::drawing::Drawing;
use super::translation::Translation;
use crate::format::solutions::Listing;
use crate::instance::check::Check;
use crate::instance::formulas::Encoder;
use crate::instance::notation::Notation;
use crate::instance::symmetries::Symmetries;

/// One puzzle that is solved as an exact cover.
pub(crate) trait Family:
    Check + Notation + Symmetries + Translation + Drawing + Debug + Send + Sync + RefUnwindSafe
{
    /// How other people write its solutions.
    fn listing(&self) -> Listing<'_>;

    /// A cheap proof that there is no solution. One that would spoil what a puzzle is there to
    /// show should wait for `is_auto`.
    fn refute(&self, _is_auto: bool) -> Option<String> {
        None
    }

    /// The puzzle's own formula, in place of those of the model. `auto` is then SAT.
    fn own_encoder(&self) -> Option<Encoder<'_>> {
        None
    }
}
