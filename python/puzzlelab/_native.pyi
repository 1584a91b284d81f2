import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, final

from typing_extensions import Self

__all__ = [
    "VERSION",
    "Decoder",
    "Engine",
    "Found",
    "Limits",
    "Listing",
    "Puzzle",
    "audit",
    "compare",
    "count",
    "encode",
    "main",
    "puzzles",
    "solve",
    "trace",
    "verify",
]

VERSION: str

@final
class Puzzle:
    def __new__(cls, words: str) -> Self: ...
    def __getnewargs__(self) -> tuple[str]: ...
    @staticmethod
    def read(line: str) -> tuple[Puzzle, list[str]]: ...
    def words(self) -> str: ...
    def title(self) -> str: ...

@final
class Engine:
    def __new__(
        cls, name: str, encoding: str | None, break_symmetry: bool, solvers: Sequence[str]
    ) -> Self: ...
    def has_formula(self) -> bool: ...

@final
class Limits:
    def __new__(
        cls, timeout: float | None, max_memory: str | None, threads: int | None, seed: int
    ) -> Self: ...

@final
class Found:
    def __new__(cls, puzzle: Puzzle, items: Sequence[int]) -> Self: ...
    def __getnewargs__(self) -> tuple[Puzzle, list[int]]: ...
    @property
    def puzzle(self) -> Puzzle: ...
    def size(self) -> int: ...
    def items(self) -> list[Any]: ...
    def show(self, format: str | None, numbers: bool) -> str: ...

@final
class Listing:
    def __new__(cls, puzzle: Puzzle, engine: Engine, unique: bool, limits: Limits) -> Self: ...
    def next(self) -> Found | None: ...
    def close(self) -> None: ...

@final
class Decoder:
    def __new__(cls, puzzle: Puzzle, dimacs: str) -> Self: ...
    def decode(self, answer: str) -> Found | None: ...

def puzzles(line: str) -> tuple[list[str], list[str]]: ...
def solve(
    puzzle: Puzzle, engine: Engine, certificate: str | os.PathLike[str] | None, limits: Limits
) -> tuple[Found | None, str]: ...
def count(puzzle: Puzzle, engine: Engine, unique: bool, limits: Limits) -> tuple[bytes, str]: ...
def encode(
    puzzle: Puzzle, encoding: str | None, break_symmetry: bool, limits: Limits
) -> tuple[str, str, int, int]: ...
def audit(
    puzzle: Puzzle,
    formula: str | Path,
    is_listed: bool,
    numbering: tuple[str | None, str | Path | None],
    limits: Limits,
) -> tuple[str, str, str]: ...
def verify(
    puzzle: Puzzle,
    solutions: str | Path,
    question: Mapping[str, object],
    numbering: tuple[str | None, str | Path | None],
    limits: Limits,
) -> tuple[str, str]: ...
def compare(request: Mapping[str, object], limits: Limits) -> tuple[str, str, str, list[str]]: ...
def trace(
    puzzle: Puzzle, engines: Sequence[Engine], limit: int | None, limits: Limits
) -> tuple[list[tuple[str, str, str]], str | None, str | None]: ...
def main(arguments: Sequence[str], python: str, script: Sequence[str]) -> int: ...
