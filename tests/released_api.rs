//! A client of the whole public API of commit 580ad5d. Never edit it: if it fails, a release broke.
//!
//! `cargo-semver-checks` sees items come and go, but not their types. Most of this file is checked
//! by compiling it, and is never run.

#![allow(dead_code, clippy::all, reason = "a frozen file cannot follow new lints")]
#![allow(deprecated, reason = "a deprecated item still works")]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use num_bigint::BigUint;
use puzzlelab::check::{self, Checker, Fault, Traits};
use puzzlelab::engine::{self, Engine, Run, Task};
use puzzlelab::format::{self, Format, Items, ReadError, Record, SolutionWriter, Status};
use puzzlelab::lab::compare::{
    Case, Comparison, CrossCheck, Disagreement, Ending, Entrant, Finding, Flaw, Plan, Row, Runner,
    Trial, Witness,
};
use puzzlelab::lab::shard::{self, Merged, Shard, ShardResult};
use puzzlelab::lab::trace::{self, Action, Event};
use puzzlelab::lab::verify::{self, Missing, Options, TourTraits, TraitCounts, Verdict};
use puzzlelab::puzzle::{
    self, Answer, Board, Budget, ByteSize, Classes, Ground, Leaper, Line, Network, Onward, Outcome,
    Progress, Puzzle, PuzzleError, Queens, Rules, Square, Stats, Step, Stop, Symmetry, Tour,
    Transform, Visitor,
};
use puzzlelab::report::{self, Export, Exporter, Player, Remark, Setting, Study, Tone};
use puzzlelab::sat::{self, Certificate, Certified, Claim, Config, Encoding, ModelVisitor};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value of whatever type the compiler infers.
fn any<T>() -> T {
    unreachable!("only compiled")
}

/// Each function has exactly these types, and infers its arguments, so none has become generic.
macro_rules! functions {
    ($($($name:ident)::+ ($($parameter:ty),*) $(-> $result:ty)?;)*) => {$(
        let _: fn($($parameter),*) $(-> $result)? = $($name)::+;
        let _ = $($name)::+($(functions!(@infer $parameter)),*);
    )*};
    (@infer $parameter:ty) => { any() };
}

/// Each type has these fields, and may gain more.
macro_rules! fields {
    ($($owner:ty { $($field:tt: $type:ty),* })*) => {$($(
        let _: fn(&mut $owner) -> *mut $type = |owner| &raw mut owner.$field;
    )*)*};
}

/// Each struct or variant can be built from exactly these fields.
macro_rules! literals {
    ($($($name:ident)::+ { $($field:tt: $type:ty),* })*) => {$(
        let _ = $($name)::+ { $($field: any::<$type>()),* };
    )*};
}

/// Each enum has exactly these variants.
macro_rules! exhaustive {
    ($($name:ty { $($variant:ident { $($field:tt: $type:ty),* })* })*) => {$({
        type Enum = $name;
        literals!($(Enum::$variant { $($field: $type),* })*);
        match any::<Enum>() { $(Enum::$variant { .. } => {})* }
    })*};
}

/// Each type has these traits.
macro_rules! implements {
    ($([$($bound:tt)*] $types:tt)*) => {$({
        fn holds<T: $($bound)*>() {}
        implements!(@each holds $types);
    })*};
    (@each $holds:ident { $($type:ty),* }) => { $($holds::<$type>();)* };
}

type Made<T> = Result<T, PuzzleError>;
type Answered = Result<Answer, engine::Error>;
type Written = io::Result<()>;

fn puzzles<'a>() {
    functions! {
        Board::new(u32, u32) -> Made<Board>;
        Board::with_holes(Board, &[Square]) -> Made<Board>;
        Board::width(&Board) -> u32;
        Board::height(&Board) -> u32;
        Board::holes(&Board) -> &[Square];
        Board::area(&Board) -> usize;
        Board::squares(&Board) -> usize;
        Board::contains(&Board, Square) -> bool;
        Board::cell(&Board, Square) -> u32;
        Board::square(&Board, u32) -> Square;
        Board::symmetries(&Board) -> Vec<Transform>;
        Board::image(&Board, Transform, u32) -> u32;
        Budget::with_timeout(Budget, Duration) -> Budget;
        Budget::halt(&Budget, Stop);
        Budget::check(&Budget) -> Result<(), Stop>;
        Budget::poll(&Budget, u64) -> Result<(), Stop>;
        Budget::afford(&Budget, u64) -> Result<(), Stop>;
        Progress::begin(&Progress, u64);
        Progress::advance(&Progress, u64);
        Progress::get(&Progress) -> (u64, Option<u64>);
        Classes::of(&'a Puzzle) -> Classes<'a>;
        Classes::representative(&Classes<'a>, &[u32]) -> Vec<u32>;
        Classes::members(&Classes<'a>, &[u32]) -> Vec<Vec<u32>>;
        Classes::is_representative(&Classes<'a>, &[u32]) -> bool;
        puzzle::quoted(&str) -> String;
        Leaper::knight() -> Leaper;
        Leaper::leaps(&Leaper) -> &[(u32, u32)];
        Leaper::moves(&Leaper) -> Vec<(i64, i64)>;
        Puzzle::solution_len(&Puzzle) -> usize;
        Puzzle::to_text(&Puzzle) -> String;
        Puzzle::title(&Puzzle) -> String;
        Network::name(&Network) -> &str;
        Network::labels(&Network) -> &[u32];
        Network::vertex(&Network, u32) -> Option<u32>;
        Network::edges(&Network) -> &[(u32, u32)];
        Network::fixed(&Network) -> &[(u32, u32)];
        Queens::new(u32) -> Made<Queens>;
        Queens::with_givens(Queens, &[Square], &[Square]) -> Made<Queens>;
        Queens::size(&Queens) -> u32;
        Queens::placed(&Queens) -> &[Square];
        Queens::blocked(&Queens) -> &[Square];
        Queens::has_givens(&Queens) -> bool;
        Queens::square(&Queens, u32, u32) -> Square;
        Queens::row(&Queens, Square) -> u32;
        Queens::is_fixed_by(&Queens, Transform) -> bool;
        Square::new(u32, u32) -> Square;
        Square::file_name(u32) -> String;
        Square::parse_list(&str) -> Made<Vec<Square>>;
        Ground::parse_place(&Ground, &str) -> Made<u32>;
        Symmetry::transforms(Symmetry, &Board) -> Vec<Transform>;
        Tour::new(Ground, Rules) -> Made<Tour>;
        Tour::ground(&Tour) -> &Ground;
        Tour::board(&Tour) -> Option<&Board>;
        Tour::rules(&Tour) -> Rules;
        Tour::length(&Tour) -> usize;
        Tour::place_bound(&Tour) -> usize;
        Tour::place_name(&Tour, u32) -> String;
        Tour::counts_circuits(&Tour) -> bool;
        Tour::is_normal(&Tour, &[u32]) -> bool;
        Tour::normalise(&Tour, &mut [u32]);
        Transform::of_rectangle(u32, u32) -> &'static [Transform];
        Transform::apply(Transform, Square, u32, u32) -> Square;
    }
    const _: (Square, u32, usize) = (Square::new(0, 0), puzzle::MAX_SIZE, Leaper::MAX_LEAPS);
    const _: [Symmetry; 3] = Symmetry::ALL;
    let _: Visitor<'a> = any::<&'a mut dyn FnMut(&[u32]) -> ControlFlow<()>>();
    fields! {
        Budget {
            deadline: Option<Instant>, memory: u64, threads: usize, seed: u64,
            progress: Arc<Progress>
        }
        Stats {
            seconds: Option<f64>, encode_seconds: Option<f64>, solve_seconds: Option<f64>,
            nodes: Option<u64>, backtracks: Option<u64>, restarts: Option<u64>, states: Option<u64>,
            variables: Option<u64>, clauses: Option<u64>, cuts: Option<u64>, conflicts: Option<u64>,
            peak_memory: Option<u64>
        }
    }
    literals! {
        Answer {
            engine: String, outcome: Outcome, solution: Option<Vec<u32>>, count: Option<BigUint>,
            stats: Stats
        }
        ByteSize { 0: u64 }
        Square { x: u32, y: u32 }
        Onward { place: u32, moves: u32 }
        Rules {
            start: Option<u32>, end: Option<u32>, closed: bool, symmetry: Option<Symmetry>,
            magic: bool
        }
        Stop::Timeout {} Stop::Memory { 0: ByteSize } Stop::Interrupted {} Stop::GaveUp { 0: String }
        PuzzleError::QueensSize { 0: String } PuzzleError::BoardSize { 0: String }
        PuzzleError::BoardTooLarge { 0: String } PuzzleError::Square { 0: String }
        PuzzleError::OffBoard { square: Square, last: Square } PuzzleError::Piece { 0: String }
        PuzzleError::NullLeap {} PuzzleError::LeapCount { 0: usize }
        PuzzleError::Symmetry { 0: String } PuzzleError::NoSquares {}
        PuzzleError::VertexCount { 0: usize }
        PuzzleError::Vertex { name: String, first: u32, last: u32 }
        PuzzleError::OnHole { 0: Square } PuzzleError::StartIsEnd { 0: String }
        PuzzleError::EndOfCircuit {} PuzzleError::NeedsBoard {} PuzzleError::Text { 0: String }
    }
    exhaustive! {
        Puzzle { Queens { 0: Queens } Tour { 0: Tour } }
        Outcome { Solved {} Impossible { 0: String } Stopped { 0: Stop } }
        Line { Row {} Column {} Diagonal {} }
        Ground { Board { 0: Board, 1: Leaper } Graph { 0: Network } }
        Symmetry { HalfTurn {} QuarterTurn {} Mirror {} }
        Transform {
            Identity {} HalfTurn {} MirrorFiles {} MirrorRanks {} QuarterTurn {} QuarterTurnBack {}
            Diagonal {} Antidiagonal {}
        }
        Step {
            Attacked { row: u32, column: u32, by: (u32, u32), along: Line }
            Forbidden { row: u32, column: u32 } Place { row: u32, column: u32 }
            RowFails { row: u32 } Lift { row: u32, column: u32 }
            Visit { place: u32, forced: bool, onward: Vec<Onward> }
            DeadEnd { place: u32, reason: &'static str } Leave { place: u32 }
        }
    }
}

fn checking_and_running<'a>() {
    functions! {
        Checker::new(&'a Puzzle) -> Checker<'a>;
        Checker::check(&mut Checker<'a>, &[u32]) -> Result<(), Fault>;
        Checker::faults(&mut Checker<'a>, &[u32], usize) -> Vec<Fault>;
        check::traits(&Tour, &[u32]) -> Traits;
        Engine::all() -> Vec<Engine>;
        Engine::supports(&Engine, &Puzzle, Task, bool) -> Result<(), engine::Error>;
        Run::new(&'a Puzzle, Engine) -> Run<'a>;
        Run::unique(Run<'a>, bool) -> Run<'a>;
        Run::shortcuts(Run<'a>, bool) -> Run<'a>;
        Run::engine_for(&Run<'a>, Task) -> Engine;
        Run::solve(&Run<'a>, &Budget) -> Answered;
        Run::list(&Run<'a>, &Budget, Visitor) -> Answered;
        Run::count(&Run<'a>, &Budget) -> Answered;
        Run::trace(&Run<'a>, &Budget, &mut dyn FnMut(Step) -> ControlFlow<()>) -> Answered;
        Run::solve_or_certify(&Run<'a>, &Path, &Budget) -> Answered;
    }
    literals! {
        Traits { closed: bool, symmetries: Vec<Symmetry>, magic: bool }
        Fault::Length { items: &'static str, found: usize, expected: usize }
        Fault::QueenOffBoard { row: usize }
        Fault::Attack { first: Square, second: Square, along: Line }
        Fault::GivenMissing { 0: Square } Fault::Blocked { 0: Square }
        Fault::Outside { index: usize, place: String }
        Fault::Revisited { index: usize, place: String } Fault::Unvisited { place: String }
        Fault::NoMove { index: usize, from: String, to: String, kind: String }
        Fault::NotClosed { last: String, first: String, kind: String } Fault::ShortCircuit {}
        Fault::WrongStart { found: String, expected: String }
        Fault::WrongEnd { found: String, expected: String }
        Fault::FixedEdgeUnused { 0: String, 1: String } Fault::NotSymmetric { 0: Symmetry }
        Fault::NotMagic { first: String, first_sum: u64, second: String, second_sum: u64 }
        Engine::Auto {} Engine::Textbook {} Engine::Warnsdorff {} Engine::Backtrack {}
        Engine::Construct {} Engine::Join {} Engine::Frontier {} Engine::Sat { 0: Config }
        engine::Error::UnknownEngine { 0: String }
        engine::Error::Unable { engine: String, task: String, obstacle: String, able: String }
        engine::Error::WrongSolution { engine: String, fault: Box<Fault> }
        engine::Error::Sat { 0: sat::Error }
    }
    exhaustive! { Task { Solve {} List {} Count {} } }
}

fn formats<'a>() {
    functions! {
        format::read_queens(&str) -> Result<Queens, ReadError>;
        format::read_shape(&str) -> Result<Board, ReadError>;
        format::read_graph(&str) -> Result<Network, ReadError>;
        format::decode_text(Vec<u8>) -> Result<String, ReadError>;
        format::line(&Puzzle, &[u32]) -> String;
        Items::new(&Puzzle, &[u32]) -> Items;
        Record::bare(&Puzzle, &str, &Outcome) -> Record;
        Record::new(&Puzzle, &Answer) -> Record;
        Record::write(&Record, &mut dyn Write) -> Written;
        Format::readable(&Puzzle) -> Format;
        Format::obstacle(Format, &Puzzle) -> Option<String>;
        Format::numbers_obstacle(Format, &Puzzle) -> Option<&'static str>;
        SolutionWriter::new(&'a Puzzle, Format, &str) -> SolutionWriter<'a>;
        SolutionWriter::numbers(SolutionWriter<'a>, bool) -> SolutionWriter<'a>;
        SolutionWriter::overflowed(&SolutionWriter<'a>) -> bool;
        SolutionWriter::written(&SolutionWriter<'a>) -> u64;
        SolutionWriter::write(&mut SolutionWriter<'a>, &mut dyn Write, &[u32]) -> Written;
        SolutionWriter::finish(SolutionWriter<'a>, &mut dyn Write) -> Written;
    }
    const _: [ByteSize; 3] = [format::MAX_FILE, format::MAX_LINE, format::MAX_PUZZLE_FILE];
    const _: (usize, u32, u32) = (format::MAX_NESTING, Record::SCHEMA, Format::READABLE_SIDE);
    fields! {
        Record {
            schema: u32, puzzle: String, engine: String, status: Status, solution: Option<Items>,
            count: Option<String>, unique: bool, reason: Option<String>, stats: Option<Stats>
        }
    }
    literals! {
        ReadError::Io { 0: io::Error } ReadError::TooLarge { 0: ByteSize }
        ReadError::NotText { 0: &'static str } ReadError::Empty { 0: &'static str }
        ReadError::Malformed { line: usize, cause: String } ReadError::Puzzle { 0: PuzzleError }
    }
    exhaustive! {
        Status { Solved {} Impossible {} Stopped {} }
        Items { Numbers { 0: Vec<u32> } Squares { 0: Vec<Square> } }
        Format { Board {} Line {} Matrix {} Svg {} Json {} }
    }
}

fn comparing<'a>() {
    functions! {
        CrossCheck::words(&CrossCheck) -> &'static str;
        Case::new(Puzzle) -> Case;
        Case::label(&Case) -> String;
        Entrant::is_sat(&Entrant) -> bool;
        Plan::new(Vec<Case>, &[&str], Task, bool) -> Result<Plan, engine::Error>;
        Row::median(&Row) -> Option<f64>;
        Row::spread(&Row) -> Option<f64>;
        Ending::is_finished(&Ending) -> bool;
        Ending::is_at_limit(&Ending) -> bool;
        Ending::word(&Ending) -> &'static str;
        Ending::outcome(&Ending) -> Outcome;
        Finding::cut_short(Finding, Ending) -> Finding;
        Trial::perform(&Trial, &Puzzle, &Budget) -> Finding;
    }
    let _: Runner<'a> = any::<&'a mut dyn FnMut(&Case, &Trial) -> Finding>();
    fields! {
        Plan {
            cases: Vec<Case>, entrants: Vec<Entrant>, task: Task, unique: bool, runs: u32,
            skip_larger: bool
        }
        Trial { engine: String, task: Task, unique: bool }
        Finding {
            ending: Ending, answered_by: Option<String>, solution: Option<Vec<u32>>,
            count: Option<String>, stats: Stats
        }
    }
    literals! {
        Disagreement { claims: Vec<(String, String)>, witness: Option<Witness> }
        Witness { engine: String, flaw: Flaw, solution: Vec<u32> }
        Case { puzzle: Puzzle, file: Option<String>, range: Option<usize> }
        Entrant { name: String, engine: Engine }
        Comparison { case: &'a Case, rows: Vec<Row>, check: CrossCheck, interrupted: bool }
        Row { entrant: Entrant, finding: Finding, times: Vec<f64>, ratio: Option<f64> }
    }
    exhaustive! {
        CrossCheck { Agreed {} NotChecked {} Disagreed { 0: Disagreement } }
        Flaw { Lacks {} Repeats {} }
        Ending {
            Solved {} Impossible { 0: String } Timeout {} Memory {} GaveUp { 0: String }
            Failed { 0: String } Skipped {} Interrupted {}
        }
    }
}

fn shards_and_traces<'a>() {
    functions! {
        shard::count(&Puzzle, &Engine, Shard, Option<&Path>, &Budget)
            -> Result<(Answer, ShardResult), shard::Error>;
        shard::merge(&[(String, String)]) -> Result<Merged, shard::Error>;
        Shard::new(u32, u32) -> Result<Shard, shard::Error>;
        ShardResult::write(&ShardResult, &mut dyn Write) -> Written;
        trace::trace(
            &'a Puzzle, Engine, Option<u64>, &Budget, &mut dyn FnMut(Event<'a>) -> ControlFlow<()>
        ) -> Answered;
        trace::conclusion(&Puzzle, &Answer) -> Option<String>;
        Event::action(&Event<'a>) -> Action;
    }
    const _: Shard = Shard::WHOLE;
    fields! {
        Merged { puzzle: Puzzle, answer: Answer, shards: u32 }
        Event<'a> { number: u64, depth: usize, step: Step }
    }
    literals! {
        shard::Error::Shard { 0: String } shard::Error::NotSplittable {}
        shard::Error::Engine { 0: engine::Error }
        shard::Error::CheckpointFile { path: PathBuf, source: io::Error }
        shard::Error::Checkpoint { path: PathBuf, fault: String }
        shard::Error::Merge { 0: Vec<String> }
    }
    exhaustive! { Action { Place {} Reject {} DeadEnd {} Back {} } }
}

fn verifying() {
    functions! {
        verify::verify(&Puzzle, &str, &Options, &Budget) -> Result<Verdict, verify::Error>;
        TourTraits::words(&TourTraits) -> String;
    }
    const _: [usize; 3] = [Missing::FEW, Verdict::MOST_FAULTS, Verdict::MOST_TOURS];
    fields! {
        Verdict {
            schema: u32, puzzle: String, file: Option<String>, status: verify::Status,
            reason: String, read_as: Option<String>, base: Option<u32>, swapped: bool,
            headings: usize, notes: Vec<String>, unique: bool, solutions: u64, valid: u64,
            wrong: u64, repeated: u64, faults: Vec<verify::Finding>, faults_left_out: bool,
            traits: Option<TraitCounts>, tours: Vec<TourTraits>, complete: Option<bool>,
            engine: Option<String>, total: Option<String>, missing: Option<Missing>,
            certificate: Option<String>, stop: Option<Stop>
        }
    }
    literals! {
        Options {
            base: Option<u32>, unique: bool, complete: Option<Engine>, certificate: Option<PathBuf>
        }
        verify::Finding { line: usize, solution: u64, lines: [usize; 2], reason: String }
        Missing { count: String, exact: bool, first: Vec<String> }
        TourTraits { solution: u64, line: usize, closed: bool, symmetries: Vec<String>, magic: bool }
        TraitCounts { open: u64, closed: u64, symmetric: u64, magic: u64 }
        verify::Error::Read { 0: ReadError } verify::Error::Engine { 0: engine::Error }
        verify::Error::Sat { 0: sat::Error } verify::Error::Stopped { 0: Stop }
        verify::Error::Disagreement { 0: String }
    }
    exhaustive! { verify::Status { Valid {} Invalid {} Stopped {} } }
}

fn reports<'a>() {
    functions! {
        Exporter::begin(&mut dyn Write, Export, &Study) -> io::Result<Exporter>;
        Exporter::add(&Exporter, &mut dyn Write, &Study, &Comparison) -> Written;
        Exporter::end(Exporter, &mut dyn Write, &Study) -> Written;
        Player::new(&'a Puzzle) -> Result<Player<'a>, &'static str>;
        Player::record(&mut Player<'a>, &Event);
        Player::is_cut(&Player<'a>) -> bool;
        Player::write(&Player<'a>, &mut dyn Write, &Answer) -> Written;
        Study::is_interrupted(&Study<'a>) -> bool;
        Study::check(&'a Study<'a>) -> &'a CrossCheck;
        Study::remarks(&Study<'a>) -> Vec<Remark>;
        Study::write_html(&Study<'a>, &mut dyn Write) -> Written;
        report::write_verdict(&mut dyn Write, &Verdict, &str) -> Written;
    }
    const _: usize = Player::MOST_STEPS;
    literals! {
        Setting {
            version: &'static str, cpu: String, command: String, seed: u64, timeout_seconds: f64,
            max_memory: u64, threads: usize
        }
        Study { plan: &'a Plan, setting: Setting, results: Vec<Comparison<'a>> }
        Remark { tone: Tone, text: String }
    }
    exhaustive! {
        Export { Table {} Csv {} Markdown {} Json {} }
        Tone { Good {} Unsure {} Bad {} }
    }
}

fn formulas<'a>() {
    functions! {
        sat::encode(&Puzzle, Encoding, &mut dyn Write, &Budget) -> Result<Stats, sat::Error>;
        sat::recheck(&Path, &Budget) -> Result<Certificate, sat::Error>;
        sat::Export::parse(&str, &Budget) -> Result<sat::Export, sat::Error>;
        sat::Export::puzzle(&sat::Export) -> &Puzzle;
        sat::Export::encoding(&sat::Export) -> Encoding;
        sat::Export::decode(&sat::Export, &str, &Budget, ModelVisitor) -> Result<Claim, sat::Error>;
        Config::parse(&str) -> Option<Result<Config, sat::Error>>;
        Config::encoding_for(&Config, &Puzzle) -> Encoding;
        Encoding::for_solving(&Puzzle) -> Encoding;
        Encoding::for_export(&Puzzle) -> Encoding;
        Encoding::is_self_contained(Encoding) -> bool;
        Encoding::obstacle(Encoding, &Puzzle) -> Option<&'static str>;
    }
    const _: (u32, u64, [Encoding; 7]) = (sat::FORMAT_VERSION, sat::MAX_CLAUSES, Encoding::ALL);
    let _: ModelVisitor<'a> = any::<&'a mut dyn FnMut(&[u32], u64) -> ControlFlow<()>>();
    fields! {
        Certificate {
            folder: PathBuf, puzzle: Puzzle, solutions: Vec<Vec<u32>>, clauses: u64, lemmas: u64,
            steps: u64
        }
    }
    literals! {
        Config { encoding: Option<Encoding>, program: Option<String> }
        sat::Error::Stopped { 0: Stop } sat::Error::UnknownEncoding { 0: String }
        sat::Error::NoSolver {} sat::Error::NotSelfContained {}
        sat::Error::Unfit { encoding: Encoding, obstacle: &'static str, able: String }
        sat::Error::TooLarge {
            encoding: Encoding, variables: String, clauses: String, limit: String, advice: String
        }
        sat::Error::Solver { solver: String, problem: String }
        sat::Error::Malformed { line: u64, problem: String } sat::Error::Unusable { 0: String }
        sat::Error::Rejected { 0: String } sat::Error::Io { doing: String, source: io::Error }
    }
    exhaustive! {
        Claim { Satisfiable {} Unsatisfiable {} Unknown {} }
        Certified { Proved { 0: Certificate } Missing { 0: Vec<u32> } }
        Encoding { Pairwise {} Sequential {} Commander {} Product {} Position {} Counter {} Edges {} }
    }
}

/// The functions that take or return an `impl Trait`.
fn generic_functions<'a>(
    pairs: impl IntoIterator<Item = (u32, u32)>,
    labels: impl IntoIterator<Item = u32>,
    name: impl Into<String>,
    source: impl io::Read,
    known: impl IntoIterator<Item: AsRef<[u32]>>,
) {
    let _: Made<Leaper> = Leaper::new(pairs);
    let _: Made<Network> = Network::new(labels, any::<&[(u32, u32)]>(), any::<&[(u32, u32)]>());
    let _: Network = Network::named(any(), name);
    let _: Result<String, ReadError> = format::read_text(source, any::<Option<u64>>(), ByteSize(1));
    let (config, folder, budget, stats): (&Config, &Path, &Budget, &mut Stats) = any();
    let _: Result<Certified, sat::Error> =
        sat::certify(&"".parse().unwrap(), config, known, folder, budget, stats);
    let _: Option<u32> = any::<&Board>().cells().next();
    let _: Option<Encoding> = Encoding::fitting(&"".parse().unwrap()).next();
    let _: Option<Comparison<'a>> = any::<&'a Plan>().run(any::<Runner>()).next();
    let _: Option<&Row> = any::<&Study>().rows().next();
}

fn trait_implementations() {
    implements! {
        [Debug + Send + Sync + Unpin] {
            Progress, Player, PuzzleError, Fault, Stop, ReadError, engine::Error, sat::Error,
            shard::Error, verify::Error
        }
        [Clone + Debug + Send + Sync + Unpin] {
            Budget, Classes, Answer, Stats, Checker, Run, Record, SolutionWriter, Case, Comparison,
            Entrant, Plan, Row, Finding, Trial, Merged, ShardResult, Event, Options, Verdict,
            Exporter, Remark, Setting, Study, Certificate, Certified, sat::Export
        }
        [Clone + Debug + Eq + Send + Sync + Unpin] {
            Puzzle, Queens, Tour, Board, Ground, Leaper, Network, Outcome, Stop, Step, PuzzleError,
            Fault, Traits, Engine, Items, CrossCheck, Disagreement, Witness, Ending, Missing,
            TourTraits, verify::Finding, Config
        }
        [Copy + Debug + Eq + Send + Sync + Unpin] {
            ByteSize, Line, Square, Onward, Symmetry, Rules, Transform, Task, Format, Status, Flaw,
            Shard, Action, verify::Status, TraitCounts, Export, Tone, Claim, Encoding
        }
        [PartialEq] { Answer, Stats, Record }
        [Ord] { ByteSize, Square }
        [Hash] { Square }
        [Default] {
            Budget, Progress, Stats, Rules, Traits, Engine, Options, Verdict, verify::Status,
            TraitCounts, Config
        }
        [Display] {
            Puzzle, Leaper, Square, Line, Symmetry, ByteSize, Engine, Task, Flaw, Shard, Event,
            Config, Encoding, Certificate
        }
        [Error + 'static] {
            PuzzleError, Fault, Stop, ReadError, engine::Error, sat::Error, shard::Error,
            verify::Error
        }
        [FromStr<Err = PuzzleError>] { Puzzle, Queens, Board, Leaper, Square, Symmetry }
        [FromStr<Err = String>] { ByteSize }
        [FromStr<Err = engine::Error>] { Engine }
        [FromStr<Err = shard::Error>] { Shard }
        [FromStr<Err = sat::Error>] { Encoding }
        [ValueEnum] { Task, Format, Export, Encoding }
        [Serialize + DeserializeOwned] {
            Square, Stats, Task, Record, Status, Items, Trial, Ending, Finding, Shard, ShardResult
        }
        [Serialize] {
            Flaw, Action, Event, Verdict, verify::Status, verify::Finding, Missing, TourTraits,
            TraitCounts, Setting
        }
        [From<Queens> + From<Tour>] { Puzzle }
        [From<Outcome>] { Ending }
        [From<Ending>] { Finding }
        [From<io::Error> + From<PuzzleError>] { ReadError }
        [From<Stop>] { sat::Error, verify::Error }
        [From<sat::Error>] { engine::Error, verify::Error }
        [From<engine::Error>] { shard::Error, verify::Error }
        [From<ReadError>] { verify::Error }
    }
}

#[test]
fn a_client_that_leaves_its_types_to_inference_still_runs() -> Result<(), Box<dyn Error>> {
    let (budget, mut file, mut found) = (Budget::default(), Vec::new(), Vec::new());
    let answer = Run::new(&"queens 6".parse()?, "sat:product".parse()?).count(&budget)?;
    assert_eq!((answer.count, answer.outcome), (Some(4u8.into()), Outcome::Solved));

    sat::encode(&"queens 4".parse()?, "pairwise".parse()?, &mut file, &budget)?;
    let export = sat::Export::parse(&format::decode_text(file)?, &budget)?;
    let claim = export.decode("v 2 8 9 15 0", &budget, &mut |solution, _| {
        found = solution.to_vec();
        ControlFlow::Continue(())
    })?;
    assert_eq!((claim, &found[..]), (Claim::Satisfiable, &[1, 3, 0, 2][..]));
    assert_eq!(Checker::new(&"queens 4".parse()?).check(&found), Ok(()));
    assert_eq!(format::line(&"queens 4".parse()?, &found), "2 4 1 3");

    let options = Options { complete: Some("auto".parse()?), ..Default::default() };
    let verdict = verify::verify(&"queens 4".parse()?, "2 4 1 3\n3 1 4 2\n", &options, &budget)?;
    assert_eq!((verdict.status, verdict.complete), (verify::Status::Valid, Some(true)));

    let plan = Plan::new(vec![Case::new("tour 3x4".parse()?)], &[], Task::List, false)?;
    let mut runner = |case: &Case, trial: &Trial| trial.perform(&case.puzzle, &budget);
    assert!(plan.run(&mut runner).map(|result| result.check).eq([CrossCheck::Agreed]));
    Ok(())
}
