"""Solving, counting and listing."""

from __future__ import annotations

import os
from collections.abc import Generator, Mapping
from typing import Any, Literal

from . import _native, _options, _words
from ._report import Report
from ._solution import Solution


def solve(
    puzzle: str,
    *,
    engine: str = "auto",
    encoding: str | None = None,
    break_symmetry: bool = False,
    solvers: Mapping[str, str] | None = None,
    certificate: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Solution | None:
    """Find one solution, or return None if there is none. `answer` also says why.

    With ``engine="sat"``, the folder `certificate` gets a checked proof of "no solution".
    ``help(puzzlelab)`` has the other keywords.

    >>> solve("queens 6", engine="textbook")
    <Solution of queens 6: 2 4 6 1 3 5>
    >>> solve("tour 7x7 --closed") is None
    True
    """
    found, _ = _native.solve(
        _words.read(puzzle),
        _options.engine(engine, encoding, break_symmetry, solvers),
        certificate,
        _options.limits(timeout, max_memory, threads, seed),
    )
    return None if found is None else Solution(found)


def count(
    puzzle: str,
    *,
    engine: str = "auto",
    unique: bool = False,
    encoding: str | None = None,
    break_symmetry: bool = False,
    solvers: Mapping[str, str] | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> int:
    """Count the solutions exactly. ``help(puzzlelab)`` has the keywords.

    >>> count("tour 6x6 --closed"), count("queens 8", unique=True)
    (9862, 12)
    """
    number, _ = _native.count(
        _words.read(puzzle),
        _options.engine(engine, encoding, break_symmetry, solvers),
        bool(unique),
        _options.limits(timeout, max_memory, threads, seed),
    )
    return int.from_bytes(number, "little")


def solutions(
    puzzle: str,
    *,
    engine: str = "auto",
    unique: bool = False,
    limit: int | None = None,
    encoding: str | None = None,
    break_symmetry: bool = False,
    solvers: Mapping[str, str] | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Generator[Solution, None, None]:
    """Yield the solutions, or the first `limit` of them, as they are asked for.

    The search and its `timeout` start at the first request. It ends when the iterator is closed or
    dropped. ``help(puzzlelab)`` has the other keywords.

    >>> [solution.line for solution in solutions("queens 4", engine="textbook")]
    ['2 4 1 3', '3 1 4 2']
    """
    listing = _native.Listing(
        _words.read(puzzle),
        _options.engine(engine, encoding, break_symmetry, solvers),
        bool(unique),
        _options.limits(timeout, max_memory, threads, seed),
    )
    return _drain(listing, None if limit is None else _options.bounded("limit", limit, 0))


def _drain(listing: _native.Listing, limit: int | None) -> Generator[Solution, None, None]:
    taken = 0
    try:
        while taken != limit and (found := listing.next()) is not None:
            taken += 1
            yield Solution(found)
    finally:
        listing.close()


class Answer(Report):
    """All that a run found.

    Attributes:
        puzzle: The puzzle's words.
        engine: The engine that answered.
        status: ``"solved"`` or ``"impossible"``.
        reason: Why there is no solution.
        solution: One solution, where the task was to solve.
        count: The number of solutions, where the task was to count.
        stats: The work done: ``seconds``, and figures such as ``nodes`` or ``conflicts``.
    """

    puzzle: str
    engine: str
    status: Literal["solved", "impossible"]
    reason: str | None
    solution: Solution | None
    count: int | None
    stats: dict[str, Any]

    def __init__(self, fields: str, **known: Solution | int) -> None:
        super().__init__(fields, "")
        self._fields.update(known)

    def __repr__(self) -> str:
        return f"Answer({self._fields!r})"


def answer(
    puzzle: str,
    *,
    task: Literal["solve", "count"] = "solve",
    engine: str = "auto",
    unique: bool = False,
    encoding: str | None = None,
    break_symmetry: bool = False,
    solvers: Mapping[str, str] | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Answer:
    """Solve or count, and also report the engine, its work, and why there is no solution.

    ``help(puzzlelab)`` has the keywords.

    >>> answer("queens 8", engine="textbook").stats["nodes"]
    113
    """
    built = _words.read(puzzle)
    chosen = _options.engine(engine, encoding, break_symmetry, solvers)
    limits = _options.limits(timeout, max_memory, threads, seed)
    if task == "count":
        number, fields = _native.count(built, chosen, bool(unique), limits)
        return Answer(fields, count=int.from_bytes(number, "little"))
    if task != "solve":
        raise ValueError(f"unknown task {task!r}: use solve or count")
    if unique:
        raise ValueError("unique goes with the task count")
    found, fields = _native.solve(built, chosen, None, limits)
    return Answer(fields) if found is None else Answer(fields, solution=Solution(found))
