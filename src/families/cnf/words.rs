//! A formula in words: `cnf FILE`.

use std::fmt::{self, Write};

use super::puzzle::Clauses;
use super::{dimacs, random, sat};
use crate::cover::{Covered, Family};
use crate::format::solutions::Listing;
use crate::format::spelling::Spelling;
use crate::instance::Kind;
use crate::instance::formulas::Encoder;
use crate::instance::notation::{Audience, Notation};
use crate::instance::words::inline;

pub(crate) const KINDS: &[Kind] = &[Kind {
    examples: &[
        "cnf p,cnf,4,3;1,-2,0;2,3,0;-1,-3,0",
        "cnf c,ind,2,4,0;p,cnf,4,3;1,-2,3,0;-1,4,0;-3,4,0",
        "cnf p,cnf,1,2;1,0;-1,0",
    ],
    own_encodings: &[(sat::ENCODING, "A CNF file: its clauses as they are")],
    generators: &[random::CLAUSES],
    ..Kind::new(
        "cnf",
        "A model of any DIMACS file, over its 'c p show' or 'c ind' variables",
        |words| {
            let (file, clauses) = words.document(words.spec, dimacs::read)?;
            Ok(Covered::new(Clauses { file, ..clauses })?)
        },
    )
}];

impl Notation for Clauses {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        format!("of {} variables", self.numbers.len())
    }

    fn write_words(&self, out: &mut dyn Write, audience: Audience) -> fmt::Result {
        let name = self.file.clone().filter(|_| audience == Audience::People);
        write!(out, "cnf {}", name.unwrap_or_else(|| inline(&dimacs::write(self))))
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::Literals(&self.numbers[..self.shown])
    }
}

impl Family for Clauses {
    fn listing(&self) -> Listing<'_> {
        Listing::Literals(&self.numbers[..self.shown], self.numbers.len())
    }

    fn own_encoder(&self) -> Option<Encoder<'_>> {
        Some(sat::encoder(self))
    }
}
