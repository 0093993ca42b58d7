"""Inviting, pairing and revoking."""

import re
import secrets
from datetime import timedelta
from typing import LiteralString
from zoneinfo import ZoneInfo

from asyncpg import Record, UniqueViolationError

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool, transaction
from annie.core.errors import Refused
from annie.core.ids import new_code
from annie.core.wire.messages import Draft
from annie.core.wire.people import CODE_LENGTH, Invite, Pairing, Person
from annie.core.words import capital, folded_words
from annie.kernel.outbox.store import Outbox
from annie.kernel.preferences import preference, set_preference

GROUP_WORDS = r"(?:(?:the|a|our|my) )?(?:family )?group(?: chat)?"

_INVITATION_LASTS = timedelta(hours=48)
_JOINED_AS = {"family": " as family", "contact": " as a contact", "group": ""}


class Register:
    def __init__(
        self, clock: Clock, zone: ZoneInfo, pool: Pool, outbox: Outbox, audit: Auditor
    ) -> None:
        self._clock = clock
        self.zone = zone
        self._pool = pool
        self._outbox = outbox
        self._audit = audit

    async def everyone(self) -> list[Person]:
        rows = await self._pool.fetch(
            "SELECT * FROM people WHERE chat IS NOT NULL OR expires_at > $1 ORDER BY seq",
            self._clock.now(),
        )
        return await self._people(rows)

    async def invite(self, invite: Invite) -> Person:
        """It replaces an unused invitation for the same name."""
        now = self._clock.now()
        code = new_code(CODE_LENGTH)
        async with transaction(self._pool) as connection:
            await connection.execute(
                "DELETE FROM people WHERE chat IS NULL AND "
                "(lower(name) = lower($1) OR (role = 'group' AND role = $2) OR expires_at <= $3)",
                *(invite.name, invite.role, now),
            )
            rows = await connection.fetch(
                "INSERT INTO people (id, name, role, code, expires_at) "
                "VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING *",
                *(secrets.token_hex(12), invite.name, invite.role, code, now + _INVITATION_LASTS),
            )
        if not rows:
            who = "A group" if invite.role == "group" else "Someone of that name"
            raise Refused(409, f"{who} is paired already; revoke that first.")
        return await self._decided(rows[0], "invited", "The owner invited a {role}.")

    async def pair(self, pairing: Pairing) -> Person:
        """An account has one role, so a new code takes the place of its old one."""
        now = self._clock.now()
        async with transaction(self._pool) as connection:
            await connection.execute("DELETE FROM people WHERE chat = $1", pairing.chat)
            row = await connection.fetchrow(
                "UPDATE people SET chat = $2, joined_at = $3, code = NULL, expires_at = NULL "
                "WHERE code = $1 AND expires_at > $3 AND (role = 'group') = $4 RETURNING *",
                *(pairing.code.upper(), pairing.chat, now, pairing.is_group),
            )
            if row is None:
                raise Refused(404, "No invitation has that code.")
            # The owner can then see whether the code reached the right hands.
            who = capital(row["name"])
            news = f"{who} has joined{_JOINED_AS[row['role']]}, from “{pairing.account}”."
            await self._outbox.propose(connection, "report", Draft(key=row["id"], text=news))
        self._outbox.bell.ring()
        return await self._decided(row, "paired", "A {role} sent a code that was still good.")

    async def revoke(self, person_id: str) -> Person:
        async with transaction(self._pool) as connection:
            row = await connection.fetchrow(
                "DELETE FROM people WHERE id = $1 RETURNING *", person_id
            )
            await connection.execute(
                "DELETE FROM outbox WHERE recipient = $1 AND state IN ('waiting', 'sending')",
                person_id,
            )
        return await self._decided(row, "revoked", "The owner revoked a {role}.")

    async def move(self, person_id: str, chat: int) -> Person:
        """Telegram gives a group another id when it becomes a supergroup."""
        try:
            row = await self._pool.fetchrow(
                "UPDATE people SET chat = $2 WHERE id = $1 AND role = 'group' AND chat IS NOT NULL "
                "RETURNING *",
                *(person_id, chat),
            )
        except UniqueViolationError:
            raise Refused(409, "That chat is someone else's.") from None
        return await self._decided(row, "moved", "Telegram gave the {role} another id.")

    async def name_bot(self, username: str) -> None:
        await set_preference(self._pool, "telegram_bot", username)

    async def _decided(self, row: Record | None, decision: str, why: LiteralString) -> Person:
        if row is None:
            raise Refused(404, "There is nobody with that id.")
        self._audit.emit(
            Creature.BASILISK, "person_changed", decision, why, person=row["id"], role=row["role"]
        )
        return (await self._people([row]))[0]

    async def _people(self, rows: list[Record]) -> list[Person]:
        bot = await preference(self._pool, "telegram_bot")
        return [self._person(row, bot) for row in rows]

    def _person(self, row: Record, bot: str | None) -> Person:
        start = "startgroup" if row["role"] == "group" else "start"
        times = {
            at: row[at] and row[at].astimezone(self.zone) for at in ("joined_at", "expires_at")
        }
        return Person(
            **dict(row) | times,
            state="invited" if row["chat"] is None else "paired",
            link=f"https://t.me/{bot}?{start}={row['code']}" if bot and row["code"] else None,
        )


def called(name: str, people: list[Person]) -> list[Person]:
    """Those whom `name` could mean: by the whole name, or else by a part of it."""
    said = folded_words(name)
    if re.fullmatch(rf"{GROUP_WORDS}|(?:the|our|my) family", " ".join(said)):
        return [person for person in people if person.role == "group"]
    names = [(person, folded_words(person.name)) for person in people]
    return [person for person, words in names if words == said] or [
        person for person, words in names if said and person.role != "group" and {*said} <= {*words}
    ]
