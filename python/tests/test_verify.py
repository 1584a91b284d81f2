"""`verify`."""

import numpy as np
import pandas as pd
import pytest

import puzzlelab as lab


def test_the_labs_own_solutions_are_complete_in_any_form(solvable):
    found = list(lab.solutions(solvable))
    lines = [solution.line for solution in found]
    for given in [found, iter(found), [list(one) for one in found], lines, "\n".join(lines)]:
        verdict = lab.verify(solvable, given, complete=True)
        assert (verdict.status, verdict.valid, verdict.total) == ("valid", len(found), len(found))
    for alone in [found[0], list(found[0])]:
        assert lab.verify(solvable, alone).valid == 1


@pytest.mark.parametrize(
    ("words", "solutions"),
    [
        ("queens 4", [(1, 3, 0, 2)]),
        ("queens 4", {0: 1, 1: 3, 2: 0, 3: 2}),
        ("queens 4", pd.DataFrame([[2, 4, 1, 3]])),
        ("queens 4", np.array([[2, 4, 1, 3]])),
        ("queens 4", [np.eye(4, dtype=int)[[1, 3, 0, 2]]]),
        ("queens 4", [[".Q..", "...Q", "Q...", "..Q."]]),
        ("queens 4", [[(0, 1), (1, 3), (2, 0), (3, 2)]]),
        ("sudoku 4", [[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]]),
        ("tour 4x3", [[[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]]),
    ],
)
def test_a_students_own_values_are_read(words, solutions):
    verdict = lab.verify(words, solutions)
    assert (verdict.status, verdict.solutions) == ("valid", 1)


def test_faults_and_missing_solutions_are_named():
    right = [2, 4, 6, 1, 3, 5]
    verdict = lab.verify(
        "queens 6", [right, [1, 2, 3, 4, 5, 6], right], complete=True, engine="sat"
    )
    assert (verdict.status, verdict.valid, verdict.wrong, verdict.repeated) == ("invalid", 1, 1, 1)
    assert {(fault["solution"], fault["line"]) for fault in verdict.faults} == {(2, 2), (3, 3)}
    assert (verdict.complete, verdict.missing["count"], verdict.total) == (False, 3, 4)
    assert repr(verdict).endswith(verdict.reason)


def test_a_search_that_outlasts_its_head_start_still_counts_what_is_missing():
    verdict = lab.verify("queens 13", lab.solve("queens 13"), complete=True)
    assert (verdict.missing["count"], verdict.missing["exact"]) == (73711, True)


def test_no_solutions_are_complete_only_where_none_exists():
    assert lab.verify("queens 3", [], complete=True).status == "valid"
    assert lab.verify("queens 4", [], complete=True).status == "invalid"


def test_the_options_are_the_commands(write, command):
    both = write("both.txt", "2 4 1 3\n3 1 4 2\n")
    assert lab.verify("queens 4", both, unique=True).repeated == 1
    assert lab.verify("queens 4", "both.txt", base=0).valid == 0
    log = "".join(f"put {col} in {row}\n" for row, col in enumerate([2, 4, 1, 3], 1))
    assert lab.verify("queens 4", log, pattern="put {col} in {row}").valid == 1
    model = "s SATISFIABLE\nv 12 24 31 43 0\n"
    assert lab.verify("queens 4", model, variables="10*row+col").valid == 1
    assert lab.verify("queens 4", both, complete=True, certificate="proof").certificate
    assert command("recheck", "proof").stdout


@pytest.mark.parametrize(
    ("solutions", "options", "cause"),
    [
        (4, {}, "must be a list"),
        ([[object()]], {}, "no item of a solution"),
        ("lost.txt", {}, r"cannot read lost\.txt"),
        ("p cnf 2 1\n1 2 0\n", {}, "audit"),
        ([], {"base": 2}, "base must be"),
        ([], {"pattern": "{rank}"}, "rank"),
        ([], {"certificate": "proof"}, "complete"),
    ],
)
def test_what_cannot_be_verified_is_refused(solutions, options, cause):
    with pytest.raises(ValueError, match=cause):
        lab.verify("queens 4", solutions, **options)
