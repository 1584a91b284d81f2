//! What a study costs beyond its solving: `cargo bench --bench study`, on a quiet machine.
//!
//! It leaves its page as `target/tmp/study.html`.

mod common;

use std::fs;
use std::path::Path;

use common::{measure, puzzlelab};
use itertools::Itertools;
use serde_json::Value;

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let page = Path::new(env!("CARGO_TARGET_TMPDIR")).join("study.html");
    let run = |words: &str| {
        let measured = measure(puzzlelab(words).current_dir(&folder));
        assert_eq!(measured.code, Some(0), "{}", &words[..50]);
        measured
    };
    run("generate queens 8 --blocked 11..30 --count 250 -o study");
    let entries = fs::read_dir(folder.path().join("study")).expect("the folder was made");
    let names = entries.map(|entry| entry.expect("the folder can be read").file_name());
    let files = names.sorted().map(|name| format!("study/{}", name.display())).join(" ");
    let compare = |jobs| {
        format!(
            "compare queens {files} --jobs {jobs} --checkpoint {jobs}.log -f json -o {jobs}.json --report study.html"
        )
    };
    // The peak of a child includes that of this process, so no results are read before the last run.
    let measured = [1, 2, 2].map(|jobs| run(&compare(jobs)));
    for (jobs, measured) in (1..=2).zip(&measured) {
        let json = fs::read_to_string(folder.path().join(format!("{jobs}.json")));
        let result: Value = json.expect("the result was written").parse().expect("it is JSON");
        let rows = result["rows"].as_array().expect("it has rows");
        let solving: f64 = rows.iter().filter_map(|row| row["stats"]["seconds"].as_f64()).sum();
        let beyond = (measured.seconds - solving / f64::from(jobs)) / rows.len() as f64;
        println!(
            "--jobs {jobs}: {} runs in {:.1} s, {:.2} ms a run beyond the solving, {:.0} MB",
            rows.len(),
            measured.seconds,
            1e3 * beyond,
            measured.megabytes
        );
    }
    println!(
        "Resumed when complete: {:.2} s, {:.0} MB",
        measured[2].seconds, measured[2].megabytes
    );
    let bytes = fs::copy(folder.path().join("study.html"), &page).expect("the page was written");
    println!("{}: {:.1} MB", page.display(), bytes as f64 / 1e6);
}
