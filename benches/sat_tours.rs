//! Hard tours by SAT: `cargo bench --bench sat_tours [-- boards graphs]`, on a quiet machine.
//!
//! | Variable | What it gives | Default |
//! |---|---|---|
//! | `ENGINES` | The engines to run, between commas | `sat,sat:arcs` |
//! | `GRAPHS` | A folder of graph files, each with a Hamiltonian cycle | None: `graphs` is skipped |
//!
//! Each command runs once, and each time is that of the whole command.

mod common;

use std::path::Path;
use std::process::Command;
use std::{env, fs, iter};

use common::{Measured, measure, puzzlelab, run_parts};
use itertools::Itertools;

/// The seconds that each command may take.
const LIMIT: u32 = 10;

fn main() {
    run_parts(&[("boards", boards), ("graphs", graphs)]);
}

fn boards() {
    let tours = [
        "199x199 --start c7 --end a1",
        "199x199",
        "300x300 --piece giraffe --closed",
        "300x300 --piece zebra --closed",
    ];
    table(tours.map(|tour| (tour.to_owned(), move || puzzlelab(&format!("solve tour {tour}")))));
}

fn graphs() {
    let Some(folder) = env::var_os("GRAPHS") else {
        return println!("Set GRAPHS to a folder of graph files.");
    };
    let entries = fs::read_dir(&folder).expect("GRAPHS names a folder");
    let files = entries.map(|entry| entry.expect("the folder can be read").path());
    let is_graph = |path: &Path| path.extension().is_none_or(|end| end != "tsv" && end != "md");
    let files = files.filter(|path| path.is_file() && is_graph(path));
    table(files.sorted_by_key(|path| (path.as_os_str().len(), path.clone())).map(|path| {
        let name = path.file_stem().expect("a file has a name").to_string_lossy().into_owned();
        (name, move || {
            let mut command = puzzlelab("solve graph --closed");
            command.arg(&path);
            command
        })
    }));
}

/// Runs each task, which must have a solution, by each engine.
fn table(tasks: impl IntoIterator<Item = (String, impl Fn() -> Command)>) {
    let engines = env::var("ENGINES").unwrap_or_else(|_| "sat,sat:arcs".to_owned());
    let engines = engines.split(',').collect_vec();
    print_row("Seconds, CPU seconds, memory", engines.iter().map(|&engine| engine.to_owned()));
    let (mut solved, mut total) = (vec![0; engines.len()], 0);
    for (name, command) in tasks {
        total += 1;
        let cells = iter::zip(&engines, &mut solved).map(|(engine, solved)| {
            let options = ["--engine", engine, "--timeout", &LIMIT.to_string(), "-f", "line"];
            match measure(command().args(options)) {
                Measured { code: Some(0), seconds, cpu_seconds, megabytes, .. } => {
                    *solved += 1;
                    format!("{seconds:.2} {cpu_seconds:5.2} {megabytes:4.0} MB")
                }
                Measured { code: Some(3), .. } => "timeout".to_owned(),
                Measured { code, .. } => panic!("{engine} ended with {code:?} on {name}"),
            }
        });
        print_row(&name, cells);
    }
    print_row(&format!("Solved in {LIMIT} s"), solved.iter().map(|n| format!("{n} of {total}")));
}

fn print_row(name: &str, cells: impl Iterator<Item = String>) {
    println!("  {name:<34}{}", cells.map(|cell| format!("{cell:>22}")).join(""));
}
