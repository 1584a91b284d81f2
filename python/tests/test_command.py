"""The `puzzlelab` command that the wheel installs."""

import contextlib
import importlib.metadata
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import puzzlelab as lab


def test_the_command_the_module_and_the_wheel_have_one_version(command):
    assert command("--version").stdout == f"puzzlelab {lab.__version__}\n"
    assert importlib.metadata.version("puzzlelab") == lab.__version__


def test_the_module_runs_as_the_command():
    words = [sys.executable, "-m", "puzzlelab", "count", "queens", "8"]
    assert subprocess.check_output(words, text=True) == "92\n"


def test_exit_codes_are_passed_on(command):
    assert "no solution" in command("solve", "queens", "3", code=1).stderr
    assert "Usage: puzzlelab" in command(code=2).stderr
    assert "time limit" in command("count", "queens", "24", "--timeout", "0.1", code=3).stderr


def test_files_and_pipes_go_from_one_subcommand_to_the_next(command):
    listed = command("list", "queens", "6").stdout
    assert "valid: 4" in command("verify", "queens", "6", "--complete", text=listed).stdout
    command("encode", "queens", "4", "-o", "q.cnf")
    assert "exact" in command("audit", "queens", "4", "q.cnf").stdout
    assert command("decode", "q.cnf", "-f", "line", text="v 2 8 9 15 0").stdout == "2 4 1 3\n"
    for part in "12":
        command("count", "queens", "10", "--shard", f"{part}/2", "-f", "json", "-o", part)
    assert command("merge", "1", "2").stdout == "724\n"
    assert command("cavalier", "-d5x5").stdout.startswith("No.1")
    assert "puzzlelab" in command("completions", "bash").stdout


def test_compare_starts_its_children_whatever_the_folder_holds(command, write, monkeypatch):
    for name in ["signal.py", "puzzlelab.py", "_native.py"]:
        write(name, "raise SystemExit('a file of the user was imported')")
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    words = ["compare", "queens", "6..7", "--task", "count", "--format", "json"]
    report = json.loads(command(*words, "--report", "page.html").stdout)
    assert [row["count"] for row in report["rows"]] == ["4"] * 3 + ["40"] * 3
    assert report["command"] == f"puzzlelab {' '.join(words)} --report page.html"
    assert "Counting queens 6 to 7" in Path("page.html").read_text(encoding="utf-8")


def test_a_closed_pipe_ends_a_list_quietly(executable):
    words = [executable, "list", "queens", "20", "--quiet"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert len(process.stdout.readline().split()) == 20
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def children(pid):
    found = []
    for file in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            found += [file.parent] if f"\nPPid:\t{pid}\n" in file.read_text() else []
    return found


def handles_sigterm(pid):
    """Tell whether the command has set its handlers. Python sets none for this signal."""
    caught = Path(f"/proc/{pid}/status").read_text().split("SigCgt:")[1].split()[0]
    return int(caught, 16) >> (signal.SIGTERM - 1) & 1


@pytest.mark.parametrize(
    "words", ["count queens 24", "compare queens 24 --task count --timeout 999"]
)
def test_ctrl_c_ends_the_command_and_its_children(executable, eventually, words):
    with subprocess.Popen(
        [executable, *words.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        eventually(lambda: (children if "compare" in words else handles_sigterm)(process.pid))
        started = children(process.pid)
        process.send_signal(signal.SIGINT)
        said = process.stdout.read()
    assert process.returncode == 130
    assert "interrupted" in said.lower()
    assert "Traceback" not in said
    assert not any(child.exists() for child in started)
