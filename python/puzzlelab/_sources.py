"""A user's formula, solutions or numbering, as the text or the file that the library reads."""

from __future__ import annotations

import json
import operator
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any, Union

from ._solution import Solution

File = Union[str, "os.PathLike[str]", IO[str]]
"""A path, an open file, or the text itself."""

NameMap = Union[Mapping[int, str], Mapping[str, int], File]

_MOST_VARIABLES = 2**31 - 1
_EXTENSION = re.compile(r"[^.\s]\.[a-z]\w{0,5}$")


def document(source: object) -> str | Path | None:
    """Return the text or the path that `source` is, or None if it holds Python's own values.

    A string is a path if there is such a file, or if it is one line that ends in an extension.
    """
    if hasattr(source, "read"):
        source = source.read()
    elif isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        return Path(source)
    if isinstance(source, bytes):
        return source.decode()
    return source if isinstance(source, str) else None


def _is_path(text: str) -> bool:
    return "\n" not in text and (os.path.isfile(text) or bool(_EXTENSION.search(text)))


def each(items: Any, what: str) -> list[Any]:
    """List `items`, which must be iterable."""
    if not isinstance(items, Iterable):
        raise ValueError(f"{what} must be a list, not {items!r:.60}")
    return [item for item in items]  # noqa: C416 (`list` would not heed Ctrl-C)


def literals(clause: Any, what: str) -> list[int]:
    """List literals that a solver would take."""
    try:
        numbers = [operator.index(literal) for literal in clause]
    except TypeError:
        raise ValueError(f"{what} must be a list of ints, not {clause!r:.60}") from None
    if 0 in numbers:
        raise ValueError(f"{what} has the literal 0, but variables count from 1")
    if max(map(abs, numbers), default=0) > _MOST_VARIABLES:
        raise ValueError(f"{what} has too large a literal: the limit is {_MOST_VARIABLES}")
    return numbers


def clause_line(clause: list[int]) -> str:
    """Write literals as a line of DIMACS."""
    return " ".join(map(str, [*clause, 0]))


def dimacs(formula: Any) -> str:
    """Write clauses without a header, so that the k-th is on line k."""
    if getattr(formula, "atmosts", None):
        raise ValueError("the formula has cardinality constraints: encode them as clauses")
    clauses = each(getattr(formula, "clauses", formula), "the formula")
    lines = [clause_line(literals(clause, f"clause {k}")) for k, clause in enumerate(clauses, 1)]
    return "\n".join(lines) or "p cnf 0 0"


def listing(solutions: Any, *, has_rows: bool) -> str:
    """Write solutions, so that the k-th is on line k. One solution alone is a list of one.

    Where a solution `has_rows`, as a tiling does, its items are rows of labels.
    """
    if hasattr(solutions, "to_numpy"):
        # Iterating over a data frame gives the names of its columns.
        solutions = solutions.to_numpy()
    is_one = isinstance(solutions, (Solution, Mapping))
    items = [solutions] if is_one else each(solutions, "the solutions")
    if items and not any(isinstance(item, Iterable) for item in items):
        items = [items]
    return "".join(f"{_line(item, has_rows)}\n" for item in items)


def _line(solution: object, has_rows: bool) -> str:
    if isinstance(solution, Solution):
        return solution.line
    if isinstance(solution, str):
        return solution.rstrip("\n")
    if (
        has_rows
        and isinstance(solution, (list, tuple))
        and all(isinstance(row, str) for row in solution)
    ):
        return "/".join(solution)
    return json.dumps(solution, ensure_ascii=False, default=_plain)


def _plain(value: Any) -> Any:
    """Turn what JSON lacks, such as a range or NumPy's values, into lists and ints."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise ValueError(f"{value!r:.60} is no item of a solution")


def numbering(variables: str | None, names: NameMap | None) -> tuple[str | None, str | Path | None]:
    """Prepare the keywords `variables` and `map`."""
    if variables is not None and not isinstance(variables, str):
        raise ValueError("variables is a formula such as '10*row+col': give a dict as map")
    if isinstance(names, Mapping):
        pairs = ((b, a) if isinstance(a, str) else (a, b) for a, b in names.items())
        return variables, "\n".join(f"{number} {name}" for number, name in pairs)
    text = document(names)
    if text is None and names is not None:
        raise ValueError("map is a dict such as {17: 'queen(a6)'}, or a file")
    return variables, text
