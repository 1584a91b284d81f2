"""Solving, counting and listing."""

import copy
import itertools
import json
import pickle
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

import puzzlelab as lab


def test_queens_are_those_that_brute_force_finds():
    def is_peaceful(columns):
        return all(len({c + sign * r for r, c in enumerate(columns)}) == 7 for sign in (1, -1))

    expected = set(filter(is_peaceful, itertools.permutations(range(1, 8))))
    for engine in ["auto", "textbook", "backtrack", "sat", "cdcl:product"]:
        assert set(lab.solutions("queens 7", engine=engine)) == expected
        assert lab.count("queens 7", engine=engine) == len(expected)


def test_every_family_is_solved_listed_and_counted_alike(solvable):
    listed = list(lab.solutions(solvable))
    assert len(listed) == lab.count(solvable) == lab.count(solvable, engine="sat") > 0
    assert lab.solve(solvable) in listed
    assert lab.count(listed[0].puzzle) == len(listed)


@pytest.mark.parametrize("words", ["queens 9", "tour 6x6 --closed", "tiling 10x6", "langford 7"])
def test_a_solution_is_the_commands(command, words):
    def printed(form):
        return command("solve", *words.split(), "--seed", "3", "--format", form).stdout

    solution = lab.solve(words, seed=3)
    assert list(solution) == json.loads(printed("json"))["solution"]
    assert solution.line + "\n" == printed("line")
    assert str(solution) + "\n" == command("solve", *words.split(), "--seed", "3").stdout
    assert solution._repr_svg_() == printed("svg")


def test_a_solution_is_a_sequence():
    solution = lab.solve("queens 6", engine="textbook")
    assert (len(solution), solution[0], solution[-1], solution[1:3]) == (6, 2, 5, [4, 6])
    assert solution == [2, 4, 6, 1, 3, 5] != lab.solve("queens 6 --place c6")
    assert solution != "2 4 6 1 3 5"


def test_a_picture_has_numbers_only_on_a_tour():
    tour = lab.solve("tour 5x5")
    assert "25" in ElementTree.fromstring(tour.svg(numbers=True)).itertext()
    assert "25" not in ElementTree.fromstring(tour.svg()).itertext()
    with pytest.raises(ValueError, match="picture of a tour"):
        lab.solve("queens 8").svg(numbers=True)


def test_a_huge_solution_is_short_in_a_notebook():
    solution = lab.solve("queens 100000")
    assert sorted(solution) == list(range(1, 100_001))
    assert solution._repr_svg_() is None
    assert len(repr(solution)) < 300


def test_no_solution_has_a_reason():
    assert lab.solve("tour 7x7 --closed") is None
    assert lab.count("pigeonhole 3") == 0
    assert list(lab.solutions("queens 3")) == []
    answer = lab.answer("tour 7x7 --closed")
    assert (answer.status, answer.solution) == ("impossible", None)
    assert "24 light and 25 dark" in answer.reason


def test_an_answer_has_the_engine_and_its_work():
    answer = lab.answer("queens 8", task="count", engine="sat", encoding="product", unique=True)
    assert (answer.engine, answer.count, answer["unique"]) == ("sat:product", 12, True)
    assert answer.stats["conflicts"] > 0
    assert "reason" not in answer
    assert not hasattr(answer, "reasons")


def test_a_count_is_exact_at_any_size():
    # The domino tilings of a strip two squares wide are the Fibonacci numbers.
    a, b = 1, 1
    for _ in range(400):
        a, b = b, a + b
    assert lab.count("tiling 2x400 --tiles dominoes --reuse") == a


def test_breaking_symmetry_and_threads_change_no_result():
    assert lab.count("queens 8", engine="sat", break_symmetry=True) == 92
    assert lab.count("queens 12", threads=1) == lab.count("queens 12", threads=3) == 14200
    assert lab.solve("tiling 10x6", threads=1) == lab.solve("tiling 10x6", threads=4)


def test_the_seed_decides_a_random_search():
    first, again, other = (lab.solve("queens 200 --place a1", seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_limit_and_unique_shorten_a_list():
    whole = list(lab.solutions("queens 8"))
    assert list(lab.solutions("queens 8", limit=5)) == whole[:5]
    assert list(lab.solutions("queens 8", limit=0)) == []
    assert len(list(lab.solutions("queens 8", unique=True, limit=500))) == 12


def test_a_long_list_has_every_solution_once():
    assert len({solution.line for solution in lab.solutions("queens 12")}) == 14200


def test_an_outside_solver_is_run_and_believed_only_with_a_model(write):
    write("solver.py", "print('s SATISFIABLE'); print('v 2 8 9 15 0')")
    options = {
        "engine": "sat@mine",
        "solvers": {"mine": f"{shlex.quote(sys.executable)} solver.py"},
    }
    assert lab.solve("queens 4", encoding="pairwise", **options) == [2, 4, 1, 3]
    with pytest.raises(ValueError, match="mine"):
        lab.solve("queens 5", **options)


def test_a_certificate_passes_recheck(command):
    assert lab.solve("queens 3", engine="sat", certificate=Path("proof")) is None
    assert command("recheck", "proof").stdout


def test_threads_search_side_by_side():
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda n: lab.count(f"queens {n}", engine="textbook"), range(4, 12))
    assert list(counts) == [2, 10, 4, 40, 92, 352, 724, 2680]


def test_results_can_be_pickled_and_copied():
    formula = lab.encode("queens 4")
    solution = formula.decode([2, 8, 9, 15])
    for result in [
        solution,
        formula,
        lab.answer("tour 5x5"),
        lab.audit("queens 4", formula),
        lab.verify("queens 4", [solution]),
        lab.compare("queens 4"),
        lab.trace("queens 4"),
    ]:
        assert (
            repr(pickle.loads(pickle.dumps(result))) == repr(copy.deepcopy(result)) == repr(result)
        )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"engine": "fast"}, "unknown engine 'fast'"),
        ({"engine": "warnsdorff"}, "is for tours"),
        ({"engine": "sat", "encoding": "best"}, "unknown encoding 'best'"),
        ({"engine": "sat:product", "encoding": "pairwise"}, "has an encoding already"),
        ({"engine": "sat@no-such-solver"}, "no-such-solver"),
        ({"encoding": "pairwise"}, "with the engine sat"),
        ({"break_symmetry": True}, "with the engine sat"),
        ({"solvers": ["cadical"]}, "dict"),
        ({"timeout": 0}, "above 0"),
        ({"timeout": float("nan")}, "above 0"),
        ({"threads": 0}, "threads must be"),
        ({"threads": 1.5}, "threads must be"),
        ({"seed": -1}, "seed must be"),
        ({"seed": 2**64}, "seed must be"),
        ({"max_memory": "lots"}, "no amount of memory"),
    ],
)
@pytest.mark.parametrize(
    "call", [lab.solve, lab.count, lambda *a, **k: list(lab.solutions(*a, **k))]
)
def test_a_bad_option_is_named(call, options, cause):
    with pytest.raises(ValueError, match=cause):
        call("queens 6", **options)


def test_a_list_refuses_bad_input_before_its_first_solution():
    with pytest.raises(ValueError, match="cannot list"):
        lab.solutions("queens 8", engine="construct")
    with pytest.raises(ValueError, match="limit must be"):
        lab.solutions("queens 8", limit=-1)
