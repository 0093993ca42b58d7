import shutil

import pytest

from annie.core.addresses import local_url
from tests.support.world import World


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a busy machine, a part that is only slow must not count as down."""
    monkeypatch.setattr("annie.core.scraping._PATIENCE_SECONDS", 60)
    monkeypatch.setattr("annie.kernel.status.survey._PATIENCE_SECONDS", 60)
    monkeypatch.setattr("annie.voice.manners.liaison._FIRST_ANSWER_SECONDS", 60)


@pytest.fixture
async def outpost(world, tmp_path):
    """Makes a second home with a copy of the settings, which shares the clock and no file."""
    made = []

    def make(service):
        other = World(tmp_path / "outpost", world.embedder, world.recogniser, world.parser)
        made.append(other)
        other.clock, port = world.clock, other.settings.voice_port
        shutil.copyfile(world.home / "annie.env", other.home / "annie.env")
        other.configure(
            services=service,
            voice_port=port,
            kernel_url=local_url(world.settings, "kernel"),
            context_url=local_url(world.settings, "context"),
        )
        other.voice.headers = world.voice.headers
        return other

    yield make
    for other in made:
        await other.close()
