//! Integer arithmetic over words, as in `(step-1)*w*h+(row-1)*w+col`.

use std::iter::Peekable;
use std::str::FromStr;

use crate::board::quoted;

/// Brackets and signs may nest so deep.
const MOST_DEPTH: usize = 64;

#[derive(Clone, Debug)]
enum Operation {
    Number(i64),
    Word(String),
    Binary(char),
}

/// An expression in postfix order.
#[derive(Clone, Debug)]
pub(super) struct Expression(Vec<Operation>);

impl FromStr for Expression {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let signs = "+-*/%()".chars();
        let spaced =
            signs.fold(text.to_lowercase(), |text, sign| text.replace(sign, &format!(" {sign} ")));
        let (mut tokens, mut expression) =
            (spaced.split_whitespace().peekable(), Expression(Vec::new()));
        expression.parse(&mut tokens, &["+-", "*/%"], 0)?;
        tokens
            .next()
            .map_or(Ok(expression), |token| Err(format!("{} follows no operator", quoted(token))))
    }
}

impl Expression {
    /// Reads operands joined by the first of `operators`, which go from the loosest to the tightest.
    fn parse<'a>(
        &mut self,
        tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
        operators: &[&str],
        depth: usize,
    ) -> Result<(), String> {
        let Some((loosest, tighter)) = operators.split_first() else {
            return self.parse_operand(tokens, depth + 1);
        };
        self.parse(tokens, tighter, depth)?;
        while let Some(operator) = tokens.next_if(|token| loosest.contains(token)) {
            self.parse(tokens, tighter, depth)?;
            self.0.extend(operator.chars().map(Operation::Binary));
        }
        Ok(())
    }

    fn parse_operand<'a>(
        &mut self,
        tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
        depth: usize,
    ) -> Result<(), String> {
        match tokens.next().ok_or("it ends too soon")? {
            _ if depth > MOST_DEPTH => {
                return Err(format!("it nests deeper than the limit of {MOST_DEPTH}"));
            }
            "(" => {
                self.parse(tokens, &["+-", "*/%"], depth)?;
                tokens.next_if_eq(&")").ok_or("a bracket is not closed")?;
            }
            "-" => {
                self.parse_operand(tokens, depth + 1)?;
                self.0.extend([Operation::Number(-1), Operation::Binary('*')]);
            }
            "column" => self.0.push(Operation::Word("col".to_owned())),
            word if word.chars().all(char::is_alphabetic) => {
                self.0.push(Operation::Word(word.to_owned()))
            }
            number => {
                let number = number
                    .parse()
                    .map_err(|_| format!("{} is no number and no word", quoted(number)))?;
                self.0.push(Operation::Number(number));
            }
        }
        Ok(())
    }

    /// The value, where `field` gives that of each word.
    pub fn value(&self, field: impl Fn(&str) -> Option<i64>) -> Result<i64, String> {
        let mut stack = Vec::<i64>::new();
        for operation in &self.0 {
            let value = match operation {
                Operation::Number(number) => *number,
                Operation::Word(word) => {
                    field(word).ok_or_else(|| format!("{} means nothing here", quoted(word)))?
                }
                Operation::Binary(operator) => {
                    let (right, left) = (stack.pop().unwrap_or(0), stack.pop().unwrap_or(0));
                    let result = match operator {
                        '+' => left.checked_add(right),
                        '-' => left.checked_sub(right),
                        '*' => left.checked_mul(right),
                        '/' => left.checked_div_euclid(right),
                        _ => left.checked_rem_euclid(right),
                    };
                    result.ok_or("it overflows or divides by zero")?
                }
            };
            stack.push(value);
        }
        Ok(stack.pop().unwrap_or(0))
    }
}
