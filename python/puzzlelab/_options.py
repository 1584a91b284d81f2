"""Checking the keywords that several functions share."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping

from . import _native

_MOST = 2**64 - 1
_MOST_THREADS = 1024


def bounded(name: str, value: int, least: int, most: int = _MOST) -> int:
    """Return `value`, if it is a whole number in the range."""
    try:
        if least <= (number := operator.index(value)) <= most:
            return number
    except TypeError:
        pass
    raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")


def limits(
    timeout: float | None, max_memory: int | str | None, threads: int | None, seed: int
) -> _native.Limits:
    """Gather what a run may spend."""
    return _native.Limits(
        timeout,
        None if max_memory is None else str(max_memory),
        None if threads is None else bounded("threads", threads, 1, _MOST_THREADS),
        bounded("seed", seed, 0),
    )


def definitions(commands: Mapping[str, str] | None) -> list[str]:
    """Write named commands as the command line takes them."""
    if commands is not None and not isinstance(commands, Mapping):
        raise ValueError(f"give a dict from names to commands, not {commands!r}")
    return [f"{name}={command}" for name, command in (commands or {}).items()]


def engine(
    name: str,
    encoding: str | None = None,
    break_symmetry: bool = False,
    solvers: Mapping[str, str] | None = None,
) -> _native.Engine:
    """Choose an engine."""
    return _native.Engine(name, encoding, bool(break_symmetry), definitions(solvers))


def names(engines: str | Iterable[str]) -> list[str]:
    """List engines that are given one by one, or with commas between them."""
    return [name.strip() for name in (engines.split(",") if isinstance(engines, str) else engines)]
