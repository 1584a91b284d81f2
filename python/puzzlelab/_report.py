"""Results that have the fields of the command's JSON reports."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, ClassVar


def whole(digits: str) -> int:
    """Read a count. `int` alone refuses one of more than 4300 digits."""
    return int(Decimal(digits))


class Report(Mapping[str, Any]):
    """The fields of a JSON report, as attributes and as a mapping. Counts are ints.

    A field that the report leaves out is None as an attribute, and absent from the mapping.
    """

    _DECIMAL: ClassVar[tuple[str, ...]] = ()

    def __init__(self, fields: str, text: str) -> None:
        self._fields: dict[str, Any] = json.loads(fields)
        self._text = text.rstrip("\n")
        for name in self._fields.keys() & self._DECIMAL:
            self._fields[name] = whole(self._fields[name])

    def __getattr__(self, name: str) -> Any:
        if name[:1] != "_" and (name in self._fields or name in type(self).__annotations__):
            return self._fields.get(name)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._fields})

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __repr__(self) -> str:
        return self._text
