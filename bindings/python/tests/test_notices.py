"""The installed package has the notices of the works that it includes."""

import importlib.metadata
import subprocess
from pathlib import Path


def test_every_linked_crate_and_the_font_have_a_notice():
    (file,) = (f for f in importlib.metadata.files("slidewise") if f.name == "LICENSE-THIRD-PARTY")
    notices = file.read_text("utf-8")
    tree = ["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    lines = subprocess.check_output(tree, cwd=Path(__file__).parents[1], text=True).splitlines()
    crates = {line.split()[0] for line in lines if not line.startswith("slidewise")}
    assert "pyo3" in crates
    missing = sorted(crate for crate in crates if f"\n## {crate} (" not in notices)
    assert not missing, "run `node bindings/js/scripts/write-third-party.js`"
    assert "SIL OPEN FONT LICENSE" in notices
