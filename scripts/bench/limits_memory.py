"""Limits of hearing, of memory and of the worker. A probe of time is given seconds."""

import asyncio
import io
import json
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, redirect_stderr
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast
from unittest.mock import AsyncMock, MagicMock, Mock, patch
from uuid import uuid4

import httpx
import numpy as np
from fastapi import WebSocket
from isolated import borrowed
from limits_clock import ClockedHome, Trial, just_under, numbers
from limits_readers import NOW, Probe

from annie.cli.asking import ask
from annie.cli.backup.folder import name_for
from annie.cli.backup.rotation import expired
from annie.context.upkeep.index import IndexCheck
from annie.core.backups import BackupRecord
from annie.core.database import open_database
from annie.core.fetching.download import Downloader
from annie.core.settings import Settings
from annie.core.wire.omi import Fragment
from annie.voice.inlets.sources import Piece
from annie.voice.omi.sentences import take_fragments
from annie.voice.sounds.watch import Watch
from annie.voice.speech.audio import RATE
from annie.voice.speech.model import fetch_whisper
from annie.voice.spool.store import Spool, open_spool
from annie.voice.talk.routes import _import_pipeline
from annie.worker import watching
from annie.worker.feeds.fetching import Changed, fetch
from annie.worker.feeds.subscriptions import Subscriptions
from annie.worker.forum.posts import hypotheses
from annie.worker.wonder.finds import Find
from annie.worker.wonder.photos import photo_of

_DAY = 86_400
_SITE = "127.0.0.1:8000"
_findings, _journal = borrowed("support.findings"), borrowed("support.journal")


class _StillLoop(asyncio.SelectorEventLoop):
    """Its time moves only by `_pass`."""

    now = 0.0

    def time(self) -> float:
        return self.now


def on_a_still_loop(trial: Trial) -> Probe:
    def probe(size: int) -> bool:
        with asyncio.Runner(loop_factory=_StillLoop) as runner:
            return runner.run(trial(size))

    return probe


async def _pass(seconds: float) -> None:
    """And gives what fell due half a real second to act."""
    cast(_StillLoop, asyncio.get_running_loop()).now += seconds
    await asyncio.to_thread(time.sleep, 0.5)


def _web(body: bytes, wait: Callable[[], Awaitable[None]] | None = None) -> Downloader:
    """Every request gets that answer, and none reaches a socket."""

    async def answer(_: httpx.Request) -> httpx.Response:
        if wait:
            await wait()
        return httpx.Response(200, stream=httpx.ByteStream(body))

    return Downloader([_SITE], through=lambda _: httpx.MockTransport(answer))


@asynccontextmanager
async def _spool() -> AsyncIterator[Spool]:
    with TemporaryDirectory() as folder:
        async with open_spool(Path(folder)) as spool:
            yield spool


def prompt(tokens: int) -> bool:
    """Whether its last word reaches the model."""
    from faster_whisper import WhisperModel

    from annie.voice.speech.engine import Window

    folder = fetch_whisper(Settings().whisper_model, Settings().cache)
    whisper = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=1)
    window = Window(whisper, np.zeros(RATE, np.float32), 5, "en")
    whisper.model = Mock(wraps=whisper.model)
    window.guess("the " * (tokens - 1) + "cat")
    (given,) = whisper.model.generate.call_args_list[0].args[1]
    return "cat" in whisper.hf_tokenizer.decode(given)


async def retry(seconds: int) -> bool:
    fragments = [Fragment(id=str(uuid4()), text="The tide is low.")]

    async def taken(at: float) -> int:
        return await spool.transact(lambda db: take_fragments(db, fragments, at, "N", 120, "main"))

    async with _spool() as spool:
        waits = 0, just_under(seconds).total_seconds()
        return [await taken(NOW.timestamp() + wait) for wait in waits] == [1, 0]


async def late_alarm(seconds: int) -> bool:
    """Three beeps and a rest, four times over, as a smoke alarm sounds."""
    at = np.arange(16 * RATE) / RATE
    beeps = np.sin(2 * np.pi * 3100 * at) * (at % 1 < 0.5) * (at % 4 < 3)
    pcm = (beeps * 10_000).astype("<i2").tobytes()
    watch = Watch(Settings(alarm_alerts=True), notices := Mock(), Mock(), Mock())
    async with _spool() as spool:
        await spool.transact(
            lambda db: watch.hear(db, pcm, RATE, NOW.timestamp(), Piece(age=seconds))
        )
    return bool(notices.add.called)


async def haste(seconds: int) -> bool:
    """All of it comes at one instant, in frames of a quarter of a second."""
    _import_pipeline()
    from annie.voice.talk.pipeline import serializer

    wire = serializer.PcmSerializer(refuse := Mock())
    with patch.object(serializer, "time", Mock(monotonic=lambda: 0.0)):
        for _ in range(4 * seconds):
            await wire.deserialize(bytes(RATE // 2))
    return not refuse.called


async def idle_call(seconds: int) -> bool:
    """The real pipeline, on a line that says nothing."""
    _import_pipeline()
    from annie.voice.talk.pipeline.call import Call

    received: asyncio.Queue[Any] = asyncio.Queue()
    sent: asyncio.Queue[Any] = asyncio.Queue()
    received.put_nowait({"type": "websocket.connect"})
    await (
        socket := WebSocket({"type": "websocket", "headers": []}, received.get, sent.put)
    ).accept()
    parts = MagicMock(settings=Settings(inner_life=False))
    parts.transcriber, parts.speaker = AsyncMock(), AsyncMock()
    await (call := Call(parts, socket)).prepare()
    running = asyncio.create_task(call.run())
    while "ready" not in (await sent.get()).get("text", ""):
        pass
    await _pass(0)
    await _pass(just_under(seconds).total_seconds())
    told = str([sent.get_nowait() for _ in range(sent.qsize())])
    call.hang_up()
    while not running.done():
        await _pass(1)
    await running
    return "websocket.close" not in told


async def slow_feed(seconds: int) -> bool:
    feed = b"<rss><channel><item><title>Tides</title></item></channel></rss>"
    web = _web(feed, lambda: _pass(just_under(seconds).total_seconds()))
    return isinstance(await fetch(web, f"http://{_SITE}/", {}, NOW), Changed)


async def picture(size: int) -> bool:
    find = Find("A", "Tides", "", "https://a.example", None, 1, (f"http://{_SITE}/",))
    return bool(await photo_of(find, _web(borrowed("support.public_sites").image().ljust(size))))


def posts(count: int) -> bool:
    listing = json.dumps({"posts": [{"id": number, "title": "Tides"} for number in range(count)]})
    return len(hypotheses(listing.encode(), "https://a.example", NOW)) == count


def answer(length: int) -> None:
    typed = io.TextIOWrapper(io.BytesIO(("😀" * length + "\n").encode()))
    with patch("sys.stdin", typed), redirect_stderr(io.StringIO()):
        ask("Password")


def upgrades(count: int) -> bool:
    made = [name_for(Path(), NOW + timedelta(days=n), "0" * 8, True) for n in range(count)]
    return not expired(made, BackupRecord(made=[one.file.name for one in made]), Settings())


async def reindexing(seconds: int) -> bool:
    """Whether a second batch is begun, when a stand-in index takes that long over the first."""
    index = AsyncMock(indexed=0)

    def embed(_: object) -> None:
        index.indexed += 1

    index.advance_meanings.side_effect = embed
    check = IndexCheck(Mock(fetchval=AsyncMock(return_value=2)), Mock(), index, Mock())
    batch = just_under(seconds).total_seconds()
    with patch("annie.context.upkeep.index.monotonic", lambda: index.indexed * batch):
        return (await check.reindex()).counts == {"indexed": 2, "waiting": 0}


class Memory:
    def __init__(self, home: ClockedHome) -> None:
        self._home = home

    async def _news(self, at: datetime) -> str:
        """Stores a conversation that deserves a page, and returns its id."""
        turns = _journal.news(name := f"news{next(numbers)}", "02T09:00")
        await self._home.world.store(*(one | {"said_at": at.isoformat()} for one in turns))
        return name

    def _morning(self, days_ago: int) -> datetime:
        now: datetime = self._home.world.clock.now().astimezone(self._home.world.settings.zone)
        return now.replace(hour=9) - timedelta(days=days_ago)

    async def pages(self, count: int) -> bool:
        at = self._morning(20 + count)
        talks = [await self._news(at + timedelta(hours=hour)) for hour in range(count)]
        made = await _journal.copy(self._home.world, *talks, day=f"{at:%F}", has_model=False)
        return bool(made == count)

    async def look_back(self, seconds: int) -> bool:
        """In a journal that was begun a month ago."""
        world = self._home.world
        await _journal.copy(world, day=f"{self._morning(30):%F}", has_model=False)
        name = await self._news(at := self._morning(math.ceil(seconds / _DAY)))
        await world.settle()
        await world.routine("journal")
        return name in [one["conversation"] for one in await _journal.entries(world, day=at.date())]

    async def statement(self, length: int) -> bool:
        world, thing = self._home.world, ("spare key", "red torch")[length % 2]
        old = f"The {thing} is under the mat."
        new = f"Actually, the {thing} is in the shed now,".ljust(length - 8) + "I think."
        said = zip((old, new), (self._morning(3), self._morning(1)), strict=True)
        await world.store(*({"text": text, "said_at": at.isoformat()} for text, at in said))
        await world.settle()
        found = {one["text"]: one for one in await world.search(f"Where is the {thing}?")}
        return bool(found[new]["replaces"])

    async def tied_route(self, seconds: int) -> bool:
        """Whether speech that long after what was forgotten is turned away."""
        world, run = self._home.world, next(numbers)
        at = self._morning(2) + timedelta(hours=seconds % 2)

        async def hear(route: str, name: str, when: datetime, **fields: str) -> None:
            turns = [
                {"id": f"{one}{run}", "text": f"Oil the {one}{run}."}
                | dict.fromkeys(("said_at", "ended_at"), said.isoformat())
                for one, said in (("tie", at - timedelta(minutes=1)), (name, when))
            ]
            heard = {"route": route, "turns": turns, **fields}
            (await world.context.post("/v1/heard", json=heard)).raise_for_status()

        await hear("omi-transcript", "gate", at)
        order = {"segments": [f"gate{run}"], "confirm": True}
        (await world.context.post("/v1/forget", json=order)).raise_for_status()
        await hear("omi-conversation", "hinge", at + just_under(seconds), finished=f"talk{run}")
        await world.settle()
        return f"Oil the hinge{run}." not in await world.texts(since=at.isoformat(), limit=1000)

    async def feed_pause(self, seconds: int) -> bool:
        """Whether a feed that has failed for ten days is still left alone."""
        world, site, path = self._home.world, self._home.site, f"missing{next(numbers)}"
        settings = world.settings.model_copy(update={"feeds": f"{site.url}/{path}"})
        clock = borrowed("support.world").ManualClock()
        async with open_database(settings, "worker", watching._MIGRATIONS) as pool:
            await (feeds := Subscriptions(settings, clock, pool, Mock(), MagicMock())).enrol()
            for wait in (*[timedelta(days=1)] * 10, just_under(seconds)):
                clock.time += wait
                await feeds.step()
        return bool(site.hits[path] == 10)

    async def shadows(self, count: int) -> bool:
        """The findings are given in the worker's stead."""
        world, mark = self._home.world, f"the stranger {next(numbers)} in seat"
        things = (_findings.unnamed(f"{mark} {seat}") for seat in range(count))
        turns = [_findings.turn(one["name"], _findings.mention(one)) for one in things]
        await world.settle()
        await world.stop("worker")
        try:
            for first in range(0, count, 100):
                await _findings.hear(world, *turns[first : first + 100])
        finally:
            await world.start("worker")
        await world.settle()
        return bool((world.home / "SHADOWS.jsonl").read_text().count(mark) == count)
