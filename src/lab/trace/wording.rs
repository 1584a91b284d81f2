//! The steps of `dpll` and `cdcl` in the words of the puzzle.

use hashbrown::HashMap;
use itertools::Itertools;

use crate::sat::cnf::Lit;
use crate::sat::puzzles::glossary::Glossary;
use crate::sat::search::meaning::{Mark, Meaning};
use crate::sat::solver::taught::{SolverStep, Source};

/// The most things that a list names. It counts the rest.
const MOST_NAMED: usize = 12;

/// Follows a search, and words each step.
#[derive(Default)]
pub(super) struct Narrator {
    level: usize,
    last: Last,
    /// The step at which each clause was learnt.
    learnt_at: Vec<u64>,
    /// For an auxiliary literal that was forced, the few literals that led to it.
    grounds: HashMap<Lit, Vec<Lit>>,
    /// For a negative literal that one piece or option forced by itself, that one.
    excluders: HashMap<Lit, Lit>,
}

/// What the step before did, where that changes the words.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    Conflict,
    Learn,
    StepBack,
    #[default]
    Other,
}

impl Narrator {
    pub fn tell(&mut self, number: u64, step: &SolverStep, glossary: &Glossary) -> String {
        let (words, last) = (Words(glossary), std::mem::take(&mut self.last));
        match *step {
            SolverStep::Decide { literal, level } => {
                self.level = level;
                self.grounds.remove(&literal);
                self.excluders.remove(&literal);
                let verb = if last == Last::StepBack { "try instead" } else { "decide" };
                format!("{verb}: {} (level {level})", words.fact(literal))
            }
            SolverStep::Propagate { literal, ref clause, source, .. } => {
                let causes = self.causes(clause.iter().filter(|&&lit| lit != literal));
                let (fact, rule) = (words.fact(literal), self.rule(source, glossary));
                let text = format!("{fact}{} ({rule})", words.because(&causes));
                match causes[..] {
                    [cause] if literal.is_negative() && words.is_present(cause) => {
                        self.excluders.insert(literal, cause)
                    }
                    _ => self.excluders.remove(&literal),
                };
                if glossary.is_auxiliary(literal) {
                    let grounds = if causes.len() <= MOST_NAMED { causes } else { vec![literal] };
                    self.grounds.insert(literal, grounds);
                }
                text
            }
            SolverStep::Conflict { ref clause, source } => {
                self.last = Last::Conflict;
                let causes = self.causes(clause.iter());
                format!("conflict{} ({})", words.because(&causes), self.rule(source, glossary))
            }
            SolverStep::Learn { ref clause } => {
                self.last = Last::Learn;
                self.learnt_at.push(number);
                let gist =
                    self.gist(clause, words).map(|gist| format!(" (so {})", words.clause(&gist)));
                format!("learnt: {}{}", words.clause(clause), gist.unwrap_or_default())
            }
            SolverStep::Backjump { level } => {
                let verb = match last {
                    Last::Learn => "jump back",
                    Last::Conflict => {
                        self.last = Last::StepBack;
                        "step back"
                    }
                    _ => "restart: jump back",
                };
                let from = std::mem::replace(&mut self.level, level);
                format!("{verb} from level {from} to level {level}")
            }
        }
    }

    /// What makes these literals false. An auxiliary variable gives way to what forced it.
    fn causes<'l>(&self, falsified: impl Iterator<Item = &'l Lit>) -> Vec<Lit> {
        let grounds = |lit: Lit| self.grounds.get(&lit).cloned().unwrap_or_else(|| vec![lit]);
        falsified.flat_map(|&lit| grounds(!lit)).sorted().dedup().collect()
    }

    /// The pieces or options that a learnt clause keeps apart, as a clause, unless it names just them.
    /// What it says is ruled out gives way to the piece that rules it out.
    fn gist(&self, clause: &[Lit], words: Words) -> Option<Vec<Lit>> {
        let causes = self.causes(clause.iter()).into_iter();
        let pieces = causes.map(|lit| self.excluders.get(&lit).copied().unwrap_or(lit));
        let gist = pieces.map(|piece| words.is_present(piece).then_some(!piece));
        let gist: Vec<_> = gist.sorted().dedup().collect::<Option<_>>()?;
        (!gist.is_empty() && !gist.iter().eq(clause.iter().sorted())).then_some(gist)
    }

    fn rule(&self, source: Source, glossary: &Glossary) -> String {
        match source {
            Source::Learnt(index) => format!("learnt in step {}", self.learnt_at[index]),
            Source::Formula(index) => {
                glossary.rule(index).map_or_else(|| format!("clause {}", index + 1), str::to_owned)
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Words<'g, 'a>(&'g Glossary<'a>);

impl Words<'_, '_> {
    /// Whether `lit` puts something on the board.
    fn is_present(self, lit: Lit) -> bool {
        lit.is_positive() && self.0.meaning(lit).phrase.is_some()
    }

    /// `a queen on c3`, `no queen on c3` or `x7 is false`.
    fn fact(self, lit: Lit) -> String {
        let Meaning { label, phrase, .. } = self.0.meaning(lit);
        match phrase {
            Some(phrase) if lit.is_positive() => phrase,
            Some(phrase) => {
                let bare = phrase.strip_prefix("a ").or(phrase.strip_prefix("the "));
                format!("no {}", bare.unwrap_or(&phrase))
            }
            None => format!("{label} is {}", lit.is_positive()),
        }
    }

    /// The variable of `lit` in a list: `c3`, or `5 in r1c2` where the label would be a riddle.
    fn term(self, lit: Lit) -> String {
        match self.0.meaning(lit) {
            Meaning {
                phrase: Some(phrase), mark: Mark::Option { .. } | Mark::Step { .. }, ..
            } => phrase,
            Meaning { label, .. } => label,
        }
    }

    /// `, because of the queen on a1, and because b2 and c2 are ruled out`, or nothing.
    fn because(self, causes: &[Lit]) -> String {
        let (mut present, mut absent, mut bare) = (Vec::new(), Vec::new(), Vec::new());
        for &lit in causes {
            match self.0.meaning(lit).phrase {
                Some(phrase) if lit.is_positive() => {
                    present.push(
                        phrase
                            .strip_prefix("a ")
                            .map_or(phrase.clone(), |rest| format!("the {rest}")),
                    );
                }
                Some(_) => absent.push(self.term(lit)),
                None => bare.push(self.fact(lit)),
            }
        }
        let verb = if absent.len() == 1 { "is" } else { "are" };
        let parts = [
            list(present, "and").map(|present| format!("of {present}")),
            list(absent, "and").map(|absent| format!("{absent} {verb} ruled out")),
            list(bare, "and"),
        ];
        let openings = std::iter::once(", because ").chain(std::iter::repeat(", and because "));
        openings
            .zip(parts.into_iter().flatten())
            .map(|(opening, part)| opening.to_owned() + &part)
            .collect()
    }

    /// `not both a1 and d2`, `a1 or d2`, or `if a1, then d2 or d3`.
    fn clause(self, clause: &[Lit]) -> String {
        let (options, premises): (Vec<Lit>, Vec<Lit>) =
            clause.iter().sorted().partition(|lit| lit.is_positive());
        let terms =
            |lits: &[Lit], word| list(lits.iter().map(|&lit| self.term(lit)).collect(), word);
        match (clause, terms(&premises, "and"), terms(&options, "or")) {
            (&[only], ..) => self.fact(only),
            (_, Some(premises), Some(options)) => format!("if {premises}, then {options}"),
            ([_, _], Some(both), None) => format!("not both {both}"),
            (_, Some(all), None) => format!("not all of {all}"),
            (_, None, options) => options.unwrap_or_default(),
        }
    }
}

/// `a, b and c`, with `word` before the last, unless there is nothing to list.
fn list(mut things: Vec<String>, word: &str) -> Option<String> {
    if things.len() > MOST_NAMED {
        let rest = things.drain(MOST_NAMED - 1..).count();
        things.push(format!("{rest} more"));
    }
    let last = things.pop()?;
    Some(if things.is_empty() { last } else { format!("{} {word} {last}", things.join(", ")) })
}
