//! Formulas that leave the lab: exports, the answers that come back, and certificates.

mod common;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use common::{Printed, engine, expect, puzzle, puzzlelab, run, solutions};
use puzzlelab::puzzle::{Budget, Square, Stats};
use puzzlelab::sat::{self, Certified, Config, Encoding};
use tempfile::{TempDir, tempdir};

/// The variables of the queens in `2 4 1 3` and in `3 1 4 2`.
const FIRST: [i32; 4] = [2, 8, 9, 15];
const SECOND: [i32; 4] = [3, 5, 12, 14];

fn run_in(folder: &TempDir, code: i32, words: &str) -> Printed {
    expect(code, puzzlelab(words).current_dir(folder))
}

fn model(chosen: [i32; 4], variables: i32) -> String {
    let signed = (1..=variables).map(|v| if chosen.contains(&v) { v } else { -v });
    signed.chain([0]).map(|lit| lit.to_string()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn decode(code: i32, formula: &str, answer: impl Into<Vec<u8>>) -> Printed {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("f.cnf"), formula).unwrap();
    expect(code, puzzlelab("decode f.cnf --format line").current_dir(&folder).write_stdin(answer))
}

#[test]
fn the_reference_files_are_what_encode_writes() {
    let read = |name: &str| {
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("encodings").join(name))
    };
    for encoding in Encoding::ALL.into_iter().filter(|encoding| encoding.is_self_contained()) {
        let reference = read(&format!("{encoding}.cnf")).unwrap();
        let puzzle = reference.lines().find_map(|line| line.strip_prefix("c puzzle ")).unwrap();
        assert!(
            run(0, &format!("encode {puzzle} --encoding {encoding}")).stdout == reference,
            "{encoding}"
        );
    }
    for encoding in ["edges", "arcs"] {
        let folder = tempdir().unwrap();
        let words = format!("solve tour 4x4 --closed --engine sat:{encoding} --certificate .");
        run_in(&folder, 1, &words);
        let formula = fs::read_to_string(folder.path().join("formula.cnf")).unwrap();
        assert!(formula == read(&format!("{encoding}.cnf")).unwrap(), "{encoding}");
    }
}

#[test]
fn an_export_names_its_puzzle_and_its_variables() {
    let formula = run(0, "encode queens 4 --place b4 --encoding sequential").stdout;
    let shown = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 0";
    for line in [
        "c puzzlelab format 1",
        "c puzzle queens 4 --place b4",
        "c encoding sequential",
        "c varname 2 queen(b4)",
        "c varname 13 queen(a1)",
        &format!("c p show {shown}"),
        "2 0",
    ] {
        assert_eq!(formula.lines().filter(|&found| found == line).count(), 1, "{line}");
    }
    assert!(!formula.contains("c ind"));
}

/// drat-trim refuses a long comment, and CryptoMiniSat a second projection.
#[track_caller]
fn assert_other_tools_can_read(formula: &str) {
    assert!(formula.lines().all(|line| !line.starts_with('c') || line.len() < 65_535));
    assert!(formula.matches("\nc p show ").count() <= 1);
}

#[test]
fn a_long_puzzle_is_wrapped_and_reads_back() {
    let edges = (1..=9000).map(|v| format!("{v}-{}", v % 9000 + 1)).collect::<Vec<_>>().join(",");
    let ring = puzzle(&format!("graph 1..9000 --edges {edges} --closed"));
    let (budget, mut file) = (Budget::default(), Vec::new());
    sat::encode(&ring, Encoding::Counter, &mut file, &budget).unwrap();
    let formula = String::from_utf8(file).unwrap();
    assert_other_tools_can_read(&formula);
    let read = |text: &str| sat::Export::parse(text, &budget).map(|file| file.puzzle().to_text());
    assert!(read(&formula).unwrap() == ring.to_text());
    // The release before wrapping wrote one line, and a lost line must not give another puzzle.
    assert!(read(&formula.replace("\\\nc + ", "")).unwrap() == ring.to_text());
    assert!(read(&formula.replace("\nc + ", "\nc ")).is_err());
}

#[test]
fn long_cuts_and_solutions_are_wrapped_and_rechecked() {
    // Two rings, with vertices whose numbers are long. Only the first is a circuit by itself.
    let ring = |from: u32| (0..8000).map(move |v| (from + v, from + (v + 1) % 8000));
    let (first, second) = (100_000_000, 100_008_000);
    let text = |edges: Vec<(u32, u32)>| {
        let list = edges.iter().map(|(a, b)| format!("{a}-{b}")).collect::<Vec<_>>().join(",");
        format!("graph {first}..{} --edges {list} --closed", first + edges.len() as u32 - 1)
    };
    for (edges, known, keyword) in [
        (ring(first).collect(), vec![Vec::from_iter(0..8000)], "c solution "),
        (ring(first).chain(ring(second)).collect(), vec![], "c cut "),
    ] {
        let (graph, folder, budget) = (puzzle(&text(edges)), tempdir().unwrap(), Budget::default());
        let config = Config { encoding: Some(Encoding::Edges), program: None };
        sat::certify(&graph, &config, &known, folder.path(), &budget, &mut Stats::default())
            .unwrap();
        let formula = fs::read_to_string(folder.path().join("formula.cnf")).unwrap();
        assert_other_tools_can_read(&formula);
        assert!(formula.lines().any(|line| line.starts_with(keyword) && line.ends_with('\\')));
        assert!(sat::recheck(folder.path(), &budget).unwrap().solutions == known);
    }
}

#[test]
fn answers_decode_in_every_dialect() {
    let (first, second) = (model(FIRST, 16), model(SECOND, 16));
    let both = "2 4 1 3\n3 1 4 2\n";
    let utf16: Vec<u8> =
        format!("\u{feff}SAT\r\n{first}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // The answers hold no auxiliary variables, as if they were projected.
    for encoding in ["pairwise", "sequential"] {
        let formula = run(0, &format!("encode queens 4 --encoding {encoding}")).stdout;
        for (answer, expected) in [
            (format!("c hello\ns SATISFIABLE\nv {first}\n"), &both[..8]),
            (format!("v {first}\nv {second}\ns SATISFIABLE\n"), both),
            (format!("s SATISFIABLE\nv {first}\ns SATISFIABLE\nv {second}\ns UNSATISFIABLE"), both),
            (format!("v {first}\nv {second}\nv {first}\n"), both),
            ("v 2 8 9 15 0".to_owned(), &both[..8]),
        ] {
            assert_eq!(decode(0, &formula, answer).stdout, expected);
        }
        assert_eq!(decode(0, &formula, utf16.clone()).stdout, &both[..8]);
        assert!(decode(1, &formula, "s UNSATISFIABLE").stderr.contains("unchecked"));
        assert!(decode(3, &formula, "c UNKNOWN").stderr.contains("unknown"));
    }
}

#[test]
fn a_bad_answer_or_formula_is_an_error_with_its_cause() {
    let (formula, good) = (run(0, "encode queens 4").stdout, format!("SAT\n{}", model(FIRST, 16)));
    let cut = formula[..formula.len() - 20].to_owned();
    let emptied = formula[..formula.find("p cnf").unwrap()].to_owned() + "p cnf 16 0\n";
    let attacking = format!("SAT\n{}", model([1, 6, 11, 16], 16));
    for (formula, answer, cause) in [
        (&formula, &good[..20], "truncated"),
        (&formula, "SATISFIABLE", "no model"),
        (&formula, &format!("SAT\n{}", model(FIRST, 25)), "another formula"),
        (&formula, &format!("SAT\n{}", model(FIRST, 9)), "another formula"),
        (&formula, &attacking, "falsifies clause"),
        (&formula, &good.replace(" 0", " 1 0"), "both values"),
        (&emptied, &attacking, "no solution"),
        (&emptied, "v 1 2 0", "no solution"),
        (&cut, &good, "cut short"),
        (&formula.replace("format 1", "format 2"), &good, "format 1"),
        (&formula.replace("queens 4", "queens 5"), &good, "needs 25"),
        (&"p cnf 1 1\n1 0\n".to_owned(), &good, "puzzlelab encode"),
    ] {
        let printed = decode(2, formula, answer);
        assert!(
            printed.stdout.is_empty() && printed.stderr.contains(cause),
            "{cause}: {printed:?}"
        );
    }
}

#[test]
fn an_impossible_puzzle_gets_a_certificate_in_every_encoding() {
    let folder = tempdir().unwrap();
    for text in [
        "queens 3",
        "queens 6 --place a1",
        "tour 4x4",
        "tour 5x5 --closed",
        "tour 1x1 --closed",
        "tour 3x4 --start a2",
    ] {
        for encoding in Encoding::fitting(&puzzle(text)) {
            let printed = run_in(
                &folder,
                1,
                &format!("solve {text} --engine sat:{encoding} --certificate a/b"),
            );
            assert!(printed.stderr.contains("proved and checked"), "{printed:?}");
            assert!(run_in(&folder, 0, "recheck a/b").stdout.contains("has no solution\n"));
        }
    }
    assert_eq!(fs::read_dir(folder.path().join("a/b")).unwrap().count(), 3);
}

#[test]
fn a_solvable_puzzle_or_a_native_engine_writes_no_certificate() {
    let folder = tempdir().unwrap();
    assert!(
        !run_in(&folder, 0, "solve queens 8 --engine sat --certificate proof").stdout.is_empty()
    );
    assert!(run_in(&folder, 2, "solve queens 3 --certificate proof").stderr.contains("use sat"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_list_is_certified_only_when_it_is_complete() {
    for text in [
        "queens 6",
        "tour 3x4",
        "tour 3x4 --start b1",
        "tour 4x4 --piece 0,1 --closed --start b2",
        "tour 1x1",
    ] {
        let puzzle = puzzle(text);
        let all = solutions(&engine(&puzzle, "textbook"));
        for encoding in Encoding::fitting(&puzzle) {
            let (config, folder) =
                (Config { encoding: Some(encoding), program: None }, tempdir().unwrap());
            let certify = |known: &[Vec<u32>]| {
                sat::certify(
                    &puzzle,
                    &config,
                    known,
                    folder.path(),
                    &Budget::default(),
                    &mut Stats::default(),
                )
                .unwrap()
            };
            assert!(
                matches!(certify(&all[1..]), Certified::Missing(found) if found == all[0]),
                "{text} {encoding}"
            );
            assert!(
                matches!(certify(&all), Certified::Proved(proof) if proof.solutions.len() == all.len())
            );
        }
    }
}

#[test]
fn a_tampered_certificate_is_rejected() {
    let folder = tempdir().unwrap();
    run_in(&folder, 1, "solve tour 4x6 --closed --engine sat --certificate .");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let (formula, proof) = (read("formula.cnf"), read("proof.drat"));
    let cut = formula.lines().find(|line| line.starts_with("c cut ")).unwrap();
    for (formula, proof, cause) in [
        (formula.clone(), "0\n", "does not follow"),
        (formula.clone(), "", "ends before"),
        (formula.replace(cut, &cut[..cut.len() - 3]), &proof, "is not the one"),
        (formula.replace(cut, "c"), &proof, "is not the one"),
        (formula.replace(cut, "c cut"), &proof, "no valid cut"),
        (formula.replace("tour 4x6", "tour 6x6"), &proof, "is not the one"),
    ] {
        fs::write(folder.path().join("formula.cnf"), formula).unwrap();
        fs::write(folder.path().join("proof.drat"), proof).unwrap();
        assert!(run_in(&folder, 1, "recheck .").stdout.contains(cause), "{cause}");
    }
}

#[test]
fn a_binary_proof_with_fresh_variables_is_rechecked() {
    let folder = tempdir().unwrap();
    run_in(&folder, 1, "solve tour 4x6 --closed --engine sat --certificate .");
    let path = folder.path().join("proof.drat");
    let text =
        "2000000000 -1 0\n-2000000000 1 0\n".to_owned() + &fs::read_to_string(&path).unwrap();
    let mut binary = Vec::new();
    for line in text.lines() {
        binary.push(if line.starts_with('d') { b'd' } else { b'a' });
        for literal in line.split(' ').filter_map(|word| word.parse::<i64>().ok()) {
            let mut code = 2 * literal.unsigned_abs() + u64::from(literal < 0);
            while code > 127 {
                binary.push(code as u8 | 128);
                code >>= 7;
            }
            binary.push(code as u8);
        }
    }
    let recheck = |code, proof: &[u8]| {
        fs::write(&path, proof).unwrap();
        run_in(&folder, code, "recheck . --max-memory 100M").stdout
    };
    assert_eq!(recheck(0, &binary), recheck(0, text.as_bytes()));
    assert!(recheck(1, &binary[..20]).contains("ends before"));
    assert!(recheck(1, b"a\0").contains("step 1 of the proof: its clause does not follow"));
}

/// Derives the cuts from the file's comments and a knight's leap, with none of the lab's code.
#[test]
fn each_cut_holds_the_leaps_out_of_its_squares() {
    let folder = tempdir().unwrap();
    run_in(&folder, 1, "solve tour 4x8 --closed --engine sat --certificate .");
    let formula = fs::read_to_string(folder.path().join("formula.cnf")).unwrap();
    let square = |name: &str| name.parse::<Square>().unwrap();
    let mut ends = HashMap::new();
    for line in formula.lines().filter_map(|line| line.strip_prefix("c varname ")) {
        let words: Vec<_> = line.split([' ', '(', ',', ')']).collect();
        ends.insert(words[0], BTreeSet::from([square(words[2]), square(words[3])]));
    }
    let cuts: Vec<_> =
        formula.split("\nc ").filter_map(|section| section.strip_prefix("cut ")).collect();
    assert!(!cuts.is_empty());
    for (names, clauses) in cuts.iter().filter_map(|cut| cut.split_once('\n')) {
        let inside: Vec<_> = names.split(' ').map(square).collect();
        let outside =
            (0..32).map(|cell| Square::new(cell % 4, cell / 4)).filter(|s| !inside.contains(s));
        let pairs = outside.flat_map(|b| inside.iter().map(move |&a| (a, b)));
        let leaps = pairs.filter(|(a, b)| a.x.abs_diff(b.x) * a.y.abs_diff(b.y) == 2);
        let border: BTreeSet<_> = leaps.map(|(a, b)| BTreeSet::from([a, b])).collect();
        for clause in clauses.lines() {
            let edges: BTreeSet<_> =
                clause.split(' ').filter(|&lit| lit != "0").map(|lit| ends[lit].clone()).collect();
            // A circuit crosses the border twice, so a clause may leave one leap out.
            assert!(edges.is_subset(&border) && edges.len() + 1 >= border.len(), "{names}");
        }
    }
}
