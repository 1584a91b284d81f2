//! The variables that other people's formulas use for a puzzle, and the rules as constraints on them.
//!
//! These do not come from the lab's encodings, so `audit` can judge those too.

use crate::run::{Budget, Stop};
use crate::sat::cnf::Lit;

pub(crate) trait Vocabularies {
    /// Each usual choice of puzzle variables, the commonest first. Without any, there is no `audit`.
    fn vocabularies(&self, _budget: &Budget) -> Result<Vec<Box<dyn Vocabulary + '_>>, Stop> {
        Ok(Vec::new())
    }
}

/// One choice of puzzle variables. Each is an index, and a *choice* lists those that hold, in order.
pub(crate) trait Vocabulary {
    /// What a variable says, such as `queen(SQUARE)`.
    fn kind(&self) -> &'static str;

    fn len(&self) -> usize;

    /// The name of a variable, as `encode` writes it.
    fn name(&self, variable: usize) -> String;

    /// What a word such as `row` or `n` stands for in a formula for the variable's number.
    fn field(&self, variable: usize, word: &str) -> Option<i64>;

    /// The usual sets of coordinates that tell the variables apart, as formulas that count from 0.
    fn coordinates(&self) -> &'static [&'static [&'static str]];

    /// The solution that any choice stands for, which has yet to be checked, or the rule that it breaks.
    fn spell(&self, choice: &[usize]) -> Result<Vec<u32>, String>;

    /// The choices that stand for a valid solution. A formula need only allow one of them.
    fn choices(&self, solution: &[u32]) -> Vec<Vec<usize>>;

    /// How solutions and choices pair up.
    fn pairing(&self) -> Pairing {
        Pairing::OneToOne
    }

    /// Whether the [rules](Vocabulary::rules) plainly keep these two variables from both holding.
    fn excludes(&self, a: usize, b: usize) -> bool;

    /// What the choices of every solution satisfy.
    fn rules(&self) -> Vec<Rule>;

    /// Whether every choice that satisfies the rules is a solution.
    fn has_all_rules(&self) -> bool {
        true
    }

    /// What any choice puts on each square, by rows from the top, if there is a board.
    fn sketch(&self, choice: &[usize]) -> Option<Vec<Vec<String>>>;

    /// Whether that board has numbered rows and columns, and not ranks and files.
    fn is_numbered(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pairing {
    OneToOne,
    /// Each solution has several choices, and each variable is in one of them.
    AnyStart,
    Other,
}

/// Constraints of one kind, such as one for each row.
pub(crate) struct Rule {
    /// What a formula lacks without one, with `{}` for its subject: `no clause forces a queen into {}`.
    pub lack: &'static str,
    /// The subject where it lacks them all: `any row`.
    pub all: &'static str,
    /// Whether at most one of each constraint's literals holds. Else at least one does.
    pub is_limit: bool,
    /// The subject and the literals of each.
    pub constraints: Vec<(String, Vec<Lit>)>,
    /// Sets of other rules, by their index, from which this one follows by counting.
    pub follows_from: Vec<Vec<usize>>,
}

impl Rule {
    pub fn at_least_one(
        lack: &'static str,
        all: &'static str,
        constraints: Vec<(String, Vec<Lit>)>,
    ) -> Self {
        Rule { lack, all, is_limit: false, constraints, follows_from: Vec::new() }
    }

    pub fn at_most_one(
        lack: &'static str,
        all: &'static str,
        constraints: Vec<(String, Vec<Lit>)>,
    ) -> Self {
        Rule { is_limit: true, ..Rule::at_least_one(lack, all, constraints) }
    }

    /// The first four rules of a one-to-one matching: at least one and at most one in each row of a
    /// square matrix, and the same in each column. To a SAT solver, that some imply the others is the
    /// pigeonhole principle, so it is said here.
    pub fn matching(mut rules: [Rule; 4]) -> Vec<Rule> {
        // With one at least in each row and one at most in each column, or the reverse, all four hold.
        for rule in &mut rules {
            rule.follows_from = vec![vec![0, 3], vec![1, 2]];
        }
        rules.into()
    }
}

/// The literal which says that a puzzle variable holds.
pub(crate) fn holds(variable: usize) -> Lit {
    Lit::from_index(variable, true)
}
