//! `--format svg`: each picture is read back as XML and held against the `line` format.

mod common;

use common::{expect, puzzlelab, run};
use itertools::Itertools;
use roxmltree::{Document, Node};

const CELL: u32 = 40;

fn picture(words: &str) -> String {
    run(0, &format!("{words} --format svg")).stdout
}

fn named<'a>(root: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    root.descendants().filter(move |node| node.has_tag_name(tag))
}

fn of_class<'a>(root: Node<'a, 'a>, class: &'a str) -> Vec<Node<'a, 'a>> {
    root.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

/// The queens of a board in the `line` format.
fn columns(board: Node) -> String {
    let cell = |queen: Node, axis| queen.attribute(axis).unwrap().parse::<u32>().unwrap() / CELL;
    let queens = named(board, "use").map(|queen| (cell(queen, "y"), cell(queen, "x") + 1));
    queens.sorted().map(|(_, column)| column).join(" ")
}

/// The squares that the path runs through, on a board of at most 26 files.
fn path(board: Node, ranks: u32) -> Vec<String> {
    let points =
        named(board, "polyline").flat_map(|p| p.attribute("points").unwrap().split_whitespace());
    let square = |point: &str| {
        let (x, y) =
            point.split(',').map(|n| n.parse::<u32>().unwrap() / CELL).next_tuple().unwrap();
        format!("{}{}", char::from(b'a' + x as u8), ranks - y)
    };
    points.map(square).dedup().collect()
}

#[test]
fn a_sheet_is_one_document_with_every_solution() {
    let text = picture("list queens 8");
    let sheet = Document::parse(&text).unwrap();
    let boards = of_class(sheet.root(), "solution");
    assert!(boards.iter().map(|&board| columns(board)).eq(run(0, "list queens 8").stdout.lines()));
    assert!(boards.iter().map(|board| board.attribute("transform")).all_unique());
    assert!(text.is_ascii(), "no queen may depend on a font");
}

#[test]
fn givens_are_marked() {
    let text = picture("solve queens 8 --place a8 --block b1,c2");
    let board = Document::parse(&text).unwrap();
    let centres = |class| {
        let shapes = of_class(board.root(), class)[0].attribute("d").unwrap().split('M').skip(1);
        shapes.map(|shape| shape.split('m').next().unwrap()).collect_vec()
    };
    assert_eq!(centres("given"), ["20 20"]);
    assert_eq!(centres("blocked"), ["60 300", "100 260"]);
}

#[test]
fn a_tour_is_a_path_from_its_start_to_its_end() {
    for (puzzle, ranks) in [("3x4 --start a1", 4), ("8x8 --hole d4,e4", 8), ("26x100", 100)] {
        let text = picture(&format!("solve tour {puzzle}"));
        let board = Document::parse(&text).unwrap();
        let line = run(0, &format!("solve tour {puzzle} --format line")).stdout;
        assert_eq!(path(board.root(), ranks).join("-"), line.trim());
        assert_eq!(of_class(board.root(), "start").len(), 1);
        assert_eq!(of_class(board.root(), "end").len(), 1);
        for class in ["hole", "hatching"] {
            assert_eq!(of_class(board.root(), class).len(), usize::from(puzzle.contains("hole")));
        }
    }
    assert_eq!(
        of_class(Document::parse(&picture("solve tour 1")).unwrap().root(), "start").len(),
        1
    );
}

#[test]
fn a_circuit_closes_and_shows_numbers_on_request() {
    let (plain, numbered) =
        (picture("solve tour 6 --closed"), picture("solve tour 6 --closed --numbers"));
    let (plain, numbered) = (Document::parse(&plain).unwrap(), Document::parse(&numbered).unwrap());
    let squares = path(plain.root(), 6);
    assert_eq!((squares.len(), squares.first()), (37, squares.last()));
    assert!(of_class(plain.root(), "end").is_empty());
    let labels = named(plain.root(), "text").count();
    let numbers = named(numbered.root(), "text").skip(labels);
    assert!(numbers.map(|n| n.text().unwrap().parse::<u32>().unwrap()).sorted().eq(1..=36));
}

#[test]
fn a_full_sheet_says_so() {
    let printed = run(0, "list tour 8x8 --format svg");
    assert_eq!(of_class(Document::parse(&printed.stdout).unwrap().root(), "solution").len(), 1000);
    assert!(printed.stdout.contains("there are more solutions"));
    assert!(printed.stderr.contains("the sheet is full at 1000"));
    assert!(!picture("list queens 11 --limit 1000").contains("there are more solutions"));
}

#[test]
fn a_graph_is_drawn_and_its_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let name = "<script>&.txt";
    std::fs::write(folder.path().join(name), "10 20\n20 30\n30 10\n").unwrap();
    let text =
        expect(0, puzzlelab("solve graph --format svg").arg(name).current_dir(&folder)).stdout;
    let ring = Document::parse(&text).unwrap();
    assert_eq!(named(ring.root(), "title").next().unwrap().text(), Some("graph <script>&.txt"));
    assert!(named(ring.root(), "text").filter_map(|n| n.text()).sorted().eq(["10", "20", "30"]));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (words, cause) in [
        ("solve queens 1001 --format svg", "the limit is 1000"),
        ("list tour 3x1002 --format svg", "the limit is 1000"),
        ("solve tour 101 --format svg --numbers", "up to 100"),
        ("solve queens 8 --format svg --numbers", "picture of a tour"),
        ("solve tour 8 --numbers", "--format svg"),
    ] {
        let printed = run(2, words);
        assert!(printed.stdout.is_empty() && printed.stderr.contains(cause), "{printed:?}");
    }
}
