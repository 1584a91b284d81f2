//! Uniform random 3-CNF. Each clause is drawn on its own, so one may come twice.

use crate::instance::random::{Draws, Extent, Generator, MOST_PLACES};
use crate::instance::words::bounded;

const WIDTH: u32 = 3;

pub(super) const CLAUSES: Generator = Generator {
    parameter: "clauses",
    help: "K clauses of three distinct variables with random signs",
    extension: "cnf",
    comment: "c",
    extent: |size| {
        Ok(Extent::of(bounded(size, "number of variables", &(WIDTH..=MOST_PLACES))?, u64::MAX))
    },
    draw: |extent, k, draws| Some(formula(extent.side, k, draws)),
};

fn formula(variables: u32, clauses: u64, draws: &mut Draws) -> String {
    let mut text = format!("p cnf {variables} {clauses}\n");
    for _ in 0..clauses {
        for index in draws.subset(WIDTH.into(), variables.into()) {
            text += &format!("{}{} ", if draws.coin() { "-" } else { "" }, index + 1);
        }
        text += "0\n";
    }
    text
}
