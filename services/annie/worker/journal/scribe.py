"""Writing the footnotes that are owed, a part of a page at a time."""

import asyncio
import time
from dataclasses import dataclass

from annie.core.audit import Auditor
from annie.core.clients import ContextClient, KernelClient
from annie.core.creatures import Creature
from annie.core.errors import AnnieError, Refused
from annie.core.settings import UNNAMED_OWNER, Settings
from annie.core.wire.journal import LONGEST_INSIGHT, Note, Owed, Reading
from annie.worker.journal.choosing import weigh
from annie.worker.journal.insight import DOUBTING, is_doubtful, sound_part
from annie.worker.journal.parts import Part, part_from, room_in, script_of
from annie.worker.journal.questions import requests_for

_MOST_NOTES = 3
_LONGEST_WAIT = 900
_MOST_SET_ASIDE = 50
_FAILURES_A_HALVING = 2
_LEAST_ROOM = 1500


@dataclass(frozen=True)
class _Setback:
    failures: int
    until: float


class Scribe:
    def __init__(
        self,
        settings: Settings,
        context: ContextClient,
        kernel: KernelClient,
        audit: Auditor,
        rest_seconds: float,
    ) -> None:
        self._window = settings.llm_window
        self._owner = "Owner" if settings.owner == UNNAMED_OWNER else settings.owner
        self._context = context
        self._kernel = kernel
        self._audit = audit
        self._rest_seconds = rest_seconds
        self._setbacks: dict[str, _Setback] = {}

    async def step(self) -> bool:
        """Whether it got on. A page that fails is set aside for a while, and holds up no other."""
        waiting = [page for page, one in self._setbacks.items() if one.until > time.monotonic()]
        if len(waiting) > _MOST_SET_ASIDE or not (
            owed := await self._context.owed_footnote(waiting)
        ):
            return False
        page_id = owed.page.id
        failures = self._setbacks[page_id].failures if page_id in self._setbacks else 0
        try:
            reading = await self._read_on(owed, failures)
        except AnnieError:  # The model is down or too slow, or the day's budget is spent.
            wait = min(self._rest_seconds * 2 ** min(failures, 16), _LONGEST_WAIT)
            self._setbacks[page_id] = _Setback(failures + 1, time.monotonic() + wait)
            return False
        try:
            await self._context.note_reading(page_id, reading)
        except Refused:
            return False  # The page changed meanwhile, so it is read again as it now stands.
        if reading.is_done:
            self._setbacks.pop(page_id, None)
        return True

    async def _read_on(self, owed: Owed, failures: int) -> Reading:
        """No part is shown what she made of another, so no thought is built on a thought."""
        room, so_far = room_in(self._window), owed.reading
        # A slow model may run out of time on a part that fits its window.
        room = max(room >> failures // _FAILURES_A_HALVING, min(room, _LEAST_ROOM))
        part = part_from(script_of(owed.page, self._owner), so_far.read_to, room)
        notes = list(so_far.notes)
        if part.text.strip() and (insight := await self._insight(owed, part)):
            said = [(line.partition(": ")[2], ()) for line in part.text.splitlines()]
            weight, _ = await asyncio.to_thread(weigh, said)
            notes = weightiest([*notes, Note(insight=insight, weight=weight)])
        return Reading(
            revision=so_far.revision, read_to=part.end, notes=notes, is_done=part.is_last
        )

    async def _insight(self, owed: Owed, part: Part) -> str:
        is_whole = part.is_last and not owed.reading.read_to
        doubtful = ""
        for request in requests_for(part.text, is_whole=is_whole):
            with self._audit.working(Creature.PHOENIX) as work:
                reply = (await self._kernel.complete(request)).text
                insight, faults = sound_part(reply, part.text, self._owner, is_whole=is_whole)
                if insight and is_doubtful(insight, part.text):
                    doubtful, insight, faults = doubtful or insight, "", [*faults, "doubtful"]
                work.finish(
                    "journal_read",
                    "kept" if insight else "rejected",
                    "A reading of page {page} had these faults: {faults}.",
                    page=owed.page.id,
                    faults=", ".join(sorted(set(faults))) or "none",
                )
            if insight:
                return insight
        return doubtful and f"{DOUBTING} {doubtful}"


def weightiest(notes: list[Note]) -> list[Note]:
    """As many as a footnote has room for, in the order of the page."""
    notes = list({note.insight: note for note in notes}.values())
    while len(notes) > _MOST_NOTES or len(" ".join(n.insight for n in notes)) > LONGEST_INSIGHT:
        notes.remove(min(reversed(notes), key=lambda note: note.weight))
    return notes
