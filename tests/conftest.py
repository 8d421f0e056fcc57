import signal

import pytest
from support.servers import Server

# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

SLOW_FIXTURES = {"browser", "server", "start_server"}
SLOW_FILES = {
    "test_cluster.py",
    "test_containers.py",
    "test_interpreted.py",
    "test_signature.py",
    "test_strong.py",
    "test_tour.py",
}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a browser, a server or seconds of work")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.name in SLOW_FILES or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def server():
    """One server for all the tests that do it no harm."""
    shared = Server()
    yield shared
    shared.stop()


@pytest.fixture
def start_server():
    """Start servers of a test's own, with any arguments of `sokoscope serve`."""
    started = []

    def start(*args, **options):
        started.append(Server(*args, **options))
        return started[-1]

    yield start
    for own in started:
        own.stop()
