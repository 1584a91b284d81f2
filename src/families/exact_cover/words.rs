//! An exact cover in words: `cover FILE`.

use std::cell::LazyCell;
use std::fmt::{self, Write};

use hashbrown::HashMap;
use itertools::Itertools;

use super::dlx;
use super::puzzle::Matrix;
use crate::board::quoted;
use crate::cover::{Covered, Family};
use crate::format::solutions::Listing;
use crate::format::spelling::Spelling;
use crate::instance::Kind;
use crate::instance::notation::{Audience, Notation};
use crate::instance::words::inline;

pub(crate) const KINDS: &[Kind] = &[Kind {
    examples: &[
        "cover a,b,c,d;a,b;c,d;a,c;b,d;a;b,c,d",
        "cover p,q,r,|,x,y;p,x:A,y:B;q,x:A;q,x:B;r,y:B;r,y;p,r",
        "cover 2:3|a,0:2|b,c;a;a,b;a,c;b;c;a,b,c",
    ],
    ..Kind::new(
        "cover",
        "An exact cover, from a file in the format of Knuth's DLX1, DLX2 or DLX3",
        |words| {
            let (file, matrix) = words.document(words.spec, dlx::read)?;
            Ok(Covered::new(Matrix { file, ..matrix })?)
        },
    )
}];

impl Notation for Matrix {
    fn kind(&self) -> &'static str {
        KINDS[0].name
    }

    fn size_label(&self) -> String {
        format!("of {} items", self.items.len())
    }

    fn write_words(&self, out: &mut dyn Write, audience: Audience) -> fmt::Result {
        let name = self.file.clone().filter(|_| audience == Audience::People);
        write!(out, "cover {}", name.unwrap_or_else(|| inline(&dlx::write(self))))
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::From(1)
    }
}

impl Family for Matrix {
    fn listing(&self) -> Listing<'_> {
        let key = |text: &str| text.split_whitespace().sorted().join(" ");
        let numbers =
            (0..self.options.len()).rev().map(move |at| (key(&self.option_text(at)), at as u32));
        let numbers = LazyCell::new(|| numbers.collect::<HashMap<_, _>>());
        Listing::Subset(self.options.len(), Box::new(move |line| numbers.get(&key(line)).copied()))
    }

    fn refute(&self, _: bool) -> Option<String> {
        let mut offered = vec![0; self.items.len()];
        self.options.iter().flatten().for_each(|&(item, _)| offered[item as usize] += 1);
        let item = (0..self.bounds.len()).find(|&item| offered[item] < self.bounds[item].0)?;
        Some(format!(
            "the item {} is in {} options, and needs {}",
            quoted(&self.items[item]),
            offered[item],
            self.bounds[item].0
        ))
    }
}
