//! How large a puzzle and its solutions are.

/// The numbers that size tables and charts. A solution is a list of *items*, each a `u32`.
pub(crate) trait Dimensions {
    /// How many items a solution holds, or the most if that varies.
    fn solution_len(&self) -> usize;

    /// Whether all solutions hold as many.
    fn has_one_length(&self) -> bool {
        true
    }

    /// One more than the greatest item: the size of a table that is indexed by item.
    fn item_bound(&self) -> usize;

    /// The one number that gives the puzzle's size, if there is one, after its name on a chart's axis.
    fn scale(&self) -> Option<(&'static str, usize)> {
        None
    }

    /// What a chart's axis calls the items of a solution, for puzzles without such a number.
    fn unit(&self) -> &'static str {
        "squares"
    }
}
