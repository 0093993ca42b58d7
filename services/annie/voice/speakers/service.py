"""Putting together what voice knows of speakers."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from annie.core.audit import Auditor
from annie.core.background import every, repeating
from annie.core.clients import ContextClient
from annie.core.clock import Clock
from annie.core.settings import Settings
from annie.core.wire.forgetting import Purge
from annie.voice.speakers.enrolment import Enrolment
from annie.voice.speakers.names import Names
from annie.voice.speakers.recognition import Recognition
from annie.voice.speakers.recordings import Recorder
from annie.voice.speakers.roster import Roster
from annie.voice.speakers.source import ModelSource
from annie.voice.speech.transcriber import Transcriber
from annie.voice.spool.store import Spool

_EXPIRY_SECONDS = 60


@dataclass(frozen=True)
class Speakers:
    roster: Roster
    enrolment: Enrolment
    new_recognition: Callable[[], Recognition]
    """Each numbers the voices of its own conversations."""
    names: Names
    recorder: Recorder

    async def forget(self, purge: Purge) -> None:
        await self.recorder.forget(purge)
        await self.roster.forget(set(purge.prints))
        self.roster.changed.ring()  # A forgotten name must leave the hints too.


@asynccontextmanager
async def open_speakers(
    settings: Settings, clock: Clock, spool: Spool, transcriber: Transcriber, audit: Auditor
) -> AsyncIterator[Speakers]:
    source, roster = ModelSource(settings), Roster(spool, settings.owner)
    await source.start()
    async with ContextClient(settings) as context:
        names, recorder = Names(roster, context, settings.owner), Recorder(settings, clock, spool)
        async with repeating(names=names.step, recordings=every(_EXPIRY_SECONDS, recorder.expire)):
            yield Speakers(
                roster,
                Enrolment(source, roster, transcriber, settings.language, audit),
                partial(Recognition, source, roster, settings.conversation_gap, audit),
                names,
                recorder,
            )
