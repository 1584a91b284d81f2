//! From a solver's answer back to solutions of the puzzle in an exported formula.
//!
//! A model must give a value to each of the puzzle's own variables, and falsify no clause or
//! constraint of the file. It may leave out auxiliary variables, as a projected model does. One that names no false
//! variable at all is taken to list the true ones.

use std::ops::ControlFlow;

use super::encodings::scheme;
use super::export::Export;
use crate::instance::AsInstance;
use crate::run::Budget;
use crate::sat::cnf::{Assignment, Block, Lit};
use crate::sat::dimacs::answer::{AnswerReader, Claim};
use crate::sat::error::{Error, Result};
use crate::sat::search::scheme::Choice;

/// Receives a solution, which has yet to be checked, and the line on which its model ends.
pub type ModelVisitor<'a> = &'a mut dyn FnMut(&[u32], u64) -> ControlFlow<()>;

impl Export {
    /// Visits the solution of each model in the text of an `answer`, and returns the solver's claim.
    ///
    /// [`lab::decode`](crate::lab::decode) also checks the solutions.
    pub fn decode(&self, answer: &str, budget: &Budget, visit: ModelVisitor) -> Result<Claim> {
        self.visit_models(answer, budget, visit)
    }
}

impl<P: AsInstance> Export<P> {
    pub(crate) fn visit_models(
        &self,
        answer: &str,
        budget: &Budget,
        visit: ModelVisitor,
    ) -> Result<Claim> {
        let scheme = scheme(self.instance(), self.encoding_name(), budget)?;
        if scheme.own().len() > self.variables {
            return Err(Error::Unusable(format!(
                "the formula has {} variables, but the puzzle in its comments needs {}",
                self.variables,
                scheme.own().len()
            )));
        }
        let mut reader = AnswerReader::new(self.variables);
        let mut lines = (1..).zip(answer.lines()).peekable();
        while let Some((number, line)) = lines.next() {
            let mut models = reader.read(line).map_err(Error::at(number))?;
            if lines.peek().is_none() && answer.ends_with('\n') {
                models.extend(reader.end_named_model());
            }
            for model in models {
                budget.check()?;
                let choice = self.choice(&model, scheme.own()).map_err(Error::at(number))?;
                let solutions = scheme.solutions(&choice);
                if solutions.is_empty() {
                    return Err(Error::at(number)(
                        "the model that ends here spells out no solution",
                    ));
                }
                if solutions.iter().any(|solution| visit(solution, number).is_break()) {
                    return Ok(Claim::Satisfiable);
                }
            }
        }
        reader.finish().map_err(Error::Unusable)
    }

    fn choice(&self, model: &[Lit], own: Block) -> std::result::Result<Choice, String> {
        let wrong = |how: String| {
            Err(format!("the model that ends here is wrong, or one of another formula: it {how}"))
        };
        let mut values = Assignment::new(self.variables);
        model.iter().for_each(|&lit| values.set(lit));
        if let Some(lit) = model.iter().find(|&&lit| values.holds(!lit)) {
            return wrong(format!("gives variable {} both values", lit.var()));
        }
        if model.iter().all(|lit| lit.is_positive()) {
            values.make_rest_false(own);
        }
        if let Some(lit) = own.iter().find(|&lit| values.is_open(lit)) {
            return wrong(format!(
                "gives no value to variable {lit} of the puzzle's {}",
                own.len()
            ));
        }
        if let Some(index) = self.linear.falsified_by(&values) {
            return wrong(format!("falsifies constraint {}", index + 1));
        }
        match self.cnf.falsified_by(&values) {
            Some(index) => wrong(format!("falsifies clause {}", index + 1)),
            None => Ok(values.chosen(own)),
        }
    }
}
