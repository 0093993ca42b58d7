"""Running a service as a process: signals, its port, and its pulse."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

import structlog
import uvicorn
import uvloop
from fastapi import FastAPI
from filelock import FileLock, Timeout

from annie.core.addresses import WebService, listen_address
from annie.core.backups import unless_taken_over
from annie.core.errors import AnnieError
from annie.core.files import replace_file
from annie.core.home import open_home
from annie.core.logs import configure_logging
from annie.core.ports import listen
from annie.core.settings import Settings
from annie.core.versions import refuse_early_upgrade
from annie.core.vitals import failure_file

log = structlog.get_logger()

_DRAIN_SECONDS = 10


def run_service(name: str, main: Callable[[Settings, asyncio.Event], Awaitable[None]]) -> None:
    """Run `main`, which returns once it has drained after the event is set."""
    os.umask(0o077)
    try:
        settings = open_home()
    except AnnieError as error:
        sys.exit(str(error))
    # Two would go by one name, and each take the other's work for what it had itself dropped.
    alone = FileLock(settings.home / "run" / f"{name}@{socket.gethostname()}.lock")
    try:
        alone.acquire(blocking=False)
    except Timeout:
        sys.exit(f"The {name} service already runs in {settings.home}. Give another its own home.")
    configure_logging(settings.home, name)

    async def run_until_signalled() -> None:
        stopping = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        await unless_taken_over(main, settings, stopping)

    log.info("starting", pid=os.getpid())
    try:
        refuse_early_upgrade(settings.home, name)
        uvloop.run(run_until_signalled())
    except Exception as error:
        log.error("crashed", error=error)
        unexpected = f"The {name} service failed. See {settings.home}/logs/{name}.log."
        sentence = str(error) if isinstance(error, AnnieError) else unexpected
        replace_file(failure_file(settings.home, name), sentence.encode(), durable=False)
        sys.exit(sentence)
    log.info("stopped")


@asynccontextmanager
async def serving(app: FastAPI, settings: Settings, service: WebService) -> AsyncIterator[None]:
    with listen(service, *listen_address(settings, service)) as listener:
        async with serving_on(app, listener):
            yield


@asynccontextmanager
async def serving_on(app: FastAPI, listener: socket.socket) -> AsyncIterator[None]:
    """Answer requests until the block ends, then finish those in flight."""
    server = _Server(
        uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,  # Paths hold the Omi secret, and query strings hold questions.
            server_header=False,
            ws_per_message_deflate=False,  # The sockets carry sound, which does not shrink.
            timeout_keep_alive=30,
            timeout_graceful_shutdown=_DRAIN_SECONDS,
        )
    )
    # The server closes the socket that it is given, so it gets its own.
    task = asyncio.create_task(server.serve([listener.dup()]), name="http")
    try:
        await asyncio.sleep(0)
        yield
    finally:
        server.should_exit = True
        await task


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The process handles signals itself, so that its parts stop in order."""
        yield
