//! The checker itself, on small trees with known faults.

use super::rules::Project;

fn project(files: &[(&str, &str)]) -> Project {
    Project::new(files.iter().map(|&(file, text)| (file.to_owned(), text.to_owned())).collect())
}

/// A tree in which `high/inner.rs` uses `low/deep.rs`, which has this text.
fn with_low_file(text: &str) -> Project {
    project(&[
        ("lib.rs", "mod high; mod low;"),
        ("high/mod.rs", "mod inner; pub use inner::{Item, Item as Alias}; pub use inner::*;"),
        ("high/inner.rs", "pub struct Item(crate::low::Base); pub fn run() {}"),
        ("low/mod.rs", "mod deep; pub use deep::Base;"),
        ("low/deep.rs", &format!("pub struct Base; {text}")),
    ])
}

const LOW_AND_HIGH: [&[&str]; 2] = [&["low"], &["high"]];

#[test]
fn every_way_to_name_an_item_leads_to_its_file() {
    for text in [
        "use crate::high::inner::Item;",
        "use crate::high::Item;",
        "use crate::high::Alias as _;",
        "use crate::high::run;",
        "use crate::high::*;",
        "use super::super::high::Item;",
        "use self::super::super::high::Item;",
        "use crate::{high::{inner::{Item}}, low};",
        "use crate::high::{self as other}; fn f() { other::run() }",
        "use crate::*; fn f() { high::run() }",
        "pub use crate::high::Item; struct Own(Item);",
        "fn f() { use crate::high::Item; }",
        "fn f(_: Vec<crate::high::Item>) {}",
        "fn f() { <crate::high::Item>::new(); }",
        "fn f(x: u8) { let crate::high::Item(_) = x; }",
        "fn f() { assert!(g([crate::high::run()])); }",
        "macro_rules! m { () => { $crate::high::run() } }",
        r#"#[error("{}", crate::high::run())] struct Error;"#,
        r#"#[serde(from = "crate::high::Item")] struct Stored;"#,
        "mod nested { use super::super::super::high::Item; }",
        "#[cfg(not(test))] use crate::high::Item;",
    ] {
        let project = with_low_file(text);
        let upward = project.upward_references(&LOW_AND_HIGH);
        assert!(
            upward.iter().any(|line| line.starts_with("low/deep.rs -> high/inner.rs")),
            "{text}"
        );
        let [circle] = &project.circles()[..] else { panic!("{text}: {:?}", project.circles()) };
        assert!(
            circle.starts_with("high/inner.rs -> low/deep.rs (Base) -> high/inner.rs"),
            "{text}"
        );
    }
}

#[test]
fn comments_tests_and_names_from_elsewhere_are_no_references() {
    for text in [
        "",
        "/// See [`crate::high::Item`].\nfn f() {} // crate::high::run()",
        "#[cfg(test)] mod tests { use crate::high::Item; }",
        "use other::high::Item; fn f(high: Item) { run(high) }",
        "pub(in crate::low) fn f() {}",
    ] {
        let project = with_low_file(text);
        let faults =
            [project.upward_references(&LOW_AND_HIGH), project.circles(), project.blind_spots()];
        assert_eq!(faults.concat(), [""; 0], "{text}");
    }
}

#[test]
fn a_reexport_makes_no_circle_but_belongs_to_its_layer() {
    let reexporting = with_low_file("pub use crate::high::inner::Item;");
    assert_eq!(reexporting.circles(), [""; 0]);
    assert_eq!(
        reexporting.upward_references(&LOW_AND_HIGH),
        ["low/deep.rs -> high/inner.rs (Item)"]
    );

    let detour = project(&[
        ("lib.rs", "mod high; mod low;"),
        ("high.rs", "pub use crate::low::a::A;"),
        ("low.rs", "pub mod a; mod b;"),
        ("low/a.rs", "pub struct A;"),
        ("low/b.rs", "use crate::high::A;"),
    ]);
    assert_eq!(detour.upward_references(&LOW_AND_HIGH), ["low/b.rs -> high.rs (A)"]);
    assert_eq!(detour.upward_references(&[&["low"], &["high", "low/b"]]), [""; 0]);
}

#[test]
fn circles_of_any_length_are_found_and_a_parent_is_on_one_only_by_its_own_code() {
    let circles = |parent: &str, b: &str| {
        let lib = format!("mod a; mod b; pub use a::a; pub use b::*; struct Shared; {parent}");
        project(&[("lib.rs", &lib), ("a.rs", "pub fn a() { super::b() }"), ("b.rs", b)]).circles()
    };
    let b = "use super::Shared; pub fn b() {}";
    assert_eq!(circles("", b), [""; 0]);
    assert_eq!(circles("fn f() { a() }", b), ["a.rs -> b.rs (b) -> lib.rs (Shared) -> a.rs (a)"]);
    assert_eq!(circles("", "use super::*; pub fn b() {}"), ["a.rs -> b.rs (b) -> a.rs (a)"]);
}

#[test]
fn the_binary_is_read_too_and_each_module_needs_a_layer() {
    let project = project(&[
        ("lib.rs", "pub mod high; mod new;"),
        ("main.rs", "mod low; mod inline {}"),
        ("high.rs", "pub struct Item;"),
        ("low.rs", "use puzzlelab::high::Item;"),
        ("new.rs", ""),
    ]);
    assert_eq!(project.unknown_modules(&LOW_AND_HIGH), ["inline", "new"]);
    assert_eq!(project.upward_references(&LOW_AND_HIGH), ["low.rs -> high.rs (Item)"]);
}

#[test]
fn what_could_hide_an_import_is_a_fault() {
    for (lib, fault) in [
        ("", "a.rs is declared by no `mod`"),
        ("mod a; mod b;", "declares b, which has no file"),
        (r#"#[path = "b.rs"] mod a;"#, "`#[path]`"),
        ("#[macro_use] mod a;", "`#[macro_use]`"),
        (r#"mod a; include!("b");"#, "`include!`"),
        ("mod a; extern crate self as me;", "`extern crate`"),
    ] {
        let found = project(&[("lib.rs", lib), ("a.rs", "")]).blind_spots();
        assert!(matches!(&found[..], [only] if only.contains(fault)), "{lib}: {found:?}");
    }
    assert_eq!(project(&[("lib.rs", "#[cfg(test)] mod a;"), ("a.rs", "")]).blind_spots(), [""; 0]);
}

#[test]
fn families_and_their_three_parts_stay_apart() {
    let faults = |search: &str| {
        let project = project(&[
            ("lib.rs", "mod families;"),
            ("families/mod.rs", "mod a; mod b; const ALL: [u8; 2] = [a::A, b::B];"),
            (
                "families/a/mod.rs",
                "mod native; mod rules; mod sat; mod shared; pub const A: u8 = rules::R + sat::S;",
            ),
            ("families/a/native/mod.rs", "mod search;"),
            ("families/a/native/search.rs", search),
            ("families/a/rules.rs", "pub const R: u8 = 0;"),
            ("families/a/sat.rs", "pub const S: u8 = 0;"),
            ("families/a/shared.rs", "pub const VIA: u8 = super::sat::S;"),
            ("families/b/mod.rs", "pub const B: u8 = 0;"),
        ]);
        [project.entangled_parts(), project.references_between_families()].map(|lines| {
            lines.concat().replace("families/", "").replace("a/native/search.rs -> ", "")
        })
    };
    assert_eq!(faults(""), ["", ""]);
    assert_eq!(faults("use super::super::rules::R;"), ["a/rules.rs (R)", ""]);
    assert_eq!(faults("use super::super::shared::VIA;"), ["a/shared.rs (VIA) -> a/sat.rs (S)", ""]);
    assert_eq!(faults("use crate::families::b::B;"), ["", "b/mod.rs (B)"]);
}

#[test]
fn a_folder_may_have_fourteen_files() {
    let names: Vec<String> = (0..15).map(|index| format!("pages/{index}.html")).collect();
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    assert_eq!(project(&files).crowded_folders(), ["src/pages has 15 files"]);
    files[0].0 = "pages/more/0.html";
    assert_eq!(project(&files).crowded_folders(), [""; 0]);
}

#[test]
fn a_third_file_that_matches_on_puzzle_is_one_too_many() {
    let offenders = |third: &str| {
        let files = [
            ("lib.rs", "mod families { mod tour; } mod puzzle; mod second; mod third;"),
            ("families/tour/mod.rs", "use crate::puzzle::Puzzle::Tour;"),
            (
                "puzzle.rs",
                "pub enum Puzzle { Queens, Tour } impl Puzzle { fn f() { Self::Tour; } }",
            ),
            ("second.rs", "use crate::puzzle::Puzzle; fn f() { Puzzle::Queens; }"),
            ("third.rs", third),
        ];
        project(&files).matches_on_puzzle()
    };
    assert_eq!(
        offenders("use crate::puzzle::Puzzle; fn f() { Puzzle::f(); Other::Tour; }"),
        [""; 0]
    );
    for third in [
        "use crate::puzzle::Puzzle as P; fn f(p: P) { matches!(p, P::Tour); }",
        "use crate::puzzle::Puzzle::*;",
        "impl crate::puzzle::Puzzle { fn g() { Self::Queens; } }",
    ] {
        assert_eq!(offenders(third), ["puzzle.rs", "second.rs", "third.rs"], "{third}");
    }
}
