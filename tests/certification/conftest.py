import pytest

from annie.core.addresses import socket_folder
from tests.certification.fence import fenced


@pytest.fixture
def fence(servers, dovecot, radicale, quick_starts):
    with fenced(socket_folder(servers.home)) as fence:
        fence.ports |= {dovecot.port, int(radicale.url.rpartition(":")[2])}
        yield fence


@pytest.fixture
def world(fence, world):
    """The fence stands from before any service starts until all have stopped."""
    return world
