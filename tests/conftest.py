import asyncio
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from contextlib import closing
from functools import lru_cache
from pathlib import Path

import asyncpg
import pytest
import uvloop
from hypothesis import settings as hypothesis_settings
from hypothesis.internal.conjecture import providers

from annie.cli.processes.lifecycle import bring_up, take_down
from annie.context.search.embedder import OnnxEmbedder
from annie.context.search.model import fetch_embedding_model
from annie.core.addresses import database_url, redis_url
from annie.core.home import open_home
from annie.core.streams import open_redis
from annie.voice.speech.model import fetch_whisper
from annie.voice.speech.whisper import Whisper
from annie.worker.understanding.grammar import fetch_parser, load_parser
from tests.support.calendar_server import CalendarServer, open_radicale
from tests.support.databases import SharedDatabase
from tests.support.dovecot import running_dovecot
from tests.support.homes import ProcessHome
from tests.support.mail_server import MailServer
from tests.support.model_server import ModelServer
from tests.support.quick_starts import quicken_starts
from tests.support.screen import HEADLESS_SHELL, ROOT, open_screen
from tests.support.smtp_server import SmtpServer
from tests.support.telegram_server import TelegramServer
from tests.support.web_site import WebSite
from tests.support.world import World

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")
# Hypothesis would parse every module imported so far for values to try. That is slow, and makes
# the examples depend on which tests ran before.
providers._get_local_constants = providers.Constants

# As the services run. pytest-asyncio's hook for this would make the session's fixtures anew
# whenever a plain test follows an async one.
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

# The developer's own Annie must never be reached, though its downloads may be shared.
for name in list(os.environ):
    if (
        name.upper().startswith(("ANNIE_", "AUTO_ROUTE", "ANTHROPIC_", "OPENAI_"))
        and name != "ANNIE_CACHE"
    ):
        del os.environ[name]


def pytest_sessionfinish():
    gc.freeze()  # Or the last collections, of all that the tests made, take half a minute.


async def _skip_syncing(settings):
    """These servers are never killed. The tests of crashes have homes of their own."""
    connection = await asyncpg.connect(database_url(settings))
    await connection.execute("ALTER SYSTEM SET fsync = off")
    await connection.execute("SELECT pg_reload_conf()")
    await connection.close()
    async with open_redis(settings) as redis:
        await redis.config_set("appendfsync", "no")


@pytest.fixture(scope="session")
def servers():
    """The settings of a home that runs nothing but real Postgres and Redis."""
    home = Path(tempfile.mkdtemp(prefix="annie-test-"))
    settings = open_home(home)
    bring_up(settings, ["postgres", "redis"])
    asyncio.run(_skip_syncing(settings))
    yield settings
    take_down(home)
    shutil.rmtree(home)


@pytest.fixture(scope="session")
async def database(servers):
    async with SharedDatabase(servers) as database:
        yield database


@pytest.fixture(scope="session")
def embedder(servers):
    embedder = OnnxEmbedder(fetch_embedding_model(servers.cache))
    # Every start of context embeds the same sentences, which took a sixth of the suite's time.
    embedder.encode = lru_cache(1000)(embedder.encode)
    return embedder


@pytest.fixture(scope="session")
def whisper(servers):
    return Whisper(fetch_whisper(servers.whisper_model, servers.cache))


@pytest.fixture(scope="session")
def parser(tmp_path_factory):
    return load_parser(fetch_parser(open_home(tmp_path_factory.mktemp("parser")).cache))


@pytest.fixture(scope="session")
def quick_starts(embedder, whisper, parser):
    quicken_starts()


@pytest.fixture
async def world(servers, database, embedder, whisper, parser, quick_starts, tmp_path):
    """An empty home whose services run in this process, on a clock that the test moves."""
    await database.start_afresh()
    async with open_redis(servers) as redis:
        await redis.flushdb()
    before = asyncio.all_tasks()
    world = World(tmp_path / "home", embedder, whisper, parser)
    world.before_altering = database.will_be_altered
    world.configure(database_url=database_url(servers), redis_url=redis_url(servers))
    world.configure(chromium=HEADLESS_SHELL)
    yield world
    await world.close()
    await asyncio.sleep(0.01)
    leaked = asyncio.all_tasks() - before - {asyncio.current_task()}
    assert not leaked, "every background task must have an owner that ends it"


@pytest.fixture
def secret():
    return "zq" + uuid.uuid4().hex[:10].translate(str.maketrans("0123456789", "ghjklmnprt"))


@pytest.fixture
def traces(world, servers):
    """The files that hold a word, in the home and in the servers' folders."""

    def find(word):
        # Unlike `rglob`, `os.walk` goes on when a folder is renamed under it.
        folders = (*os.walk(world.home), *os.walk(servers.home))
        files = (Path(folder, name) for folder, _, names in folders for name in names)
        found = []
        for file in filter(Path.is_file, files):
            try:
                found += [str(file)] * (word.lower().encode() in file.read_bytes().lower())
            except FileNotFoundError:
                continue
        return found

    return find


@pytest.fixture
async def model(world):
    """A stand-in model server, set up as the local model."""
    server = ModelServer()
    url = await world.serve(server.app)
    server.url = url
    world.configure(llm_url=f"{url}/v1", llm_model="stand-in")
    yield server
    server.release()
    assert server.refused == 0, "a request broke the protocol"


@pytest.fixture(params=["local", "cloud"])
def protocol(world, model, request):
    """Runs the test on both wire protocols."""
    if request.param == "cloud":
        world.configure(anthropic_api_key="key", anthropic_base_url=model.url)
        world.configure(llm_url=None, llm_model=None, cloud_model="stand-in")
    return request.param


@pytest.fixture
async def site(world):
    """A stand-in web site and search server on loopback, which Annie is allowed to fetch."""
    site = WebSite()
    site.url = await world.serve(site.app)
    world.configure(fetch_allow=site.url.removeprefix("http://"), searxng_url=site.url)
    return site


@pytest.fixture(scope="session")
def radicale(tmp_path_factory):
    with open_radicale(tmp_path_factory.mktemp("radicale")) as radicale:
        yield radicale


@pytest.fixture
def calendar(world, radicale):
    """Real Radicale. `calendar.account()` connects a fresh user of it."""
    with closing(CalendarServer(radicale, world.home, world.kernel)) as calendar:
        yield calendar


@pytest.fixture
async def smtp(world):
    """An outgoing mail server. `smtp.serve(account)` makes it that account's."""
    server = SmtpServer(world.home)
    await server.listen()
    yield server
    await server.stop()


@pytest.fixture(scope="session")
def dovecot():
    with running_dovecot() as server:
        yield server


@pytest.fixture
def mail(dovecot, world):
    server = MailServer(dovecot, world)
    yield server
    server.close()


@pytest.fixture
async def telegram(world):
    server = TelegramServer()
    world.configure(telegram_url=await world.serve(server.app), telegram_token=server.token)
    return server


@pytest.fixture(scope="session")
def built():
    subprocess.run([sys.executable, ROOT / "scripts" / "build_dashboard.py"], check=True)


@pytest.fixture
async def screen(world, built):
    """Real Chromium. The test fails if a page throws, or breaks the content security policy."""
    async with open_screen(world) as screen:
        yield screen
    assert screen.faults == []


@pytest.fixture
def home(tmp_path, request):
    """An empty home that is run through the `annie` command, as separate processes."""
    home = ProcessHome(tmp_path / getattr(request, "param", "processes"))
    yield home
    home.down()
