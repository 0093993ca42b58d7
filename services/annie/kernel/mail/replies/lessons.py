"""The owner's edits: how large each was, and what later drafts take from it."""

from difflib import SequenceMatcher

from annie.core.clock import Clock
from annie.core.database import Pool
from annie.kernel.mail.replies.letter import Letter
from annie.kernel.mail.replies.style import INTIMATE, Lessons, form_of, greet

_HABITS = ("greeting", "sign_off", "name", "signature")
_WISH = "wish"


class LessonBook:
    def __init__(self, pool: Pool, clock: Clock) -> None:
        self._pool = pool
        self._clock = clock

    async def note(self, before: Letter, after: Letter, wish: str | None, task_id: str) -> None:
        rows = []
        for part in (*_HABITS, "subject", "body"):
            old, new = getattr(before, part), getattr(after, part)
            if old == new or (part in ("subject", "body") and not before.body):
                continue
            lesson, recipient = new if part in _HABITS else None, None
            if part == "greeting" and greet(form_of(new), after.to[0]) == new:
                lesson = form_of(new)
            elif part == "greeting" or (lesson and INTIMATE.search(lesson)):
                # A nickname, a title or "Love" suits one person only.
                recipient = after.to[0].address.lower()
            elif part == "body" and wish:
                part, lesson = _WISH, wish
            rows.append((part, lesson, recipient, edit_size(old, new)))
        await self._pool.executemany(
            "INSERT INTO draft_edits (account, task_id, at, part, lesson, recipient, size) "
            "VALUES ($1, $2, $3, $4, $5, $6, $7)",
            [(after.account, task_id, self._clock.now(), *row) for row in rows],
        )

    async def lessons(self, account: str, recipient: str) -> Lessons:
        """The latest for each part. One for this recipient comes before one for everybody."""
        rows = await self._pool.fetch(
            "SELECT DISTINCT ON (part) part, lesson FROM draft_edits WHERE account = $1 "
            "AND lesson IS NOT NULL AND coalesce(recipient, $2) = $2 "
            "ORDER BY part, recipient IS NULL, seq DESC",
            *(account, recipient.lower()),
        )
        return Lessons(**{row["part"]: row["lesson"] for row in rows})


def edit_size(old: str, new: str) -> int:
    """The characters of the words that were replaced, added or cut."""
    before, after = old.split(), new.split()
    return sum(
        max(len(" ".join(before[a:b])), len(" ".join(after[c:d])))
        for change, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes()
        if change != "equal"
    )
