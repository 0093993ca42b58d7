"""A home in this process, on an injected clock. A probe of time is given seconds."""

import asyncio
import itertools
import math
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from fastapi import FastAPI, Request, Response
from isolated import borrowed
from limits_readers import Probe

from annie.cli.processes.lifecycle import bring_up, take_down
from annie.context.search.embedder import OnnxEmbedder
from annie.context.search.model import fetch_embedding_model
from annie.core.logs import configure_logging
from annie.worker.understanding.grammar import fetch_parser, load_parser

Trial = Callable[[int], Coroutine[Any, Any, bool]]

eventually = borrowed("support.world").eventually
numbers = itertools.count()


def just_under(seconds: int) -> timedelta:
    """So that it does not matter on which side of a limit its very instant lies."""
    return timedelta(seconds=seconds - 0.5)


class ClockedHome:
    """Its probes can be listed before it runs."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds = seconds
        self._copies: list[tuple[bool, str]] = []
        self._takes_copies = True

    def probe(self, trial: Trial) -> Probe:
        def from_a_thread(size: int) -> bool:
            work = asyncio.wait_for(trial(size), self.seconds)
            return asyncio.run_coroutine_threadsafe(work, self._loop).result()

        return from_a_thread

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        self._loop = asyncio.get_running_loop()
        async with AsyncExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="annie-bench-")))
            babbler = borrowed("support.speakers").Babbler()
            world = borrowed("support.world").World(folder / "home", None, babbler, None)
            self.world, cache, world.patience = world, world.settings.cache, self.seconds
            world.embedder = OnnxEmbedder(fetch_embedding_model(cache))
            world.parser = load_parser(fetch_parser(cache))
            stack.callback(take_down, world.home)
            await asyncio.to_thread(bring_up, world.settings, ["postgres", "redis"])
            configure_logging(world.home, "all")
            await self._open_stand_ins(stack, folder)
            stack.push_async_callback(world.close)
            routines = dict.fromkeys(("briefing_time", "reflection_time", "heartbeat_minutes"))
            world.configure(
                inner_life=True, listening_schedule="03:00-03:01 background", **routines
            )
            await world.start("context", "kernel", "worker", "voice")
            yield self

    async def _open_stand_ins(self, stack: AsyncExitStack, folder: Path) -> None:
        world, calendars = self.world, borrowed("support.calendar_server")
        dovecot = stack.enter_context(borrowed("support.dovecot").running_dovecot())
        mail = borrowed("support.mail_server").MailServer(dovecot, world)
        self.mail = stack.enter_context(closing(mail))
        radicale = stack.enter_context(calendars.open_radicale(folder))
        diary = calendars.CalendarServer(radicale, world.home, world.kernel)
        self.calendar = stack.enter_context(closing(diary))
        self.smtp = borrowed("support.smtp_server").SmtpServer(world.home)
        self.smtp.size_limit = 10**8
        await self.smtp.listen()
        stack.push_async_callback(self.smtp.stop)
        self.site = await borrowed("support.public_sites").public_sites(world)
        self.model = borrowed("support.model_server").ModelServer()
        (gateway := FastAPI()).post("/")(self._take_copy)
        world.configure(
            llm_url=f"{await world.serve(self.model.app)}/v1",
            llm_model="stand-in",
            llm_window=200_000,
            notify_urls=(await world.serve(gateway)).replace("http", "json"),
        )

    async def _take_copy(self, request: Request) -> Response:
        self._copies.append((self._takes_copies, (await request.json())["message"]))
        return Response(status_code=200 if self._takes_copies else 500)

    def wait(self, seconds: int) -> None:
        self.world.clock.time += just_under(seconds)

    async def hints(self, count: int) -> bool:
        """Her own name and the owner's are two of them."""
        world, names = self.world, [f"Pia {letter * 3}" for letter in "abcdefghijklmnopqrstuvwxyz"]
        for name in names[: count - 2]:
            await world.voice.patch(f"/v1/speakers/{name}", json={"is_child": True})
        await asyncio.sleep(2)
        file = {"file": borrowed("support.sound").recording("question")}
        (await world.voice.post("/v1/audio/transcriptions", files=file)).raise_for_status()
        return str(world.recogniser.orders[-1]).count("Pia") == count - 2

    async def schedule(self, seconds: int) -> bool:
        """The first of those days is yesterday."""
        spells = (await self.world.kernel.get("/v1/listening/spells")).json()["spells"]
        last = self.world.clock.now() + timedelta(days=math.ceil(seconds / 86_400) - 3)
        return any(datetime.fromisoformat(spell["since"]) > last for spell in spells)

    async def position(self, seconds: int) -> bool:
        async def reason(age: timedelta) -> object:
            report = {"minutes": 50, "at": (self.world.clock.now() - age).isoformat()}
            return (await self.world.kernel.post("/v1/location", json=report)).json()["reason"]

        return await reason(just_under(seconds)) == await reason(timedelta())

    async def forgetting(self, seconds: int) -> bool:
        """In a session of its own, where no task's report can come between."""
        say = partial(self.world.chat, session="forgetting")
        await say(text := f"The locker code is {4471 + next(numbers)}.")
        await say("Forget that")
        self.wait(seconds)
        await say("yes")
        await self.world.settle()
        return text not in await self.world.texts(limit=1000)

    async def swap(self, seconds: int) -> bool:
        kernel = self.world.kernel
        first = await kernel.post("/v1/inbox", json={"text": f"Oil gate {next(numbers)}."})
        self.wait(seconds)
        await kernel.post("/v1/inbox", json={"text": f"Mow {next(numbers)}.", "replace": True})
        await self.world.settle()
        return bool((await kernel.get(f"/v1/inbox/{first.json()['id']}")).status_code == 404)

    async def copy(self, seconds: int) -> bool:
        """Copies go in order, so a later one that arrives shows that this one has had its turn."""

        async def remind() -> str:
            what = f"stir pot number{next(numbers)}"
            await self.world.chat(f"Remind me in 1 minute to {what}")
            self.world.clock.advance(minutes=1)
            await eventually(lambda: what in str(self._copies))
            return what

        self._takes_copies = False
        first = await remind()
        self.wait(seconds - 60)
        second = await remind()
        self._takes_copies = True
        await eventually(lambda: any(ok and second in text for ok, text in self._copies))
        return any(ok and first in text for ok, text in self._copies)

    def late(self, name: str) -> Trial:
        async def routine() -> Any:
            return next(one for one in await self.world.listed("routines") if one["name"] == name)

        async def trial(seconds: int) -> bool:
            await self.world.pass_time()
            due = datetime.fromisoformat((await routine())["next_at"])
            self.world.clock.time = due + just_under(seconds)
            await self.world.pass_time()
            runs = (await routine())["recent"]
            return "done" in [
                r["state"] for r in runs if datetime.fromisoformat(r["due_at"]) == due
            ]

        return trial

    async def promise(self, seconds: int, *, is_dated: bool) -> bool:
        new = {"what": f"mend fence {next(numbers)}"}
        new |= {"due": self.world.clock.now().isoformat()} if is_dated else {}
        made = (await self.world.context.post("/v1/promises", json=new)).raise_for_status().json()
        self.wait(seconds)
        return made["id"] in [one["id"] for one in await self.world.promises(state="open")]

    async def list_item(self, seconds: int) -> bool:
        path = f"/v1/lists/shed{next(numbers)}"
        (await self.world.context.post(path, json={"add": ["nails"]})).raise_for_status()
        self.wait(seconds)
        return "nails" in (await self.world.context.get(path)).text
