"""Puzzles as CNF."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property

from . import _native, _options, _page, _words
from ._solution import Solution
from ._sources import clause_line, literals


class Formula:
    """A puzzle as CNF. Iterating over it gives its clauses.

    Attributes:
        dimacs: The text that ``puzzlelab encode`` writes.
        encoding: The name of its encoding.
        variables: The number of variables, which count from 1.
    """

    def __init__(
        self, puzzle: _native.Puzzle, dimacs: str, encoding: str, variables: int, clauses: int
    ) -> None:
        self.dimacs = dimacs
        self.encoding = encoding
        self.variables = variables
        self._puzzle = puzzle
        self._len = clauses

    @property
    def puzzle(self) -> str:
        """Its puzzle, in words that need no file."""
        return self._puzzle.words()

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The clauses as lists of ints, as PySAT takes them."""
        lines = (line for line in self.dimacs.split("\n") if line and line[0] not in "cp")
        return [[int(word) for word in line.split()[:-1]] for line in lines]

    @cached_property
    def names(self) -> dict[int, str]:
        """The puzzle variables' names, such as ``{1: "queen(a8)"}``. The rest are auxiliary."""
        lines = (line for line in self.dimacs.split("\n") if line.startswith("c varname "))
        return {int(number): name for *_, number, name in (line.split(" ", 3) for line in lines)}

    @cached_property
    def _decoder(self) -> _native.Decoder:
        return _native.Decoder(self._puzzle, self.dimacs)

    def decode(self, model: Iterable[int] | str | None) -> Solution | None:
        """Turn a model into a checked solution.

        `model` is a list of literals, or what a solver printed. None, which PySAT gives where there
        is no model, and a solver's "unsatisfiable" give None.
        """
        if model is None:
            return None
        if not isinstance(model, str):
            given = literals(model, "the model")
            # A solver that got only the clauses does not know of later variables that are in none.
            if len(given) == max(map(abs, given), default=0):
                given += [-number for number in range(len(given) + 1, len(self.names) + 1)]
            model = f"v {clause_line(given)}"
        found = self._decoder.decode(model)
        return None if found is None else Solution(found)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as a DIMACS file."""
        _page.save(self.dimacs, path)

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.clauses)

    def __len__(self) -> int:
        return self._len

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_decoder"}

    def __repr__(self) -> str:
        size = f"{self.variables} variables, {self._len} clauses"
        return f"<Formula of {self._puzzle.title()}: {self.encoding}, {size}>"


def encode(
    puzzle: str,
    *,
    encoding: str | None = None,
    break_symmetry: bool = False,
    timeout: float | None = None,
    max_memory: int | str | None = None,
) -> Formula:
    """Write a puzzle as CNF with exactly one model for each solution.

    With `break_symmetry`, only some solutions have a model: at least one of each class.

    >>> encode("queens 4", encoding="pairwise")
    <Formula of queens 4: pairwise, 16 variables, 84 clauses>
    """
    built = _words.read(puzzle)
    limits = _options.limits(timeout, max_memory, None, 0)
    return Formula(built, *_native.encode(built, encoding, bool(break_symmetry), limits))
