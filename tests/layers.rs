//! Imports point one way, and a family's three independent opinions never use one another.
//!
//! The sources are parsed, and each path is followed to the file that defines its item. Code under
//! `#[cfg(test)]` is exempt, so a unit test may parse a puzzle or compare two engines.

mod layers {
    mod made_up;
    mod modules;
    mod resolve;
    pub mod rules;
}

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use layers::rules::{Layers, Project};

/// From the bottom up. A file may use its own row and those before it. The longest path decides.
const LAYERS: Layers = &[
    &["graph", "os"],
    &["run", "board"],
    &["format", "sat"],
    &["instance"],
    &["cover"],
    &["families"],
    // The released paths.
    &["puzzle", "check", "format/mod", "format/record", "format/writer", "sat/mod", "sat/puzzles"],
    &["engine"],
    &["lab"],
    &["report"],
    &["cli"],
];

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    Project::new(files(&root, "").into_iter().collect())
});

/// The path and text of each file below `folder`, but for hidden ones such as an editor leaves.
fn files(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            found.extend(files(&path, &format!("{prefix}{name}/")));
        } else if !name.starts_with('.') {
            let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
            found.push((format!("{prefix}{name}"), text));
        }
    }
    found
}

#[track_caller]
fn assert_none(offenders: Vec<String>) {
    assert!(offenders.is_empty(), "\n{}\n", offenders.join("\n"));
}

#[test]
fn every_file_and_import_can_be_followed() {
    assert_none(PROJECT.blind_spots());
}

#[test]
fn every_top_level_module_has_a_layer() {
    assert_none(PROJECT.unknown_modules(LAYERS));
}

#[test]
fn no_file_uses_a_higher_layer() {
    assert_none(PROJECT.upward_references(LAYERS));
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    assert_none(PROJECT.circles());
}

#[test]
fn rules_native_and_sat_never_use_one_another() {
    assert_none(PROJECT.entangled_parts());
}

#[test]
fn no_family_uses_another() {
    assert_none(PROJECT.references_between_families());
}

#[test]
fn no_folder_has_more_than_fourteen_files() {
    assert_none(PROJECT.crowded_folders());
}

#[test]
fn at_most_two_files_outside_the_families_match_on_puzzle() {
    assert_none(PROJECT.matches_on_puzzle());
}
