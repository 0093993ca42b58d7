"""Her state at a moment: that of the last cycle, moved on by time and by later events."""

from dataclasses import dataclass
from datetime import UTC, datetime

from annie.core.database import Connection, Pool
from annie.core.wire.temper import Feeling
from annie.kernel.outbox.reachings import OWNERS_TURNS
from annie.kernel.temper.feeling import BASELINE, drifted, stir_of_message, stirred

_MOST_TURNS = 20


@dataclass(frozen=True)
class State:
    feeling: Feeling
    contact_at: datetime
    bump: float
    last_turn: int
    last_reaching: int
    cycle: int = 0
    cycle_at: datetime | None = None


async def state_at(database: Pool | Connection, now: datetime) -> State:
    """What came after what is told by `seq`, so a clock that is set back loses nothing."""
    now = now.astimezone(UTC)
    last = await _last_cycle(database) or State(BASELINE, now, 0, 0, 0)
    turns = await database.fetch(
        f"SELECT seq, at, left(text, 500) AS text FROM {OWNERS_TURNS} AND seq > $1 "
        "ORDER BY seq DESC LIMIT $2",
        *(last.last_turn, _MOST_TURNS),
    )
    reaching = await database.fetchrow(
        "SELECT seq, at FROM reachings WHERE seq > $1 ORDER BY seq DESC LIMIT 1", last.last_reaching
    )
    feeling, at = last.feeling, min(last.cycle_at or (turns[-1]["at"] if turns else now), now)
    began = at
    for turn in reversed(turns):
        then = min(max(turn["at"], at), now)
        feeling, at = stirred(drifted(feeling, then - at), [stir_of_message(turn["text"])]), then
    contacts = [at] * bool(turns) + ([max(reaching["at"], began)] if reaching else [])
    return State(
        feeling=drifted(feeling, now - at),
        contact_at=min(max(contacts, default=last.contact_at), now),
        bump=0 if contacts else last.bump,
        last_turn=turns[0]["seq"] if turns else last.last_turn,
        last_reaching=reaching["seq"] if reaching else last.last_reaching,
        cycle=last.cycle,
        cycle_at=last.cycle_at,
    )


async def _last_cycle(database: Pool | Connection) -> State | None:
    row = await database.fetchrow(
        "SELECT feeling, contact_at, bump, last_turn, last_reaching, seq, at FROM cycles "
        "ORDER BY seq DESC LIMIT 1"
    )
    return State(Feeling(**row[0]), *tuple(row)[1:]) if row else None
