"""The one step up: a standing approval that she proposes, and only the owner gives or keeps."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from asyncpg import Record

from annie.core.creatures import Creature
from annie.core.database import Connection, transaction
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.trust import Trial, TrialState
from annie.kernel.parts import Parts
from annie.kernel.preferences import preference, set_preference
from annie.kernel.trust import offers
from annie.kernel.trust.notices import tell, unsay

SILENCE = timedelta(days=30)
OPEN: tuple[TrialState, ...] = ("proposed", "running", "kept")

_OFFERED_FOR = timedelta(days=7)
_WARNING = timedelta(days=2)
_SILENT_UNTIL = "trust:silent_until"
_MOVES: dict[tuple[TrialState, str], TrialState] = {
    ("proposed", "accept"): "running",
    ("proposed", "decline"): "declined",
    ("proposed", "revoke"): "declined",
    ("running", "keep"): "kept",
    ("running", "revoke"): "revoked",
    ("kept", "revoke"): "revoked",
}
_RUNS_OUT: dict[TrialState, TrialState] = {"proposed": "unanswered", "running": "ended"}
_TRIALS = """
    SELECT trials.*, count(*) FILTER (WHERE replies.state = 'sent') AS sent,
        count(*) FILTER (WHERE replies.state = 'stopped') AS stopped
    FROM trials LEFT JOIN routine_replies AS replies ON trial = id
    WHERE id = coalesce($1, id) GROUP BY id ORDER BY seq DESC LIMIT 1
"""


class Trials:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool

    async def latest(self) -> Trial | None:
        row = await self._pool.fetchrow(_TRIALS, None)
        return self._trial(row) if row else None

    async def in_force(self) -> Trial | None:
        """Never with the inner life off, since nothing would then notice a mistake."""
        trial = await self.latest() if self._parts.settings.inner_life else None
        return trial if trial and trial.state in ("running", "kept") else None

    async def silent_until(self) -> datetime | None:
        stored = await preference(self._pool, _SILENT_UNTIL)
        until = datetime.fromisoformat(stored) if stored else None
        return until if until and until > self._parts.clock.now() else None

    async def propose(self, account: str, recipients: Sequence[str], record: str) -> None:
        now = self._parts.clock.now()
        trial_id = derived_id("trial", account, now)
        async with transaction(self._pool) as connection:
            await connection.execute(
                "INSERT INTO trials (id, account, recipients, state, proposed_at, ends_at) "
                "VALUES ($1, $2, $3, 'proposed', $4, $5)",
                *(trial_id, account, recipients, now, now + _OFFERED_FOR),
            )
            text, buttons = offers.proposal(trial_id, offers.terms(account, recipients), record)
            await tell(
                self._parts.outbox,
                connection,
                f"proposed:{trial_id}",
                text,
                *buttons,
                about=[offers.ITEM + trial_id],
            )
        self._report(trial_id, "proposed")

    async def decide(self, trial_id: str, decision: str) -> Trial:
        trial = await self._get(trial_id)
        if not (state := _MOVES.get((trial.state, decision))):
            raise Refused(409, f"{offers.STANDING[trial.state]} Nothing has changed.")
        if state in OPEN and not self._parts.settings.inner_life:
            raise Refused(409, "My inner life is off (ANNIE_INNER_LIFE), so I take no new power.")
        async with transaction(self._pool) as connection:
            if not await self._move(connection, trial.id, trial.state, state):
                raise Refused(409, "That was decided meanwhile. Nothing has changed.")
        return await self._get(trial_id)

    async def end_for_a_mistake(self, connection: Connection) -> bool:
        """Whether one was in force."""
        row = await connection.fetchrow("SELECT id, state FROM trials WHERE state = ANY($1)", OPEN)
        if not (row and await self._move(connection, row["id"], row["state"], "ended")):
            return False
        return bool(row["state"] != "proposed")

    async def step(self) -> None:
        row = await self._pool.fetchrow(_TRIALS, None)
        if not row or row["state"] not in _RUNS_OUT:
            return
        trial, now, outbox = self._trial(row), self._parts.clock.now(), self._parts.outbox
        async with transaction(self._pool) as connection:
            if trial.state != row["state"]:
                has_moved = await self._move(connection, trial.id, row["state"], trial.state)
                if has_moved and trial.state == "ended":
                    await tell(outbox, connection, f"ended:{trial.id}", offers.ending(trial))
            elif now >= row["ends_at"] - _WARNING and await connection.fetchval(
                "UPDATE trials SET is_warned = true WHERE id = $1 AND state = 'running' "
                "AND NOT is_warned RETURNING true",
                trial.id,
            ):
                text, buttons = offers.warning(trial, now)
                await tell(outbox, connection, f"warned:{trial.id}", text, *buttons)

    async def _move(
        self, connection: Connection, trial_id: str, was: TrialState, state: TrialState
    ) -> bool:
        now = self._parts.clock.now()
        ends_at = {"running": now + offers.TRIAL_LASTS, "kept": None}.get(state, now)
        if not await connection.fetchval(
            "UPDATE trials SET state = $3, ends_at = $4 WHERE id = $1 AND state = $2 "
            "RETURNING true",
            *(trial_id, was, state, ends_at),
        ):
            return False
        await unsay(connection, f"proposed:{trial_id}", f"warned:{trial_id}")
        if state not in OPEN:
            await set_preference(connection, _SILENT_UNTIL, (now + SILENCE).isoformat())
        self._report(trial_id, state)
        return True

    async def _get(self, trial_id: str) -> Trial:
        if row := await self._pool.fetchrow(_TRIALS, trial_id):
            return self._trial(row)
        raise Refused(404, "There is no trial with that id.")

    def _trial(self, row: Record) -> Trial:
        """It is over when its time is, whether or not a loop has yet said so."""
        zone, state, ends_at = self._parts.settings.zone, row["state"], row["ends_at"]
        is_over = ends_at is not None and ends_at <= self._parts.clock.now()
        return Trial(
            **{name: row[name] for name in ("id", "account", "recipients", "sent", "stopped")},
            state=_RUNS_OUT.get(state, state) if is_over else state,
            terms=offers.terms(row["account"], row["recipients"]),
            proposed_at=row["proposed_at"].astimezone(zone),
            ends_at=ends_at and ends_at.astimezone(zone),
        )

    def _report(self, trial_id: str, state: TrialState) -> None:
        self._parts.audit.emit(
            Creature.BASILISK,
            "trial_changed",
            state,
            "The standing approval of routine replies is now: {state}.",
            trial=trial_id,
            state=state,
        )
