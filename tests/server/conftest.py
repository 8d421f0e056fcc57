import pytest
from support.sockets import Tab


@pytest.fixture
def tab(server):
    with Tab(server) as opened:
        yield opened
