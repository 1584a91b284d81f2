"""The package's own exception and warning."""

from __future__ import annotations

from ._report import Report


class Stopped(Exception):
    """A limit was reached, so the answer is unknown. It never means "no solution".

    Attributes:
        report: What `audit` or `verify` had established by then, or else None.
    """

    def __init__(self, reason: str, report: Report | None = None) -> None:
        super().__init__(reason)
        self.report = report


class PuzzleWarning(UserWarning):
    """A note on how a puzzle's file was read, such as a part that was passed over."""
