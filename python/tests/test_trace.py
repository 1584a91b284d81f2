"""`trace`."""

import json

import pytest

import puzzlelab as lab


@pytest.mark.parametrize("engine", ["textbook", "dpll:pairwise", "cdcl:pairwise"])
def test_the_steps_are_the_commands(command, engine):
    words = ["trace", "queens", "6", "--engine", engine]
    *steps, result = map(json.loads, command(*words, "--format", "json").stdout.splitlines())
    trace = lab.trace("queens 6", engine=engine)
    assert trace.steps == [{"engine": engine, **step} for step in steps]
    assert trace.results[0]["solution"] == result["solution"]
    assert f"{trace}\n" == command(*words).stdout


def test_a_race_shapes_only_the_formula():
    trace = lab.trace("queens 5", engines="textbook,cdcl", encoding="sequential")
    assert [result["engine"] for result in trace.results] == ["textbook", "cdcl:sequential"]


def test_a_limit_on_steps_keeps_those_steps():
    trace = lab.trace("queens 8", limit=7)
    assert (len(trace.steps), trace.results[0]["status"]) == (7, "stopped")
    assert len(lab.trace("queens 30").steps) == 20_000


def test_a_board_too_large_to_play_still_has_steps():
    trace = lab.trace("queens 200", limit=3)
    assert (len(trace.steps), trace._repr_html_()) == (3, None)
    with pytest.raises(ValueError, match="sides up to 100"):
        trace.save("page.html")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"engine": "sat"}, "does not show its steps"),
        ({"engines": []}, "one engine or two"),
        ({"engines": "textbook,dpll,cdcl"}, "one engine or two"),
        ({"engine": "dpll", "engines": ["cdcl"]}, "not both"),
        ({"encoding": "product"}, "shape a formula"),
        ({"limit": 0}, "limit must be"),
    ],
)
def test_what_cannot_be_traced_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        lab.trace("queens 4", **options)
