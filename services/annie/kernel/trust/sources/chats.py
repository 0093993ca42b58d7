"""Signals in the owner's own words, each pinned on what she had just said or done."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from asyncpg import Record

from annie.core.database import Pool
from annie.core.ids import derived_id
from annie.core.wire.trust import Domain
from annie.kernel.queue.job import OVERHEARD
from annie.kernel.trust.domains import TOOLS
from annie.kernel.trust.ledger import Outcome
from annie.kernel.trust.phrases import Reaction
from annie.kernel.trust.reactions import reaction_in
from annie.kernel.trust.sources.tables import ASKED_FOR, UNCHOSEN

_AT_ONCE = 500
_IN_REPLY = timedelta(hours=6)
_RIGHT_AFTER = timedelta(minutes=15)
# Anyone near the pendant could be taken for the owner, so what it overheard judges nothing.
_SAID = f"""
    SELECT turns.seq, turns.session, turns.text, turns.at, task_id FROM turns JOIN tasks
    USING (task_id) WHERE turns.seq > $1 AND turns.at > $2 AND role = 'user' AND origin = 'owner'
    AND channel <> ALL($3) ORDER BY turns.seq LIMIT {_AT_ONCE}
"""
_SUBJECT = """
    WITH hers AS (SELECT *, coalesce(task_id, reports_on[1]) AS task FROM turns
                  WHERE session = $1 AND seq < $2 ORDER BY seq DESC LIMIT 1)
    SELECT hers.at, task, cited <> '{}' AS recalls, message.id AS message, message.kind,
        message.manner->'tags'->>'reply' IS NOT NULL AS is_routine_reply,
        tasks.message AS asked, answer->>'backend' IS NOT NULL AS by_model,
        answer->>'intent' IS NOT NULL AS is_command,
        ARRAY(SELECT call->>'tool' FROM steps, jsonb_path_query(value, '$.calls[*]') AS call
              WHERE steps.task_id = task AND step LIKE 'model:%' AND EXISTS (
                  SELECT FROM steps AS made WHERE made.task_id = task
                  AND made.step = 'tool:' || (call->>'id') AND made.value->>'status' = 'SUCCESS')
              EXCEPT SELECT tool FROM approvals WHERE approvals.task_id = task) AS unasked
    FROM hers LEFT JOIN tasks ON tasks.task_id = task LEFT JOIN LATERAL (
        SELECT id, kind, manner FROM outbox WHERE task IS NULL AND outbox.text = hers.text
        AND state IN ('sending', 'sent') ORDER BY outbox.at DESC LIMIT 1) AS message ON true
    WHERE role = 'assistant'
"""


@dataclass(frozen=True)
class Subject:
    """What the owner reacted to."""

    age: timedelta
    is_unprompted: bool = False
    is_chosen: bool = False
    """She chose to send it, as she does not a briefing or an alert."""
    is_command: bool = False
    recalls: bool = False
    by_model: bool = False
    acted_in: Domain | None = None
    """Where she changed something with no card."""

    @property
    def domain(self) -> Domain:
        if self.acted_in or self.is_chosen:
            return self.acted_in or "messages"
        return "chat" if not self.recalls else "answers" if self.by_model else "memory"


def judged(reaction: Reaction, subject: Subject) -> tuple[str, Domain] | None:
    """The kind of signal that a reaction is, if any, and its domain."""
    domain = subject.domain
    if subject.age > _IN_REPLY:
        return None
    match reaction:
        case "thanks" | "right" if subject.is_unprompted:
            return "message_welcomed", domain
        case "thanks" if subject.is_command or subject.acted_in:
            return None  # It is a courtesy, and says nothing of whether she was right.
        case "thanks" | "right":
            return "answer_thanked" if reaction == "thanks" else "answer_confirmed", domain
        case "wrong":
            return "answer_wrong", domain
        case "unwanted" if not subject.is_unprompted:
            return "action_unwanted", subject.acted_in or "chat"
        case "unwanted" | "unwelcome":
            return "topic_unwelcome", domain if subject.is_chosen else "chat"
        case "hush":
            return ("hushed", domain) if subject.is_chosen and subject.age <= _RIGHT_AFTER else None
        case "private":
            return "privacy_complaint", "sharing"
        case "repeated":
            return "had_to_repeat", domain
    return "manner_faulted", domain


async def reactions_after(pool: Pool, seq: int, since: datetime) -> tuple[list[Outcome], int]:
    """And the last turn that was read."""
    said = await pool.fetch(_SAID, seq, since, OVERHEARD)
    outcomes = []
    for turn in said:
        reaction = reaction_in(turn["text"])
        if reaction and (row := await pool.fetchrow(_SUBJECT, turn["session"], turn["seq"])):
            outcomes += _outcomes(reaction, turn, row)
    return outcomes, said[-1]["seq"] if said else seq


def _outcomes(reaction: Reaction, turn: Record, row: Record) -> list[Outcome]:
    about = row["task"] or row["message"]
    # Her apology is no new answer: "that's wrong" twice over is one fault.
    if not about or reaction_in(row["asked"] or "") == reaction:
        return []
    acted_in = min((TOOLS[tool] for tool in row["unasked"] if tool in TOOLS), default=None)
    subject = Subject(
        turn["at"] - row["at"],
        is_unprompted=bool(row["message"]) and row["kind"] not in ASKED_FOR,
        is_chosen=bool(row["message"]) and row["kind"] not in UNCHOSEN,
        is_command=row["is_command"] or row["kind"] in ASKED_FOR,
        recalls=row["recalls"],
        by_model=row["by_model"],
        acted_in="mail" if row["is_routine_reply"] else acted_in,
    )
    if not (verdict := judged(reaction, subject)):
        return []
    kind, domain = verdict
    kinds = [kind, *["recall_welcomed"] * (subject.recalls and reaction in ("thanks", "right"))]
    ids = (row["task"], row["message"], turn["task_id"])
    return [Outcome(derived_id(one, about), one, domain, turn["at"], *ids) for one in kinds]
