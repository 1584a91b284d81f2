"""What a small call costs, with all that Python and the module add to the search.

Run it against an optimised build: ``pip install ./python && python python/benches/small_calls.py``.
"""

import statistics
import time
from collections.abc import Callable

import puzzlelab as lab

CALLS = 5000
STATEMENTS: dict[str, Callable[[], object]] = {
    'count("queens 6")': lambda: lab.count("queens 6"),
    'solve("queens 8")': lambda: lab.solve("queens 8"),
    'solve("queens 8 --place a8")': lambda: lab.solve("queens 8 --place a8"),
    'solve("tour 5x5")': lambda: lab.solve("tour 5x5"),
    'count("sudoku 1..4.4.........2")': lambda: lab.count("sudoku 1..4.4.........2"),
    'encode("queens 4")': lambda: lab.encode("queens 4"),
    'verify("queens 4", [[2, 4, 1, 3]])': lambda: lab.verify("queens 4", [[2, 4, 1, 3]]),
    'list(solutions("queens 6"))': lambda: list(lab.solutions("queens 6")),
}


def microseconds(call: Callable[[], object]) -> float:
    """Time one call by the wall clock."""
    began = time.perf_counter()
    call()
    return (time.perf_counter() - began) * 1e6


def main() -> None:
    """Print the median and the 99th percentile of each call."""
    print(f"{'call':36} {'median':>9} {'99%':>9}")
    for name, call in STATEMENTS.items():
        times = [microseconds(call) for _ in range(CALLS)]
        slow = statistics.quantiles(times, n=100)[-1]
        print(f"{name:36} {statistics.median(times):6.0f} µs {slow:6.0f} µs")


if __name__ == "__main__":
    main()
