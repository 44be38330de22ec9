"""The judge on students' programs: the example, and the faults on the page for students."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "students.md").read_text("utf-8")
EXAMPLE = ROOT / "crates" / "slidewise" / "examples" / "boj1525.py"
FIRST_TRY = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
# A heading, perhaps a change to the first try, and what the judge says.
FAULTS = re.findall(
    r"### ([^\n]*)\n[^`]*(?:`[^`\n]+`[^`]*)*"
    r"(?:```diff\n(.*?)```\s*)?```text\n\$ ([^\n]*)\n(.*?)```",
    PAGE,
    re.DOTALL,
)


def judge(folder, program, *options):
    (folder / "mine.py").write_text(program)
    command = [sys.executable, "-m", "slidewise", "judge", *options]
    command += ["--", sys.executable, "mine.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def on_any_machine(report):
    """A report without the number of its board. Of one on a limit, only the first fault and the
    words of the advice's first sentence."""
    if " limit" not in report.splitlines()[0]:
        return re.sub(r"\d+\w\w board", "", report)
    advice = re.sub(r"[\d.]+ \w+", "", " ".join(report.split("\n\n")[-1].split()))
    return report.split()[0], advice.split(".")[0]


def test_the_example_is_accepted_within_the_memory_limit(tmp_path):
    done = judge(tmp_path, EXAMPLE.read_text(), "--json", "--time-limit=1m")
    assert (json.loads(done.stdout)["verdict"], done.returncode) == ("accepted", 0)


def test_every_output_on_the_page_is_tested():
    assert len(FAULTS) == PAGE.count("```text") > 0


@pytest.mark.parametrize(("name", "diff", "command", "shown"), FAULTS, ids=[f[0] for f in FAULTS])
def test_the_page_shows_what_the_judge_says(tmp_path, name, diff, command, shown):
    old, new = ("".join(re.findall(rf"(?m)^[{mark}](.*\n)", diff)) for mark in "-+")
    assert old in FIRST_TRY
    program = FIRST_TRY.replace(old, new)
    options = shlex.split(command)[2:-1]
    # Even on a slow machine, only the slow program is to reach its time limit.
    done = judge(tmp_path, program, *options, "--time-limit", "1s" if "Time" in shown else "1m")
    assert on_any_machine(done.stdout) == on_any_machine(shown)


@pytest.mark.parametrize(
    ("old", "new", "verdict", "advice"),
    [
        ("moves = 0", "moves = 1", "wrong answer", "one too high"),
        ('board.replace("0", "")', "board", "wrong answer", "leave the blank out"),
        ("0 <= r < 3 and 0 <= c < 3", "r < 3 and 0 <= c < 3", "wrong answer", "wrap round"),
        ("return -1", "raise IndexError", "runtime error", "runs out of boards"),
        ("return moves", "return moves and fewest_moves(board)", "runtime error", "Depth-first"),
    ],
)
def test_other_faults_are_named(tmp_path, old, new, verdict, advice):
    program = EXAMPLE.read_text()
    assert old in program
    done = judge(tmp_path, program.replace(old, new), "--json", "--time-limit=1m")
    found = json.loads(done.stdout)
    assert found["verdict"] == verdict
    assert re.search(advice, found["advice"])


def test_a_program_that_takes_ever_more_memory_is_stopped(tmp_path):
    program = "import time\nheld = [b'x' * 2**20 for _ in range(400)]\ntime.sleep(999)"
    found = json.loads(judge(tmp_path, program, "--json", "--time-limit=none").stdout)
    assert found["verdict"] == "memory limit"


def test_the_memory_of_the_python_that_hosts_the_judge_is_not_the_programs():
    host = "from slidewise.__main__ import main; held = b'x' * 100_000_000; main()"
    options = ["judge", "--json", "--size=2x1", "--distance=0", "--", sys.executable, "-cprint(0)"]
    done = subprocess.run([sys.executable, "-c", host, *options], capture_output=True, check=True)
    assert json.loads(done.stdout)["verdict"] == "accepted"
