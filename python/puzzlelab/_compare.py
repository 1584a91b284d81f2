"""Several engines on the same puzzles, timed and cross-checked."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _native, _options, _page, _sources, _words
from ._report import Report, whole

_MOST_RUNS = 10_000


class Comparison(Report):
    """The result of `compare`. In a notebook it shows its verdict, charts and table.

    Attributes:
        rows: A flat dict for each engine on each puzzle, as pandas takes them: ``puzzle``,
            ``engine``, ``outcome``, ``count``, ``seconds``, ``ratio``, and work such as ``nodes``.
            What is not known is absent. A run that reached a limit has the ``status`` "stopped".
        task: What the engines did.
        cross_check: ``"agree"``, ``"disagree"`` or ``"not cross-checked"``.
        verdict: The same in sentences, with the worst news first.
        disagreements: The evidence of each.
        summary: A dict for each engine, with the puzzles that it ``solved`` and its ``par2``.
    """

    rows: list[dict[str, Any]]
    task: str
    cross_check: str
    verdict: list[str]
    disagreements: list[dict[str, Any]]
    summary: list[dict[str, Any]]

    def __init__(self, fields: str, text: str, page: str) -> None:
        super().__init__(fields, text)
        self._page = page
        for row in self.rows:
            del row["schema"]
            row.update(row.pop("stats", {}))
            if "count" in row:
                row["count"] = whole(row["count"])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the verdict, the charts and the table as an HTML page."""
        _page.save(self._page, path)

    def _repr_html_(self) -> str:
        return _page.frame(self._page, "A comparison of engines")


def compare(
    puzzles: str | Iterable[str],
    *,
    task: Literal["solve", "list", "count"] = "solve",
    engines: str | Iterable[str] | None = None,
    programs: Mapping[str, str] | None = None,
    runs: int = 1,
    unique: bool = False,
    break_symmetry: bool = False,
    skip_larger: bool = False,
    solvers: Mapping[str, str] | None = None,
    timeout: float | None = 10,
    max_memory: int | str | None = None,
    threads: int | None = 1,
    seed: int = 0,
) -> Comparison:
    """Time several engines on the same puzzles, and check that they agree.

    The limits hold for each run, and one that reaches them is a row, not an exception. The runs
    share this process, so no memory is reported. ``help(puzzlelab)`` has the keywords that are
    not below.

    Args:
        puzzles: Words, or a list of them, with sizes, ranges and files: ``"queens 4..12"``.
        task: What the engines do.
        engines: Their names, such as ``["backtrack", "sat:product"]``. By default, backtracking
            against SAT.
        programs: Your own programs as further engines: ``{"mine": "python3 queens.py {n}"}``.
        runs: How often each engine runs on each puzzle. Each run takes the next seed, and times
            are medians.
        skip_larger: An engine that reaches a limit skips the rest of that range.

    >>> result = compare("queens 5..6", task="count", engines="backtrack,sat")
    >>> result.cross_check, [row["count"] for row in result.rows]
    ('agree', [10, 10, 4, 4])
    """
    lines = [puzzles] if isinstance(puzzles, str) else _sources.each(puzzles, "the puzzles")
    request = {
        "puzzles": [_words.checked(line) for line in lines],
        "task": task,
        "engines": [] if engines is None else _options.names(engines),
        "programs": _options.definitions(programs),
        "solvers": _options.definitions(solvers),
        "runs": _options.bounded("runs", runs, 1, _MOST_RUNS),
        "unique": bool(unique),
        "break_symmetry": bool(break_symmetry),
        "skip_larger": bool(skip_larger),
    }
    limits = _options.limits(timeout, max_memory, threads, seed)
    fields, text, page, notes = _native.compare(request, limits)
    _words.warn(notes)
    return Comparison(fields, text, page)
