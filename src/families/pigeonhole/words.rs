//! The puzzle in words: `pigeonhole 6`.

use std::fmt::{self, Write};

use super::puzzle::Pigeonhole;
use crate::cover::{Covered, Family};
use crate::format::solutions::Listing;
use crate::format::spelling::Spelling;
use crate::instance::Kind;
use crate::instance::notation::{Audience, Notation};

pub(crate) const KINDS: &[Kind] = &[Kind {
    size_help: Some("N for pigeonhole"),
    is_size: |spec| !spec.contains(".."),
    examples: &["pigeonhole 1", "pigeonhole 4"],
    ..Kind::new("pigeonhole", "N + 1 pigeons in N holes, which cannot be done", |words| {
        Ok(Covered::new(Pigeonhole { holes: words.size(1..=1000)? })?)
    })
}];

impl Notation for Pigeonhole {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        self.holes.to_string()
    }

    fn write_words(&self, out: &mut dyn Write, _: Audience) -> fmt::Result {
        write!(out, "pigeonhole {}", self.holes)
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::From(1)
    }
}

impl Family for Pigeonhole {
    fn listing(&self) -> Listing<'_> {
        let holes = self.holes as usize;
        Listing::Values { len: holes + 1, most: holes, keys: Spelling::From(1), has_colours: false }
    }

    fn refute(&self, is_auto: bool) -> Option<String> {
        is_auto.then(|| {
            format!(
                "each hole takes one pigeon, and there are {} for {}",
                self.holes,
                self.holes + 1
            )
        })
    }
}
