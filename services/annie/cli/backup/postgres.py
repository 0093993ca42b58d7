"""Reaching Postgres by its own tools. Its live files are never opened as files."""

import asyncio
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import unquote, urlsplit

import asyncpg

from annie.cli.backup.archive import Tally
from annie.cli.backup.contents import SCHEMAS
from annie.cli.backup.pace import Pace
from annie.cli.processes.servers import programs
from annie.core.addresses import database_url
from annie.core.errors import AnnieError
from annie.core.settings import Settings

TABLES = """
    SELECT array(SELECT schemaname || '.' || tablename FROM pg_tables
                 WHERE schemaname = ANY($1) ORDER BY 1)
"""
FORGETTING = """
    SELECT coalesce((to_jsonb(p)->'forgotten')::bigint, 0),
           coalesce((to_jsonb(p)->'erased')::bigint, 0) FROM context.progress p
"""
"""How far forgetting is ordered and finished. The first schemas have no such columns."""

_TALLY = "SELECT count(*), sum(('x' || left(md5(whole::text), 15))::bit(60)::bigint) FROM {} whole"
# So that every server spells a row alike, and gives it one core.
_SESSION = {
    "timezone": "UTC",
    "datestyle": "ISO",
    "intervalstyle": "postgres",
    "bytea_output": "hex",
    "extra_float_digits": "1",
    "max_parallel_workers_per_gather": "0",
    "jit": "off",
}
FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)


@dataclass(frozen=True)
class Database:
    """For code that blocks."""

    runner: asyncio.Runner
    connection: "asyncpg.Connection[asyncpg.Record]"

    def rows(self, query: str, *values: object) -> list[asyncpg.Record]:
        return self.runner.run(self.connection.fetch(query, *values))

    def value(self, query: str, *values: object) -> Any:
        return self.runner.run(self.connection.fetchval(query, *values))

    def tables(self) -> list[str]:
        return list(self.value(TABLES, SCHEMAS))

    def tallies(self) -> dict[str, Tally]:
        found = {table: self.rows(_TALLY.format(table))[0] for table in self.tables()}
        return {name: Tally(rows=rows, digest=total or 0) for name, (rows, total) in found.items()}

    def migrations(self) -> dict[str, int]:
        return {
            table.partition(".")[0]: self.value(f"SELECT coalesce(max(number), 0) FROM {table}")
            for table in self.tables()
            if table.endswith(".migrations")
        }

    def forgetting(self) -> tuple[int, int]:
        if "context.progress" not in self.tables():
            return 0, 0
        if len(rows := self.rows(FORGETTING)) != 1:
            raise AnnieError(
                "Her database is damaged. Run `annie rebuild --no-backup`, and then this again."
            )
        [(forgotten, erased)] = rows
        return forgotten, erased

    @contextmanager
    def snapshot(self) -> Iterator[str]:
        """Until the block ends, this connection and a dump of that name see one instant."""
        self.rows("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield self.value("SELECT pg_export_snapshot()")
        self.rows("COMMIT")


async def connect(settings: Settings) -> "asyncpg.Connection[asyncpg.Record]":
    try:
        return await asyncpg.connect(database_url(settings), server_settings=_SESSION, timeout=10)
    except (OSError, *FAILURES) as error:
        raise AnnieError("Postgres does not answer. Run `annie doctor`.") from error


@contextmanager
def database(settings: Settings) -> Iterator[Database]:
    with asyncio.Runner() as runner:
        connection = runner.run(connect(settings))
        try:
            yield Database(runner, connection)
        except FAILURES as error:
            raise AnnieError(f"Postgres failed ({type(error).__name__}). Try again.") from error
        finally:
            connection.terminate()


def dump(settings: Settings, snapshot: str, target: IO[bytes], pace: Pace) -> None:
    options = ("--format=custom", f"--schema={'|'.join(SCHEMAS)}", f"--snapshot={snapshot}")
    with _running(settings, "pg_dump", *options) as output:
        pace.copy(output, target)


def load(settings: Settings, file: Path) -> None:
    options = ("--single-transaction", "--no-owner", "--no-acl", str(file))
    with _running(settings, "pg_restore", *options) as output:
        output.read()


def without_password(url: str) -> tuple[str, str]:
    """It can stand after the user, or among the options."""
    address, _, query = url.partition("?")
    options = [option for option in query.split("&") if option]
    rest = "&".join(option for option in options if not option.startswith("password="))
    password = urlsplit(url).password or ""
    address = address.replace(f":{password}@", "@", 1)
    password = dict(option.partition("=")[::2] for option in options).get("password", password)
    return f"{address}?{rest}" if rest else address, unquote(password)


@contextmanager
def _running(settings: Settings, program: str, *arguments: str) -> Iterator[IO[bytes]]:
    # Other users of the machine can read a command line, but not its environment.
    url, password = without_password(database_url(settings))
    environment = os.environ | ({"PGPASSWORD": password} if password else {})
    command = [str(programs(settings.cache) / program), "-w", f"--dbname={url}", *arguments]
    with TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=errors
        ) as process:
            assert process.stdout
            try:
                yield process.stdout
            except BaseException:
                process.terminate()
                raise
        if process.returncode:
            errors.seek(0)  # Further lines can quote a row.
            raise AnnieError(f"Postgres refused: {errors.readline().strip()}")
