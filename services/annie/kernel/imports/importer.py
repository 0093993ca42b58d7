"""Taking files through their readers into memory, and keeping account of each.

Every id derives from the file, so an import that was cut off is resumed by running it again.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from annie.core.echoes import without_echoes
from annie.core.errors import Refused, Unavailable
from annie.core.voices import name_of
from annie.core.wire.fields import storable
from annie.core.wire.heard import Heard
from annie.core.wire.imports import FileReport, Format, ImportReport
from annie.core.wire.segments import NewSegment, Stored
from annie.importers.bundles import Archive
from annie.importers.formats import read, recognise
from annie.importers.reading import (
    Clip,
    Fault,
    Hints,
    Item,
    LeftOut,
    Note,
    Source,
    TooLarge,
    Unreadable,
    Unrecognised,
)
from annie.kernel.imports.destination import Destination

_BATCH_ITEMS = 500
_BATCH_CHARACTERS = 500_000
_ERRORS_SHOWN = 5
_LONGEST_SOURCE = 200


@dataclass(eq=False)
class Tally:
    name: str
    format: Format | None = None
    stored: int = 0
    duplicates: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    faults: int = 0
    too_large: bool = False

    @property
    def source(self) -> str:
        prefix = f"import:{self.format}:"
        return prefix + self.name[len(prefix) - _LONGEST_SOURCE :]

    def count(self, result: Stored) -> None:
        self.stored += result.stored
        self.duplicates += result.duplicates

    def report(self) -> FileReport:
        unshown = self.faults - _ERRORS_SHOWN
        more = [f"{unshown:,} more entries could not be read."] if unshown > 0 else []
        return FileReport.model_validate(vars(self) | {"errors": self.errors + more})


class Importer:
    """A file that cannot be read is recorded and passed; only an outage of memory is raised."""

    def __init__(
        self, destination: Destination, hints: Hints, on_batch: Callable[[], None] = lambda: None
    ) -> None:
        self._destination = destination
        self._hints = hints
        self._on_batch = on_batch
        self.tallies: list[Tally] = []
        self.skipped: list[str] = []

    def report(self) -> ImportReport:
        return ImportReport(files=[tally.report() for tally in self.tallies], skipped=self.skipped)

    async def take(
        self, name: str, opening: AbstractContextManager[Source], *, named: bool = True
    ) -> None:
        """`named` is false for a file that was only found in a folder, and may be of any kind."""
        if not name.lower().endswith(".zip"):
            await self._take_file(name, opening, named)
            return
        with self.accounting(name, named) as tally, opening as source:
            archive = await asyncio.to_thread(Archive, source)
            before = len(self.tallies)
            for member in archive.members:
                await self._take_file(archive.name_of(member), archive.open(member), False)
            if len(self.tallies) == before:
                raise Unrecognised("It holds no file that Annie imports.")
            self.tallies.remove(tally)
            self.skipped += archive.skipped

    async def take_batches(self, tally: Tally, batches: AsyncIterable[list[Item]]) -> None:
        async for batch in batches:
            segments = [segment for item in batch for segment in await self._sort(item, tally)]
            if segments:
                marks = {"source": tally.source}
                marked = [
                    segment.model_copy(update=marks | {"origin": segment.origin or "outside"})
                    for segment in segments
                ]
                tally.count(await self._destination.store(marked))
            self._on_batch()

    @contextmanager
    def accounting(self, name: str, named: bool = True) -> Iterator[Tally]:
        tally = Tally(storable(name))
        self.tallies.append(tally)
        try:
            yield tally
        except (Unreadable, Refused) as error:
            if isinstance(error, Unrecognised) and not named:
                self.tallies.remove(tally)
                self.skipped.append(tally.name)
            tally.errors.append(storable(str(error)))
            tally.too_large = isinstance(error, TooLarge)
        except (Unavailable, BrokenPipeError):
            raise
        except OSError as error:
            tally.errors.append(f"{error.strerror or 'It cannot be read'}.")
        except Exception as error:  # One odd file must not cost the thousand after it.
            tally.errors.append(f"Annie failed on it ({type(error).__name__}); please report this.")

    async def _take_file(
        self, name: str, opening: AbstractContextManager[Source], named: bool
    ) -> None:
        with self.accounting(name, named) as tally, opening as source:
            if not source.size:
                raise Unrecognised("It is empty.")
            tally.format = await asyncio.to_thread(recognise, source, self._hints)
            items = await asyncio.to_thread(read, source, tally.format, self._hints)
            await self.take_batches(tally, _batches(items))
            if not (tally.stored or tally.duplicates or tally.left_out or tally.errors):
                tally.notes = ["No words were found in it."]

    async def _sort(self, item: Item, tally: Tally) -> list[NewSegment]:
        """Deals with an item, and returns what of it is still to be stored."""
        match item:
            case NewSegment():
                if (text := without_echoes(item.text)) == item.text:
                    return [item]
                tally.left_out["footnotes of Annie's journal"] += 1
                return [item.model_copy(update={"text": text})] if text else []
            case Clip():
                heard = await self._destination.transcribe(item)
                return [*map(_as_the_owners, heard)] if self._hints.is_owner(None) else heard
            case Heard():
                marked = item.model_copy(update={"source": tally.source})
                tally.count(await self._destination.reconcile(marked))
            case LeftOut():
                tally.left_out[item.kind] += item.count
            case Note():
                tally.notes.append(storable(item.text))
            case Fault():
                tally.faults += 1
                if tally.faults <= _ERRORS_SHOWN:
                    tally.errors.append(storable(item.text))
        return []


def _as_the_owners(segment: NewSegment) -> NewSegment:
    """Unless it is in an enrolled voice, which keeps its name."""
    mine = {"speaker": None, "is_owner": True}
    return segment if name_of(segment.speaker) else segment.model_copy(update=mine)


async def _batches(items: Iterator[Item]) -> AsyncIterator[list[Item]]:
    while True:
        batch: list[Item] = []
        try:
            await asyncio.to_thread(_fill, batch, items)
        except Unreadable:
            yield batch  # What came before the damage is kept.
            raise
        if not batch:
            return
        yield batch


def _fill(batch: list[Item], items: Iterator[Item]) -> None:
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(item.text) if isinstance(item, NewSegment) else 0
        is_large = isinstance(item, Clip | Heard)
        if is_large or len(batch) == _BATCH_ITEMS or characters > _BATCH_CHARACTERS:
            return
