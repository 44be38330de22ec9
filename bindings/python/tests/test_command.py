"""The `slidewise` command that the wheel installs."""

import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from subprocess import PIPE

import pytest
from obvious import EASY

import slidewise

COMMAND = Path(sysconfig.get_path("scripts"), "slidewise")


def run(*command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "slidewise"]])
def test_it_answers_and_sets_its_status(command):
    done = run(*command, text=f"{EASY}\n1 1/2 0\n")
    assert (done.stdout, done.returncode) == ("3\n?\n", 2)
    assert "1 appears twice" in done.stderr
    assert run(*command, "--version").stdout == f"slidewise {slidewise.__version__}\n"


def test_a_seed_gives_the_same_boards_as_in_python():
    lines = run(COMMAND, "scramble", "--size=5x3", "--count=4", "--seed=9").stdout.splitlines()
    boards = slidewise.scramble("5x3", count=4, seed=9)
    assert lines == [str(slidewise.Board(board)) for board in boards]


def test_ctrl_c_ends_it_without_a_traceback():
    boards = [EASY, str(slidewise.scramble(7, seed=1))]
    command = [COMMAND, "--time-limit=none", *boards]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as process:
        assert process.stdout.readline() == "3\n"
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode == 130
    assert "Traceback" not in errors


def test_it_starts_without_numpy():
    script = "import slidewise.__main__, sys; print('numpy' in sys.modules)"
    assert run(sys.executable, "-c", script).stdout == "False\n"
