//! For the native engines: an option for each literal. Its items are its variable, which takes just
//! one, and its clauses, which take at least one.

use super::puzzle::Clauses;
use crate::cover::{Builder, Demand, Model, Part, Translation, Variables};

impl Translation for Clauses {
    fn model(&self) -> Model {
        let (shown, variables, mut model) =
            (self.shown as u32, self.numbers.len() as u32, Builder::default());
        let name = |numbers: Vec<u32>| {
            move |at: u32| format!("value of variable {}", numbers[at as usize])
        };
        model.places(Demand::ONE, "value of a variable", 0..shown, name(self.numbers.clone()));
        if shown < variables {
            model.hide_the_rest();
        }
        model.items(
            Demand::ONE,
            "value of a variable",
            variables - shown,
            name(self.numbers[self.shown..].to_vec()),
        );
        let name = |at| format!("true literal in clause {}", at + 1);
        let first = model.items(
            Demand::AT_LEAST_ONE,
            "true literal in a clause",
            self.cnf.len() as u32,
            name,
        );
        let mut items = Vec::from_iter((0..2 * variables).map(|code| vec![code / 2]));
        for (item, clause) in (first..).zip(self.cnf.iter()) {
            clause.iter().for_each(|lit| items[lit.code()].push(item));
        }
        for (code, mut items) in (0..).zip(items) {
            items.dedup();
            if code / 2 < shown {
                model.option(code, &[code / 2], items)
            } else {
                model.auxiliary(items)
            }
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        (2 * self.numbers.len() + self.cnf.literals()) as u64
    }

    fn phrase(&self, part: Part) -> String {
        format!(
            "variable {} {}",
            self.numbers[part.places[0] as usize],
            part.value.is_multiple_of(2)
        )
    }

    fn variables(&self) -> Variables {
        ("literal(NUMBER)", &[])
    }

    fn arguments(&self, part: Part) -> String {
        format!(
            "{}{}",
            if part.value.is_multiple_of(2) { "" } else { "-" },
            self.numbers[part.places[0] as usize]
        )
    }
}
