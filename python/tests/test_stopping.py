"""Limits, Ctrl-C, the GIL and threads. Each search would run for days if nothing stopped it."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import puzzlelab as lab

# Four queens, and on further variables a formula that no solver refutes in time.
HARD = lab.encode("queens 4").clauses + [
    [literal + (100 if literal > 0 else -100) for literal in clause]
    for clause in lab.encode("pigeonhole 20", encoding="pairwise")
]
ENDLESS = [
    'lab.count("queens 24", **limits)',
    'lab.count("tour 8x12 --closed", threads=2, **limits)',
    'lab.count("langford 23", **limits)',
    'lab.count("queens 20", engine="sat", threads=2, **limits)',
    'lab.solve("queens 60", engine="textbook", **limits)',
    'lab.solve("queens 8", engine="sat@slow", solvers={"slow": "sh -c \'sleep 999\'"}, **limits)',
    'next(lab.solutions("queens 60", engine="textbook", **limits))',
    'list(lab.solutions("queens 18", **limits))',
    'lab.audit("queens 4", HARD, **limits)',
    'lab.verify("queens 60", [lab.solve("queens 60")], complete=True, engine="textbook", **limits)',
    'lab.trace("queens 60", limit=None, **limits)',
]
COMPARISON = 'lab.compare("queens 24..30", task="count", engines="textbook", timeout=None)'


def searches():
    """Count the threads of the module, whose helpers inherit their name."""
    names = []
    for file in Path("/proc/self/task").glob("*/comm"):
        try:
            names.append(file.read_text())
        except OSError:
            continue
    return names.count("puzzlelab\n")


@pytest.fixture(autouse=True)
def _no_thread_is_left(eventually):
    yield
    eventually(lambda: searches() == 0)


@pytest.mark.parametrize("call", ENDLESS)
def test_a_timeout_raises_stopped(call):
    with pytest.raises(lab.Stopped, match="time limit"):
        eval(call, {**globals(), "limits": {"timeout": 0.1}})


def test_a_stopped_audit_keeps_what_it_knew():
    with pytest.raises(lab.Stopped) as stopped:
        lab.audit("queens 4", HARD, timeout=0.5)
    assert stopped.value.report.status == "stopped"


@pytest.mark.parametrize(
    "call", ['count("tour 8x8 --closed"', 'trace("queens 60", limit=None', 'encode("queens 1500"']
)
def test_a_memory_limit_raises_stopped(call):
    # A new process has no freed memory to grow into.
    script = f"import puzzlelab as lab; lab.{call}, max_memory='20M')"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "puzzlelab.Stopped: the run needs more than the memory limit of 20.0 MiB" in done.stderr


@pytest.mark.parametrize("call", [*ENDLESS, COMPARISON])
def test_ctrl_c_raises_and_leaves_the_module_usable(call, eventually):
    def press():
        eventually(searches)
        time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGINT)

    # This thread could not run if the search held the GIL.
    presser = threading.Thread(target=press)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        eval(call, {**globals(), "limits": {}})
    presser.join()
    signal.signal(signal.SIGINT, previous)
    assert lab.count("queens 11") == 2680


def test_a_list_searches_only_on_request():
    solutions = lab.solutions("queens 30", engine="backtrack")
    assert searches() == 0
    first, second = next(solutions), next(solutions)
    assert first != second
    assert lab.verify("queens 30", [first, second]).valid == 2


def test_a_list_pauses_between_requests(eventually):
    solutions = lab.solutions("queens 18")
    for _ in range(1000):
        next(solutions)

    def is_idle():
        before = time.process_time()
        time.sleep(0.2)
        return time.process_time() - before < 0.01

    eventually(is_idle)
    assert len(next(solutions)) == 18


@pytest.mark.parametrize("engine", ["backtrack", "sat"])
def test_a_dropped_list_ends_its_threads(engine, eventually):
    lists = [lab.solutions("queens 14", engine=engine, threads=2) for _ in range(10)]
    assert len({next(one) for one in lists}) == 1
    assert searches() >= 10
    lists[0].close()
    assert list(lists[0]) == []
    lists.clear()
    eventually(lambda: searches() == 0)


def test_an_open_list_keeps_neither_a_process_nor_its_fork_alive():
    script = """
import os, puzzlelab as lab
solutions = lab.solutions("queens 20")
next(solutions)
if os.fork() == 0:
    print(lab.count("queens 12"))
    next(solutions)
os.wait()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "14200\n")
    assert "begun in another process" in done.stderr
