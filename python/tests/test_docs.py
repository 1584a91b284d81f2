"""The examples in the docstrings and in docs/python.md are run."""

import doctest
from pathlib import Path

import pytest

import puzzlelab as lab


@pytest.mark.parametrize("name", lab.__all__)
def test_every_public_name_has_a_docstring(name):
    assert getattr(lab, name).__doc__


def test_the_docstrings_are_true():
    failed, attempted = doctest.testmod(lab, globs=dict(vars(lab)))
    assert failed == 0
    assert attempted > 10


def test_the_page_is_true():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    text = page.read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert failed == 0
    assert attempted > 5
