"""The turns that came before, for a model to carry on from. They are never evidence."""

from datetime import timedelta

from annie.core.database import Pool
from annie.kernel.models.protocol import Message
from annie.kernel.queue.job import Job

_EXCHANGES = 6
_CHARACTERS = 4000  # Home models read slowly, and some cut a long prompt without saying so.
_STALE_AFTER = timedelta(hours=12)


async def history(pool: Pool, job: Job) -> list[Message]:
    rows = await pool.fetch(
        "SELECT message, answer ->> 'reply' AS reply FROM tasks "
        "WHERE session = $1 AND state = 'COMPLETED' AND created_at > $2 "
        # Shown the quoted answers as its own, a small model copies their form and invents quotes.
        "AND (answer ->> 'backend' IS NOT NULL OR answer -> 'citations' = '[]') ORDER BY seq DESC LIMIT $3",
        job.session,
        job.created_at - _STALE_AFTER,
        _EXCHANGES,
    )
    messages: list[Message] = []
    room = _CHARACTERS
    for row in rows:
        room -= len(row["message"]) + len(row["reply"])
        if room < 0:
            break
        messages[:0] = [Message("user", row["message"]), Message("assistant", row["reply"])]
    return messages
