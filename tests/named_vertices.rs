//! A graph's names stay whole, and stay text, in everything that the lab writes.

mod common;

use common::{Printed, expect, puzzlelab};
use puzzlelab::format::Record;
use tempfile::TempDir;

/// In the order of a path. The second is what certificates call a vertex of their own.
const NAMES: [&str; 7] =
    ["New York", "hub", "a,b-c/d", "say \"hi\"", "</script><script>&", "7", "Zürich"];

/// A folder in which `g.csv` is that path.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut file = csv::Writer::from_path(folder.path().join("g.csv")).unwrap();
    NAMES.windows(2).for_each(|edge| file.write_record(edge).unwrap());
    folder
}

#[track_caller]
fn from_new_york(code: i32, folder: &TempDir, words: &str) -> Printed {
    expect(code, puzzlelab(words).args(["--start", "new york"]).current_dir(folder))
}

const LINE: &str =
    "\"New York\" hub \"a,b-c/d\" \"say \\\"hi\\\"\" \"</script><script>&\" 7 Zürich\n";

#[test]
fn lines_quote_names_that_hold_signs() {
    assert_eq!(from_new_york(0, &folder(), "list graph g.csv --end Zürich").stdout, LINE);
    let printed = from_new_york(2, &folder(), "list graph g.csv --end Bern");
    assert!(printed.stderr.contains("no vertex 'Bern': it has names such as"), "{printed:?}");
}

#[test]
fn json_holds_the_names() {
    for command in ["solve", "list"] {
        let json =
            from_new_york(0, &folder(), &format!("{command} graph g.csv --format json")).stdout;
        let value: serde_json::Value = serde_json::from_str(json.lines().next().unwrap()).unwrap();
        assert_eq!(value["solution"], serde_json::json!(NAMES));
        let record: Record = serde_json::from_value(value).unwrap();
        assert_eq!(record.names.unwrap(), NAMES);
    }
}

#[test]
fn pictures_hold_the_names_as_text() {
    let folder = folder();
    let svg = from_new_york(0, &folder, "solve graph g.csv --format svg").stdout;
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let texts = picture.descendants().filter(|node| node.has_tag_name("text"));
    let texts: Vec<_> = texts.filter_map(|node| node.text()).collect();
    assert!(NAMES.iter().all(|name| texts.contains(name)), "{texts:?}");

    let trace = from_new_york(0, &folder, "trace graph g.csv").stdout;
    assert!(NAMES.iter().all(|name| trace.contains(name)), "{trace}");
    from_new_york(0, &folder, "trace graph g.csv --report page.html");
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("&lt;/script&gt;&lt;script&gt;&amp;") && !page.contains("<script>&"));
}

#[test]
fn exports_certificates_and_workers_keep_the_names() {
    let folder = folder();
    let formula = from_new_york(0, &folder, "encode graph g.csv").stdout;
    let line = formula.lines().find_map(|line| line.strip_prefix("c puzzle ")).unwrap();
    let puzzle = common::puzzle(line);
    let solutions = common::solutions(&common::engine(&puzzle, "backtrack"));
    assert_eq!(puzzlelab::format::line(&puzzle, &solutions[0]) + "\n", LINE);

    // Two triangles on a bridge have no circuit, which only a lemma about their vertices shows.
    let bridge = "hub,a/b\na/b,c d\nc d,hub\nc d,x\nx,y\ny,z\nz,x";
    let solve = "solve graph - --closed --engine sat --certificate proof";
    expect(1, puzzlelab(solve).write_stdin(bridge).current_dir(&folder));
    let certified = std::fs::read_to_string(folder.path().join("proof/formula.cnf")).unwrap();
    assert!(certified.contains("\nc cut "), "{certified}");
    expect(0, puzzlelab("recheck proof").current_dir(&folder));

    let json = from_new_york(0, &folder, "compare graph g.csv --format json").stdout;
    let value: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(value["rows"][0]["solution"], serde_json::json!(NAMES));
}
