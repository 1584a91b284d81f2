"""A puzzle is the words of the command line."""

import os

import pytest

import puzzlelab as lab

SUDOKUS = "1..4.4.........2\n12..............\n"
TRIANGLE = "Bern Genf\nGenf Sion\nSion Bern\n"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  QUEENS\t8\n", "queens 8"),
        ("queens 8 --place=a8 --block b1 --block C2", "queens 8 --place a8 --block b1,c2"),
        ("--closed tour 6", "tour 6x6 --closed"),
        ("tour 5X5 --start '(0,0)' --piece Knight", "tour 5x5 --start a1"),
        ("tour 5x5 --start (0,0)", "tour 5x5 --start a1"),
        ("tiling 4x4 --tiles DOMINOES --reuse", "tiling 4x4 --tiles dominoes --reuse"),
        ("graph 1..3 --edges 2-1,3-2", "graph 1..3 --edges 1-2,2-3"),
    ],
)
def test_words_are_read_as_people_type_them(typed, stored):
    assert lab.puzzles(typed) == [stored]
    assert lab.solve(typed).puzzle == stored


def test_files_are_found_by_quoted_paths_and_from_home(write, tmp_path, monkeypatch):
    write("my maps/é.col", "p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    for path in ["'my maps/é.col'", '"my maps/é.col"', r"my\ maps/é.col", "~/'my maps'/é.col"]:
        assert lab.count(f"Coloring {path} --colors=3") == 6


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("graph in.txt --closed", TRIANGLE),
        ("cover in.txt", 'it\'s "b" #c\nit\'s\n"b" #c\n'),
        ("cnf in.txt", "p cnf 2 1\n1 -2 0\n"),
        ("tiling 4x2 --tiles in.txt --reuse", "##\n"),
        ("tiling 4x2 --tiles in.txt --reuse", "AA\n"),
        ("tiling 3x2 --tiles in.txt --reuse", "##\n#.\n"),
        ("sudoku in.txt --nth 2", SUDOKUS),
    ],
)
def test_stored_words_read_back_without_their_file(write, words, text):
    file = write("in.txt", text)
    solution, count = lab.solve(words), lab.count(words)
    file.unlink()
    assert lab.solve(solution.puzzle).puzzle == solution.puzzle
    assert lab.count(solution.puzzle) == count


def test_ranges_patterns_and_files_give_several_puzzles(write):
    write("set/b.txt", SUDOKUS)
    write("set/a.txt", "4...............\n")
    assert lab.puzzles("queens 4..5 9") == ["queens 4", "queens 5", "queens 9"]
    cells = ["4" + 15 * ".", *SUDOKUS.split()]
    assert lab.puzzles("sudoku set/*.txt") == [f"sudoku {one}" for one in cells]
    with pytest.raises(ValueError, match=r"holds 2 puzzles.*--nth"):
        lab.solve("sudoku set/b.txt")


@pytest.mark.parametrize(
    "call", [lab.solve, lab.count, lab.solutions, lab.encode, lab.trace, lab.compare, lab.puzzles]
)
def test_a_readers_note_is_a_warning_at_the_callers_line(write, call):
    write("map.txt", TRIANGLE)
    with pytest.warns(lab.PuzzleWarning, match=r"map\.txt: .*in this order") as caught:
        call("colouring map.txt --colours 3")
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "empty"),
        (8, "a puzzle is its words"),
        ("rooks 8", "'rooks'.*queens"),
        ("queens", "SIZE"),
        ("queens 0", "'0'"),
        ("queens -3", "'-3'"),
        ("queens 99999999999999999999", "from 1 to"),
        ("queens 8 9", "unexpected word '9'"),
        ("queens 8 --closed", "does not go with queens"),
        ("queens 8 --place z9", "z9"),
        ("queens 8 --engine sat", "'--engine'"),
        ("queens 8 --help", "'--help'"),
        ("queens \0", "bad number"),
        ("tour 6 --closd", "'--closed'"),
        ("tour 6 --start a1 --start b1", "--start"),
        ("tour 'my board.txt", "open quote"),
        ("graph roads.hcp", r"cannot read roads\.hcp"),
        ("graph roads", "cannot read roads"),
        ("graph a,b.hcp", r"cannot read a,b\.hcp"),
        ("graph .", "a folder"),
        ("graph -", "cannot read -"),
        ("graph 1..3 --edges 1-7", "7"),
        ("cover items", "cannot read items"),
        ("tiling 4x4 --tiles pentomino", "no file 'pentomino'"),
    ],
)
def test_bad_words_are_refused_with_the_cause(words, cause):
    with pytest.raises(ValueError, match=cause):
        lab.count(words)


def test_a_bad_file_is_refused_with_its_line(write):
    write("bad.cnf", "p cnf 2 1\n1 x 0\n")
    with pytest.raises(ValueError, match=r"cannot read bad\.cnf: line 2"):
        lab.count("cnf bad.cnf")


def test_a_pipe_is_not_waited_for():
    os.mkfifo("pipe")
    with pytest.raises(ValueError, match="a pipe"):
        lab.count("graph pipe")
