//! Seeded properties of the solution reader.

mod common;

use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use puzzlelab::format::{Format, SolutionWriter, decode_text};
use puzzlelab::lab::verify::{Error, Options, Status, Verdict, Verifier, verify};
use puzzlelab::puzzle::{Budget, Puzzle};

/// Puzzles that have solutions, with every awkward shape: tiny, narrow, holed, and wider than `z`.
const PUZZLES: [&str; 24] = [
    "queens 1",
    "queens 4",
    "queens 5 --block a1,b1,c1,a5",
    "queens 8 --place a8",
    "queens 10",
    "queens 11 --block a1,b2,c3,d4,e5,f6,g7,h8,i9",
    "queens 28 --place b1",
    "tour 1x1",
    "tour 1x2 --piece 0,1",
    "tour 2x1 --piece 0,1",
    "tour 2x2 --piece 0,1",
    "tour 1x5 --piece 0,1+0,2",
    "tour 5x1 --piece 0,1+0,2",
    "tour 2x4 --piece 0,1+1,1",
    "tour 3x3 --piece 0,1",
    "tour 3x3 --hole b2 --closed",
    "tour 3x4",
    "tour 4x3 --start a1",
    "tour 4x4 --piece 0,1+1,1 --hole a4,b4,c4,a3,a1,b1,c1,d1",
    "tour 6x6 --closed --start c3",
    "tour 28x3",
    "graph 5",
    "graph 0..1 --edges 0-1",
    "graph 0,2,30,400 --edges 0-2,2-30,30-400,0-400,0-30",
];
const FORMATS: [Format; 4] = [Format::Line, Format::Board, Format::Matrix, Format::Json];
/// What the lines of solution files are made of.
const PIECES: [&str; 40] = [
    "\n",
    "\n",
    "\n",
    " ",
    " ",
    " ",
    ",",
    "0",
    "1",
    "2",
    "3",
    "4",
    "12",
    "-",
    "-1",
    ".",
    "Q",
    "x",
    "a1",
    "b3",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ":",
    "|",
    "#",
    "row",
    "No.",
    "é",
    "♛",
    "\"",
    "0100",
    ".Q..",
    "1e9",
    "4294967295",
    "{\"schema\"",
    "\"solution\":[",
];

/// The first `most` solutions as the lab writes them, and their number.
fn written(puzzle: &Puzzle, format: Format, most: u64) -> (String, u64) {
    let (mut bytes, mut writer) = (Vec::new(), SolutionWriter::new(puzzle, format, "auto"));
    let mut write = |solution: &[u32]| {
        writer.write(&mut bytes, solution).unwrap();
        if writer.written() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    common::engine(puzzle, "auto").list(&Budget::default(), &mut write).unwrap();
    (String::from_utf8(bytes).unwrap(), writer.written())
}

fn verdict(puzzle: &Puzzle, text: &str, base: Option<u32>) -> Result<Verdict, Error> {
    verify(puzzle, text, &Options { base, ..Options::default() }, &Budget::default())
}

#[test]
fn what_the_lab_writes_it_reads_back() {
    for (text, format, most) in itertools::iproduct!(PUZZLES, FORMATS, [1, 2, 30]) {
        let puzzle = common::puzzle(text);
        let (file, count) = written(&puzzle, format, most);
        let verdict =
            verdict(&puzzle, &file, None).unwrap_or_else(|error| panic!("{text}\n{file}\n{error}"));
        let found = (verdict.status, verdict.valid, verdict.swapped);
        assert_eq!(found, (Status::Valid, count, false), "{text}\n{file}\n{verdict:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn with_a_base_one_changed_number_is_caught(
        text in select(&["queens 4", "queens 5", "queens 8", "tour 3x4", "tour 5x5", "tour 3x3 --hole b2"][..]),
        format in select(&[Format::Line, Format::Matrix][..]),
        most in 1..4u64,
        (which, value) in (any::<Index>(), prop_oneof![0..10u32, 0..30u32, any::<u32>()]),
    ) {
        let puzzle = common::puzzle(text);
        let (file, _) = written(&puzzle, format, most);
        let runs = file.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let mut runs = runs.map(|run| String::from_utf8_lossy(run).into_owned()).collect_vec();
        let is_item = |&at: &usize| runs[at].parse::<u32>().is_ok() && (at == 0 || !runs[at - 1].ends_with("No."));
        let at = *which.get(&(0..runs.len()).filter(is_item).collect_vec());
        let value = value + u32::from(runs[at] == value.to_string());
        runs[at] = value.to_string();
        let changed = runs.concat();
        let verdict = verdict(&puzzle, &changed, Some(u32::from(format == Format::Line)));
        prop_assert!(verdict.is_err() || verdict.is_ok_and(|verdict| verdict.wrong > 0), "{}", changed);
    }

    #[test]
    fn every_line_of_any_text_is_accounted_for(
        text in select(&PUZZLES[..]),
        pieces in prop::collection::vec(select(&PIECES[..]), 0..60),
        noise in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        if let Ok(file) = decode_text([pieces.concat().into_bytes(), noise].concat()) {
            let (puzzle, options) = (common::puzzle(text), Options::default());
            let lines = Verifier::new(puzzle.instance(), &options).explain(&file, &Budget::default()).unwrap();
            prop_assert_eq!(lines.len(), file.lines().count());
            for line in &lines {
                prop_assert!(line.unread.is_some() || line.solutions.is_empty() == line.passed_over.is_some(), "{}\n{:?}", file, line);
            }
            let verdict = verdict(&puzzle, &file, None);
            prop_assert_eq!(verdict.is_err(), lines.iter().any(|line| line.unread.is_some()));
            if let Ok(verdict) = verdict {
                prop_assert_eq!(verdict.solutions, verdict.valid + verdict.wrong + verdict.repeated);
                prop_assert_eq!(verdict.faults.is_empty(), verdict.solutions == verdict.valid);
            }
        }
    }
}
