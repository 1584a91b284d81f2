//! Seeded mutants of small encodings: `audit` must agree with brute force on every verdict and witness.

mod common;

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use puzzlelab::lab::audit::{Auditor, Status};
use puzzlelab::lab::numbering::Variables;
use puzzlelab::puzzle::Budget;

type Clause = Vec<i32>;
/// The true puzzle variables of a model, in order.
type Choice = Vec<i32>;

/// An encoding as a student writes it, and the choices that stand for each solution.
struct Encoding {
    puzzle: &'static str,
    formula: &'static str,
    own: i32,
    variables: i32,
    clauses: Vec<Clause>,
    /// Each solution's `line`, and its choices.
    solutions: Vec<(String, Vec<Choice>)>,
}

impl Encoding {
    fn new(
        puzzle: &'static str,
        formula: &'static str,
        own: i32,
        choices: impl Fn(&[u32]) -> Vec<Choice>,
    ) -> Self {
        let parsed = common::puzzle(puzzle);
        let all = common::solutions(&common::engine(&parsed, "textbook"));
        let solutions = all
            .iter()
            .map(|solution| (puzzlelab::format::line(&parsed, solution), choices(solution)))
            .collect();
        Encoding { puzzle, formula, own, variables: own, clauses: Vec::new(), solutions }
    }

    /// At most one of `line`: by pairs, or by a ladder whose rungs are underdetermined.
    fn at_most_one(&mut self, line: &[i32], with_auxiliaries: bool) {
        if !with_auxiliaries {
            return self
                .clauses
                .extend(line.iter().array_combinations().map(|[a, b]| vec![-a, -b]));
        }
        for (at, (&this, &next)) in line.iter().tuple_windows().enumerate() {
            self.variables += 1;
            let rung = self.variables;
            self.clauses.extend([vec![-this, rung], vec![-rung, -next]]);
            self.clauses.extend((at > 0).then(|| vec![-(rung - 1), rung]));
        }
    }

    fn mutant(&self, rng: &mut Rng) -> Vec<Clause> {
        let mut clauses = self.clauses.clone();
        for _ in 0..rng.usize(1..=3) {
            let literal = |rng: &mut Rng| {
                rng.i32(1..=self.variables) * if rng.usize(..3) == 0 { 1 } else { -1 }
            };
            let at = rng.usize(..clauses.len());
            let within = rng.usize(..clauses[at].len().max(1));
            match rng.usize(..6) {
                0 | 1 => drop(clauses.remove(at)),
                2 => clauses.insert(at, (0..rng.usize(1..=3)).map(|_| literal(rng)).collect()),
                3 => clauses[at].push(literal(rng)),
                4 if clauses[at].len() > 1 => drop(clauses[at].remove(within)),
                _ => clauses[at][within] *= -1,
            }
        }
        clauses
    }
}

fn queens(puzzle: &'static str, n: i32, with_auxiliaries: bool) -> Encoding {
    let choice = |columns: &[u32]| {
        vec![(0..).zip(columns).map(|(row, &column)| n * row + column as i32 + 1).collect()]
    };
    let mut encoding = Encoding::new(puzzle, "n*(row-1)+col", n * n, choice);
    let directions: [fn(i32, i32) -> i32; 4] =
        [|row, _| row, |_, column| column, |a, b| a + b, |a, b| a - b];
    for (index, direction) in directions.into_iter().enumerate() {
        let lines = (1..=n * n).into_group_map_by(|v| direction((v - 1) / n, (v - 1) % n));
        for line in lines.into_values().sorted() {
            encoding.at_most_one(&line, with_auxiliaries);
            encoding.clauses.extend((index == 0).then_some(line));
        }
    }
    encoding
}

/// The rook's-step tours of a board three wide and two high, with a variable for each step and square.
fn steps(is_closed: bool, with_auxiliaries: bool) -> Encoding {
    let at = |step: i32, cell: i32| 6 * step + cell + 1;
    let choices = |cells: &[u32]| {
        let orders = if is_closed { iproduct!(0..6, [1, 5]).collect() } else { vec![(0, 1)] };
        let choice = |(first, stride): (i32, i32)| {
            (0..6)
                .map(|step| at(step, cells[((first + stride * step) % 6) as usize] as i32))
                .collect()
        };
        orders.into_iter().map(choice).collect()
    };
    let puzzle =
        if is_closed { "tour 3x2 --piece 0,1+1,1 --closed" } else { "tour 3x2 --piece 0,1" };
    let mut encoding = Encoding::new(puzzle, "(step-1)*w*h+(h-row)*w+col", 36, choices);
    let is_move = |a: i32, b: i32| match ((a % 3).abs_diff(b % 3), (a / 3).abs_diff(b / 3)) {
        (1, 1) => is_closed,
        (dx, dy) => dx + dy == 1,
    };
    for a in 0..6 {
        encoding.clauses.push((0..6).map(|cell| at(a, cell)).collect());
        encoding.at_most_one(&(0..6).map(|step| at(step, a)).collect_vec(), with_auxiliaries);
        for step in 0..5 + i32::from(is_closed) {
            let onward = (0..6).filter(|&b| is_move(a, b)).map(|b| at((step + 1) % 6, b));
            encoding.clauses.push(onward.chain([-at(step, a)]).collect());
        }
    }
    // A circuit starts on the first square, and with auxiliaries also goes toward its lesser neighbour.
    encoding.clauses.extend(is_closed.then(|| vec![at(0, 0)]));
    let turns = (1..6).array_combinations().filter(|_| is_closed && with_auxiliaries);
    encoding.clauses.extend(turns.map(|[a, b]| vec![-at(1, b), -at(5, a)]));
    encoding
}

/// The circuits of the complete graph on five vertices, with a variable for each arc.
fn arcs() -> Encoding {
    let arc = |from: i32, to: i32| 4 * from + to - i32::from(to > from) + 1;
    let choices = |order: &[u32]| {
        let pairs = || order.iter().map(|&v| v as i32).circular_tuple_windows::<(i32, i32)>();
        vec![
            pairs().map(|(a, b)| arc(a, b)).sorted().collect(),
            pairs().map(|(a, b)| arc(b, a)).sorted().collect(),
        ]
    };
    let puzzle = "graph 1..5 --edges 1-2,1-3,1-4,1-5,2-3,2-4,2-5,3-4,3-5,4-5 --closed";
    let mut encoding = Encoding::new(puzzle, "move", 20, choices);
    for a in 0..5 {
        let others = || (0..5).filter(move |&b| b != a);
        encoding.clauses.push(others().map(|b| arc(a, b)).collect());
        encoding.at_most_one(&others().map(|b| arc(b, a)).collect_vec(), false);
        encoding.clauses.extend((0..a).map(|b| vec![-arc(a, b), -arc(b, a)]));
    }
    encoding
}

/// Calls `visit` with each model's first `own` values that are true, once for each such choice, until it says stop.
fn search(
    clauses: Vec<Clause>,
    own: i32,
    values: &mut Vec<i32>,
    visit: &mut dyn FnMut(Choice) -> bool,
) -> Option<bool> {
    if clauses.iter().any(Vec::is_empty) {
        return Some(false);
    }
    let unit = clauses.iter().find(|clause| clause.len() == 1).map(|clause| clause[0]);
    let open = (1..=own).find(|variable| !values.iter().any(|value| value.abs() == *variable));
    let Some(literal) = unit.or(open).or(clauses.first().map(|clause| clause[0])) else {
        return visit(
            values.iter().copied().filter(|value| (1..=own).contains(value)).sorted().collect(),
        )
        .then_some(true);
    };
    let mut found = false;
    for value in [literal, -literal] {
        let rest = clauses.iter().filter(|clause| !clause.contains(&value));
        let rest =
            rest.map(|clause| clause.iter().copied().filter(|&other| other != -value).collect());
        if !found || open.is_some() {
            values.push(value);
            found |= search(rest.collect(), own, values, visit)?;
            values.pop();
        }
    }
    Some(found)
}

fn allows(clauses: &[Clause], own: i32, choice: &[i32]) -> bool {
    let units = (1..=own)
        .map(|variable| vec![if choice.contains(&variable) { variable } else { -variable }]);
    search(units.chain(clauses.iter().cloned()).collect(), 0, &mut Vec::new(), &mut |_| true)
        == Some(true)
}

fn agrees(encoding: &Encoding, mutants: usize) {
    let (puzzle, budget, own) = (common::puzzle(encoding.puzzle), Budget::default(), encoding.own);
    let variables = Variables::formula(encoding.formula).unwrap();
    let auditor = Auditor::new(puzzle.instance(), Some(&variables), &budget).unwrap();
    let right: BTreeSet<&Choice> =
        encoding.solutions.iter().flat_map(|solution| &solution.1).collect();
    let (mut rng, mut verdicts) = (Rng::with_seed(own as u64), BTreeSet::new());
    for round in 0..mutants {
        let clauses = if round == 0 { encoding.clauses.clone() } else { encoding.mutant(&mut rng) };
        let text: String =
            clauses.iter().map(|clause| format!("{} 0\n", clause.iter().format(" "))).collect();
        let audit = auditor.audit(&text, &budget).unwrap();
        let context = format!("{}\n{text}{audit:?}", encoding.puzzle);

        let mut choices = 0;
        let sound = search(clauses.clone(), own, &mut Vec::new(), &mut |choice| {
            choices += 1;
            right.contains(&choice)
        })
        .is_some();
        let has_model = |clauses: &[Clause], choices: &[Choice]| {
            choices.iter().any(|choice| allows(clauses, own, choice))
        };
        let complete = encoding.solutions.iter().all(|solution| has_model(&clauses, &solution.1));
        assert_eq!((audit.sound, audit.complete), (Some(sound), Some(complete)), "{context}");
        assert_eq!(audit.status == Status::Exact, sound && complete, "{context}");
        assert_eq!((audit.allows.is_none(), audit.loses.is_none()), (sound, complete), "{context}");
        assert!(
            !sound || audit.solutions.as_ref().is_none_or(|count| *count == choices.to_string()),
            "{context}"
        );
        if let Some(allowed) = &audit.allows {
            let choice = allowed.variables.iter().map(|&variable| variable as i32).collect_vec();
            assert!(allows(&clauses, own, &choice) && !right.contains(&choice), "{context}");
        }
        if let Some(lost) = &audit.loses {
            let choices = &encoding
                .solutions
                .iter()
                .find(|solution| solution.0 == lost.line)
                .expect(&context)
                .1;
            let core = lost.lines.iter().map(|line| clauses[line - 1].clone()).collect_vec();
            assert!(!has_model(&core, choices), "{context}");
            let without = |spared: usize| [&core[..spared], &core[spared + 1..]].concat();
            assert!(
                (0..core.len()).all(|spared| has_model(&without(spared), choices)),
                "{context}"
            );
        }
        verdicts.insert((sound, complete));
    }
    assert!(
        verdicts.len() >= 3 && verdicts.contains(&(true, true)),
        "{}: {verdicts:?}",
        encoding.puzzle
    );
}

#[test]
fn mutants_of_queens() {
    for with_auxiliaries in [false, true] {
        agrees(&queens("queens 4", 4, with_auxiliaries), 200);
        agrees(&queens("queens 5", 5, with_auxiliaries), 100);
    }
}

#[test]
fn mutants_of_tours() {
    for (is_closed, with_auxiliaries) in iproduct!([false, true], [false, true]) {
        agrees(&steps(is_closed, with_auxiliaries), 60);
    }
    agrees(&arcs(), 100);
}
