"""The home's servers, its spool and its streams, for a command that works on them."""

import asyncio
import shutil
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from redis import RedisError, ResponseError
from redis.asyncio import Redis

from annie.cli.backup.archive import Manifest, disk_errors
from annie.cli.backup.contents import SPOOL
from annie.cli.output import say
from annie.cli.processes.lifecycle import bring_up, take_down
from annie.cli.processes.names import SERVERS, SERVICES, SUPERVISOR, private_servers
from annie.cli.processes.roster import Roster
from annie.cli.processes.servers import install_servers
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.core.streams import FORGOTTEN, HEARD, open_redis

Result = TypeVar("Result")


@contextmanager
def workbench(home: Path) -> Iterator[Path]:
    """An empty folder, for one command at a time. What a killed one left there goes first."""
    folder = home / "run" / "backup"
    with disk_errors(f"Cannot write to {folder}"):
        lock = FileLock(home / "run" / "backup.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            say("Waiting for a backup or a drill that is under way…")
            held = lock.acquire()
    with held:
        with disk_errors(f"Cannot write to {folder}"):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def servers_running(settings: Settings) -> Iterator[None]:
    """Those of a running home are left alone, even if its settings have changed since."""
    install_servers(settings.cache)
    roster = Roster(settings.home)
    if roster.running(SUPERVISOR) or all(map(roster.running, private_servers(settings))):
        yield
        return
    bring_up(settings, SERVERS)
    try:
        yield
    finally:
        if not any(map(roster.running, SERVICES)):
            take_down(settings.home)


def copy_spool(home: Path, file: Path) -> None:
    file.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(home / SPOOL, timeout=30)) as live:
            live.execute("VACUUM INTO ?", (str(file),))
    except sqlite3.Error as error:
        raise AnnieError(f"{home / SPOOL} could not be copied ({error}).") from error


def with_redis(settings: Settings, work: Callable[[Redis], Awaitable[Result]]) -> Result:
    async def run() -> Result:
        async with open_redis(settings) as redis:
            return await work(redis)

    try:
        return asyncio.run(run())
    except RedisError as error:
        raise AnnieError("Redis does not answer. Run `annie doctor`.") from error


async def followers(redis: Redis) -> list[str]:
    has_any = await redis.exists(FORGOTTEN.key)
    groups: Any = await redis.xinfo_groups(FORGOTTEN.key) if has_any else []
    return [group["name"].decode() for group in groups]


def send_on(settings: Settings, manifest: Manifest) -> None:
    async def publish(redis: Redis) -> None:
        for follower in manifest.followers:
            with suppress(ResponseError):  # It is there from an earlier try.
                await redis.xgroup_create(FORGOTTEN.key, follower, id="0", mkstream=True)
        await FORGOTTEN.publish(redis, manifest.purges)
        await HEARD.publish(redis, manifest.heard)

    with_redis(settings, publish)
