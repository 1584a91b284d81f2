"""What the tests share."""

import shutil
import subprocess
import sysconfig
import time
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def executable():
    found = shutil.which("puzzlelab", path=sysconfig.get_path("scripts"))
    assert found, "the wheel installs no command"
    return found


@pytest.fixture
def command(executable):
    def run(*words, code=0, text=None):
        done = subprocess.run([executable, *words], input=text, capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done

    return run


@pytest.fixture
def write():
    def to(name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return to


@pytest.fixture
def eventually():
    """Wait for a condition. The wait is long, as it only keeps a failure from hanging."""

    def wait(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait


@pytest.fixture(
    params=[
        "queens 6",
        "tour 3x4",
        "tour 3x3 --hole b2 --closed",
        "graph 1..5 --edges 1-2,1-3,1-5,2-3,2-4,3-4,4-5 --closed",
        "graph Bern,Genf,New%20York --edges Bern-Genf,Bern-New%20York,Genf-New%20York --start Bern",
        "sudoku 1..4.4.........2",
        "colouring 1..5 --edges 1-2,1-5,2-3,3-4,4-5 --colours 3",
        "tiling 4x4 --tiles tetrominoes --reuse",
        "tiling 3x3 --tiles A;;BB;;CC;CC;;D --hole a1",
        "pieces 4x4 --piece king --count 4",
        "langford 4",
        "cover p,q,r,|,x,y;p,x:A,y:B;q,x:A;q,x:B;r,y:B;r,y;p,r",
        "cnf p,cnf,4,3;1,-2,0;2,3,0;-1,-3,0",
    ]
)
def solvable(request):
    """Each family of puzzles that has solutions."""
    return request.param
