"""After a mistake she does less unasked in its domain, for a time. Nothing here adds a power."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from annie.core.creatures import Creature
from annie.core.database import transaction
from annie.core.dates.saying import coming
from annie.core.errors import Refused
from annie.core.household.wall import shut_wall
from annie.core.wire.messages import Button
from annie.core.wire.trust import Domain, Lowering, Signal
from annie.kernel.parts import Parts
from annie.kernel.trust.domains import EFFECTS, is_lowered
from annie.kernel.trust.kinds import KINDS, MISTAKE
from annie.kernel.trust.ledger import signals_to_date
from annie.kernel.trust.notices import tell, unsay
from annie.kernel.trust.trials import Trials

LASTS = timedelta(days=14)

_COUNTED = timedelta(days=7)
_SAME_MISTAKE = timedelta(days=1)
"""The owner may take a while to put it all right, and she says so only once."""
_NEWS = timedelta(days=2)
"""What is older when she learns of it, as after the inner life was off, lowers nothing."""
_LOWER = """
    INSERT INTO lowerings VALUES ($1, $2, $3, $4, $5) ON CONFLICT (domain)
    DO UPDATE SET kind = $2, since = $3, until = $4, judged_to = $5
"""


def mistakes_in(
    signals: Sequence[Signal], judged_to: Mapping[str, datetime], now: datetime
) -> list[Signal]:
    """For each domain with enough strikes, the signal that struck last. Give them oldest first."""
    strikes: Counter[Domain] = Counter()
    latest = {}
    for signal in signals:
        is_new = signal.at > judged_to.get(signal.domain, now - _COUNTED)
        if KINDS[signal.kind].strikes and signal.domain in EFFECTS and is_new:
            strikes[signal.domain] += KINDS[signal.kind].strikes
            latest[signal.domain] = signal
    return [
        signal
        for domain, signal in latest.items()
        if strikes[domain] >= MISTAKE and now - signal.at < _NEWS
    ]


class Lowerings:
    def __init__(self, parts: Parts, trials: Trials) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._trials = trials

    async def step(self) -> None:
        now = self._parts.clock.now()
        judged_to = dict(
            map(tuple, await self._pool.fetch("SELECT domain, judged_to FROM lowerings"))
        )
        signals = await signals_to_date(self._pool, now - _COUNTED)
        for mistake in mistakes_in(signals, judged_to, now):
            await self._lower(mistake, now)
            await self.keep_the_wall()

    async def keep_the_wall(self) -> None:
        is_shut = await is_lowered(self._pool, "sharing", self._parts.clock.now())
        await shut_wall(self._parts.settings, is_shut)

    async def in_force(self) -> list[Lowering]:
        zone = self._parts.settings.zone
        rows = await self._pool.fetch(
            "SELECT * FROM lowerings WHERE until > $1 ORDER BY since, domain",
            self._parts.clock.now(),
        )
        return [
            Lowering(
                domain=row["domain"],
                cause=_cause(row["kind"]),
                effect=EFFECTS[row["domain"]],
                since=row["since"].astimezone(zone),
                until=row["until"].astimezone(zone),
            )
            for row in rows
        ]

    async def lift(self, domain: Domain) -> None:
        """A trial that the mistake ended stays ended."""
        async with transaction(self._pool) as connection:
            since = await connection.fetchval(
                "UPDATE lowerings SET until = $2, judged_to = $2 WHERE domain = $1 AND until > $2 "
                "RETURNING since",
                *(domain, self._parts.clock.now()),
            )
            if not since:
                raise Refused(404, f"My autonomy with {domain} is not lowered.")
            await unsay(connection, _key(domain, since))
        await self.keep_the_wall()
        self._parts.audit.emit(
            Creature.BASILISK,
            "autonomy_restored",
            "lifted",
            "The owner lifted her restraint in {domain}.",
            domain=domain,
        )

    async def _lower(self, mistake: Signal, now: datetime) -> None:
        domain, until = mistake.domain, now + LASTS
        day = coming(until, now, self._parts.settings.zone, all_day=True)
        text = (
            f"{_cause(mistake.kind)}. So I'm lowering my own autonomy with {domain} for "
            f"{LASTS.days} days, until {day}: {EFFECTS[domain]}."
        )
        async with transaction(self._pool) as connection:
            await connection.execute(_LOWER, domain, mistake.kind, now, until, now + _SAME_MISTAKE)
            if domain == "mail" and await self._trials.end_for_a_mistake(connection):
                text += " Routine replies are over."
            lift = Button(label="No need", says=f"restore your autonomy with {domain}")
            await tell(self._parts.outbox, connection, _key(domain, now), text, lift)
        self._parts.audit.emit(
            Creature.BASILISK,
            "autonomy_lowered",
            "lowered",
            "After {kind}, she does less unasked in {domain} for {days} days.",
            task_id=mistake.task_id,
            alternatives=["carry_on"],
            kind=mistake.kind,
            domain=domain,
            days=LASTS.days,
        )


def _cause(kind: str) -> str:
    its = KINDS[kind]
    return its.label + ", and it was not my first slip that week" * (its.strikes < MISTAKE)


def _key(domain: Domain, since: datetime) -> str:
    return f"lowered:{domain}:{since.timestamp()}"
