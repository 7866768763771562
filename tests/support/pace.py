"""A pytest plugin that spares the suite CPU time, of which it needs all that two cores give."""

import contextlib
import gc
import os

import pytest

# Tests that use one of a group's fixtures go to one process, which starts the slow thing once. The first match counts.
GROUPS = {
    "postgresql": {"postgres"},
    "dashboard": {"daemon"},
    "daemon": {"cli"},
    "chromium": {"page", "drive", "tab"},
    "libraries": {"model", "receiver"},  # litellm and Apprise
}


def pytest_configure(config):
    gc.set_threshold(20_000)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test runs compiles the package again
    if cache := getattr(config, "cache", None):
        os.environ["NODE_COMPILE_CACHE"] = str(cache.mkdir("node"))  # Playwright's driver starts in half the time
    with contextlib.suppress(AttributeError, OSError):  # Linux then switches between our processes half as often
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=_lateness)
    for item in items:
        if group := next((name for name, fixtures in GROUPS.items() if fixtures & set(item.fixturenames)), None):
            item.add_marker(pytest.mark.xdist_group(group))
    gc.freeze()  # so that no collection of garbage walks the libraries


def _lateness(item):
    """Quick tests come late, so that the processes end together."""
    if item.get_closest_marker("stops_the_daemon"):
        return 2
    return int(not {"site", "shop", "fresh_cli"} & set(item.fixturenames))


def pytest_sessionfinish():
    gc.freeze()
