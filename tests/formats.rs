//! The field's formats: OPB, gzip and xz, and LRAT.

mod common;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::Command;

use common::{Printed, expect, puzzlelab};
use itertools::{Itertools, iproduct};
use puzzlelab::format::read_text;
use puzzlelab::puzzle::{Budget, ByteSize};
use puzzlelab::{families, lab, sat};

const PACKINGS: [&str; 2] = ["gz", "xz"];

/// A folder in which commands run.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The contents of an archive, by the decoder for its `packing` alone.
    fn unpacked(&self, name: &str, packing: &str) -> String {
        let (file, mut text) = (fs::File::open(self.path(name)).unwrap(), String::new());
        match packing {
            "gz" => flate2::read::GzDecoder::new(file).read_to_string(&mut text),
            _ => lzma_rust2::XzReader::new(file, false).read_to_string(&mut text),
        }
        .unwrap();
        text
    }

    /// Replaces a file with its archive.
    fn pack(&self, name: &str, packing: &str) {
        self.put(&format!("{name}.{packing}"), packed(packing, &self.text(name)));
        fs::remove_file(self.path(name)).unwrap();
    }

    #[track_caller]
    fn lab(&self, code: i32, words: &str) -> Printed {
        expect(code, puzzlelab(words).current_dir(&self.0))
    }

    #[track_caller]
    fn refuses(&self, words: &str, cause: &str) {
        let printed = self.lab(2, words);
        assert!(printed.stderr.contains(cause), "{words}: {printed:?}");
    }

    /// What an outside program prints.
    fn tool(&self, program: &str, words: &[&str]) -> String {
        let output = Command::new(program).args(words).current_dir(&self.0).output();
        let output = output.unwrap_or_else(|error| panic!("{program} is needed: {error}"));
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }
}

fn packed(packing: &str, text: &str) -> Vec<u8> {
    if packing == "gz" {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(text.as_bytes()).unwrap();
        return encoder.finish().unwrap();
    }
    let options = lzma_rust2::XzOptions::with_preset(0);
    let mut encoder = lzma_rust2::XzWriter::new(Vec::new(), options).unwrap();
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// Each kind's examples, with each encoding that can be exported.
fn exports() -> impl Iterator<Item = (&'static str, &'static str)> {
    families::kinds().flat_map(|kind| kind.examples).flat_map(|&example| {
        let encodings = sat::export_encodings(&*families::parse(example).unwrap());
        encodings.into_iter().map(move |encoding| (example, encoding))
    })
}

/// The DIMACS export and the OPB one, unless there is no symmetry to break.
fn both_forms(words: &str, encoding: &str, breaks_symmetry: bool) -> Option<[String; 2]> {
    let puzzle = families::parse(words).unwrap();
    let [cnf, opb] = [sat::encode_instance, sat::encode_opb].map(|encode| {
        let mut file = Vec::new();
        match encode(&*puzzle, Some(encoding), breaks_symmetry, &mut file, &Budget::default()) {
            Ok(_) => Some(String::from_utf8(file).unwrap()),
            Err(error) if error.to_string().contains("no symmetry to break") => None,
            Err(error) => panic!("{words}: {error}"),
        }
    });
    assert_eq!(cnf.is_some(), opb.is_some(), "{words}");
    Some([cnf?, opb?])
}

fn constraints(opb: &str) -> Vec<&str> {
    opb.lines().filter(|line| !line.starts_with('*')).collect()
}

#[test]
fn sums_are_linear_constraints() {
    let [_, opb] = both_forms("queens 4", "product", false).unwrap();
    assert!(opb.starts_with("* #variable= 16 #constraint= 18\n"), "{opb}");
    assert_eq!(constraints(&opb)[0], "+1 x1 +1 x2 +1 x3 +1 x4 = 1 ;");
    assert_eq!(constraints(&opb)[8], "-1 x1 -1 x6 -1 x11 -1 x16 >= -1 ;");

    let [_, opb] = both_forms("pieces 4x3 --piece knight --count 5", "pairwise", false).unwrap();
    assert!(opb.starts_with("* #variable= 20 ") && opb.contains("+1 x20 = 3 ;"), "{opb}");
}

#[test]
fn every_opb_export_is_well_formed_and_has_the_variables_of_dimacs() {
    let shape = regex_lite::Regex::new(r"^([+-]\d+ x[1-9]\d* )+>?= -?\d+ ;$").unwrap();
    for ((words, encoding), breaks_symmetry) in exports().cartesian_product([false, true]) {
        let Some([cnf, opb]) = both_forms(words, encoding, breaks_symmetry) else { continue };
        let names = |text: &str| {
            let lines = text.lines().filter(|line| line[1..].starts_with(" varname "));
            lines.map(|line| line[1..].to_owned()).collect_vec()
        };
        assert_eq!(names(&cnf), names(&opb), "{words}");
        assert_eq!(constraints(&opb).into_iter().find(|line| !shape.is_match(line)), None);
        // The reader holds the file to its header.
        let export = sat::Export::parse_any(&opb, &Budget::default()).unwrap();
        assert_eq!(export.encoding_name(), encoding);
    }
}

#[test]
fn the_name_of_the_output_picks_the_format() {
    let desk = Desk::new();
    let opb = desk.lab(0, "encode queens 5 -f OPB");
    assert!(opb.stderr.contains("constraints 24"), "{opb:?}");
    for name in ["q.opb", "q.OPB"] {
        desk.lab(0, &format!("encode queens 5 -o {name}"));
        assert_eq!(desk.text(name), opb.stdout);
    }
    desk.lab(0, "encode queens 5 -o q.opb.GZ");
    assert_eq!(desk.unpacked("q.opb.GZ", "gz"), opb.stdout);
    desk.refuses("encode queens 5 --format dimacs -o new.opb.xz", "contradicts the name");
    desk.refuses("encode queens 5 --format opb -o new.cnf", "contradicts the name");
    assert!(!desk.path("new.cnf").exists());
    for words in ["audit queens 5 q.opb", "solve cnf q.opb", "count cnf q.opb.GZ"] {
        desk.refuses(words, "it is OPB");
    }
}

#[test]
fn a_packing_that_is_not_written_is_refused() {
    let desk = Desk::new();
    for name in ["q.opb.bz2", "q.cnf.ZST"] {
        desk.refuses(&format!("encode queens 4 -o {name}"), "only as .gz and .xz");
        assert!(!desk.path(name).exists());
    }
}

#[test]
fn verify_reads_the_models_of_a_pseudo_boolean_solver() {
    let desk = Desk::new();
    desk.put("f.cnf", "p cnf 3 3\n1 2 0\n-1 -2 0\n-3 0\n");
    for (puzzle, variables, models) in
        [("queens 4", 16, &[&[2, 8, 9, 15][..], &[3, 5, 12, 14]]), ("cnf f.cnf", 3, &[&[1], &[2]])]
    {
        for not in ["-", "~"] {
            let answers = models.iter().map(|held| {
                let sign = |v| if held.contains(&v) { "" } else { not };
                let mut lits = (1..=variables).map(|v| format!("{}x{v}", sign(v)));
                format!("c Answer\nv {}\nv {}\n", lits.by_ref().take(2).join(" "), lits.join(" "))
            });
            desk.put("answer", format!("c clasp\n{}s SATISFIABLE\n", answers.format("")));
            let verdict = desk.lab(0, &format!("verify {puzzle} answer --complete -f json")).stdout;
            assert_eq!(verdict.parse::<serde_json::Value>().unwrap()["valid"], 2, "{puzzle}");
        }
    }
    desk.put("graph", "v x1\nx1 x2\nx2 x3\n");
    desk.put("answer", "v x1 x2 x3\n");
    desk.lab(0, "verify graph graph answer");
}

#[test]
#[cfg(unix)]
fn a_program_that_says_satisfiable_or_unknown_has_not_said_impossible() {
    let desk = Desk::new();
    for (word, code, outcome) in [
        ("SATISFIABLE", 2, "failed"),
        ("UNKNOWN", 3, "gave up"),
        ("UNSATISFIABLE", 0, "impossible"),
    ] {
        let mut compare = puzzlelab("compare queens 3 -e mine -f json --program");
        let json = expect(code, compare.arg(format!("mine=echo s {word}")).current_dir(&desk.0));
        let result: serde_json::Value = json.stdout.parse().unwrap();
        assert_eq!(result["rows"][0]["outcome"], outcome);
    }
}

#[test]
fn answers_to_an_opb_file_are_decoded_and_checked() {
    let desk = Desk::new();
    desk.lab(0, "encode queens 4 -o q.opb");
    let model = |queens: [u32; 4]| {
        let mut lits =
            (1..=16).map(|v| format!("{}x{v}", if queens.contains(&v) { "" } else { "-" }));
        format!("v {}\nv {}\n", lits.by_ref().take(9).join(" "), lits.join(" "))
    };
    let (first, second) = (model([2, 8, 9, 15]), model([3, 5, 12, 14]));
    for (answer, solutions) in [
        (format!("c Answer: 1\n{first}c Answer: 2\n{second}s SATISFIABLE\n"), "2 4 1 3\n3 1 4 2\n"),
        (format!("o 1\ns OPTIMUM FOUND\n{second}"), "3 1 4 2\n"),
        ("s SATISFIABLE\nv x2 x8\nv x9 x15\n".to_owned(), "2 4 1 3\n"),
    ] {
        desk.put("answer", answer);
        assert_eq!(desk.lab(0, "decode q.opb answer -f line").stdout, solutions);
    }
    for (answer, cause) in [
        (model([1, 6, 11, 16]), "falsifies constraint 9"),
        (model([2, 8, 9, 9]), "falsifies constraint 4"),
        (format!("s SATISFIABLE\n{}", &first[..22]), "truncated"),
        ("v x1 -x2\n".to_owned(), "gives no value"),
        ("v x17\n".to_owned(), "another formula"),
        (desk.text("q.opb"), "a formula, not an answer"),
    ] {
        desk.put("answer", answer);
        desk.refuses("decode q.opb answer", cause);
    }

    let opb = desk.text("q.opb");
    desk.put("answer", first);
    for (formula, cause) in [
        (opb[..opb.len() - 4].to_owned(), "cut short"),
        (opb.replace("#constraint= 18", "#constraint= 19"), "promises 19 constraints"),
        (opb.replace("+1 x1 +1 x2", "+1 x1 x2"), "'x2' is no whole number"),
        (opb.replace("= 18", "= 19") + "+2 x2 +1 ~x1 <= 2 ;\n", "falsifies constraint 19"),
    ] {
        desk.put("edited.opb", formula);
        desk.refuses("decode edited.opb answer", cause);
    }
}

#[test]
#[ignore = "needs clasp"]
fn clasp_counts_one_model_for_each_solution() {
    let desk = Desk::new();
    let more = [("queens 8", "product"), ("tour 5x6 --closed", "counter")];
    for (words, encoding) in exports().chain(more) {
        let puzzle = families::parse(words).unwrap();
        let run = puzzlelab::engine::Run::of(&*puzzle, "backtrack".parse().unwrap());
        let count = common::count(&run);
        for breaks_symmetry in [false, true] {
            let Some(forms) = both_forms(words, encoding, breaks_symmetry) else { continue };
            let [by_cnf, by_opb] = forms.map(|text| {
                desk.put("formula", text);
                let answer = desk.tool("clasp", &["-n", "0", "--quiet=0", "formula"]);
                desk.put("answer", &answer);
                let decoded = desk.lab(i32::from(count == "0"), "decode formula answer -f line");
                let models = answer.lines().find(|line| line.starts_with("c Models")).unwrap();
                let models = models.rsplit(' ').next().unwrap().to_owned();
                (models, decoded.stdout.lines().map(str::to_owned).sorted().collect_vec())
            });
            assert_eq!(by_opb, by_cnf, "{words} in {encoding}");
            if !breaks_symmetry {
                assert_eq!(by_opb.1.len().to_string(), count, "{words} in {encoding}");
                // A projection may have several models for a solution.
                assert!(by_opb.0 == count || words.contains("c,ind"), "{words} in {encoding}");
            }
        }
    }
}

#[test]
fn archives_are_written_and_read_by_the_commands() {
    let desk = Desk::new();
    let all = desk.lab(0, "list queens 6").stdout;
    for packing in PACKINGS {
        let lab = |code, words: &str| desk.lab(code, &words.replace('Z', packing));
        desk.lab(0, &format!("list queens 6 -o all.{}", packing.to_uppercase()));
        assert_eq!(desk.unpacked(&format!("all.{}", packing.to_uppercase()), packing), all);
        lab(0, "list queens 6 -o all.Z");
        lab(0, "verify queens 6 all.Z --complete");
        expect(0, puzzlelab("verify queens 6 --complete").write_stdin(packed(packing, &all)));

        lab(0, "encode queens 4 -o q.cnf.Z");
        assert_eq!(lab(0, "count cnf q.cnf.Z").stdout, "2\n");
        lab(0, "audit queens 4 q.cnf.Z --report page.html.Z");
        assert!(desk.unpacked(&format!("page.html.{packing}"), packing).contains("</html>"));
        desk.put("answer", packed(packing, "v 2 8 9 15 0\n"));
        assert_eq!(lab(0, "decode q.cnf.Z answer -f line").stdout, "2 4 1 3\n");

        lab(0, "count queens 8 --shard 1/2 -f json -o 1.json.Z");
        lab(0, "count queens 8 --shard 2/2 -f json -o 2.json.Z");
        assert_eq!(lab(0, "merge 1.json.Z 2.json.Z").stdout, "92\n");
    }
}

#[test]
fn an_unfinished_result_is_a_whole_archive_and_no_result_is_no_file() {
    let desk = Desk::new();
    for packing in PACKINGS {
        desk.lab(1, &format!("solve queens 3 -o none.{packing}"));
        assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 0);
    }
    for packing in PACKINGS {
        desk.lab(3, &format!("list queens 16 --timeout 0.5 --threads 1 -o all.{packing}"));
        let kept = desk.unpacked(&format!("all.{packing}.partial"), packing);
        assert!(kept.ends_with('\n') && kept.lines().all(|line| line.split(' ').count() == 16));
        assert!(!desk.path(&format!("all.{packing}")).exists());

        desk.lab(1, &format!("list queens 3 -o empty.{packing}"));
        assert_eq!(desk.unpacked(&format!("empty.{packing}"), packing), "");
    }
}

#[test]
fn an_archive_is_read_whole_or_not_at_all() {
    let read = |bytes: &[u8]| read_text(bytes, None, ByteSize(1 << 20)).map_err(|e| e.to_string());
    for packing in PACKINGS {
        let (first, second) = (packed(packing, "2 4 1 3\r\n"), packed(packing, "3 1 4 2\n"));
        let (both, text) = ([&*first, &second].concat(), "2 4 1 3\n3 1 4 2\n");
        assert_eq!(read(&both).unwrap(), text);
        for len in (1..both.len()).filter(|&len| len != first.len()) {
            let problem = read(&both[..len]).unwrap_err();
            assert!(
                problem.starts_with(&format!("the .{packing} archive is ")),
                "{len}: {problem}"
            );
        }
        assert!(read(&first[..first.len() - 1]).unwrap_err().ends_with("is cut off"));
        assert!(read(&[&*both, b"1 2 3 4 5 6 7\n"].concat()).unwrap_err().contains("is damaged"));
        for (at, bit) in iproduct!(0..both.len(), 0..8) {
            let mut damaged = both.clone();
            damaged[at] ^= 1 << bit;
            assert!(read(&damaged).ok().is_none_or(|read| read == text), "{packing}: byte {at}");
        }
    }
}

#[test]
fn the_limits_hold_after_unpacking() {
    let (desk, mebibyte) = (Desk::new(), "1 2\n".repeat(1 << 18));
    for packing in PACKINGS {
        let member = packed(packing, &mebibyte);
        let read = |limit| read_text(&*member.repeat(17), None, ByteSize(limit));
        assert!(read(17 << 20).unwrap() == mebibyte.repeat(17));
        assert!(
            read((17 << 20) - 1).unwrap_err().to_string().starts_with("unpacked, it is larger")
        );
    }
    desk.put("bomb", packed("gz", &mebibyte).repeat(10_000));
    desk.refuses("solve graph bomb --max-memory 100M", "larger than the limit of 256");
}

/// Checks LRAT by the letter, and returns how many steps needed RAT.
fn check_lrat(cnf: &str, lrat: &str) -> usize {
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect_vec();
    let given = cnf.lines().filter(|line| !line.starts_with(['c', 'p']));
    let given = given.map(|line| numbers(line).into_iter().filter(|&lit| lit != 0).collect_vec());
    let mut clauses: BTreeMap<i64, Vec<i64>> = (1..).zip(given).collect();
    let (mut last, mut rats) = (clauses.len() as i64, 0);
    for line in lrat.lines() {
        let numbers: Vec<i64> = numbers(line);
        let lists = numbers[1..].split(|&number| number == 0).collect_vec();
        if line.contains('d') {
            lists[0].iter().for_each(|id| assert!(clauses.remove(id).is_some(), "{line}"));
            continue;
        }
        let follows = |lits: &[i64], hints: &[i64]| {
            let mut wrong: HashSet<_> = lits.iter().copied().collect();
            lits.iter().any(|lit| wrong.contains(&-lit))
                || hints.iter().any(|hint| {
                    let open = clauses[hint].iter().filter(|lit| !wrong.contains(lit));
                    let unit = open.at_most_one().expect("a hint is a unit");
                    unit.inspect(|&&unit| assert!(wrong.insert(-unit), "{line}")).is_none()
                })
        };
        let (clause, hints) = (lists[0], lists[1]);
        if hints.first().is_some_and(|&hint| hint > 0) {
            assert!(follows(clause, hints), "{line}");
        } else {
            let groups = hints.chunk_by(|_, &next| next > 0).collect_vec();
            let others = clauses.iter().filter(|(_, other)| other.contains(&-clause[0]));
            for ((&id, other), group) in others.zip_eq(groups) {
                let rest = other.iter().filter(|&&lit| lit != -clause[0]);
                let resolvent = clause.iter().chain(rest).copied().collect_vec();
                assert!(group[0] == -id && follows(&resolvent, &group[1..]), "{line}");
            }
            rats += 1;
        }
        if clause.is_empty() {
            return rats;
        }
        last += 1;
        assert_eq!(numbers[0], last);
        clauses.insert(last, clause.to_vec());
    }
    panic!("the proof has no empty clause");
}

/// Writes certificates of several shapes to the folder `proof`, and calls `check` after each.
fn for_each_certificate(desk: &Desk, check: impl Fn()) {
    desk.lab(0, "list queens 6 -o all.txt");
    desk.put("twice.cnf", "p cnf 2 5\n1 1 2 0\n1 -1 0\n1 -2 -2 0\n-1 2 0\n-1 -2 0\n");
    for (code, words) in [
        (1, "solve queens 3"),
        (1, "solve tour 7x7 --closed"),
        (1, "solve tour 4x6 --closed"),
        (1, "solve pigeonhole 5"),
        (1, "solve langford 5"),
        (1, "solve cnf twice.cnf"),
        (0, "verify queens 6 all.txt --complete"),
    ] {
        desk.lab(code, &format!("{words} --engine sat --certificate proof"));
        check();
    }
}

#[test]
fn each_certificate_gets_its_own_lrat_proof() {
    let desk = Desk::new();
    for_each_certificate(&desk, || {
        check_lrat(&desk.text("proof/formula.cnf"), &desk.text("proof/proof.lrat"));
    });
    desk.lab(0, "recheck proof --lrat again.gz");
    assert_eq!(desk.unpacked("again.gz", "gz"), desk.text("proof/proof.lrat"));
    desk.refuses(
        "solve queens 3 -e sat --certificate proof -o proof/proof.lrat",
        "would overwrite",
    );
    desk.refuses("recheck proof --lrat proof/proof.drat", "would overwrite");
    let mut certify = puzzlelab("solve queens 3 -e sat --certificate other");
    expect(1, certify.current_dir(&desk.0).env("TMPDIR", "missing"));
    assert!(desk.path("other/proof.lrat").exists());
    desk.put("proof/proof.drat", "0\n");
    desk.lab(1, "recheck proof --lrat wrong.lrat");
    assert!(!desk.path("wrong.lrat").exists());
}

/// Puts random clauses before a proof, and keeps those that the lab's checker allows.
#[test]
fn rat_steps_get_their_hints() {
    let (desk, mut random, mut rats) = (Desk::new(), fastrand::Rng::with_seed(1), 0);
    desk.lab(1, "solve pigeonhole 3 --engine sat --certificate .");
    let (cnf, drat) = (desk.text("formula.cnf"), desk.text("proof.drat"));
    // The formula stays unsatisfiable, and clauses that need only propagation stay implied.
    let rest = drat.lines().filter(|line| !line.starts_with('d')).join("\n");
    for _ in 0..20 {
        let mut start = String::new();
        for _ in 0..60 {
            let lits =
                (0..random.usize(1..=3)).map(|_| random.i32(1..=15) * [1, -1][random.usize(..2)]);
            let longer = format!("{start}{} 0\n", lits.format(" "));
            desk.put("proof.drat", format!("{longer}{rest}"));
            let mut lrat = Vec::new();
            if lab::recheck_to_lrat(desk.0.path(), &mut lrat, &Budget::default()).is_ok() {
                rats += check_lrat(&cnf, str::from_utf8(&lrat).unwrap());
                start = longer;
            }
        }
    }
    assert!(rats > 100, "{rats}");
}

#[test]
fn a_certificate_may_be_packed() {
    for packing in PACKINGS {
        let desk = Desk::new();
        desk.lab(1, "solve pigeonhole 4 --engine sat --certificate .");
        // The check ends long before this proof does.
        desk.put("proof.drat", desk.text("proof.drat") + &"c more\n".repeat(400_000));
        sat::Certificate::FILES.iter().for_each(|name| desk.pack(name, packing));
        let proof = format!("proof.drat.{packing}");
        assert!(desk.lab(0, "recheck .").stdout.contains(&proof));
        desk.refuses(&format!("recheck . -o {proof}"), "would overwrite");
        desk.refuses("recheck . --lrat proof.drat", "would overwrite");
        let whole = fs::read(desk.path(&proof)).unwrap();
        desk.put(&proof, &whole[..whole.len() - 2]);
        desk.refuses("recheck .", "is cut off");
    }
}

#[test]
#[ignore = "needs lean"]
fn leans_verified_checker_accepts_the_lrat_proofs_and_no_damaged_one() {
    let desk = Desk::new();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/check-lrat.lean");
    let verdict = || desk.tool("lean", &["--run", script, "proof/formula.cnf", "proof/proof.lrat"]);
    for_each_certificate(&desk, || assert_eq!(verdict(), "s VERIFIED\n"));

    // The empty clause loses its last hint.
    let lrat = desk.text("proof/proof.lrat");
    let (start, _) = lrat.strip_suffix(" 0\n").unwrap().rsplit_once(' ').unwrap();
    desk.put("proof/proof.lrat", format!("{start} 0\n"));
    assert_eq!(verdict(), "s NOT VERIFIED\n");

    // Here the clause `1` needs RAT.
    let clauses =
        ["1 2 -3", "-1 -2 3", "2 3 -4", "-2 -3 4", "-1 -3 -4", "1 3 4", "-1 2 4", "1 -2 -4"];
    desk.put("rat.cnf", format!("p cnf 4 8\n{} 0\n", clauses.join(" 0\n")));
    desk.lab(1, "solve cnf rat.cnf --engine sat --certificate proof");
    desk.put("proof/proof.drat", "1 0\n2 0\n0\n");
    desk.lab(0, "recheck proof --lrat proof/proof.lrat");
    assert_eq!(check_lrat(&desk.text("proof/formula.cnf"), &desk.text("proof/proof.lrat")), 1);
    assert_eq!(verdict(), "s VERIFIED\n");
}
