"""One checked solution."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, overload

from . import _native

# A notebook would store and draw megabytes for a solution with more items.
_MOST_DRAWN = 10_000
_MOST_IN_REPR = 200


class Solution(Sequence[Any]):
    """A solution that has passed the checker. In a notebook it draws itself.

    It is the sequence of its `line` items, and equals a list or tuple of them: each row's column
    from 1 for queens, squares such as ``"a1"`` for a tour, digits for a Sudoku, and rows of labels
    for a tiling. `str` gives its board.
    """

    def __init__(self, found: _native.Found) -> None:
        self._found = found

    @cached_property
    def _items(self) -> list[Any]:
        return self._found.items()

    @property
    def puzzle(self) -> str:
        """Its puzzle, in words that need no file."""
        return self._found.puzzle.words()

    @property
    def line(self) -> str:
        """The solution on one line, as the command lists it."""
        return self._found.show("line", False).rstrip("\n")

    def svg(self, *, numbers: bool = False) -> str:
        """Draw it as an SVG document, with `numbers` on the moves of a tour if they are wanted."""
        return self._found.show("svg", bool(numbers))

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __bool__(self) -> bool:
        # A solution without items is still not None.
        return True

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Solution, list, tuple)):
            return NotImplemented
        return self._items == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self._items))

    def __str__(self) -> str:
        return self._found.show(None, False).rstrip("\n")

    def __repr__(self) -> str:
        line = self.line
        cut = "…" if len(line) > _MOST_IN_REPR else ""
        return f"<Solution of {self._found.puzzle.title()}: {line[:_MOST_IN_REPR]}{cut}>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg() if self._found.size() <= _MOST_DRAWN else None
        except ValueError:
            return None
