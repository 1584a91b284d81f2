//! Puzzle files: every format gives the right puzzle, and a malformed one names its line and cause.

mod common;

use common::{expect, puzzle, puzzlelab, run};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzlelab::format::{
    ReadError, decode_text, read_graph, read_graph_noted, read_queens, read_queens_noted,
    read_shape, read_shape_noted,
};
use puzzlelab::puzzle::{Ground, Leaper, Puzzle, Rules, Tour};

fn read(kind: &str, text: &str) -> Result<Puzzle, ReadError> {
    let ground = match kind {
        "queens" => return Ok(read_queens(text)?.into()),
        "tour" => Ground::Board(read_shape(text)?, Leaper::knight()),
        _ => Ground::Graph(read_graph(text)?),
    };
    Ok(Tour::new(ground, Rules::default())?.into())
}

#[track_caller]
fn all_give(expected: &str, texts: &[&str]) {
    let kind = expected.split(' ').next().unwrap();
    let found = texts.iter().map(|text| (text, read(kind, text).map(|found| found.to_text())));
    let wrong: Vec<_> = found
        .filter(|(_, found)| found.as_deref().ok() != Some(&puzzle(expected).to_text()))
        .collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

const HCP: &str =
    "NAME : x\nTYPE : HCP\nDIMENSION : 4\nEDGE_DATA_SECTION\n1 2\n2 3\n3 4\n-1\nEOF\n";
const DIMACS: &str = "c a path\np edge 4 3\ne 1 2\ne 2 3\ne 3 4\n";
const PARAM: &str = "letting n = 4\nletting blocks = [[1, 1],\n[4, 2]]\nletting init = [[0, 1]]\n";

#[test]
fn queens_count_rows_from_the_top() {
    all_give(
        "queens 4 --place b4 --block a4,b1",
        &[
            PARAM,
            "language ESSENCE' 1.0\n$ a comment\nletting init be [[0,1; int(1..2)]; int(1..1)]\nLETTING blocks=[[1,1],[4,2],] letting n be 4",
            "xQ..\n....\n....\n.x..",
            "Exercise 3\n\nX q . .\n. . . .\n. . . .\n. x . .\n",
            "4 | x Q . .\n3 | . . . .\n2 | . . . .\n1 | . x . .\n  +--------\n    a b c d\n",
        ],
    );
}

#[test]
fn shapes_count_rows_from_the_top() {
    all_give("tour 3x2 --hole a2,c1", &["x..\n..x", "# an S shape\nX,.,.\n.,.,X\n"]);
}

#[test]
fn graphs_read_alike_in_every_format() {
    all_give(
        "graph 1..4 --edges 1-2,2-3,3-4",
        &[
            HCP,
            "dimension: 4\nedge_data_format: adj_list\nedge_data_section\n2 1 3 -1\n4 3 -1\n-1",
            DIMACS,
            "p 4 3\nc TYPE : HCP\ne 1 2\ne 2 1\ne 2 2\ne 2 3\ne 3 4",
            "1 2\n2 3\n3 3\n3 4\n4 3",
            "```\n1.0 2.0\n2 3 # a remark\n3 4\n```",
            "# a path\nsource,target\n1,2\n\"2\",\"3\"\n3,4,\n",
            "1-2\n2 -- 3;\n3 4 {'weight': 2}",
        ],
    );
    all_give("graph 0,5,9 --edges 0-5,5-9", &["0 5\n9 5"]);
    let fixed = HCP.replace("EOF", "FIXED_EDGES :\n3 2\n-1\nEOF");
    all_give("graph 1..4 --edges 1-2,2-3,3-4 --fixed 2-3", &[&fixed]);
}

#[test]
fn queens_read_alike_in_facts_and_tables() {
    all_give(
        "queens 4 --place b4 --block a4,b1",
        &[
            "letting n : int = 4\nletting blocks : matrix indexed by [int(1..2), int(1..2)]\n of int(1..n) = [[1,1],[4,2]]\nletting init = [[0,1]]",
            "num(1). num(2). num(3). num(4). block(1,1). block(4,2). queen(1,2).",
            "% four\n#const n=4.\nrow(1..n).\n%* block(2,2).\nblock(3,3). *%\nblock(1,1;4,2).queen(1, 2).",
            "x,Q,,\n,,,\n,,,\n,x,,",
            "x\tQ\t\t\n\t\t\t\n\t\t\t\n\tx\t\t\n",
            ",0,1,2,3\n0,x,Q,,\n1,,,,\n2,,,,\n3,,x,,",
            "|x|Q| | |\n| | | | |\n| | | | |\n| |x| | |",
            "x|Q| | \n | | | \n | | | \n |x| | ",
            "  +-+-+-+-+\n4 |x|Q| | |\n3 | | | | |\n  +-+-+-+-+\n2 | | | | |\n1 | |x| | | # last\n   a b c d",
            "| a | b | c | d |\n|---|---|---|---|\n| x | Q | | |\n| | | | |\n| | | | |\n| | x | | |",
            "┌─┬─┬─┬─┐\n│x│♛│ │ │\n│ │ │ │ │\n│ │ │ │ │\n│ │x│ │ │\n└─┴─┴─┴─┘",
            "[x][Q][ ][ ]\n[ ][ ][ ][ ]\n[ ][ ][ ][ ]\n[ ][x][ ][ ]",
            "[['x', 'Q', '', ''], ['', '', '', ''], ['', '', '', ''], ['', 'x', '', '']]",
            "xQ__\n____\n____\n_x__",
            "--- Board ---\n-------\nx Q - -\n- - - -\n- - - -\n- x - -\n-------",
            "4\nxQ--\n----\n----\n-x--",
            "Board,,,,\n,,,,\n,x,Q,.,.\n,.,.,.,.\n,,,,\n,.,.,.,.\n,.,x,.,.",
        ],
    );
    all_give("queens 4 --place a4", &["Q,,,\n,,,\n,,,\n,,,"]);
    all_give("queens 1 --place a1", &["Q\n", "1 | Q\n  +--\n    a\n"]);
}

#[test]
fn blanks_in_a_shape_are_holes_where_they_break_the_rhythm() {
    all_give(
        "tour 4x3 --hole a3,d3,b2,a1,d1",
        &[
            " ..\n. ..\n ..",
            "    . .\n  .   . .\n    . .\n",
            ",.,.,\n.,,.,.\n,.,.,",
            "| |.|.| |\n|.| |.|.|\n| |.|.| |",
            "x,,,x\n,x,,\nx,,,x",
            "x__x\n_x__\nx__x",
        ],
    );
    all_give("tour 3x2 --hole a2,c1", &[" ..\n.. ", "[[\"x\",\".\",\".\"],[\".\",\".\",\"x\"]]"]);
    all_give("tour 3x2 --hole b2,c2", &[".  \n..."]);
    all_give(
        "tour 4x3",
        &[
            "....\n....\n.... # start here",
            ".... top row\n....\n....  <- a1",
            "x is a hole\n....\n# the middle\n....\n....\nand that is all",
            ". . . .\n . . . .\n....",
            "----\n----\n----",
            "  1 2 3 4\n1 . . . . 1\n2 . . . . 2\n3 . . . . 3",
            "....\n\n....\n\n....",
        ],
    );
}

#[test]
fn ordinary_graph_files_are_read() {
    all_give(
        "graph 1..4 --edges 1-2,2-3,3-4",
        &[
            "p col 4 6\ne 2 1\ne 3 2\ne 4 3",
            "p edge 4 3\nd 2 L2\nx MINLENGTH 1\nv 1 0.5 0.5\nn 1 7\ne 1 2 9\ne 2 3\ne 3 4",
            "p tw 4 3\n1 2\n2 3\n3 4",
            &HCP.replace("EDGE_DATA_S", "DISPLAY_DATA_TYPE : TWOD_DISPLAY\nDISPLAY_DATA_SECTION\n1 0.5 2\n2 1 1\nEDGE_DATA_S"),
            &HCP.replace("-1\n", "NODE_COORD_SECTION\n1 4 4\n"),
            "0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0",
            "A path\n4\n0100\n1010\n0101\n0010",
            "[[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]]",
            "[[0. 5. 0. 0.]\n [0. 0. 2. 0.]\n [0. 0. 0. 7.]\n [0. 0. 0. 0.]]",
            ",1,2,3,4\n1,0,1,0,0\n2,1,0,1,0\n3,0,1,0,1\n4,0,0,1,0",
            "1 2 0.5\n2 3 -7\n3 4",
            "1 2 3\n2 3 1\n3 4 2",
            "1;2;0,5\n2;3;7\n3;4;1,25",
            "1 2 main road\n2 3 (ferry)\n3 4 // new",
            "id,source,target,weight\n0,1,2,9\n1,2,3,9\n2,3,4,9",
            ",source,target\n0,1,2\n1,2,3\n2,3,4",
            "Graph 7\nc a remark\n1 2\n2 3\n3 4",
            "| from | to |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |\n| 3 | 4 |",
            "[(1, 2), (2, 3), (3, 4)]",
            "1 -> 2 -> 3\n4 <- 3",
            "1-2, 2-3, 3-4",
            "1 to 2\n2 > 3\n3 4: 9",
            "\"1 2\"\n\"2,3\"\n(3, 4)",
            "1: 2\n2: 1, 3\n3: 4\n4:",
            "1 2\n2 1 3\n3 2 4\n4 3",
            "4\n1 2\n2 3\n3 4",
            "4 3\n1 2 9\n2 3 9\n3 4 9",
            "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 3\n2 1\n3 2\n4 3",
        ],
    );
    all_give(
        "graph 0..3 --edges 0-1,1-2,2-3",
        &["Ch", ">>graph6<<Ch\n", ":Cdv", "4\n3\n0 1\n1 2\n2 3"],
    );
    all_give(
        "graph 0..2 --edges 0-1,1-2,0-2",
        &["3 4\n0 1\n1 2\n2 0\n1 0", "3 3\n0 1\n1 2\n2 0", "0 1 1\n0 2 1\n1 2 1"],
    );
    all_give("graph 1..4 --edges 1-2", &["4\n1 2"]);
    all_give("graph 0..1 --edges 0-1", &["0 1\n1 0"]);
    // The examples in McKay's description of the formats.
    all_give("graph 0..4 --edges 0-2,0-4,1-3,3-4", &["DQc"]);
    all_give("graph 0..6 --edges 0-1,0-2,1-2,5-6", &[":Fa@x^"]);
}

#[test]
fn vertices_may_have_names() {
    all_give(
        "graph a,c,e,p --edges p-e,e-c,c-a",
        &[
            "p e\ne c\nc a",
            "c a\np e\ne c",
            "My graph\nsource target\np e 1.5\ne c 2\nc a 3",
            "from,to,note\np,e,a long way\ne,c,\nc,a,short",
            "p-e\ne-c\nc-a",
            "p -- e -- c;\nc -- a;",
            "[('p', 'e'), ('e', 'c'), ('c', 'a')]",
            "p e {}\ne c {'weight': 2}\nc a {}",
            "p: e\ne: p c\nc: a",
            "4 3\np e\ne c\nc a",
            ",p,e,c,a\np,0,1,0,0\ne,1,0,1,0\nc,0,1,0,1\na,0,0,1,0",
            "p e c a\n0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0",
        ],
    );
    all_give(
        "graph Bern,New%20York,St%2DMalo --edges Bern-New%20York,Bern-St%2DMalo",
        &[
            "New York,Bern\nBern,St-Malo",
            "\"from\",\"to\"\n\"New\u{a0}York\",\"Bern\"\n\"Bern\",\"St-Malo\"",
            "New York\tBern\t12\nBern\tSt-Malo\t3",
            "\"New York\" Bern\nBern St-Malo",
            "New York - Bern\nBern - St-Malo",
        ],
    );
    all_give("graph %31,%32,s --edges s-%31,%31-%32,%32-s", &["s 1\n1 2\n2 s"]);
    all_give("graph a,b,c,d --edges a-b,c-d", &["a b\nc d"]);
    let network = read_graph("v10 v9\nv9 v1").unwrap();
    assert_eq!(network.names().unwrap(), ["v1", "v9", "v10"]);
    assert_eq!((network.vertex_named("v10"), network.labels()), (Some(2), &[1, 2, 3][..]));
}

#[test]
fn what_is_passed_over_is_noted() {
    let graph = |text: &str| read_graph_noted(text).unwrap().notes;
    for (notes, expected) in [
        (graph("1 -> 2\n2 -> 3"), "line 1: passed over the direction"),
        (graph("1 2 5\n2 3 5\n3 4 5"), "line 1: passed over the weight in '1 2 5', and 2 more"),
        (graph("1 2\n2 3 # new"), "line 2: passed over the remark in '2 3 # new'"),
        (graph("from,to\n1,2"), "line 1: passed over the heading 'from,to'"),
        (graph("1 2\n2 2"), "passed over 1 self-loop"),
        (graph("1 2\n2 1"), "passed over 1 repeated edge"),
        (graph("p edge 2 2\ne 1 2"), "line 1 promises 2 edges and the file has 1"),
        (graph("p edge 2 1\nv 1 0 0\ne 1 2"), "line 2: passed over the geometry"),
        (graph(&format!("CAPACITY : 3\n{HCP}")), "line 1: passed over the key"),
        (read_shape_noted("..\n.. # a1").unwrap().notes, "line 2: passed over the remark '# a1'"),
        (read_shape_noted(" .\n..").unwrap().notes, "took each blank among the squares for a hole"),
        (read_queens_noted("A title\n.").unwrap().notes, "line 1: passed over the text 'A title'"),
        (
            read_queens_noted("letting n = 4 letting m = 2").unwrap().notes,
            "line 1: passed over the parameter 'm'",
        ),
    ] {
        assert!(notes.len() == 1 && notes[0].starts_with(expected), "{notes:?}");
    }
    for clean in [HCP, DIMACS, "1 2\n2 3", "a b\nb c", "Ch", "0 1 1\n1 0 0\n1 0 0"] {
        assert_eq!(graph(clean), [""; 0]);
    }
}

#[test]
fn notes_go_to_standard_error() {
    for command in ["count graph - --quiet", "compare graph - --engines backtrack"] {
        let printed = expect(0, puzzlelab(command).write_stdin("1 -> 2\n"));
        let note = "note: standard input: line 1: passed over the direction";
        assert_eq!(printed.stderr.matches(note).count(), 1, "{printed:?}");
    }
}

#[test]
fn malformed_files_name_their_line_and_cause() {
    let mut wrong = Vec::new();
    for (kind, text, message) in [
        ("queens", "letting n = 4\nletting blocks = [[0, 1]]", "line 2: [0, 1] is off the board"),
        ("queens", "letting n = 4\nletting init = [[4, 1]]", "line 2: [4, 1] is off the board"),
        ("queens", "letting n = 4\nletting blocks = [[1, 1],", "line 2: the file is cut short"),
        ("queens", "letting n = 4\nletting blokcs = [[1, 1]]", "line 2: unknown 'blokcs'"),
        ("queens", "letting n = 4\nletting n = 5", "line 2: 'n' is given twice"),
        ("queens", "letting n = 0", "line 1: bad number of queens '0'"),
        ("queens", "Q..\n...", "line 2: the board is 3 wide and 2 high"),
        ("tour", "...\n.o.\n...", "line 2: unknown mark 'o'"),
        ("tour", "...\n#..\n...", "line 2: unknown mark '#'"),
        ("tour", "...\nabd\n...", "line 2: 'abd' stands among the rows"),
        ("tour", "...\n\n..", "line 3: this row has 2 marks, but the row above has 3"),
        ("tour", "xx\nxx", "every square is a hole"),
        ("tour", "\n", "it holds no board"),
        ("graph", &HCP.replace("3 4", "3 5"), "line 7: bad vertex '5'"),
        ("graph", &HCP.replace("HCP", "TSP"), "line 2: the TYPE is 'TSP'"),
        ("graph", &HCP.replace("-1\nEOF\n", ""), "line 7: the file is cut short"),
        ("graph", &DIMACS.replace("e 3 4\n", ""), "line 4: the file is cut short"),
        ("graph", &DIMACS.replace("e 1 2", "e 0 2"), "line 3: bad vertex '0'"),
        ("graph", "p edge 4000000000 0", "line 1: bad number of vertices"),
        ("graph", "e 1 2", "line 1: an edge before"),
        ("graph", "1 2\n2\n", "line 2: an edge is two vertex numbers"),
        ("graph", "1 2\n2 b\n", "line 2: bad vertex 'b'"),
        ("graph", "1,2\n#REF!,3\n", "line 2: bad vertex '#REF!'"),
        ("graph", "4 3\n1 2\n1 3\n1 4", "line 1: '4 3' looks like the numbers of"),
        ("graph", "4 3\n1 2\n2 1\n1 3\n3 1\n1 4\n4 1", "line 1: '4 3' looks like the numbers of"),
        ("graph", "4 3\n0 1\n0 2\n0 3", "line 1: '4 3' looks like the numbers of"),
        ("graph", "4 4\n1 2 7\n2 3 7\n3 4 7", "line 1: this line promises 4 edges"),
        ("graph", "3\n1 2\n3 4", "line 1: this line promises 3 vertices"),
        ("graph", "p edge 3 4\ne 1 2\ne 2 1", "line 3: the file is cut short"),
        ("graph", "1,2,7\n2,,7\n3,4,7", "line 2: a vertex is missing"),
        ("graph", "1 2 3\n2 3\n3 4", "line 1: '1 2 3' may be one edge or several"),
        ("graph", "1 2 3 4", "line 1: '1 2 3 4' may be one edge or several"),
        ("graph", "Bern Rome\nNew York Bern\nRome Oslo", "line 2: 'New York Bern' may be one"),
        ("graph", "Stadt,Nachbar\nBern,Rom\nRom,Oslo", "line 1: 'Stadt,Nachbar' may name the"),
        ("graph", "0 1 0\n0 0 1\n1 0 0", "line 1: row 1 has an edge in column 2"),
        ("graph", "0 1 0 0\n1 0 1 0\n0 1 0 1", "line 3: the matrix must be square"),
        ("graph", "0 1 0 0\n1 0 1\n0 1 0 1\n0 0 1 0", "line 2: expected 4 entries"),
        ("graph", ",a,b,c\nb,0,1,0\na,1,0,1\nc,0,1,0", "line 2: the rows must be in the order"),
        ("graph", "edge(1,2).\nedge(2,3).", "line 1: an edge is two vertex"),
        ("tour", "....\n....\n..o. # start here", "line 3: unknown mark 'o'"),
        ("tour", "....\n....\n... start here", "line 3: this row has 3 marks"),
        ("queens", " Q\n\n\n", "line 1: spaces do not show"),
        ("graph", "source,target", "it holds no edges"),
        ("graph", "Ch\nC~", "line 2: a second graph"),
        ("graph", "IheA@GUA", "line 1: this is no edge, and as graph6"),
        ("graph", "graph G {\na -- b\n}", "line 1: this is DOT"),
        ("queens", "Q   \n    \n    \n    ", "line 1: spaces do not show the board's size"),
        ("queens", "Q,,,\n,,,\n,,,", "line 3: the board is 4 wide and 3 high"),
        ("queens", "Q,,,\n,,\n,,,\n,,,", "line 2: this row has 3 cells"),
        ("queens", "block(1,1).", "line 1: the file gives no size"),
        ("queens", "num(4). block(1,1).", "line 1: the rows must be 1 to N"),
        ("queens", "num(1..4).\nblok(1,1).", "line 2: unknown fact 'blok'"),
        ("queens", "num(1..4).\nblock(0,1).", "line 2: [0, 1] is off the board"),
        ("queens", "num(1..4).\nblock(1,", "line 2: the file is cut short"),
        ("tour", ".. ..\n.. ..", "line 1: the blanks may be holes or spacing"),
        ("tour", "...\n.-.\n...", "line 2: one of '.' and '-' may mean a hole"),
        ("tour", "....\n... # short\n", "line 2: this row has 3 marks"),
        ("tour", "...\nthe lower half\n...", "line 2: 'the lower half' stands among"),
        ("tour", "4 ...\n3 ...\n1 ...", "line 3: row 1 follows row 3"),
    ] {
        let found = read(kind, text).map_or_else(|error| error.to_string(), |p| p.to_text());
        if !found.starts_with(message) {
            wrong.push(format!("{text:?} gives {found}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_size_is_never_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("8"), "letting n = 5").unwrap();
    let count = |code, spec| expect(code, puzzlelab("count queens").arg(spec).current_dir(&folder));
    assert_eq!(count(0, "8").stdout, "92\n");
    assert_eq!(count(0, "./8").stdout, "10\n");
    assert!(count(2, "8x").stderr.contains("bad number of queens '8x'"));
    assert!(count(2, "lost.param").stderr.contains("cannot read lost.param"));
    assert!(count(2, ".").stderr.contains("cannot read ."));
}

#[test]
fn only_one_input_is_standard_input() {
    let printed = expect(2, puzzlelab("verify queens - -").write_stdin("letting n = 4"));
    assert!(printed.stderr.contains("only one input"), "{printed:?}");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(3 << 30).unwrap();
    for (command, limit) in [("verify queens 8", "2.0 GiB"), ("solve graph", "256.0 MiB")] {
        let printed = run(2, &format!("{command} {}", file.path().display()));
        assert!(printed.stderr.contains(limit), "{printed:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damage_makes_a_reader_panic(
        file in prop::sample::select(&[HCP, DIMACS, PARAM, "xQ\n..\n", "1 2\n2 3\n", "", "a,\"b c\"\n\"b c\",d,2\n", "0 1 1\n1 0 0\n1 0 0\n", ":Cdv", "Ch", "3 2\n1 -> 2 -> 3", "| |Q|\n| | |\n", " .\n...\n", "num(1..4). block(1,2)."][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..6),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        edits.iter().for_each(|(at, byte)| bytes.insert(at.index(bytes.len() + 1), *byte));
        for kind in ["queens", "tour", "graph"] {
            match decode_text(bytes.clone()).and_then(|text| read(kind, &text)) {
                Ok(puzzle) => prop_assert_eq!(puzzle.to_text().parse(), Ok(puzzle)),
                Err(error) => prop_assert!(!error.to_string().contains('\n')),
            }
        }
    }
}
