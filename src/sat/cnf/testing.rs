//! Truth tables, against which the constraints are tested.

use varisat::ExtendFormula;

use super::clauses::Cnf;
use super::formula::{Block, Formula, Lit};
use crate::run::Budget;
use crate::sat::error::Result;

/// For each assignment to `inputs` variables, by its bits, the number of models that extend it.
pub(super) fn truth_table(
    inputs: usize,
    build: impl Fn(&mut Formula, &[Lit]) -> Result,
) -> Vec<usize> {
    let (mut cnf, budget) = (Cnf::default(), Budget::default());
    let mut formula = Formula::new(inputs, &mut cnf, &budget);
    build(&mut formula, &Block::leading(inputs).iter().collect::<Vec<_>>()).unwrap();
    let all = Block::leading(formula.variables);
    let mut solver = varisat::Solver::new();
    // A variable that no clause mentions would be missing from the models.
    all.iter().for_each(|lit| solver.add_clause(&[lit, !lit]));
    cnf.iter().for_each(|clause| solver.add_clause(clause));
    let mut table = vec![0; 1 << inputs];
    while solver.solve().unwrap() {
        let model = solver.model().unwrap();
        assert_eq!(model.len(), all.len());
        let is_set = |lit: &&Lit| lit.is_positive() && lit.index() < inputs;
        table[model.iter().filter(is_set).map(|lit| 1 << lit.index()).sum::<usize>()] += 1;
        solver.add_clause(&model.iter().map(|&lit| !lit).collect::<Vec<_>>());
    }
    table
}
