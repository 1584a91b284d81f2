//! Runs that are stopped from outside: by signals, and by the memory limit where no engine checks it.

#![cfg(unix)]

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use common::{expect, puzzlelab, run};
use libc::{SIGHUP, SIGINT, SIGTERM};
use serde_json::Value;
use tempfile::TempDir;

/// The binary, started with `signal` ignored or with its default action.
fn with_action(words: &str, signal: libc::c_int, action: libc::sighandler_t) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlelab"));
    command.args(words.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    common::set_action(&mut command, signal, action);
    command
}

/// A folder with the script `mock`, which stands for a solver.
fn solver(script: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mock");
    // A file that this process holds open for writing could not be run while another test forks.
    let mut tee = Command::new("tee");
    let mut tee = tee.arg(&path).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    writeln!(tee.stdin.take().unwrap(), "#!/bin/sh\n{script}").unwrap();
    assert!(tee.wait().unwrap().success());
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

#[test]
fn a_signal_stops_a_run_unless_it_is_ignored() {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        for (action, code) in [(libc::SIG_DFL, 130), (libc::SIG_IGN, 0)] {
            // The list is longer than a pipe holds, so the run is still on when the signal comes.
            let mut child = with_action("list queens 13", signal, action).spawn().unwrap();
            let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
            lines.next().unwrap().unwrap();
            // SAFETY: `kill` takes no pointers, and the child has not been waited for.
            assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
            std::thread::sleep(std::time::Duration::from_millis(200));
            assert_eq!(1 + lines.count() == 73712, code == 0, "signal {signal}");
            assert_eq!(child.wait().unwrap().code(), Some(code), "signal {signal}");
        }
    }
}

#[test]
fn workers_and_solvers_inherit_an_ignored_signal() {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let folder =
            solver(&format!("kill -{signal} $PPID $$; sleep 0.1; echo s UNSATISFIABLE; exit 20"));
        let mut command = with_action("compare queens 3 -e sat@./mock", signal, libc::SIG_IGN);
        let output = command.current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "signal {signal}: {output:?}");
    }
}

#[test]
fn the_memory_limit_holds_while_files_are_read() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("kept"), "as it was").unwrap();
    // Standard input never ends, so only the limit can stop these.
    for words in ["solve graph -", "verify queens 8", "decode -", "compare graph -"] {
        let mut command = with_action(words, SIGINT, libc::SIG_DFL);
        command.args(["--max-memory", "30M", "-o", "kept"]).current_dir(&folder);
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut pipe, lines) = (child.stdin.take().unwrap(), "1 2\n".repeat(1 << 14));
        while pipe.write_all(lines.as_bytes()).is_ok() {}
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(said, "stopped: the run needs more than the memory limit of 30.0 MiB\n");
        assert_eq!(output.status.code(), Some(3), "{words}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("kept")).unwrap(), "as it was");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_that_cannot_fit_is_left_unread_and_the_others_are_verified() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("large"), "2 4 1 3\n".repeat(5 << 20)).unwrap();
    fs::write(folder.path().join("small"), "2 4 1 3\n").unwrap();
    let words = "verify queens 4 large small --max-memory 30M";
    let printed = expect(3, puzzlelab(words).current_dir(&folder));
    assert!(
        printed.stderr.contains("30.0 MiB") && printed.stderr.contains("1 of 2"),
        "{printed:?}"
    );
}

#[test]
fn a_run_that_is_cut_off_ends_as_any_stopped_run_does() {
    let folder = TempDir::new().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("first"), "2 4 1 3\n").unwrap();
    fs::write(folder.path().join("out"), "as it was").unwrap();
    let words = "verify queens 4 first - --max-memory 30M -f json -o out";
    let second = "2 4 1 3\n".repeat(20 << 20);
    let printed = expect(3, puzzlelab(words).current_dir(&folder).write_stdin(second));
    assert!(printed.stderr.contains("30.0 MiB"), "{printed:?}");
    assert_eq!(read("out"), "as it was");
    let verdict: Value = serde_json::from_str(read("out.partial").lines().next().unwrap()).unwrap();
    assert_eq!((&verdict["file"], &verdict["status"]), (&"first".into(), &"valid".into()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);

    for command in ["solve", "list", "count", "trace"] {
        let words = format!("{command} tour 3000x3000 -e warnsdorff --max-memory 30M -f json");
        let record: Value = serde_json::from_str(&run(3, &words).stdout).unwrap();
        assert!(record["reason"].as_str().unwrap().contains("30.0 MiB"), "{record}");
    }
}

#[test]
fn an_outside_solvers_memory_counts_and_its_files_go() {
    let folder = solver("hoard=$(head -c 100000000 /dev/zero | tr '\\0' x); sleep 60");
    let mut command =
        puzzlelab("solve queens 3 -e sat@./mock --max-memory 40M --certificate proof");
    let printed = expect(3, command.current_dir(&folder).env("TMPDIR", folder.path()));
    assert!(printed.stderr.contains("40.0 MiB"), "{printed:?}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
