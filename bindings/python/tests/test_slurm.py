"""The Slurm example of docs/proofs.md, with stand-ins for Slurm's commands that run jobs here."""

import os
import re
import time
from pathlib import Path

import dask
from distributed import Client

PAGE = Path(__file__).parents[3] / "docs" / "proofs.md"
COMMANDS = {
    "sbatch": 'setsid bash -c "$(cat "$1")" >/dev/null 2>&1 & echo "Submitted batch job $!"',
    "scancel": 'kill -- "-$1" 2>/dev/null || true',
}
# One small worker on loopback, whose life is short.
SMALLER = {
    r"cores=\d+": "cores=1, scheduler_options={'host': '127.0.0.1', 'dashboard_address': None}",
    r"_jobs=\d+": "_jobs=1",
    r'"--lifetime", "\w+"': '"--lifetime", "3s"',
    r'"--lifetime-stagger", "\w+"': '"--lifetime-stagger", "0s"',
}


def test_a_job_that_expires_is_submitted_again(tmp_path, monkeypatch):
    for name, script in COMMANDS.items():
        (tmp_path / name).write_text(f"#!/usr/bin/env bash\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    setup = re.search(
        r"from dask_jobqueue .*?(?=^with Client)", PAGE.read_text(), re.MULTILINE | re.DOTALL
    )[0]
    for pattern, smaller in SMALLER.items():
        setup = re.sub(pattern, smaller, setup)

    example, workers, deadline = {}, set(), time.monotonic() + 120
    with dask.config.set({"distributed.deploy.lost-worker-timeout": "1s"}):
        exec(setup, example)  # noqa: S102
        with example["cluster"] as cluster, Client(cluster) as client:
            while len(workers) < 2 and time.monotonic() < deadline:
                workers.update(client.nthreads())
                time.sleep(0.1)
    assert len(workers) >= 2
