import signal

import pytest
from support.servers import Server

# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

SERVER_FIXTURES = {"browser", "server", "start_server"}
SLOW_FILES = {
    "test_cluster.py",
    "test_containers.py",
    "test_conventions.py",
    "test_grade.py",
    "test_interpreted.py",
    "test_levels.py",
    "test_library.py",
    "test_plugin_searches.py",
    "test_plugins.py",
    "test_process.py",
    "test_round_trip.py",
    "test_safe_saving.py",
    "test_signature.py",
    "test_strong.py",
    "test_tour.py",
    "test_traces.py",
}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a browser, a server or seconds of work")
    config.addinivalue_line("markers", "served: needs a browser or a server")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if is_served := SERVER_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.served)
        if is_served or item.path.name in SLOW_FILES:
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
