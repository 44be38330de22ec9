"""The examples in the documentation run as they are written."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import slidewise

PACKAGE = Path(__file__).parents[1]
MANUAL = PACKAGE.parents[1] / "docs" / "python.md"
# CI gives the folder of the last release, whose examples must still work.
ROOTS = [PACKAGE.parents[1], *map(Path, filter(None, [os.environ.get("SLIDEWISE_RELEASED")]))]
PAGES = ["docs/python.md", "docs/data.md", "bindings/python/README.md"]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize(
    "page", [*(root / page for root in ROOTS for page in PAGES), None], ids=str
)
def test_sessions(page):
    text = "\n".join(blocks(page, "pycon")) if page else slidewise.__doc__
    session = doctest.DocTestParser().get_doctest(text, {}, str(page), None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert failed == 0 < attempted


def test_the_cluster_example_writes_a_labelled_data_set(tmp_path):
    (script,) = blocks(MANUAL, "python")
    (tmp_path / "example.py").write_text(script)
    subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
    shards = sorted(tmp_path.glob("labelled/*.npz"))
    assert len(shards) == 8
    for path in shards:
        with np.load(path) as shard:
            expected = slidewise.label(shard["boards"])
            assert np.array_equal(shard["distances"], expected.distances)
            assert np.array_equal(shard["best_moves"], expected.best_moves)
