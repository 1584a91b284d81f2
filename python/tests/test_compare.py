"""`compare`."""

import shlex
import sys

import pandas as pd
import pytest

import puzzlelab as lab


def test_rows_are_a_table():
    result = lab.compare(["queens 8", "queens 9"], task="count", runs=2)
    table = pd.DataFrame(result.rows)
    counts = table.pivot(index="engine", columns="puzzle", values="count")
    assert counts.to_dict("list") == {"queens 8": [92] * 3, "queens 9": [352] * 3}
    assert (table["seconds"] > 0).all()
    assert all(len(times) == 2 for times in table["times"])
    assert (result.cross_check, result.threads, result.timeout_seconds) == ("agree", 1, 10)
    assert repr(result).endswith(result.verdict[0])


def test_ranges_files_and_families_mix(write):
    write("two.txt", "1..4.4.........2\n11..............\n")
    result = lab.compare(["langford 3..4", "sudoku two.txt"], engines=["backtrack", "cdcl"])
    assert [row["outcome"] for row in result.rows] == ["solved"] * 6 + ["impossible"] * 2
    assert result.rows[-1]["file"] == "two.txt #2"


def test_puzzles_that_differ_only_in_options_are_told_apart():
    result = lab.compare(["tour 5", "tour 5 --closed"], engines="auto")
    assert "tour 5x5 --closed" in repr(result)
    assert not any("file" in row for row in result.rows)


def test_a_limit_is_a_row_and_may_skip_only_its_own_range():
    puzzles = ["queens 24..25", "queens 4..5"]
    result = lab.compare(puzzles, task="count", engines="textbook", timeout=0.5, skip_larger=True)
    assert [row["outcome"] for row in result.rows] == ["timeout", "skipped", "solved", "solved"]
    assert "count" not in result.rows[0]


def test_unique_and_break_symmetry_reach_the_engines():
    options = {"task": "list", "engines": "backtrack, sat", "unique": True}
    plain, broken = (lab.compare("queens 8", break_symmetry=b, **options) for b in (False, True))
    assert [row["count"] for row in plain.rows + broken.rows] == [12] * 4
    assert broken.rows[1]["clauses"] > plain.rows[1]["clauses"]


def test_a_wrong_program_is_a_disagreement():
    programs = {"mine": f"{shlex.quote(sys.executable)} -c 'print(2 * {{n}})'"}
    result = lab.compare("queens 5..6", task="count", engines="backtrack", programs=programs)
    assert [row["cross_check"] for row in result.rows] == ["agree"] * 2 + ["disagree"] * 2
    assert result.disagreements[0]["puzzle"] == "queens 6"


@pytest.mark.parametrize(
    ("puzzles", "options", "cause"),
    [
        ([], {}, "no puzzle"),
        ([8], {}, "a puzzle is its words"),
        ("queens 9..4", {}, "bad range"),
        ("queens 4", {"task": "race"}, "unknown task 'race'"),
        ("queens 4", {"engines": "frontier"}, "is for tours"),
        ("queens 4", {"runs": 0}, "runs must be"),
        ("queens 4", {"unique": True}, "list or count"),
        ("queens 4", {"engines": "textbook", "break_symmetry": True}, "engine sat"),
    ],
)
def test_a_bad_plan_is_refused(puzzles, options, cause):
    with pytest.raises(ValueError, match=cause):
        lab.compare(puzzles, **options)
