"""Picking a day's three worst interactions from the ledger of outcomes."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.creatures import Creature
from annie.core.database import transaction
from annie.core.wire.trust import Signal
from annie.kernel.conversation.rules import list_rules
from annie.kernel.forgetting.purge import GONE
from annie.kernel.identity.proposals import propose
from annie.kernel.parts import Parts
from annie.kernel.queue.job import OVERHEARD
from annie.kernel.review.themes import THEMES, theme_of
from annie.kernel.trust.ledger import signals_between
from annie.kernel.trust.reactions import manner_in

_WORST = 3
_DAY = timedelta(days=1)
_LOOKS_BACK = timedelta(days=3)
_KEPT_FOR = timedelta(days=90)
_RECURS_ON, _RECURS_WITHIN = 3, timedelta(days=30)
_SILENCE = "message_ignored"
"""To learn from it would be to tune her for replies."""


@dataclass(frozen=True)
class _Said:
    text: str
    turn: int | None
    is_owners: bool


async def review_day(parts: Parts, now: datetime) -> None:
    """All since the last day's review. Running it again changes only what has happened since."""
    pool, day = parts.pool, now.astimezone(parts.settings.zone).date()
    last = await pool.fetchval("SELECT max(through) FROM reviews WHERE day < $1", day)
    if last is None:  # The first begins at a midnight, so that a repeat of it begins there too.
        last = datetime.combine(day - _DAY, datetime.min.time(), parts.settings.zone)
    with parts.audit.working(Creature.PHOENIX) as work:
        until = now + timedelta(seconds=1)
        bad = _worst_first(await signals_between(pool, max(last, now - _LOOKS_BACK), until))
        rows = [await _judged(parts, signals) for signals in bad[:_WORST]]
        async with transaction(pool) as connection:
            await connection.execute(
                "INSERT INTO reviews VALUES ($1, $2, $3) "
                "ON CONFLICT (day) DO UPDATE SET through = $2, interactions = $3",
                *(day, until, len(bad)),
            )
            await connection.execute(
                "DELETE FROM reviewed WHERE day = $1 AND interaction <> ALL($2)",
                *(day, [row[0] for row in rows]),
            )
            await connection.executemany(
                "INSERT INTO reviewed (day, place, interaction, at, kinds, task_id, asked, "
                "objection, theme, is_general, is_quotable) "
                "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) "
                "ON CONFLICT (day, interaction) DO UPDATE SET place = $2, kinds = $5",
                [(day, place, *row) for place, row in enumerate(rows)],
            )
            oldest = (parts.clock.now() - _KEPT_FOR).date()
            await connection.execute("DELETE FROM reviews WHERE day < $1", min(oldest, day))
        work.finish(
            "day_reviewed",
            "reviewed",
            "{interactions} interactions went badly; she looked at the worst {worst}.",
            interactions=len(bad),
            worst=len(rows),
            proposed=await _propose(parts, now),
        )


def _worst_first(signals: list[Signal]) -> list[list[Signal]]:
    """The bad signals of each chat, task or message that has any."""
    interactions: dict[str, list[Signal]] = {}
    for signal in signals:
        if not signal.is_good and signal.kind != _SILENCE:
            interactions.setdefault(_interaction(signal), []).append(signal)
    return sorted(interactions.values(), key=lambda its: -sum(one.weight for one in its))


def _interaction(signal: Signal) -> str:
    return signal.task_id or signal.message_id or signal.id


async def _judged(parts: Parts, signals: list[Signal]) -> tuple[object, ...]:
    signals = sorted(signals, key=lambda signal: -signal.weight)
    first, kinds = signals[0], list(dict.fromkeys(signal.kind for signal in signals))
    reaction = next((signal.reaction_id for signal in signals if signal.reaction_id), None)
    asked = await _said(parts, first.task_id) or await _sent(parts, first.message_id)
    objection, theme = await _said(parts, reaction), theme_of(kinds)
    if ((first.task_id or first.message_id) and not asked) or (reaction and not objection):
        theme = None  # It has been forgotten.
    if objection and not objection.is_owners:
        objection = None
    if objection and (manner := manner_in(objection.text)):
        theme = manner
    if objection and any(rule.text in objection.text for rule in await list_rules(parts.pool)):
        theme = None  # As a standing rule, it is in every chat's prompt already.
    turns = asked and asked.turn, objection and objection.turn
    interaction, is_general = _interaction(first), bool(theme and THEMES[theme].is_general)
    is_quotable = bool(asked and asked.is_owners)
    return interaction, first.at, kinds, first.task_id, *turns, theme, is_general, is_quotable


async def _said(parts: Parts, task_id: str | None) -> _Said | None:
    """What a chat or a task was asked, unless that is forgotten."""
    row = await parts.pool.fetchrow(
        """
        SELECT message, turns.seq, origin = 'owner' AND channel <> ALL($2) AND kind = 'request'
        FROM tasks LEFT JOIN turns ON turns.task_id = tasks.task_id AND role = 'user'
        WHERE tasks.task_id = $1 AND message <> $3
        """,
        *(task_id, OVERHEARD, GONE),
    )
    return _Said(*row) if row else None


async def _sent(parts: Parts, message_id: str | None) -> _Said | None:
    row = await parts.pool.fetchrow(
        "SELECT text, turns.seq, false FROM outbox JOIN turns USING (session, text) "
        "WHERE id = $1 ORDER BY turns.seq DESC LIMIT 1",
        message_id,
    )
    return _Said(*row) if row else None


async def _propose(parts: Parts, now: datetime) -> bool:
    """The theme that has recurred most, if it did again today."""
    day = now.astimezone(parts.settings.zone).date()
    for name, days in await parts.pool.fetch(
        "SELECT theme, count(DISTINCT day) FROM reviewed WHERE day > $1 AND theme IS NOT NULL "
        "GROUP BY theme HAVING count(DISTINCT day) >= $3 AND max(day) = $2 ORDER BY 2 DESC, 1",
        *(day - _RECURS_WITHIN, day, _RECURS_ON),
    ):
        reason = f"my review drew this same lesson on {days} of the last {_RECURS_WITHIN.days} days"
        if THEMES[name].may_be_proposed and await propose(parts, THEMES[name].line, reason, now):
            return True
    return False
