"""A pytest plug-in that keeps this shard's share of the tests, when Bazel shards a target."""

import os

import pytest


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    items[:] = items[int(os.environ.get("TEST_SHARD_INDEX", 0)) :: int(os.environ.get("TEST_TOTAL_SHARDS", 1))]


def pytest_sessionfinish(session: pytest.Session) -> None:
    # With more shards than tests, the later ones have nothing to do.
    if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and int(os.environ.get("TEST_SHARD_INDEX", 0)) > 0:
        session.exitstatus = pytest.ExitCode.OK
