"""A real home under load, and what can be done to it."""

import asyncio
import os
import signal
import socket
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from annie.cli.processes.health import status_of
from annie.cli.processes.names import SERVERS, SERVICES
from annie.cli.processes.roster import Roster
from annie.core.home import open_home, save_settings
from annie.core.process import serving_on
from tests.support.faults.load import Load
from tests.support.model_server import ModelServer
from tests.support.telegram_server import OWNER, TelegramServer
from tests.support.web_site import WebSite
from tests.support.world import eventually

PROCESSES = SERVERS + SERVICES
MODEL_SECONDS = 20


@asynccontextmanager
async def troubled(home):
    """Starts the home, with stand-ins for Telegram, the model and a site that she acts on."""
    telegram, model, site = TelegramServer(), ModelServer(), WebSite()
    telegram.burst = 10**6
    async with AsyncExitStack() as stack:
        for server in (telegram, model, site):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            await stack.enter_async_context(serving_on(server.app, listener))
            server.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        stack.callback(model.release)
        settings = {
            "telegram_url": telegram.url,
            "telegram_token": telegram.token,
            "telegram_owner": OWNER,
            "llm_url": f"{model.url}/v1",
            "llm_model": "stand-in",
            "llm_timeout": MODEL_SECONDS,
            "fetch_allow": site.url.removeprefix("http://"),
            "tool_tiers": "fetch_webpage=3",
        }
        save_settings(open_home(home.path).home, settings)
        stack.push_async_callback(asyncio.to_thread, home.down)
        await asyncio.to_thread(home.up)
        load = Load(home, telegram, model, site)
        stack.push_async_callback(load.http.aclose)
        yield Troubles(home, load)


class Troubles:
    """Each returns the seconds from its end until all was healthy."""

    def __init__(self, home, load):
        self.load = load
        self._roster, self._settings = Roster(home.path), home.settings

    async def kill(self, *names):
        running = [await eventually(lambda name=name: self._roster.running(name)) for name in names]
        for process in running:
            os.kill(process.pid, signal.SIGKILL)
        return await self._recovery({process.pid for process in running})

    async def hang_the_model(self, seconds):
        self.load.is_model_hung = True
        await asyncio.sleep(seconds)
        self.load.is_model_hung = False
        return await self._recovery()

    async def fill_the_disk(self, seconds):
        """Only for a home on a small file system of its own."""
        ballast, until = self._settings.home.with_name("ballast"), time.monotonic() + seconds
        with ballast.open("ab", buffering=0) as file:
            while time.monotonic() < until:
                with suppress(OSError):  # Again and again, since she frees a little.
                    while True:
                        file.write(bytes(2**20))
                await asyncio.sleep(0.1)
        ballast.unlink()
        return await self._recovery()

    async def _recovery(self, dead=()):
        """Healthy also means that speech is taken again."""

        def is_healthy():
            statuses = (status_of(name, self._roster, self._settings) for name in PROCESSES)
            return all(one.healthy and one.pid not in dead for one in statuses)

        began = time.monotonic()
        async with asyncio.timeout(180):
            while not await asyncio.to_thread(is_healthy):  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            taken = len(self.load.said)
            await eventually(lambda: len(self.load.said) > taken + 4)
        return time.monotonic() - began
