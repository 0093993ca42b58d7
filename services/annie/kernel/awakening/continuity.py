"""Starting the day's first conversation from the journal: its locked footnotes, never musings."""

import json
import re
from collections.abc import Sequence
from datetime import timedelta
from typing import LiteralString

from annie.core.creatures import Creature
from annie.core.errors import Unavailable
from annie.core.wire.chat import Inner
from annie.core.wire.forgetting import Purge
from annie.core.wire.journal import JournalPage
from annie.core.words import clipped, sentences
from annie.kernel.approvals.exposure import PRIVATE_AND_UNTRUSTED
from annie.kernel.awakening.discretion import Discretion
from annie.kernel.awakening.mornings import Mornings
from annie.kernel.awakening.shelf import Shelf
from annie.kernel.awakening.wording import carried_over, described, insight
from annie.kernel.chat.primers import Primer
from annie.kernel.forgetting.forgotten import Forgotten
from annie.kernel.intents.reading import is_about_their_life, read_message
from annie.kernel.intents.registry import Reply
from annie.kernel.models.routing import SPOKEN
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job
from annie.kernel.supervision.hooks.footnotes import HER_FOOTNOTES

_FIRST_CONVERSATION = timedelta(minutes=10)
_MOST_FOOTNOTES = 3
_LONGEST_NOTE = 220
_TO_HER = re.compile(r"\b(?:you|your|things|going|up|new|today|morning)\b", re.IGNORECASE)


class Continuity:
    def __init__(self, parts: Parts, mornings: Mornings, shelf: Shelf) -> None:
        self._parts = parts
        self._mornings = mornings
        self._shelf = shelf

    async def prime(self, job: Job) -> Primer | None:
        """Not for an order, which it would cost approvals, nor for a question put to memory."""
        reading = read_message(job.message)
        is_recall = reading.question and (
            is_about_their_life(job.message) or not _TO_HER.search(reading.question)
        )
        if reading.wants_work or reading.wants_action or is_recall:
            return None
        pages = await self._pages(job, _FIRST_CONVERSATION)
        noted = [page for page in pages if page.footnote] or pages
        chosen = sorted(noted, key=lambda page: -len(page.reasons))[:_MOST_FOOTNOTES]
        if not chosen:
            return None
        await self._note(job, chosen, "primed")
        lines = [self._line(page, job) for page in noted if page in chosen]
        return Primer(HER_FOOTNOTES + "\n".join(lines), PRIVATE_AND_UNTRUSTED)

    async def greeting(self, job: Job, hello: str) -> Reply | None:
        """The day's first. Given only a greeting and her notes, a small model invents a life."""
        if not (pages := await self._pages(job, timedelta())):
            return None
        await self._note(job, pages, "greeted")
        cited = [segment for page in pages for segment in page.segments]
        kept = carried_over(pages, job.asked_at, self._parts.settings)
        for page in sorted(pages, key=lambda page: -len(page.reasons)):
            if (note := sentences(insight(page))) and Discretion(page).allows(note[0]):
                kept += f" One reflection of my own from it: “{note[0]}”"
                break
        return Reply(f"{hello} {kept}", inner=Inner(cited=cited))

    async def forget(self, purges: Sequence[Purge]) -> set[str]:
        forgotten, tasks = Forgotten.by(purges), set[str]()
        for since, until in forgotten.spans or [(None, None)]:
            rows = await self._parts.pool.fetch(
                "SELECT task_id FROM primed_chats WHERE segments && $1 "
                "OR (since < $3 AND until >= $2)",
                *(list(forgotten.cited), since, until),
            )
            tasks.update(row[0] for row in rows)
        return tasks

    async def _pages(self, job: Job, lasting: timedelta) -> list[JournalPage]:
        """This morning's, if the owner's first conversation since is not yet over."""
        is_talk = job.origin == "owner" and job.is_live and not job.is_overheard
        await self._mornings.load()
        if not is_talk or self._mornings.is_over() or not (morning := self._mornings.latest):
            return []
        first = await self._parts.pool.fetchval(
            "SELECT min(at) FROM primed_chats WHERE day = $1 AND task_id <> $2",
            *(morning.day, job.task_id),
        )
        if first and job.created_at - first >= lasting:
            return []
        try:
            pages = [page for name in morning.pages if (page := await self._shelf.page(name))]
        except Unavailable:
            return []
        if job.channel in SPOKEN:
            pages = [page for page in pages if Discretion(page).allows(insight(page))]
        # A footnote may repeat what the owner has since corrected.
        return [one.model_copy(update={"footnote": None}) if one.revised else one for one in pages]

    async def _note(self, job: Job, pages: Sequence[JournalPage], how: LiteralString) -> None:
        assert self._mornings.latest
        await self._parts.pool.execute(
            "INSERT INTO primed_chats VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (task_id) "
            "DO UPDATE SET segments = primed_chats.segments || $4",
            *(job.task_id, self._mornings.latest.day, job.created_at),
            [segment for page in pages for segment in page.segments],
            *(min(page.began_at for page in pages), max(page.ended_at for page in pages)),
        )
        said = ("day_continued", how, "The reply starts from {pages} pages of the journal.")
        self._parts.audit.emit(Creature.PHOENIX, *said, task_id=job.task_id, pages=len(pages))

    def _line(self, page: JournalPage, job: Job) -> str:
        about = described(page, job.asked_at, self._parts.settings)
        note = clipped(insight(page), _LONGEST_NOTE) or "No reflection was written."
        return f"- On {about}: {json.dumps(note, ensure_ascii=False)}"
