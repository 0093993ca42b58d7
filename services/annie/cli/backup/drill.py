"""Restoring a backup into a scratch home, to know that it can be done.

Nothing there can act. No service is started, no setting or key of the real home applies, and its
one process is a Postgres that listens on a socket in a closed folder.
"""

import asyncio
import shutil
import signal
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path

from annie.cli.backup import postgres, stores
from annie.cli.backup.archive import POSTGRES, Manifest, Passphrase, disk_errors, opened
from annie.cli.backup.contents import LOG, SCHEMAS, SPOOL, log_files
from annie.cli.backup.folder import check_room, update_record
from annie.cli.backup.restoring import move_in, unpack
from annie.cli.processes.servers import install_servers, postgres_command
from annie.context.forgetting.roll import memory_id
from annie.context.log import lines
from annie.context.log.files import open_log
from annie.context.log.ledger import Ledger
from annie.core.addresses import socket_folder
from annie.core.backups import read_record
from annie.core.clock import Clock
from annie.core.database import open_database
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.core.versions import migrations_of

_COUNTED = {
    "segments": "context.segments",
    "promises": "context.promises WHERE listed",
    "reminders": "kernel.reminders WHERE next_at IS NOT NULL",
    "approvals": "kernel.approvals",
}
_AS_A_HOME = 3
"""The tables and their indexes take about twice the room of the files that they come from."""
_FORGETS = b'"change":{"kind":"forgotten"'
_START_SECONDS = 300


def drill(settings: Settings, clock: Clock, file: Path, passphrase: Passphrase) -> dict[str, int]:
    """Returns what the restored home holds, or raises how it differs."""
    install_servers(settings.cache)
    with stores.workbench(settings.home) as bench:
        last = read_record(settings.home).last
        # The record tells of the nightly backups, so a trial of some other file leaves it alone.
        is_hers = last and last.file == file
        try:
            with disk_errors(f"The scratch home in {bench} failed"):
                counts = _try(settings, clock, file, passphrase, bench)
        except AnnieError as error:
            if is_hers:
                update_record(settings.home, drill_trouble=str(error))
            raise
        if is_hers:
            update_record(settings.home, drilled_at=clock.now(), drill_trouble=None)
    return counts


def _try(
    settings: Settings, clock: Clock, file: Path, passphrase: Passphrase, bench: Path
) -> dict[str, int]:
    # Not `Settings(...)`, which would take the real servers' addresses from the environment.
    scratch = Settings.model_construct(home=bench / "home", cache=settings.cache)
    for name in ("run", "logs"):
        (scratch.home / name).mkdir(mode=0o700, parents=True)
    with opened(file, passphrase, bench) as (archive, manifest):
        check_room(settings.home, _AS_A_HOME * sum(one.file_size for one in archive.infolist()))
        unpack(archive, bench)
    move_in(bench, scratch.home)
    _compare_logs(scratch.home, settings.home)
    _check_spool(scratch.home / SPOOL)
    with _own_postgres(scratch):
        postgres.load(scratch, bench / POSTGRES)
        with postgres.database(scratch) as database:
            _compare_tables(database, manifest)
            asyncio.run(_open_as_she_would(scratch, clock))
            return {
                name: database.value(f"SELECT count(*) FROM {rows}")
                for name, rows in _COUNTED.items()
            }


def _compare_logs(restored: Path, live: Path) -> None:
    """The backup's log must be the start of hers, but for what she has forgotten since."""
    if memory_id(restored / LOG) != memory_id(live / LOG) and memory_id(restored / LOG):
        raise AnnieError("The backup is of another home than this one.")
    hers, changed = _lines(live), 0
    for number, line in enumerate(_lines(restored), 1):
        if (own := next(hers, None)) is None:
            raise AnnieError(f"The backup has records from number {number} on that her log lacks.")
        if own != line and _stored_at(own) != _stored_at(line):
            raise AnnieError(f"Record {number} of the backup is not the one in her log.")
        changed = changed or number * (own != line)
    if changed and not _forgets_after(live, changed):
        raise AnnieError(f"Record {changed} of the backup differs from the one in her log.")


def _lines(home: Path) -> Iterator[bytes]:
    return chain.from_iterable(text.splitlines(keepends=True) for _, text in log_files(home))


def _stored_at(line: bytes) -> object:
    return lines.seq_of(line) and lines.decode(line).stored_at


def _forgets_after(home: Path, record: int) -> bool:
    return any(_FORGETS in line for number, line in enumerate(_lines(home)) if number >= record)


def _check_spool(file: Path) -> None:
    if file.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as spool:
            if spool.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",):
                return
        raise AnnieError("The spool in the backup, with the voiceprints, is damaged.")


def _compare_tables(database: postgres.Database, manifest: Manifest) -> None:
    found = database.tallies()
    if differing := [name for name, tally in manifest.tables.items() if found.get(name) != tally]:
        raise AnnieError(f"These tables did not come back as they were: {', '.join(differing)}.")


async def _open_as_she_would(scratch: Settings, clock: Clock) -> None:
    """Today's migrations must apply, and the tables must be those that this log makes."""
    for schema in SCHEMAS:
        async with open_database(scratch, schema, migrations_of(schema)) as pool:
            if schema == "context":
                with open_log(scratch.home) as log:
                    ledger = Ledger(log, pool, clock)
                    await ledger.check_tables()
                    await ledger.catch_up()


@contextmanager
def _own_postgres(scratch: Settings) -> Iterator[None]:
    """A plain child, with no supervisor: it ends with this process's group, or with its folder."""
    command = [*postgres_command(scratch), "--fsync=off", "--autovacuum=off"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, cwd="/") as server:
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _answers(scratch):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise AnnieError("The scratch home's Postgres did not start.")
                time.sleep(0.1)
            yield
        finally:
            server.send_signal(signal.SIGQUIT)  # At once: nothing of it is kept.
            server.wait()
            shutil.rmtree(socket_folder(scratch.home), ignore_errors=True)


def _answers(scratch: Settings) -> bool:
    with suppress(AnnieError), postgres.database(scratch):
        return True
    return False
