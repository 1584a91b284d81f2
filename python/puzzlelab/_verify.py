"""Whether someone's own solutions are right, and whether any is missing."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _native, _options, _sources, _words
from ._errors import Stopped
from ._report import Report, whole


class Verdict(Report):
    """The verdict on some solutions. Its `repr` is the command's text, with each fault.

    Attributes:
        puzzle: The puzzle's words.
        file: The file of solutions.
        status: ``"valid"`` or ``"invalid"``; ``"stopped"`` only in `Stopped.report`.
        reason: The verdict in a sentence.
        read_as: How the solutions were read.
        base: The number that they count from.
        solutions: How many there are: the `valid`, the `wrong` and the `repeated`.
        faults: The ``solution``, from 1, the ``line`` and the ``reason`` of each fault.
        complete: Whether none is missing, if that was asked.
        engine: The engine that looked for missing solutions.
        total: How many solutions the puzzle has.
        missing: The ``count`` of those that are missing, and the ``first`` few.
        certificate: What was proved, and where the proof is.
        traits: How many valid tours are open, closed, symmetric and magic.
        tours: The traits of the first valid tours.
        notes: Whatever else the author should know.
    """

    _DECIMAL = ("total",)

    puzzle: str
    file: str | None
    status: Literal["valid", "invalid", "stopped"]
    reason: str
    read_as: str | None
    base: int | None
    solutions: int
    valid: int
    wrong: int
    repeated: int
    faults: list[dict[str, Any]]
    complete: bool | None
    engine: str | None
    total: int | None
    missing: dict[str, Any] | None
    certificate: str | None
    traits: dict[str, int] | None
    tours: list[dict[str, Any]] | None
    notes: list[str]

    def __init__(self, fields: str, text: str) -> None:
        super().__init__(fields, text)
        if self.missing is not None:
            self.missing["count"] = whole(self.missing["count"])


def verify(
    puzzle: str,
    solutions: Iterable[Any] | _sources.File,
    *,
    complete: bool = False,
    unique: bool = False,
    base: int | None = None,
    pattern: str | None = None,
    variables: str | None = None,
    map: _sources.NameMap | None = None,
    engine: str = "auto",
    solvers: Mapping[str, str] | None = None,
    certificate: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Verdict:
    """Check solutions against the rules.

    `solutions` is a list of solutions, a program's output, or a file, in any layout that
    ``puzzlelab verify`` reads. ``help(puzzlelab)`` has the keywords that are not below.

    Args:
        puzzle: The puzzle's words.
        solutions: Each is a `Solution`, a list of items, a board as a list of rows, or a line.
        complete: Every solution must be there, as `engine` finds them.
        unique: No two may be of one class.
        base: The first number, 0 or 1. By default, what most of the solutions use.
        pattern: Reads only what matches, as in ``"at {row},{col} on move {step}"``.
        variables: The numbering of a SAT solver's models, as for `audit`.
        map: The same by names, as for `audit`.
        certificate: With `complete`, the folder for a checked proof that none is missing.

    Raises:
        ValueError: Something may be a solution, but no reading fits it.
        Stopped: No fault was found, but a limit left the rest unknown.

    >>> verify("queens 4", [[2, 4, 1, 3]], complete=True).missing["first"]
    ['3 1 4 2']
    """
    built = _words.read(puzzle)
    chosen = _options.engine(engine, solvers=solvers)
    if certificate is not None and not complete:
        raise ValueError("certificate goes with complete=True")
    question = {
        "complete": chosen if complete else None,
        "unique": bool(unique),
        "base": None if base is None else _options.bounded("base", base, 0, 1),
        "pattern": pattern,
        "certificate": certificate,
    }
    source = _sources.document(solutions)
    if source is None:
        source = _sources.listing(solutions, has_rows=built.title().startswith("tiling "))
    report = _native.verify(
        built,
        source,
        question,
        _sources.numbering(variables, map),
        _options.limits(timeout, max_memory, threads, seed),
    )
    verdict = Verdict(*report)
    if verdict.status == "stopped":
        raise Stopped(verdict.reason, verdict)
    return verdict
