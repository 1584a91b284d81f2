//! Outside solvers: scripts that misbehave, and Debian's five solvers with the checker `rate`.

#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{Printed, expect, puzzlelab, run};
use tempfile::{TempDir, tempdir};

const SOLVERS: [&str; 5] = ["cadical", "minisat", "picosat", "cryptominisat5", "clasp"];
const MOCKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/mock-solver.sh");

/// A folder to work in, with an empty `tmp` for the lab's temporary files.
struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        let folder = tempdir().unwrap();
        fs::create_dir(folder.path().join("tmp")).unwrap();
        Bench(folder)
    }

    fn command(&self, program: &str, words: &str) -> Command {
        let mut command = common::stoppable(program);
        command.args(words.split_whitespace()).current_dir(&self.0);
        command.env("TMPDIR", self.0.path().join("tmp"));
        command
    }

    /// The lab with the mock solver that behaves as `fault` says. Its path would upset a shell.
    fn with_mock(&self, fault: &str, words: &str) -> Command {
        let _ = symlink(MOCKS, self.0.path().join("a solver; $x"));
        let mut command = self.command(env!("CARGO_BIN_EXE_puzzlelab"), words);
        command.args(["--engine", "sat@./a solver; $x"]).env("MOCK", fault);
        command
    }

    #[track_caller]
    fn mock(&self, code: i32, fault: &str, words: &str) -> Printed {
        let printed = expect(code, &mut self.with_mock(fault, words).into());
        self.assert_no_temporary_files();
        printed
    }

    #[track_caller]
    fn lab(&self, code: i32, words: &str) -> Printed {
        expect(code, puzzlelab(words).current_dir(&self.0))
    }

    /// What an installed tool prints.
    fn tool(&self, program: &str, words: &str) -> String {
        let output = self.command(program, words).output();
        let output = output.unwrap_or_else(|error| panic!("{program} must be installed: {error}"));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn assert_no_temporary_files(&self) {
        assert_eq!(fs::read_dir(self.0.path().join("tmp")).unwrap().count(), 0);
    }

    /// The process ids that a hanging mock has written down.
    fn pids(&self) -> Vec<String> {
        let read = || fs::read_to_string(self.0.path().join("pids")).unwrap_or_default();
        eventually(|| read().ends_with('\n'));
        read().split_whitespace().map(str::to_owned).collect()
    }
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(30), "it never came about");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn is_gone(pid: &String) -> bool {
    let stat = fs::read_to_string(Path::new("/proc").join(pid).join("stat"));
    stat.map_or(true, |stat| stat.contains(") Z "))
}

#[test]
fn a_solver_by_path_is_run_without_a_shell() {
    assert_eq!(Bench::new().mock(0, "right", "solve queens 4 --format line").stdout, "2 4 1 3\n");
}

#[test]
fn glucose_and_minisat_get_a_result_file() {
    let bench = Bench::new();
    for name in ["glucose", "glucose-simp", "Glucose-4.2.1", "minisat", "minisat_static"] {
        symlink(MOCKS, bench.0.path().join(name)).unwrap();
        let words = format!("solve queens 4 --format line --engine sat@./{name}");
        let solve =
            |code, mock| expect(code, puzzlelab(&words).current_dir(&bench.0).env("MOCK", mock));
        assert_eq!(solve(0, "to-file").stdout, "2 4 1 3\n");
        assert_eq!(solve(0, "right").stdout, "2 4 1 3\n");
        assert!(solve(3, "empty-file").stderr.contains("gave up"));
    }
}

#[test]
fn a_failing_solver_is_an_error_and_never_no_solution() {
    for (fault, words, cause) in [
        ("crash", "solve queens 4", "signal"),
        ("complain", "solve queens 4", "out of cheese"),
        ("silent", "solve queens 4", "neither a model nor a verdict"),
        ("wrong", "solve queens 4", "wrong model"),
        ("wrong", "solve tour 6x6 --closed", "wrong model"),
        ("truncated", "solve queens 4", "truncated"),
        ("modelless", "solve queens 4", "no model"),
        ("contradictory", "solve queens 4", "said unsatisfiable, but"),
        ("right", "count queens 4", "wrong model"),
        ("unsatisfiable", "solve queens 4 --certificate proof", "has a model"),
    ] {
        let printed = Bench::new().mock(2, fault, words);
        assert!(
            printed.stdout.is_empty() && printed.stderr.contains(cause),
            "{fault}: {printed:?}"
        );
        assert_eq!(printed.stderr.lines().count(), 1);
    }
    assert!(run(2, "solve queens 4 --engine sat@./no-such-solver").stderr.contains("not found"));
}

#[test]
fn a_solvers_word_is_reported_as_such() {
    assert!(Bench::new().mock(1, "unsatisfiable", "solve queens 4").stderr.contains("unchecked"));
    assert!(Bench::new().mock(3, "unknown", "count queens 4").stderr.contains("gave up"));
}

#[test]
fn a_timeout_ends_the_solver_and_its_helpers() {
    let bench = Bench::new();
    bench.mock(3, "hang", "solve queens 4 --timeout 2");
    eventually(|| bench.pids().iter().all(is_gone));
}

#[test]
fn helpers_do_not_outlive_a_solver_that_has_answered() {
    let bench = Bench::new();
    bench.mock(1, "litter", "solve queens 3");
    eventually(|| bench.pids().iter().all(is_gone));
}

#[test]
fn a_signal_ends_the_solver() {
    for (signal, fault) in
        [(libc::SIGINT, "hang"), (libc::SIGTERM, "hang"), (libc::SIGKILL, "sleep")]
    {
        let bench = Bench::new();
        let mut lab =
            bench.with_mock(fault, "solve queens 4").stderr(Stdio::null()).spawn().unwrap();
        let pids = bench.pids();
        // SAFETY: the call takes no pointers, and the child has not been waited for.
        unsafe { libc::kill(lab.id() as libc::pid_t, signal) };
        assert!(!lab.wait().unwrap().success());
        eventually(|| pids.iter().all(is_gone));
        if signal != libc::SIGKILL {
            bench.assert_no_temporary_files();
        }
    }
}

#[test]
#[ignore = "needs cadical, minisat, picosat, cryptominisat5 and clasp"]
fn every_solver_solves_every_export() {
    let bench = Bench::new();
    let queens = ["pairwise", "sequential", "commander", "product"].map(|e| ("queens 8", e, 0));
    let tours =
        ["position", "counter"].map(|e| [("tour 6x6 --closed", e, 0), ("tour 5x5 --closed", e, 1)]);
    for (puzzle, encoding, code) in queens.into_iter().chain(tours.concat()) {
        bench.lab(0, &format!("encode {puzzle} --encoding {encoding} -o f.cnf"));
        for solver in SOLVERS {
            if solver == "minisat" {
                bench.tool(solver, "f.cnf answer");
            } else {
                fs::write(bench.0.path().join("answer"), bench.tool(solver, "f.cnf")).unwrap();
            }
            let printed = bench.lab(code, "decode f.cnf answer --format line");
            assert_eq!(printed.stdout.lines().count(), usize::from(code == 0));
        }
    }
}

#[test]
#[ignore = "needs clasp"]
fn a_plain_model_counter_agrees_with_count() {
    let bench = Bench::new();
    let queens = ["pairwise", "sequential", "commander", "product"].map(|e| ("queens 8", e, 92));
    let tours = ["position", "counter"].map(|encoding| ("tour 6x6 --closed", encoding, 9862));
    for (puzzle, encoding, count) in queens.into_iter().chain(tours) {
        bench.lab(0, &format!("encode {puzzle} --encoding {encoding} -o f.cnf"));
        let printed = bench.tool("clasp", "-n 0 --quiet f.cnf");
        assert!(
            printed.contains(&format!("c Models         : {count}\n")),
            "{encoding}: {printed}"
        );
    }
}

#[test]
#[ignore = "needs cadical"]
fn cadical_solves_the_antelope_export() {
    let bench = Bench::new();
    bench.lab(0, "encode tour 14x14 --piece antelope --closed -o f.cnf");
    fs::write(bench.0.path().join("answer"), bench.tool("cadical", "f.cnf")).unwrap();
    assert_eq!(bench.lab(0, "decode f.cnf answer --format line").stdout.split('-').count(), 196);
}

#[test]
#[ignore = "needs cadical, minisat, picosat, cryptominisat5 and clasp"]
fn every_solver_counts_as_an_engine() {
    for solver in SOLVERS {
        for (puzzle, encoding, count) in [
            ("queens 1", "", 1),
            ("queens 3", "", 0),
            ("queens 8", "", 92),
            ("queens 7", ":product", 40),
            ("tour 3x4", "", 16),
            ("tour 3x4", ":position", 16),
            ("tour 3x10 --closed", ":edges", 16),
            ("tour 6x6 --symmetry half-turn", ":edges", 78),
        ] {
            let printed = run(0, &format!("count {puzzle} --engine sat{encoding}@{solver}"));
            assert_eq!(printed.stdout, format!("{count}\n"), "{puzzle} by {solver}");
        }
        run(0, &format!("solve tour 20x20 --closed --engine sat@{solver}"));
        assert!(
            run(1, &format!("solve queens 3 --engine sat@{solver}")).stderr.contains("unchecked")
        );
    }
}

#[test]
#[ignore = "needs rate and cadical"]
fn rate_accepts_the_certificates() {
    let bench = Bench::new();
    bench.lab(0, "list queens 8 -o all.txt");
    for (code, words) in [
        (1, "solve tour 11x11 --piece giraffe --engine sat"),
        (1, "solve tour 8x20 --piece giraffe --closed --engine sat"),
        (1, "solve tour 7x7 --closed --engine sat"),
        (1, "solve tour 4x4 --engine sat:counter"),
        (1, "solve tour 4x8 --closed --engine sat@cadical"),
        (1, "solve queens 8 --place a1,c2,b4 --engine sat:product"),
        (0, "verify queens 8 all.txt --complete --engine sat"),
    ] {
        bench.lab(code, &format!("{words} --certificate proof"));
        let verdict = bench.tool("rate", "proof/formula.cnf proof/proof.drat");
        assert!(verdict.contains("s VERIFIED"), "{words}: {verdict}");
        fs::remove_dir_all(bench.0.path().join("proof")).unwrap();
    }
}

#[test]
#[ignore = "needs cadical"]
fn recheck_accepts_cadicals_proofs() {
    let bench = Bench::new();
    for puzzle in ["tour 11x11 --piece giraffe --engine sat", "tour 4x4 --engine sat:position"] {
        bench.lab(1, &format!("solve {puzzle} --certificate ."));
        for options in ["", "--no-binary"] {
            fs::remove_file(bench.0.path().join("proof.drat")).unwrap();
            bench.tool("cadical", &format!("{options} formula.cnf proof.drat"));
            assert!(bench.lab(0, "recheck .").stdout.contains("has no solution"));
        }
    }
}
