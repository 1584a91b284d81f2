"""The ``puzzlelab`` command.

``compare`` starts this file as a script for each run. It then loads the native module alone,
without the package and without ``site``, so that the interpreter adds little time and memory.
"""

import importlib
import os
import signal
import sys


def main() -> int:
    """Run the command that the process's arguments name, and return its exit code."""
    # The command handles Ctrl-C itself. Where it is ignored, it stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # No file may take the place of a standard stream that is closed.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)

    if __package__:
        native = importlib.import_module("._native", __package__)
    else:
        # With PYTHONSAFEPATH, a script's own folder is not searched.
        sys.path.insert(0, os.path.dirname(__file__))
        native = importlib.import_module("_native")
    code: int = native.main(["puzzlelab", *sys.argv[1:]], sys.executable, ["-S", __file__])
    return code


if __name__ == "__main__":
    sys.exit(main())
