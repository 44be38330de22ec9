"""Keeps the tests, and the processes that they start, away from the user's cache."""

import os
import tempfile

_cache = tempfile.TemporaryDirectory(prefix="slidewise-tests-")
os.environ["SLIDEWISE_CACHE"] = _cache.name


def pytest_unconfigure():
    _cache.cleanup()
