"""Following the store: each new message is judged, and its bill or its promise noted."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from zoneinfo import ZoneInfo

import structlog

from annie.core.creatures import Creature
from annie.core.database import Connection, transaction
from annie.core.errors import Unavailable
from annie.core.wire.mail import KeptMail
from annie.kernel.mail.reading.store import MailStore
from annie.kernel.mail.triage.bills.ledger import Ledger
from annie.kernel.mail.triage.circle import Circle, circle_for
from annie.kernel.mail.triage.judging.rules import by_rules
from annie.kernel.mail.triage.judging.verdicts import Judged, Verdict
from annie.kernel.mail.triage.judging.weighing import usual_weights, weighed
from annie.kernel.mail.triage.learning.lessons import traits_of
from annie.kernel.mail.triage.piles import CURRENT
from annie.kernel.mail.triage.promises import Promises
from annie.kernel.parts import Parts
from annie.kernel.preferences import preference, set_preference

log = structlog.get_logger()

_PLACE = "triage:seq"
_AT_ONCE = 250


def _all_judged(batch: Sequence[KeptMail], circle: Circle, zone: ZoneInfo) -> list[Judged]:
    """One message that trips a rule must not hold up all that come after it."""
    results, weights = [], usual_weights()
    for mail in batch:
        try:
            results.append(weighed(by_rules(mail, circle, zone), weights))
        except Exception as error:
            log.error("mail_not_judged", mail=mail.id, error=type(error).__name__)
            results.append(Judged(mail, Verdict("worth_knowing", "I could not judge it")))
    return results


class Sorter:
    def __init__(self, parts: Parts, ledger: Ledger) -> None:
        self._parts = parts
        self._ledger = ledger
        self._store = MailStore(parts)
        self._promises = Promises(parts)
        self._turn = asyncio.Lock()

    async def step(self) -> bool:
        async with self._turn:
            await self._promises.forget_removed()
            place = await preference(self._parts.pool, _PLACE) or 0
            if batch := await self._store.after(place, _AT_ONCE):
                await self._sort(batch)
            else:
                await self._ledger.raise_anomalies()
            return bool(batch)

    async def catch_up(self) -> bool:
        """For a question about mail. False if some must wait, because memory does not answer."""
        with suppress(Unavailable):
            while await self.step():
                pass
            return True
        return False

    async def _sort(self, batch: Sequence[KeptMail]) -> None:
        parts = self._parts
        with parts.audit.working(Creature.PELICAN) as work:
            again = await self._note_sent([mail for mail in batch if mail.box == "sent"])
            received = [*again, *(mail for mail in batch if mail.box == "inbox")]
            circle = await circle_for(parts, [*again, *batch])
            results = await asyncio.to_thread(_all_judged, received, circle, parts.settings.zone)
            await self._promises.remember(batch, circle)
            async with transaction(parts.pool) as connection:
                await self._keep(connection, results)
                await set_preference(connection, _PLACE, batch[-1].seq)
            piles = [one.verdict.pile for one in results]
            work.finish(
                "mail_sorted",
                "sorted",
                "Of {messages} messages, {needs_you} need the owner and {worth_knowing} are worth "
                "knowing.",
                messages=len(piles),
                needs_you=piles.count("needs_you"),
                worth_knowing=piles.count("worth_knowing"),
            )

    async def _note_sent(self, sent: Sequence[KeptMail]) -> list[KeptMail]:
        """Returns the mail that was judged before the owner had written to its sender."""
        pairs = {(one.address, mail.id) for mail in sent for one in (*mail.to, *mail.cc, *mail.bcc)}
        if not pairs:
            return []
        pool = self._parts.pool
        await pool.execute(
            "INSERT INTO mail_correspondents SELECT address, id "
            "FROM unnest($1::text[], $2::text[]) AS pair (address, id) "
            "JOIN mail USING (id) ON CONFLICT DO NOTHING",
            *zip(*pairs, strict=True),
        )
        rows = await pool.fetch(
            "SELECT id FROM mail JOIN mail_verdicts ON mail_verdicts.mail = id "
            "WHERE writer <> 'known' AND sender = ANY($1) AND arrived_at > $2 "
            "ORDER BY seq DESC LIMIT $3",
            *([address for address, _ in pairs], self._parts.clock.now() - CURRENT, _AT_ONCE),
        )
        return await self._store.these([row[0] for row in rows])

    async def _keep(self, connection: Connection, results: Sequence[Judged]) -> None:
        rows = await connection.fetch(
            "SELECT id FROM mail WHERE id = ANY($1) FOR KEY SHARE", [one.mail.id for one in results]
        )
        still_kept = {row[0] for row in rows}
        results = [one for one in results if one.mail.id in still_kept]
        await connection.executemany(
            "INSERT INTO mail_verdicts (mail, pile, reason, weight, writer, traits, runner_up) "
            "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (mail) "
            "DO UPDATE SET pile = $2, reason = $3, weight = $4, writer = $5, runner_up = $7",
            [
                (
                    *(one.mail.id, one.verdict.pile, one.verdict.reason, one.verdict.weight),
                    # A lesson about a sender must not lift mail that only claims to be theirs.
                    *(one.writer, [] if one.mail.is_forged else traits_of(one.mail)),
                    one.verdict.runner_up,
                )
                for one in results
            ],
        )
        await self._ledger.enter(
            connection, [(one.mail, one.notice) for one in results if one.notice]
        )
