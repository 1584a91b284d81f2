//! Reading linear OPB: the header and the constraints.

use crate::board::quoted;
use crate::format::text::filled_lines;
use crate::run::Budget;
use crate::sat::cnf::{Assignment, Relation, Term};
use crate::sat::dimacs::read::{MAX_VARIABLES, named_literal};
use crate::sat::error::{Error, Result};

type Reading<T> = std::result::Result<T, String>;

/// Linear constraints in memory, one after another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Constraints {
    terms: Vec<Term>,
    /// The number of each one's terms, and what their sum must be.
    rows: Vec<(usize, Relation, i64)>,
}

impl Constraints {
    /// The index of the first constraint that fails whatever values the open variables get.
    pub fn falsified_by(&self, values: &Assignment) -> Option<usize> {
        let mut rest = self.terms.as_slice();
        self.rows.iter().position(|&(len, relation, bound)| {
            let terms;
            (terms, rest) = rest.split_at(len);
            let (mut least, mut most) = (0i128, 0i128);
            for &(weight, lit) in terms.iter().filter(|term| !values.holds(!term.1)) {
                least += i128::from(if values.holds(lit) { weight } else { weight.min(0) });
                most += i128::from(if values.holds(lit) { weight } else { weight.max(0) });
            }
            most < bound.into() || relation == Relation::Equal && least > bound.into()
        })
    }

    /// Adds the constraint in `text`, which lacks its `;`.
    fn push(&mut self, text: &str, variables: usize) -> Reading<()> {
        let (sum, bound) = text.split_once('=').ok_or("the constraint has no >= or =")?;
        let (sum, relation, sign) = match (sum.strip_suffix('>'), sum.strip_suffix('<')) {
            (Some(sum), _) => (sum, Relation::AtLeast, 1),
            (_, Some(sum)) => (sum, Relation::AtLeast, -1),
            _ => (sum, Relation::Equal, 1),
        };
        let number = |word: &str| {
            let number = word.parse::<i64>().ok().filter(|&number| number != i64::MIN);
            number.map(|number| sign * number).ok_or_else(|| {
                format!("{} is no whole number, as in '+1 x1 +2 x2 >= 1 ;'", quoted(word))
            })
        };
        let (before, mut words) = (self.terms.len(), sum.split_whitespace());
        while let Some(word) = words.next() {
            let (weight, name) = (number(word)?, words.next().unwrap_or_default());
            let lit = named_literal(name, variables)?;
            let lit = lit.ok_or_else(|| format!("no variable such as x1 follows {weight:+}"))?;
            self.terms.push((weight, lit));
        }
        self.rows.push((self.terms.len() - before, relation, number(bound.trim())?));
        Ok(())
    }
}

/// The line that shows `text` to be OPB, if it is: a header or a constraint before all else.
pub(crate) fn telling_line(text: &str) -> Option<usize> {
    let is_header = |line: &str| line.starts_with('*') && line.contains("#variable=");
    let (number, line) =
        filled_lines(text).find(|(_, line)| is_header(line) || !line.starts_with('*'))?;
    let has_terms = line.starts_with(['+', '-']) || line.starts_with(|c: char| c.is_ascii_digit());
    let is_statement = line.starts_with("min:") || has_terms && line.contains('=');
    (is_header(line) || is_statement && line.contains('x') && line.ends_with(';')).then_some(number)
}

/// The number of variables, and the constraints. Comments and an objective are passed over.
pub(crate) fn read_opb(text: &str, budget: &Budget) -> Result<(usize, Constraints)> {
    let mut lines = filled_lines(text).map(|(number, line)| (number as u64, line));
    let (number, header) = lines.next().unwrap_or_default();
    let (variables, promised) = read_header(header).ok_or_else(|| {
        let example = "* #variable= 64 #constraint= 42";
        Error::at(number)(format!("{} is no header such as '{example}'", quoted(header)))
    })?;
    if variables > MAX_VARIABLES {
        return Err(Error::at(number)(format!("the limit is {MAX_VARIABLES} variables")));
    }

    let mut constraints = Constraints::default();
    for (number, line) in lines.filter(|(_, line)| !line.starts_with('*')) {
        budget.poll(number)?;
        let ended = line.strip_suffix(';').ok_or("it is cut short: it does not end in ';'");
        let statements = ended.map_err(Error::at(number))?.split(';');
        for statement in statements.filter(|statement| !statement.starts_with("min:")) {
            constraints.push(statement, variables).map_err(Error::at(number))?;
        }
    }
    match constraints.rows.len() {
        held if held == promised => Ok((variables, constraints)),
        held => Err(Error::Unusable(format!(
            "it is cut short or was edited: its header promises {promised} constraints, and it holds {held}"
        ))),
    }
}

fn read_header(line: &str) -> Option<(usize, usize)> {
    let field = |name| line.split_once(name)?.1.split_whitespace().next()?.parse().ok();
    field("#variable=").zip(field("#constraint="))
}
