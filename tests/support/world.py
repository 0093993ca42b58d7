"""All of Annie's services in one process, on real Postgres and Redis and real sockets."""

import asyncio
import inspect
import itertools
import os
import secrets
import socket
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime, timedelta

import asyncpg
import httpx

from annie.context.service import open_context
from annie.core.addresses import database_url
from annie.core.clients import ContextClient, KernelClient, VoiceClient
from annie.core.home import open_home, save_settings
from annie.core.process import serving, serving_on
from annie.core.settings import SETTINGS_FILE
from annie.kernel.models.backends import configured_backends
from annie.kernel.service import open_kernel
from annie.telegram.service import open_telegram
from annie.voice.service import open_voice
from annie.worker.service import open_worker
from tests.support.routines import caught_up

MONDAY_MORNING = datetime(2026, 3, 2, 3, 30, tzinfo=UTC)  # 09:00 in Kolkata
FINISHED = ("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT")


class ManualClock:
    def __init__(self, now=MONDAY_MORNING):
        self.time = now
        self.slept = []

    def now(self):
        return self.time

    async def sleep(self, seconds):
        self.slept.append(seconds)
        self.advance(seconds=seconds)

    def advance(self, **duration):
        self.time += timedelta(**duration)


# Below the range that the system hands out, so that nothing takes one before it is used. Each
# test process has a stretch of its own.
_WORKER = os.environ.get("PYTEST_XDIST_WORKER", "").removeprefix("gw")
_FIRST_PORT = 20_000 + (os.getppid() + int(_WORKER) if _WORKER else os.getpid()) % 40 * 300
_PORTS = itertools.cycle(range(_FIRST_PORT, _FIRST_PORT + 300))


def free_ports(count):
    ports = []
    while len(ports) < count:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_PORTS))):
            ports.append(port)
    return ports


async def eventually(check, seconds=60):
    """The first truthy result of `check`. The limit only keeps a failing test from hanging."""
    async with asyncio.timeout(seconds):
        pause = 0.02
        while True:
            result = check()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            # A long wait must leave the cores to what it waits for.
            await asyncio.sleep(pause := min(pause + 0.005, 0.2))


class World:
    def __init__(self, home, embedder, recogniser, parser):
        self.home = home
        self.embedder = embedder
        self.recogniser = recogniser
        self.parser = parser
        self.clock = ManualClock()
        self.extra_tools = []
        self.look_seconds = 0.2
        self.patience = 40
        self.before_altering = lambda: None
        self._running = {}
        self._stand_ins = AsyncExitStack()
        kernel, context, voice = free_ports(3)
        token = secrets.token_hex(24)
        self._read = None, None
        (home / "run").mkdir(mode=0o700, parents=True)
        home.chmod(0o700)
        self.configure(
            token=token,
            omi_secret=secrets.token_hex(24),
            owner="Noor Haddad",
            wonder=False,  # It would be fetched from the real sites.
            speaker_model="off",  # So would this.
            briefing_time="off",
            reflection_time="off",
            upkeep_time="off",
            heartbeat_minutes=0,
            inner_life=False,
            timezone="Asia/Kolkata",
            kernel_port=kernel,
            context_port=context,
            voice_port=voice,
        )
        self.kernel, self.context, self.voice = (
            httpx.AsyncClient(
                base_url=f"http://127.0.0.1:{port}",
                headers={"Authorization": f"Bearer {token}"},
                timeout=120,
                verify=False,
            )
            for port in (kernel, context, voice)
        )

    @property
    def settings(self):
        """Read again only when the file has changed, since reading is slow."""
        written = (self.home / SETTINGS_FILE).read_bytes()
        if written != self._read[0]:
            self._read = written, open_home(self.home)
        return self._read[1]

    def configure(self, **settings):
        """Takes effect for services that start afterwards."""
        save_settings(self.home, settings)

    async def start(self, *services):
        for service in services:
            stack = AsyncExitStack()
            self._running[service] = stack
            await getattr(self, f"_open_{service}")(stack)

    async def stop(self, *services):
        for service in services:
            await self._running.pop(service).aclose()

    async def restart(self, *services):
        await self.stop(*services)
        await self.start(*services)

    async def serve(self, app):
        """Run a stand-in for an outside service until the test ends. Returns its address."""
        listener = self._stand_ins.enter_context(socket.create_server(("127.0.0.1", 0)))
        await self._stand_ins.enter_async_context(serving_on(app, listener))
        return f"http://127.0.0.1:{listener.getsockname()[1]}"

    async def close(self):
        await self.stop(*reversed(list(self._running)))
        await self._stand_ins.aclose()
        for client in (self.kernel, self.context, self.voice):
            await client.aclose()

    async def sql(self, query, *values):
        if query.startswith(("ALTER", "CREATE", "DROP")):
            self.before_altering()
        connection = await asyncpg.connect(database_url(self.settings))
        try:
            return await connection.fetch(query, *values)
        finally:
            await connection.close()

    async def store(self, *segments):
        """Each is a segment, or just its text."""
        batch = [{"text": one} if isinstance(one, str) else one for one in segments]
        return (
            (await self.context.post("/v1/segments", json={"segments": batch}))
            .raise_for_status()
            .json()
        )

    async def segments(self, **query):
        return (
            (await self.context.get("/v1/segments", params=query))
            .raise_for_status()
            .json()["segments"]
        )

    async def texts(self, **query):
        return [segment["text"] for segment in await self.segments(**query)]

    async def search(self, q, **query):
        found = await self.context.get("/v1/search", params={"q": q, **query})
        return found.raise_for_status().json()["results"]

    async def promises(self, **query):
        found = await self.context.get("/v1/promises", params=query)
        return found.raise_for_status().json()["promises"]

    async def chat(self, message, **fields):
        return (
            (await self.kernel.post("/v1/chat", json={"message": message, **fields}))
            .raise_for_status()
            .json()
        )

    async def submit(self, message, **fields):
        response = await self.kernel.post("/v1/tasks", json={"message": message, **fields})
        assert response.status_code == 202, response.text
        return response.json()["task_id"]

    async def task(self, task_id, *states):
        """The task, once it is in one of `states`; by default, once it has finished."""

        async def reached():
            task = (await self.kernel.get(f"/v1/tasks/{task_id}")).json()
            return task["state"] in (states or FINISHED) and task

        task = await eventually(reached)
        print(task["state"], task["error"])  # Shown only if the test fails.
        return task

    async def run(self, message, **fields):
        return await self.task(await self.submit(message, **fields))

    async def listed(self, name):
        """One of the kernel's lists, such as "approvals"."""
        return (await self.kernel.get(f"/v1/{name}")).json()[name]

    async def routine(self, name, **body):
        """Run a routine now. Returns its kind's messages, newest first, as the gate left them."""
        (await self.kernel.post(f"/v1/routines/{name}/run", json=body)).raise_for_status()
        return [message for message in await self.pass_time() if message["kind"] == name]

    async def pass_time(self, **duration):
        """Move the clock, and return all messages once what fell due is done. Needs the worker."""
        self.clock.advance(**duration)
        return await caught_up(self.kernel, self.clock.now(), self.patience)

    async def decisions(self, event_type, count=1):
        """The audit events of a type, oldest first, once there are `count` of them."""

        async def stored():
            found = [e for e in await self.events(after="0-0") if e["event_type"] == event_type]
            return len(found) >= count and found

        return await eventually(stored)

    async def events(self, **query):
        found = await self.context.get("/v1/events", params={"limit": 1000, **query})
        return found.raise_for_status().json()["events"]

    async def omi(self, webhook, **request):
        """Posts as Omi does: with no token."""
        secret = self.settings.omi_secret.get_secret_value()
        request["params"] = {"uid": "u1", **request.get("params", {})}
        built = self.voice.build_request("POST", f"/omi/{secret}/{webhook}", **request)
        del built.headers["Authorization"]
        return await self.voice.send(built)

    async def pending(self):
        return (await self.context.get("/health")).json()["pending"]

    async def settle(self):
        """Wait until nothing is owed. Needs context and the worker."""

        async def is_settled():
            return await self.pending() == 0

        await eventually(is_settled)

    async def _open_context(self, stack):
        app = await stack.enter_async_context(
            open_context(self.settings, self.clock, self.embedder)
        )
        await stack.enter_async_context(serving(app, self.settings, "context"))

    async def _open_voice(self, stack):
        app = await stack.enter_async_context(
            open_voice(self.settings, self.clock, self.recogniser)
        )
        await stack.enter_async_context(serving(app, self.settings, "voice"))

    async def _open_worker(self, stack):
        context = await stack.enter_async_context(ContextClient(self.settings))
        kernel = await stack.enter_async_context(KernelClient(self.settings))
        await stack.enter_async_context(
            open_worker(self.settings, self.clock, context, kernel, self.parser, 0.25)
        )

    async def _open_kernel(self, stack):
        context = await stack.enter_async_context(ContextClient(self.settings))
        stopping = asyncio.Event()
        backends = configured_backends(self.settings)
        app = await stack.enter_async_context(
            open_kernel(
                self.settings,
                self.clock,
                context,
                backends,
                stopping,
                self.extra_tools,
                self.look_seconds,
            )
        )
        await stack.enter_async_context(serving(app, self.settings, "kernel"))
        stack.callback(stopping.set)

    async def _open_telegram(self, stack):
        kernel = await stack.enter_async_context(KernelClient(self.settings))
        voice = await stack.enter_async_context(VoiceClient(self.settings))
        await stack.enter_async_context(open_telegram(self.settings, self.clock, kernel, voice))
