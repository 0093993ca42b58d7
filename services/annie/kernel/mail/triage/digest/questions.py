"""Asking for the digest, and saying when and how it comes."""

from collections.abc import Callable, Sequence
from datetime import time
from functools import partial

from annie.core.dates.saying import coming
from annie.kernel.intents.day import daily_time
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.reading.questions import NO_ACCOUNT
from annie.kernel.mail.triage.digest import phrases
from annie.kernel.mail.triage.digest.daily import KIND, DailyDigest
from annie.kernel.mail.triage.digest.desk import Desk, Digest
from annie.kernel.mail.triage.digest.wording import one_pile, the_rest, whole
from annie.kernel.mail.triage.references import account_called
from annie.kernel.outbox.gate import is_within
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

_OFF = "The mail digest is off. You can still ask what's in your mail."


class DigestQuestions:
    def __init__(self, parts: Parts, digest: Digest, daily: DailyDigest) -> None:
        self._parts = parts
        self._digest = digest
        self._daily = daily
        self._accounts = parts.accounts

    def intents(self) -> list[Intent]:
        views: dict[str, tuple[Sequence[str], Callable[[Desk], Reply]]] = {
            "_rest": (phrases.REST, the_rest),
            "_needs": (phrases.NEEDING, partial(one_pile, pile="needs_you")),
            "_worth": (phrases.WORTH_KNOWING, partial(one_pile, pile="worth_knowing")),
            "_archive": (phrases.ARCHIVED, partial(one_pile, pile="archive")),
            "": (phrases.WHOLE, whole),
        }
        return [
            Intent("mail_digest_when", phrases.WHEN, self._when),
            Intent("digest_time", phrases.RETIMING, self._retime),
            Intent("digest_written", phrases.WRITTEN, partial(self._speak, False)),
            Intent("digest_spoken", phrases.SPOKEN, partial(self._speak, True)),
            Intent("digest_off", phrases.OFF, partial(self._switch, False)),
            Intent("digest_on", phrases.ON, partial(self._switch, True)),
            *(
                Intent(
                    f"mail_digest{name}",
                    [one + phrases.LATELY for one in asking],
                    partial(self._list, view),
                )
                for name, (asking, view) in views.items()
            ),
        ]

    async def _list(
        self, view: Callable[[Desk], Reply], said: dict[str, str], job: Job
    ) -> str | Reply | None:
        words = said.get("account") or said.get("place")
        account = account_called(words, self._accounts) if words else None
        if words and not account:
            return None  # "Check my voice mail".
        if not self._accounts.mail():
            return NO_ACCOUNT
        if view is whole and not account:
            await self._daily.withdraw()
        return view(await self._digest.desk(job.asked_at, account))

    async def _when(self, _said: dict[str, str], _job: Job) -> str:
        at = await self._daily.timetable.time_of(KIND)
        return f"The mail digest comes daily at {at:%H:%M}, if anything is new." if at else _OFF

    async def _retime(self, _said: dict[str, str], job: Job) -> str | None:
        at = daily_time(job.message, KIND, job.asked_at.astimezone(self._parts.settings.zone))
        return None if at is None else await self._schedule(at, job)

    async def _switch(self, is_on: bool, _said: dict[str, str], job: Job) -> str:
        return await self._schedule(
            await self._daily.timetable.usual_time(KIND) if is_on else None, job
        )

    async def _schedule(self, at: time | None, job: Job) -> str:
        first = await self._daily.retime(at)
        if at is None or first is None:
            return _OFF
        day = coming(first, job.asked_at, self._parts.settings.zone, all_day=True)
        is_held = is_within(self._parts.moments.quiet_hours, at)
        held = " That is in your quiet hours, which will hold it back." * is_held
        return f"The mail digest is now daily at {at:%H:%M}, from {day}, if anything is new.{held}"

    async def _speak(self, is_spoken: bool, _said: dict[str, str], _job: Job) -> str:
        await self._daily.set_spoken(is_spoken)
        how = "as a voice note too" if is_spoken else "in writing only"
        return f"The daily mail digest will come {how}."
