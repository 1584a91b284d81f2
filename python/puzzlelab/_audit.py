"""Whether someone's own CNF is an exact encoding of a puzzle."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, Literal

from . import _native, _options, _page, _sources, _words
from ._errors import Stopped
from ._report import Report


class Audit(Report):
    """The verdict on a formula. In a notebook it shows its faults on the board.

    Attributes:
        puzzle: The puzzle's words.
        file: The formula's file.
        status: ``"exact"`` or ``"wrong"``; ``"stopped"`` only in `Stopped.report`.
        reason: The verdict in a sentence.
        numbering: Which variable says what.
        sound: Whether every model spells a solution.
        complete: Whether every solution has a model.
        allows: A bad model: its true puzzle ``variables``, their ``names``, and the ``reason``.
        loses: A lost ``solution``, and the ``lines`` and ``clauses`` that rule it out. Of a list,
            line k is ``clauses[k - 1]``.
        solutions: How many values of the puzzle variables have a model.
        models: How many models there are over all variables.
        notes: Whatever else the author should know.
    """

    _DECIMAL = ("solutions", "models")

    puzzle: str
    file: str | None
    status: Literal["exact", "wrong", "stopped"]
    reason: str
    numbering: str | None
    sound: bool | None
    complete: bool | None
    allows: dict[str, Any] | None
    loses: dict[str, Any] | None
    solutions: int | None
    models: int | None
    notes: list[str]

    def __init__(self, fields: str, text: str, page: str) -> None:
        super().__init__(fields, text)
        self._page = page

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the verdict and its boards as an HTML page."""
        _page.save(self._page, path)

    def _repr_html_(self) -> str:
        return _page.frame(self._page, "The audit of a formula")


def audit(
    puzzle: str,
    formula: Iterable[Iterable[int]] | _sources.File,
    *,
    variables: str | None = None,
    map: _sources.NameMap | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Audit:
    """Decide whether a CNF has exactly the puzzle's solutions.

    `formula` is lists of ints, a PySAT ``CNF``, DIMACS text, or a file. Its numbering is inferred,
    unless `variables` gives it as arithmetic, such as ``"10*row+col"``, or `map` by names, such as
    ``{17: "queen(a6)"}``. ``help(puzzlelab)`` has the other keywords.

    Raises:
        ValueError: The formula cannot be read, or its numbering is not known.
        Stopped: No fault was found, but a limit left the rest unknown.

    >>> rooks = [[1, 2], [3, 4], [-1, -3], [-2, -4]]
    >>> verdict = audit("queens 2", rooks)
    >>> verdict.status, verdict.sound
    ('wrong', False)
    """
    built = _words.read(puzzle)
    source = _sources.document(formula)
    report = _native.audit(
        built,
        _sources.dimacs(formula) if source is None else source,
        source is None,
        _sources.numbering(variables, map),
        _options.limits(timeout, max_memory, threads, seed),
    )
    verdict = Audit(*report)
    if verdict.status == "stopped":
        raise Stopped(verdict.reason, verdict)
    return verdict
