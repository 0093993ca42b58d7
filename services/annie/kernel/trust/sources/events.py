"""Signals in audit events: what the owner corrects in memory, and how reminders came."""

from datetime import timedelta

from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.wire.events import Event
from annie.core.wire.trust import Domain
from annie.kernel.trust.ledger import Outcome

WITNESSES = (Creature.SCRIBE, Creature.KRAKEN, Creature.ELEPHANT, Creature.CLOCKWORK)

_NUDGE_LASTS = timedelta(days=1)
_NUDGE = """
    SELECT id FROM outbox WHERE kind = 'heartbeat' AND state = 'sent' AND manner->'items' ? $1
    AND at BETWEEN $2 AND $3 ORDER BY at DESC LIMIT 1
"""
_HAS_FAMILY = """
    SELECT EXISTS (SELECT FROM people WHERE role IN ('family', 'group') AND chat IS NOT NULL)
        OR EXISTS (SELECT FROM tasks WHERE origin = 'family')
"""
_CORRECTED: dict[str, tuple[str, Domain]] = {
    "speaker": ("speaker_corrected", "memory"),
    "text": ("words_corrected", "memory"),
    "scope": ("overshared", "sharing"),
}
_SETTLED = {
    "kept": ("promise_kept", "nudge_followed"),
    "dismissed": ("promise_dismissed", "nudge_dismissed"),
}


async def outcomes_of(pool: Pool, event: Event) -> list[Outcome]:
    def outcome(kind: str, domain: Domain, about: object = event.id) -> Outcome:
        return Outcome(f"{kind}:{about}", kind, domain, event.at)

    match event.event_type, event.data:
        case "segment_corrected", {"faults": list(faults)}:
            if "scope" in faults and not await pool.fetchval(_HAS_FAMILY):
                faults = [fault for fault in faults if fault != "scope"]  # Nobody could see it.
            return [outcome(*_CORRECTED[fault]) for fault in faults]
        case "entity_ordered", {"is_correction": True}:
            return [outcome("fact_corrected", "memory")]
        case "vault_edited", {"removed": int(removed)} if removed:
            return [outcome("fact_corrected", "memory")]
        case "reminder_due", {"outcome": "missed"} | {"outcome": "sent", "is_late": True}:
            return [outcome("reminder_missed", "reminders")]
        case "reminder_due", {"outcome": "sent", "reminder": reminder}:
            # One that repeats every ten minutes must not drown all else.
            return [outcome("reminder_on_time", "reminders", f"{reminder}:{event.at.date()}")]
        case "promise_ordered", {"promise": promise, "state": str(state)} if state in _SETTLED:
            heard, nudged = _SETTLED[state]
            found = [outcome(heard, "promises", promise)]
            if nudge := await pool.fetchval(_NUDGE, promise, event.at - _NUDGE_LASTS, event.at):
                found += [Outcome(f"nudge:{nudge}", nudged, "messages", event.at, None, nudge)]
            return found
    return []
