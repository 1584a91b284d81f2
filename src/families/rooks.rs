//! N rooks, of which none attacks another: the smallest family, and the one to copy.
//!
//! It exists only in tests, to show that a family needs nothing but its own code and the registry.

use std::fmt::{self, Write};
use std::io;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use itertools::Itertools;

use crate::board::{PuzzleError, Square, Transform, number};
use crate::format::diagram::{Diagram, labelled};
use crate::format::solutions::{self, Entry, Layouts, Shape, Subject, UNKNOWN};
use crate::format::spelling::Spelling;
use crate::format::svg::grid::{Grid, Labels};
use crate::format::svg::scene::{Animation, Point, Scene};
use crate::instance::check::{Check, Marks, Report};
use crate::instance::dimensions::Dimensions;
use crate::instance::engines::{Engines, Job, Tracing, Watcher};
use crate::instance::fault::Fault;
use crate::instance::formulas::{Encoder, FormulaSize, Formulas};
use crate::instance::marking::Marking;
use crate::instance::notation::{Audience, Notation};
use crate::instance::picture::Picture;
use crate::instance::symmetries::{Convention, Map, Symmetries};
use crate::instance::vocabulary::Vocabularies;
use crate::instance::{Instance, Kind};
use crate::run::{End, Step, Stop, Visitor};
use crate::sat::cnf::cardinality::AtMostOne;
use crate::sat::cnf::{Block, Formula, Lit};
use crate::sat::search::scheme::{Choice, Scheme};

pub(super) const KINDS: &[Kind] = &[Kind {
    name: "rooks",
    about: "N rooks, of which none attacks another",
    size_help: Some("N for rooks"),
    options: &[],
    examples: &["rooks 4"],
    own_encodings: &[("lines", "Rooks: exactly one in each row and column")],
    has_names: false,
    is_size: |spec| number(spec).is_some(),
    read: |words| match number(words.spec) {
        Some(n @ 1..=9) => Ok(Arc::new(Rooks(n))),
        _ => Err(PuzzleError::Other("use 1 to 9 rooks".to_owned()).into()),
    },
}];

/// N. A solution holds the column of each row's rook, top row first.
#[derive(Clone, Copy, Debug)]
struct Rooks(u32);

impl Rooks {
    fn square(self, row: u32, column: u32) -> Square {
        Square::new(column, self.0 - 1 - row)
    }

    fn squares(self, columns: &[u32]) -> Vec<Square> {
        (0..).zip(columns).map(|(row, &column)| self.square(row, column)).collect()
    }

    fn grid(self) -> Grid {
        Grid::new(self.0, self.0).expect("the board is small")
    }

    /// Tries each free column in the row after `columns`.
    fn extend(self, columns: &mut Vec<u32>, see: Watcher, visit: Visitor) -> ControlFlow<()> {
        let row = columns.len() as u32;
        if row == self.0 {
            return visit(columns);
        }
        for column in (0..self.0).filter(|column| !columns.contains(column)).collect_vec() {
            columns.push(column);
            see(Step::Place { row, column })?;
            self.extend(columns, see, visit)?;
            columns.pop();
            see(Step::Lift { row, column })?;
        }
        Continue(())
    }
}

impl Instance for Rooks {}

impl Check for Rooks {
    fn check(&self, columns: &[u32], _: &mut Marks, report: Report) -> ControlFlow<()> {
        match columns.iter().copied().sorted().eq(0..self.0) {
            true => Continue(()),
            false => report(Fault::Other("not every column has one rook".to_owned())),
        }
    }
}

impl Dimensions for Rooks {
    fn solution_len(&self) -> usize {
        self.0 as usize
    }

    fn item_bound(&self) -> usize {
        self.0 as usize
    }

    fn scale(&self) -> Option<(&'static str, usize)> {
        Some(("rooks", self.0 as usize))
    }
}

impl Notation for Rooks {
    fn kind(&self) -> &'static str {
        "rooks"
    }

    fn size_label(&self) -> String {
        self.0.to_string()
    }

    fn write_words(&self, out: &mut dyn Write, _: Audience) -> fmt::Result {
        write!(out, "rooks {}", self.0)
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling::From(1)
    }
}

impl Symmetries for Rooks {
    fn convention(&self) -> Convention {
        Convention { things: "placements", identity: "each counts", ignored: None }
    }

    fn maps(&self) -> Vec<Map> {
        let all = Transform::of_rectangle(self.0, self.0);
        all.iter().map(|&transform| Map { transform, reverses: false }).collect()
    }

    fn image(&self, map: Map, columns: &[u32]) -> Vec<u32> {
        let moved = |square| map.transform.apply(square, self.0, self.0);
        self.squares(columns).into_iter().map(moved).sorted().rev().map(|square| square.x).collect()
    }
}

impl Engines for Rooks {
    fn search(&self, job: &mut Job, visit: Visitor) -> Result<End, Stop> {
        self.trace(job, &mut |_| Continue(()), visit)
    }
}

impl Tracing for Rooks {
    fn trace(&self, job: &mut Job, observer: Watcher, visit: Visitor) -> Result<End, Stop> {
        job.budget.check()?;
        let flow = self.extend(&mut Vec::new(), observer, visit);
        Ok(if flow.is_break() { End::Enough } else { End::Exhausted })
    }
}

impl Formulas for Rooks {
    fn encoders(&self) -> Vec<Encoder<'_>> {
        let n = f64::from(self.0);
        vec![Encoder {
            name: "lines",
            obstacle: None,
            is_self_contained: true,
            size: FormulaSize { variables: n * n, clauses: n * n * n },
            scheme: Box::new(|_| Ok(Box::new(*self))),
        }]
    }

    fn solving_encoding(&self) -> &'static str {
        "lines"
    }

    fn stored_word(&self, column: u32) -> String {
        column.to_string()
    }

    fn parse_stored_word(&self, word: &str) -> Option<u32> {
        number(word)
    }
}

/// A variable for each square, row by row.
impl Scheme for Rooks {
    fn own(&self) -> Block {
        Block::leading(self.0.pow(2) as usize)
    }

    fn name(&self, index: usize) -> String {
        format!("rook({})", self.square(index as u32 / self.0, index as u32 % self.0))
    }

    fn constrain(&self, formula: &mut Formula) -> crate::sat::error::Result {
        let n = self.0 as usize;
        let mut lines = (0..n).flat_map(|line| [(line * n, 1), (line, n)]);
        lines.try_for_each(|(first, stride)| {
            let line = (0..n).map(|at| self.own().at(first + at * stride)).collect_vec();
            AtMostOne::Pairwise.exactly_one(formula, &line)
        })
    }

    fn solutions(&self, choice: &[Lit]) -> Vec<Vec<u32>> {
        let indices = choice.iter().map(|lit| lit.index() as u32);
        let fills_rows = indices.clone().map(|index| index / self.0).eq(0..self.0);
        fills_rows.then(|| indices.map(|index| index % self.0).collect()).into_iter().collect()
    }

    fn choice(&self, columns: &[u32]) -> Option<Choice> {
        let rook = |(row, &column): (u32, &u32)| {
            (row.max(column) < self.0).then(|| self.own().at((row * self.0 + column) as usize))
        };
        (0..).zip(columns).map(rook).collect()
    }
}

/// Only lists of columns from 1.
impl Layouts for Rooks {
    fn shape(&self, _: bool) -> Shape {
        let (n, most, ragged) = (self.0 as usize, self.0, Vec::new());
        Shape { subject: Subject::Placement, len: n, width: n, height: n, ragged, most }
    }

    fn read(&self, block: solutions::Block, entry: &mut Entry) {
        entry.prepare(block.items.len());
        for (row, (line, item)) in block.tuples().enumerate() {
            match item[0].number().map(|number| entry.ranged(line, number, 1, self.0 as usize)) {
                Some(column) => entry.set(row, column.unwrap_or(UNKNOWN), line),
                None => block.stray(entry, line, item, "column number"),
            }
        }
    }
}

impl Marking for Rooks {}

impl Vocabularies for Rooks {}

impl Picture for Rooks {
    fn diagram(&self) -> Result<Box<dyn Diagram + '_>, &'static str> {
        Ok(Box::new(*self))
    }

    fn scene(&self) -> Result<Box<dyn Scene + '_>, String> {
        Ok(Box::new(*self))
    }
}

impl Diagram for Rooks {
    fn sides(&self) -> (u32, u32) {
        (self.0, self.0)
    }

    fn board(&self, out: &mut dyn io::Write, columns: &[u32]) -> io::Result<()> {
        let rooks = self.squares(columns);
        labelled(out, self.sides(), 1, |square| if rooks.contains(&square) { 'R' } else { '.' })
    }

    fn matrix(&self, out: &mut dyn io::Write, columns: &[u32]) -> io::Result<()> {
        let row = |&rook: &u32| (0..self.0).map(|column| u8::from(column == rook)).join(" ");
        writeln!(out, "{}", columns.iter().map(row).format("\n"))
    }
}

impl Scene for Rooks {
    fn size(&self) -> Point {
        self.grid().size()
    }

    fn is_legible(&self) -> bool {
        true
    }

    fn weight(&self) -> usize {
        3 * self.0 as usize
    }

    fn draw_solved(&self, out: &mut String, columns: &[u32], _: bool) -> fmt::Result {
        self.grid().draw(out, Labels::FilesAndRanks)?;
        self.grid().stamp(out, &self.squares(columns), r#"class="rooks""#, "m-9-12h18v24h-18z")
    }

    fn draw_unsolved(&self, out: &mut String) -> fmt::Result {
        self.grid().draw(out, Labels::RowsAndColumns)
    }

    fn animation(&self) -> Animation {
        Animation::Rows { columns: self.0 }
    }

    fn centre(&self, place: u32) -> Point {
        self.grid().centre(self.square(place / self.0, place % self.0))
    }
}

mod tests {
    use std::ops::ControlFlow::Continue;

    use crate::check::Checker;
    use crate::engine::{Engine, Run, Task};
    use crate::families::{kind, parse};
    use crate::format::{Format, SolutionWriter};
    use crate::instance::{BuildError, Files};
    use crate::lab::compare::{self, Case, CrossCheck, Plan, Trial};
    use crate::lab::trace::trace_of;
    use crate::lab::verify::{Options, Verifier};
    use crate::report::{Player, Setting, Study};
    use crate::run::Budget;

    #[test]
    fn rooks_are_solved_counted_and_checked() {
        let (rooks, budget) = (&*parse("rooks 5").unwrap(), Budget::default());
        for engine in ["auto", "textbook", "backtrack", "sat", "sat:lines"] {
            let run = Run::of(rooks, engine.parse().unwrap());
            assert!(run.solve(&budget).unwrap().solution.is_some(), "{engine}");
            assert_eq!(run.count(&budget).unwrap().count, Some(120u32.into()), "{engine}");
            // OEIS A000903.
            assert_eq!(run.unique(true).count(&budget).unwrap().count, Some(23u32.into()));
        }
        let refusal = Run::of(rooks, Engine::Join).count(&budget).unwrap_err().to_string();
        assert!(
            refusal.ends_with("is for queens: use auto, textbook, backtrack, sat"),
            "{refusal}"
        );
        let fault = Checker::of(rooks).check(&[0, 1, 2, 3, 3]).unwrap_err();
        assert_eq!(fault.to_string(), "not every column has one rook");
        assert_eq!(rooks.counted(false), "placements of rooks 5 (each counts)");
    }

    #[test]
    fn rooks_are_listed_in_every_format() {
        let rooks = &*parse("rooks 2").unwrap();
        for (format, part) in [
            (Format::Line, "1 2\n2 1\n"),
            (Format::Matrix, "No.1\n1 0\n0 1\nNo.2\n0 1\n1 0\n"),
            (Format::Board, "2 | . R\n1 | R .\n"),
            (Format::Json, r#""rooks 2","engine":"auto","status":"solved","solution":[2,1]}"#),
            (Format::Svg, r#"<path class="rooks" d="M60 20m-9-12h18v24h-18zM20 60m"#),
        ] {
            let (mut writer, mut out) = (SolutionWriter::of(rooks, format, "auto"), Vec::new());
            let listed = Run::of(rooks, Engine::Auto).list(&Budget::default(), &mut |solution| {
                writer.write(&mut out, solution).unwrap();
                Continue(())
            });
            assert_eq!(listed.unwrap().count, Some(2u32.into()));
            writer.finish(&mut out).unwrap();
            let text = String::from_utf8(out).unwrap();
            assert!(text.contains(part), "{text}");
        }
    }

    #[test]
    fn rooks_are_traced_and_played() {
        let rooks = &*parse("rooks 2").unwrap();
        let (mut player, mut page) = (Player::of(rooks).unwrap(), Vec::new());
        let answer = trace_of(rooks, Engine::Auto, None, &Budget::default(), &mut |event| {
            player.record(&event);
            Continue(())
        });
        player.write(&mut page, &answer.unwrap()).unwrap();
        let page = String::from_utf8(page).unwrap();
        assert!(
            page.contains(r#""place row 2, column 2","at":[60,60]}],"ending":"solution: 1 2""#)
        );
    }

    #[test]
    fn a_file_of_rooks_is_verified() {
        let (rooks, options) = (&*parse("rooks 3").unwrap(), Options::default());
        let text = "1 2 3\n3 1 2\n1 1 2\n";
        let verdict = Verifier::new(rooks, &options).verify(text, &Budget::default()).unwrap();
        let faults: Vec<_> = verdict.faults.iter().map(|f| (f.line, f.reason.as_str())).collect();
        assert_eq!((verdict.valid, faults), (2, vec![(3, "not every column has one rook")]));
    }

    struct NoFiles;

    impl Files for NoFiles {
        type Error = BuildError;

        fn exists(&self, _: &str) -> bool {
            false
        }

        fn name(&self, path: &str) -> String {
            unreachable!("{path} is no file")
        }

        fn read(&mut self, path: &str) -> Result<String, BuildError> {
            unreachable!("{path} is no file")
        }

        fn note(&mut self, path: &str, _: &str) {
            unreachable!("{path} is no file")
        }
    }

    #[test]
    fn rooks_are_compared_over_a_range() {
        let cases =
            |options| compare::cases(kind("rooks").unwrap(), &["3..4"], options, &mut NoFiles);
        assert!(cases(&[("closed", "")]).is_err());
        let plan = Plan::of(cases(&[]).unwrap(), &[], Task::List, false).unwrap();
        let mut runner = |case: &Case<std::sync::Arc<_>>, trial: &Trial| {
            trial.perform_on(&*case.puzzle, &Budget::default())
        };
        let (cpu, command) = Default::default();
        let (timeout_seconds, max_memory) = (1.0, 1);
        let setting =
            Setting { version: "", cpu, command, seed: 0, timeout_seconds, max_memory, threads: 1 };
        let study =
            Study { plan: &plan, setting, results: plan.comparisons(&mut runner).collect() };
        assert_eq!(*study.cross_check(), CrossCheck::Agreed);
        let mut page = Vec::new();
        study.write_page(&mut page).unwrap();
        let page = String::from_utf8(page).unwrap();
        assert!(page.contains("Listing rooks 3 to 4") && page.contains(r#"class="rooks""#));
    }
}
