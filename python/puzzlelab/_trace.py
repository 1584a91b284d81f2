"""A search, step by step."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from . import _native, _options, _page, _words


class Trace:
    """The steps of one search, or of two. In a notebook it plays them on the board.

    `str` gives a line for each step.

    Attributes:
        steps: A dict for each step, with ``engine``, ``step``, ``action`` and ``text``, and the
            further fields of ``puzzlelab trace --format json``. A second search follows the first.
        results: A dict for each search, with ``engine``, ``status``, ``stats`` and any
            ``solution``. One that reached the limit on its steps is "stopped".
    """

    def __init__(
        self, searches: list[tuple[str, str, str]], page: str | None, obstacle: str | None
    ) -> None:
        self.steps: list[dict[str, Any]] = []
        self.results: list[dict[str, Any]] = []
        self._page, self._obstacle = page, obstacle
        self._lines: list[str] = []
        self._summaries: list[str] = []
        for steps, result, ending in searches:
            self.results.append(json.loads(result))
            engine = self.results[-1]["engine"]
            own = [{"engine": engine, **step} for step in json.loads(steps)]
            self.steps += own
            self._lines += [f"== {engine}"] if len(searches) > 1 else []
            self._lines += [*(step["text"] for step in own), ending]
            self._summaries.append(f"{engine}, {len(own)} steps, {ending:.200}")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the player as an HTML page."""
        if self._page is None:
            raise ValueError(self._obstacle)
        _page.save(self._page, path)

    def __str__(self) -> str:
        return "\n".join(self._lines)

    def __repr__(self) -> str:
        obstacle = [] if self._obstacle is None else [self._obstacle]
        return f"<Trace: {'; '.join(self._summaries + obstacle)}>"

    def _repr_html_(self) -> str | None:
        return self._page and _page.frame(self._page, "A search, step by step", plays=True)


def trace(
    puzzle: str,
    *,
    engine: str = "auto",
    engines: str | Iterable[str] | None = None,
    limit: int | None = 20_000,
    encoding: str | None = None,
    break_symmetry: bool = False,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    seed: int = 0,
) -> Trace:
    """Record each step of a search, up to its first solution or to `limit` steps.

    `engine` is ``textbook``, ``warnsdorff``, ``dpll`` or ``cdcl``. Two `engines` play side by side,
    and each gets the limits in full. The player holds 20,000 steps of each. ``help(puzzlelab)`` has
    the other keywords.

    >>> trace("queens 4", engine="textbook").results[0]["solution"]
    [2, 4, 1, 3]
    """
    built = _words.read(puzzle)
    if engines is not None and engine != "auto":
        raise ValueError("give engine or engines, but not both")
    names = _options.names(engine if engines is None else engines)
    steps = None if limit is None else _options.bounded("limit", limit, 1)
    # Beside an engine with a formula, one without is not asked to shape it.
    shaped = [name for name in names if _options.engine(name).has_formula()] or names
    chosen = [
        _options.engine(name, encoding, break_symmetry) if name in shaped else _options.engine(name)
        for name in names
    ]
    limits = _options.limits(timeout, max_memory, 1, seed)
    return Trace(*_native.trace(built, chosen, steps, limits))
