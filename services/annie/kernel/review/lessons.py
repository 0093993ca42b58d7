"""Reviews and their lessons, worded when they are read, so that no copy outlives its source."""

import json
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.fields import Page
from annie.core.wire.review import Review, Reviewed, ReviewLesson
from annie.core.words import shortened
from annie.kernel.forgetting.purge import GONE
from annie.kernel.parts import Parts
from annie.kernel.review.themes import THEMES, outcome_of, what_happened
from annie.kernel.trust.kinds import KINDS

LASTS = timedelta(days=14)

_LONGEST_REQUEST, _LONGEST_OBJECTION = 70, 120
_SELECT = f"""
    SELECT day, interaction, reviewed.at, kinds, reviewed.task_id, theme, is_general, is_quotable,
        coalesce(asked.text, nullif(tasks.message, '{GONE}')) AS request,
        objection.text AS objection
    FROM reviewed LEFT JOIN tasks USING (task_id)
    LEFT JOIN turns asked ON asked.seq = reviewed.asked
    LEFT JOIN turns objection ON objection.seq = reviewed.objection
"""


@dataclass(frozen=True)
class Entry:
    day: date
    interaction: str
    at: datetime
    kinds: list[str]
    task_id: str | None
    theme: str | None
    is_general: bool
    is_quotable: bool
    request: str | None
    objection: str | None

    @property
    def lesson_id(self) -> str:
        return derived_id("lesson", self.theme if self.is_general else self.interaction)

    @property
    def lesson(self) -> str | None:
        """It quotes the owner's own messages only, never her reply or anything that she read."""
        if self.theme is None or self.is_general:
            return self.theme and THEMES[self.theme].line
        if self.request is None:
            return None
        asked = f"Asked {_quoted(self.request, _LONGEST_REQUEST)}"
        told = f"{asked if self.is_quotable else 'On this subject'}, {what_happened(self.kinds)}."
        if self.objection:
            told += f" The owner said: {_quoted(self.objection, _LONGEST_OBJECTION)}."
        return f"{told} {THEMES[self.theme].line}"


def _quoted(text: str, longest: int) -> str:
    return json.dumps(shortened(text, longest), ensure_ascii=False)


class LessonBook:
    def __init__(self, parts: Parts) -> None:
        self._pool, self._clock, self._audit = parts.pool, parts.clock, parts.audit
        self._zone = parts.settings.zone

    async def standing(self) -> list[list[Entry]]:
        """For each lesson, the entries that drew it. The newest come first."""
        lessons: dict[str, list[Entry]] = {}
        for entry in await self._entries(
            "WHERE reviewed.at > $1 ORDER BY reviewed.at DESC, place", self._clock.now() - LASTS
        ):
            if entry.lesson:
                lessons.setdefault(entry.lesson_id, []).append(entry)
        return list(lessons.values())

    async def lessons(self) -> list[ReviewLesson]:
        return [
            ReviewLesson(
                id=entries[0].lesson_id,
                text=entries[0].lesson or "",
                is_general=entries[0].is_general,
                days=len({entry.day for entry in entries}),
                learned_at=entries[-1].at.astimezone(self._zone),
                expires_at=(entries[0].at + LASTS).astimezone(self._zone),
            )
            for entries in await self.standing()
        ]

    async def erase(self, lesson_id: str) -> ReviewLesson:
        """It no longer counts towards a proposal, either."""
        lesson = next((one for one in await self.lessons() if one.id == lesson_id), None)
        if lesson is None:
            raise Refused(404, "There is no lesson with that id.")
        entries = await self._entries("WHERE theme IS NOT NULL")
        await self._pool.execute(
            "UPDATE reviewed SET theme = NULL WHERE interaction = ANY($1)",
            [entry.interaction for entry in entries if entry.lesson_id == lesson_id],
        )
        self._audit.emit(
            Creature.PHOENIX, "lesson_erased", "erased", "The owner erased it.", lesson=lesson_id
        )
        return lesson

    async def reviews(self, page: Page, through: date = date.max) -> list[Review]:
        days = await self._pool.fetch(
            "SELECT day, interactions FROM reviews WHERE day <= $3 "
            "ORDER BY day DESC LIMIT $1 OFFSET $2",
            *(page.limit, page.offset, through),
        )
        entries = await self._entries(
            "WHERE day = ANY($1) ORDER BY place", [row["day"] for row in days]
        )
        return [
            Review(**dict(row), worst=[self._shown(one) for one in entries if one.day == row[0]])
            for row in days
        ]

    def _shown(self, entry: Entry) -> Reviewed:
        return Reviewed(
            at=entry.at.astimezone(self._zone),
            outcomes=list(dict.fromkeys(map(outcome_of, entry.kinds))),
            summary=" ".join(f"{KINDS[kind].label}." for kind in entry.kinds),
            task_id=entry.task_id,
            request=entry.request and shortened(entry.request, _LONGEST_OBJECTION),
            lesson=entry.lesson,
        )

    async def _entries(self, clauses: str, *values: object) -> list[Entry]:
        return [Entry(**row) for row in await self._pool.fetch(f"{_SELECT} {clauses}", *values)]
