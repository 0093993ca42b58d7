"""The recent mail of every account."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from annie.core.database import Pool, transaction
from annie.core.ids import derived_id
from annie.core.mail.letters import Mail
from annie.core.wire.mail import Box, KeptMail
from annie.kernel.mail.reading.writing import content_of, hold_mail
from annie.kernel.parts import Parts

COLUMNS = (
    "mail.id, mail.seq, mail.account, mail.box, mail.thread, mail.arrived_at, mail.is_backlog, "
    "mail.is_seen, mail.is_answered, mail.is_flagged, mail.gone_at IS NOT NULL AS is_gone, "
    "mail.content"
)
"""What `kept` needs of a row, for a query that joins the table."""

_INSERT = """
    INSERT INTO mail (id, account, box, uid, links, message_id, sender, arrived_at, is_backlog,
                      is_seen, is_answered, is_flagged, content, words, thread)
    SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, to_tsvector('english', $14),
           coalesce((SELECT min(thread) FROM mail WHERE links && $5 AND account = $2), $1)
    WHERE NOT EXISTS (SELECT FROM mail_forgotten WHERE id = $1)
    ON CONFLICT (id) DO UPDATE SET uid = $4, gone_at = NULL, is_seen = $10, is_flagged = $12,
                                   is_answered = mail.is_answered OR $11
"""
# Not every program sets the flag when it answers.
_ANSWERED = """
    UPDATE mail SET is_answered = true FROM mail AS reply
    WHERE mail.account = $1 AND mail.box = 'inbox' AND NOT mail.is_answered
      AND mail.message_id = ANY($2) AND reply.links && $2 AND reply.account = $1
      AND reply.box = 'sent' AND reply.content->>'in_reply_to' = mail.message_id
      AND reply.content->>'subject' !~* '^fwd?:'
"""


@dataclass(frozen=True, kw_only=True)
class Arrival:
    mail: Mail
    arrived_at: datetime
    uid: int | None = None
    is_backlog: bool = False
    is_seen: bool = False
    is_answered: bool = False
    is_flagged: bool = False


def kept(row: Any) -> KeptMail:
    return KeptMail.model_validate({**row["content"], **row})


class MailStore:
    def __init__(self, parts: Parts) -> None:
        self._pool = parts.pool

    async def get(self, mail_id: str) -> KeptMail | None:
        return next(iter(await self.these([mail_id])), None)

    async def these(self, ids: Sequence[str]) -> list[KeptMail]:
        """In the order given, without those that are not kept."""
        return await self._select("id = ANY($1) ORDER BY array_position($1, id)", ids)

    async def after(self, seq: int, limit: int = 200) -> list[KeptMail]:
        """What was kept since, of both boxes and in order. Nothing ever appears behind `seq`."""
        return await self._select("seq > $1 ORDER BY seq LIMIT $2", seq, limit)

    async def thread(self, thread: str) -> list[KeptMail]:
        """Received and sent, oldest first."""
        return await self._select("thread = $1 ORDER BY arrived_at, seq", thread)

    async def recent(
        self, box: Box = "inbox", account: str | None = None, limit: int = 100
    ) -> list[KeptMail]:
        """Newest first."""
        return await self._select(
            "box = $1 AND account = coalesce($2, account) "
            "ORDER BY arrived_at DESC, seq DESC LIMIT $3",
            *(box, account, limit),
        )

    async def uid(self, mail_id: str) -> int | None:
        uid: int | None = await self._pool.fetchval("SELECT uid FROM mail WHERE id = $1", mail_id)
        return uid

    async def _select(self, where: str, *values: object) -> list[KeptMail]:
        rows = await self._pool.fetch(f"SELECT {COLUMNS} FROM mail WHERE {where}", *values)
        return [kept(row) for row in rows]


async def add_mail(pool: Pool, account: str, box: Box, arrivals: Sequence[Arrival]) -> list[str]:
    """Their ids. One that is kept already only has its place and flags renewed."""
    rows = [_row(account, box, arrival) for arrival in arrivals]
    async with transaction(pool) as connection:
        await hold_mail(connection)
        await connection.executemany(_INSERT, rows)
        await connection.execute(_ANSWERED, account, [link for row in rows for link in row[4]])
    return [row[0] for row in rows]


def id_of(account: str, box: Box, mail: Mail, arrived_at: datetime) -> str:
    """Senders reuse a Message-ID or leave it out, so it is not enough by itself."""
    known_by = mail.message_id or mail.date or arrived_at.timestamp()
    words = (mail.sender.address, mail.date, mail.subject, mail.text[:2000].split())
    return derived_id("mail", account, box, known_by, *words)


def _row(account: str, box: Box, arrival: Arrival) -> tuple[Any, ...]:
    mail = arrival.mail
    links = filter(None, {mail.message_id, mail.in_reply_to, *mail.references})
    return (
        *(id_of(account, box, mail, arrival.arrived_at), account, box, arrival.uid, sorted(links)),
        *(mail.message_id, mail.sender.address, arrival.arrived_at, arrival.is_backlog),
        *(arrival.is_seen, arrival.is_answered, arrival.is_flagged),
        *content_of(mail),
    )
