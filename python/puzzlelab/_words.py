"""From words to puzzles."""

from __future__ import annotations

import warnings

from . import _native
from ._errors import PuzzleWarning


def warn(notes: list[str], depth: int = 1) -> None:
    """Warn at the user's line, which is `depth` calls above the caller."""
    for note in notes:
        warnings.warn(note, PuzzleWarning, stacklevel=depth + 2)


def checked(words: str) -> str:
    """Return `words`, if they are text."""
    if not isinstance(words, str):
        raise ValueError(f"a puzzle is its words, such as 'queens 8', not {words!r:.60}")
    return words


def read(words: str) -> _native.Puzzle:
    """Build one puzzle, for a public function."""
    puzzle, notes = _native.Puzzle.read(checked(words))
    warn(notes, depth=2)
    return puzzle


def puzzles(words: str) -> list[str]:
    """Spell out each puzzle of some sizes, ranges and files, in words that need no file.

    This is the way through a file of many Sudokus.

    >>> puzzles("tour 5..6 --closed")
    ['tour 5x5 --closed', 'tour 6x6 --closed']
    """
    found, notes = _native.puzzles(checked(words))
    warn(notes)
    return found
