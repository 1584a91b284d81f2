//! What an instance takes straight from its family.

use std::fmt::{self, Write};
use std::ops::ControlFlow;

use super::puzzle::Covered;
use crate::format::solutions::Layout;
use crate::format::spelling::Spelling;
use crate::instance::Instance;
use crate::instance::check::{Check, Marks, Report};
use crate::instance::dimensions::Dimensions;
use crate::instance::marking::Marking;
use crate::instance::notation::{Audience, Notation};
use crate::instance::symmetries::{Convention, Map, Symmetries};

/// Implements the methods of a trait by those of the family.
macro_rules! forward {
    ($name:ident { $(fn $method:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)* }) => {
        impl $name for Covered {
            $(fn $method(&self, $($argument: $kind),*) $(-> $result)? {
                self.family.$method($($argument),*)
            })*
        }
    };
}

impl Instance for Covered {}

forward!(Check {
    fn check(solution: &[u32], marks: &mut Marks, report: Report) -> ControlFlow<()>;
});

forward!(Dimensions {
    fn solution_len() -> usize;
    fn has_one_length() -> bool;
    fn item_bound() -> usize;
    fn scale() -> Option<(&'static str, usize)>;
    fn unit() -> &'static str;
});

forward!(Notation {
    fn kind() -> &'static str;
    fn size_label() -> String;
    fn write_words(out: &mut dyn Write, audience: Audience) -> fmt::Result;
    fn program_input() -> Option<String>;
    fn spelling() -> Spelling<'_>;
});

forward!(Symmetries {
    fn convention() -> Convention;
    fn is_normal(solution: &[u32]) -> bool;
    fn normalise(solution: &mut [u32]);
    fn maps() -> Vec<Map>;
    fn image(map: Map, solution: &[u32]) -> Vec<u32>;
    fn colours() -> Option<u32>;
});

impl Marking for Covered {
    fn layout(&self) -> Layout<'_> {
        Layout::Listed(self.family.listing())
    }

    fn line_from(&self, solution: &[u32], base: u32) -> Option<String> {
        matches!(self.spelling(), Spelling::From(_)).then(|| Spelling::From(base).line(solution))
    }
}
