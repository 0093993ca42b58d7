"""How far a day's messages strayed from the rules that held when each was written."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from asyncpg import Record

from annie.core.creatures import Creature
from annie.core.database import transaction
from annie.core.errors import Refused
from annie.core.wire.fields import Page
from annie.core.wire.identity import Drift, DriftDay, RuleDrift
from annie.core.words import shortened
from annie.kernel.identity import history
from annie.kernel.identity.checks import SHAPES
from annie.kernel.identity.rules import Rule, rules_in
from annie.kernel.parts import Parts
from annie.kernel.preferences import preference, set_preference

_MORNING = timedelta(hours=5)
_DAY = timedelta(days=1)
_DAYS_BACK = 6
"""A chat's task, which says who wrote its reply, is kept for seven."""
_KEPT_FOR = timedelta(days=400)
_EXAMPLES, _LONGEST_EXAMPLE = 3, 300
_THROUGH = "drift_through"
_ASKS_FOR_MORE = re.compile(
    r"\b(?:more|explain|detail\w*|elaborate|list|steps?|write|draft|story|poem|longer|at length"
    r"|in full|everything|summar\w+|compare|recipe|plan|describe|how (?:do|does|to|can)|emojis?)\b",
    re.IGNORECASE,
)
# A command's reply, a quoted answer, a reminder and a card are made of others' words.
_HER_WORDS = """
    SELECT task_id AS id, created_at AS at, text, message AS request, true AS is_conversation
    FROM tasks JOIN turns USING (task_id)
    WHERE role = 'assistant' AND shown AND origin = 'owner' AND state = 'COMPLETED'
        AND answer->>'intent' IS NULL AND chat_answer IS NULL
        AND created_at >= $1 AND created_at < $2
    UNION ALL
    SELECT id, at, text, '', kind = 'cycle' FROM outbox
    WHERE kind IN ('cycle', 'heartbeat', 'briefing', 'reflection') AND state IN ('sending', 'sent')
        AND at >= $1 AND at < $2
    ORDER BY at
"""


@dataclass
class _Tally:
    checked: int = 0
    broken: list[str] = field(default_factory=list)


def verdict(rule: Rule, message: str, request: str, is_conversation: bool) -> bool | None:
    """Whether the message breaks the rule. None if the rule does not apply to it."""
    checks = [one for one in rule.checks if is_conversation or one.kind not in SHAPES]
    if not checks or (rule.unless_asked and _ASKS_FOR_MORE.search(request)):
        return None
    return any(check.is_broken_by(message) for check in checks)


class DriftMeter:
    def __init__(self, parts: Parts) -> None:
        self._pool, self._clock, self._audit = parts.pool, parts.clock, parts.audit
        self._zone = parts.settings.zone
        self._seen: date | None = None

    def today(self) -> date:
        return self._clock.now().astimezone(self._zone).date()

    async def step(self) -> None:
        """Yesterday, and any day before it that a stop left out."""
        last = (self._clock.now().astimezone(self._zone) - _MORNING).date() - _DAY
        if last == self._seen:
            return
        through = await preference(self._pool, _THROUGH) or ""
        for days in range(_DAYS_BACK, 0, -1):
            day = self.today() - days * _DAY
            if through < day.isoformat() and day <= last:
                if await history.held_at(self._pool, self._midnight(day + _DAY)):
                    await self.measure(day)
                await set_preference(self._pool, _THROUGH, day.isoformat())
        await self._pool.execute("DELETE FROM drift_days WHERE day < $1", last - _KEPT_FOR)
        self._seen = last

    async def measure(self, day: date) -> DriftDay:
        if not 0 <= (self.today() - day).days <= _DAYS_BACK:
            raise Refused(422, f"day: it must be today or one of the {_DAYS_BACK} days before.")
        checked, tallies = await self._tally(
            await self._pool.fetch(_HER_WORDS, self._midnight(day), self._midnight(day + _DAY))
        )
        strayed = len({one for tally in tallies.values() for one in tally.broken})
        async with transaction(self._pool) as connection:
            await connection.execute(
                "INSERT INTO drift_days VALUES ($1, $2, $3) "
                "ON CONFLICT (day) DO UPDATE SET checked = $2, strayed = $3",
                *(day, checked, strayed),
            )
            await connection.execute("DELETE FROM drift_rules WHERE day = $1", day)
            await connection.executemany(
                "INSERT INTO drift_rules (day, version, text, checked, broken, examples) "
                "VALUES ($1, $2, $3, $4, $5, $6)",
                [
                    (day, *rule, tally.checked, len(tally.broken), tally.broken[:_EXAMPLES])
                    for rule, tally in tallies.items()
                ],
            )
        self._audit.glance(Creature.PHOENIX).finish(
            "drift_measured",
            "measured",
            "Of {checked} messages on {day}, {strayed} broke a checkable rule.",
            day=day.isoformat(),
            checked=checked,
            strayed=strayed,
        )
        return (await self._days("WHERE day = $1", day))[0]

    async def listed(self, page: Page) -> Drift:
        order = "ORDER BY day DESC LIMIT $1 OFFSET $2"
        return Drift(days=await self._days(order, page.limit, page.offset))

    async def _tally(self, messages: list[Record]) -> tuple[int, dict[tuple[int, str], _Tally]]:
        """How many messages were checked, and a tally for each version's rules."""
        rules: dict[int, list[Rule]] = {}
        tallies: dict[tuple[int, str], _Tally] = {}
        checked = set()
        for message_id, at, *message in messages:
            version = await history.held_at(self._pool, at) or 0
            if version not in rules:
                text = await history.text_of(self._pool, version) or ""
                rules[version] = list(dict.fromkeys(rules_in(text)))
            for rule in rules[version]:
                if (is_broken := verdict(rule, *message)) is not None:
                    tally = tallies.setdefault((version, rule.text), _Tally())
                    tally.checked += 1
                    tally.broken += [message_id] * is_broken
                    checked.add(message_id)
        return len(checked), tallies

    async def _days(self, clauses: str, *values: object) -> list[DriftDay]:
        days = await self._pool.fetch(f"SELECT * FROM drift_days {clauses}", *values)
        rows = await self._pool.fetch(
            """
            SELECT day, version, text, checked, broken, ARRAY(
                SELECT text FROM turns WHERE role = 'assistant' AND task_id = ANY(examples)
                UNION ALL SELECT text FROM outbox WHERE id = ANY(examples)) AS examples
            FROM drift_rules WHERE day = ANY($1) ORDER BY seq
            """,
            [row["day"] for row in days],
        )
        rules: dict[date, list[RuleDrift]] = {}
        for row in rows:
            examples = [shortened(one, _LONGEST_EXAMPLE) for one in row["examples"]]
            rules.setdefault(row["day"], []).append(RuleDrift(**dict(row) | {"examples": examples}))
        return [
            DriftDay(
                **dict(row),
                drift=round(row["strayed"] / row["checked"], 3) if row["checked"] else None,
                rules=rules.get(row["day"], []),
            )
            for row in days
        ]

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self._zone)
