"""The lab's HTML pages, in a notebook and in files."""

from __future__ import annotations

import html
import os
from pathlib import Path

# The notebook runs this once the frame has loaded. A page that is longer still scrolls.
_FIT = (
    "const body = this.contentDocument.body;"
    "new ResizeObserver(() => this.style.height = body.offsetHeight + 'px').observe(body)"
)


def frame(page: str, title: str, *, plays: bool = False) -> str:
    """Put a page in a frame, which keeps its style apart from the notebook's.

    A page that `plays` may run its script, but cannot reach the notebook. Any other can be
    measured by the notebook, but runs no script.
    """
    still = f'sandbox="allow-same-origin allow-downloads" onload="{_FIT}"'
    rights = 'sandbox="allow-scripts"' if plays else still
    return (
        f'<div><iframe {rights} title="{html.escape(title)}" srcdoc="{html.escape(page)}" '
        'style="width: 100%; height: 680px; max-height: 1100px; border: 0"></iframe></div>'
    )


def save(text: str, path: str | os.PathLike[str]) -> None:
    """Write a file with the same bytes on every system."""
    Path(path).write_bytes(text.encode())
