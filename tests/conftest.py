import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import HubServer, RedisServer

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Every test comes from one address, so the shared hubs allow it more than a person would ask for.
BUSY_ADDRESS = ("--rooms-per-minute", "100000", "--export-burst", "100000")
SLOWEST_FIRST = ("api", "faults", "browser", "webkit", "store", "compatibility", "load", "packaging", "cli")
MOSTLY_WAITING = ("tests/api/", "tests/store/")


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def hub(tmp_path_factory):
    """A hub on SQLite."""
    with HubServer(tmp_path_factory.mktemp("hub"), *BUSY_ADDRESS) as server:
        yield server


@pytest.fixture(scope="session")
def workers(tmp_path_factory, redis_server):
    """Two workers on one Redis."""
    folder, options = tmp_path_factory.mktemp("workers"), ("--redis", redis_server.url, *BUSY_ADDRESS)
    with HubServer(folder, *options) as first, HubServer(folder, *options) as second:
        yield first, second


def pytest_collection_modifyitems(items):
    """Slow folders go first, so that no worker is left alone with a long file at the end.

    A folder's files stay together, so each worker starts its browser or its Cluster only once.
    """
    ranks = {folder: rank for rank, folder in enumerate(SLOWEST_FIRST)}
    items.sort(key=lambda item: ranks.get(item.path.parent.name, len(ranks)))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """In a whole run, one worker takes a folder that mostly waits, while the others keep the cores busy."""
    from xdist.scheduler import LoadFileScheduling

    class Scheduling(LoadFileScheduling):
        def _split_scope(self, nodeid):
            folders = (folder for folder in MOSTLY_WAITING if nodeid.startswith(folder))
            return next(folders, super()._split_scope(nodeid))

    is_whole = config.args_source is config.ArgsSource.TESTPATHS and config.getvalue("dist") == "loadfile"
    return Scheduling(config, log) if is_whole else None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"Under CI a skip is a failure. {report.longrepr[2]}"
    return report
