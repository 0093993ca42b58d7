"""Running an import from the terminal. Files are read here, so even a huge one is never copied."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from annie.cli.importing.files import File, Found, find_files
from annie.cli.importing.preview import Preview
from annie.cli.importing.summary import summary
from annie.core.clients import ContextClient, VoiceClient
from annie.core.clock import Clock
from annie.core.errors import Unavailable
from annie.core.settings import Settings
from annie.core.wire.imports import ImportOptions
from annie.importers.reading import Hints, Source
from annie.kernel.imports.destination import Destination, Memory
from annie.kernel.imports.importer import Importer
from annie.kernel.imports.omi_api import backfill

_RESUME = "Run the same command again to go on; nothing will be stored twice."
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")


class ImportRun:
    def __init__(
        self, settings: Settings, clock: Clock, options: ImportOptions, dry_run: bool
    ) -> None:
        self._settings = settings
        self._hints = Hints.of(settings, clock.now(), options)
        self._dry_run = dry_run
        # In a dry run, standard output is for the segments alone.
        self._console = Console(
            stderr=dry_run, markup=False, highlight=False, emoji=False, soft_wrap=True
        )
        self._bar = Progress(
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            disable=dry_run or not self._console.is_terminal,
        )
        self._task = self._bar.add_task("", total=None)
        self._importer: Importer | None = None
        self._source: Source | None = None
        self._bytes_done = 0

    def run(self, paths: list[Path], omi: bool, since: datetime | None) -> bool:
        """Whether everything was read. The summary is shown however it ends."""
        logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It complains of what it repairs.
        stopped = None
        try:
            with self._bar:
                asyncio.run(self._take_all(find_files(paths), omi, since))
        except KeyboardInterrupt:
            stopped = f"Stopped. {_RESUME}"
        except Unavailable as error:
            stopped = f"{error} {_RESUME}"
        tallies = self._importer.tallies if self._importer else []
        if stopped and tallies:
            tallies[-1].errors.append(stopped)
        elif stopped:
            self._console.print(stopped, style="red")
        if self._importer:
            for line, style in summary(self._importer.report(), self._dry_run):
                self._console.print(_printable(line), style=style)
        return not stopped and not any(tally.errors for tally in tallies)

    async def _take_all(self, found: Found, omi: bool, since: datetime | None) -> None:
        sizes = [file.size for file in found.files]
        self._bar.update(self._task, total=None if omi else sum(sizes))
        async with self._destination() as destination:
            self._importer = importer = Importer(destination, self._hints, self._show_progress)
            importer.skipped += found.skipped
            for file, size in zip(found.files, sizes, strict=True):
                self._bar.update(self._task, description=_printable(file.name))
                await importer.take(file.name, self._watched(file), named=file.named)
                self._bytes_done += size
                self._bar.update(self._task, completed=self._bytes_done)
            if omi:
                await backfill(importer, self._settings, self._hints, since)

    @contextmanager
    def _watched(self, file: File) -> Iterator[Source]:
        try:
            with file.open() as self._source:
                yield self._source
        finally:
            self._source = None

    @asynccontextmanager
    async def _destination(self) -> AsyncIterator[Destination]:
        if self._dry_run:
            yield Preview(self._settings.zone)
            return
        async with ContextClient(self._settings) as context, VoiceClient(self._settings) as voice:
            yield Memory(context, voice, self._hints.options)

    def _show_progress(self) -> None:
        assert self._importer
        tally = self._importer.tallies[-1]
        self._bar.update(
            self._task,
            completed=self._bytes_done + (self._source.stream.tell() if self._source else 0),
            description=_printable(f"{tally.stored + tally.duplicates:,} from {tally.name}"),
        )


def _printable(line: str) -> str:
    """A file's name can hold anything, line breaks and terminal commands included."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", line)
