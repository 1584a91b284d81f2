//! The puzzle in words, and its solutions as a list: `langford 7`.

use std::fmt::{self, Write};

use super::puzzle::Langford;
use crate::cover::{Covered, Family};
use crate::format::solutions::Listing;
use crate::format::spelling::Spelling;
use crate::instance::Kind;
use crate::instance::notation::{Audience, Notation};

pub(crate) const KINDS: &[Kind] = &[Kind {
    size_help: Some("N for langford"),
    is_size: |spec| !spec.contains(".."),
    examples: &["langford 4", "langford 5", "langford 7"],
    ..Kind::new("langford", "Two each of 1 to N, with k items between the two k's", |words| {
        Ok(Covered::new(Langford(words.size(1..=1000)?))?)
    })
}];

impl Notation for Langford {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        self.0.to_string()
    }

    fn write_words(&self, out: &mut dyn Write, _: Audience) -> fmt::Result {
        write!(out, "langford {}", self.0)
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::From(1)
    }
}

impl Family for Langford {
    fn listing(&self) -> Listing<'_> {
        Listing::Values {
            len: 2 * self.0 as usize,
            most: self.0 as usize,
            keys: Spelling::From(1),
            has_colours: false,
        }
    }

    fn refute(&self, is_auto: bool) -> Option<String> {
        (is_auto && matches!(self.0 % 4, 1 | 2)).then(|| {
            format!(
                "a pair of odd numbers takes two odd positions or two even ones, and any other pair \
                 one of each, so the odd numbers must be even in number, but 1 to {} has {}",
                self.0,
                self.0.div_ceil(2)
            )
        })
    }
}
