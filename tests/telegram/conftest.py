import pytest

from tests.support.telegram_server import OWNER


@pytest.fixture
async def paired(world, telegram):
    world.configure(telegram_owner=OWNER)
    await world.start("context", "kernel", "telegram")
    await world.store({"text": "The spare key is under the blue flowerpot.", "speaker": "Ines"})
