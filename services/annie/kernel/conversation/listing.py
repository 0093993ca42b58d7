"""A chat's turns for reading, with what their tasks and messages still know of them."""

from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.core.database import Pool
from annie.core.wire.conversation import ChatTurn, ChatTurns, TurnQuery
from annie.kernel.conversation.turns import session_key
from annie.kernel.tools.pictures.store import pictures_column

_TASKS = "CASE role WHEN 'assistant' THEN reports_on || turns.task_id END"
# A hidden turn with no task is a copy, made when the owner replied to an earlier message.
_TURNS = f"""
    SELECT *, {pictures_column(_TASKS)},
        (SELECT channel FROM tasks WHERE task_id = turns.task_id),
        (SELECT answer->'silent' FROM tasks WHERE task_id = turns.task_id) AS silent,
        ARRAY(SELECT answer FROM tasks WHERE task_id = ANY({_TASKS}) AND answer IS NOT NULL
              ORDER BY seq) AS answers,
        (SELECT jsonb_build_object('kind', kind, 'buttons', manner->'buttons') FROM outbox
         WHERE turns.task_id IS NULL AND session = turns.session AND text = turns.text
         ORDER BY seq DESC LIMIT 1) AS message
    FROM (SELECT * FROM turns WHERE session = $1 AND strpos(lower(text), lower($2)) > 0
          AND (shown OR task_id IS NOT NULL) ORDER BY seq DESC LIMIT $3 OFFSET $4) AS turns
    ORDER BY seq DESC
"""


async def list_turns(pool: Pool, query: TurnQuery, zone: ZoneInfo) -> ChatTurns:
    session = session_key(query.origin, query.session)
    rows = await pool.fetch(_TURNS, session, query.q or "", query.limit, query.offset)
    return ChatTurns(turns=[_turn(row, zone) for row in rows])


def _turn(row: Record, zone: ZoneInfo) -> ChatTurn:
    answers, message = row["answers"], row["message"] or {}
    answer = answers[0] if len(answers) == 1 else {}  # One report may tell of several tasks.
    return ChatTurn(
        **{name: row[name] for name in ("role", "text", "task_id", "cited", "channel", "pictures")},
        id=row["seq"],
        at=row["at"].astimezone(zone),
        kind=message.get("kind"),
        backend=answer.get("backend"),
        confidence=answer.get("confidence"),
        citations=[citation for one in answers for citation in one["citations"]],
        buttons=message.get("buttons") or answer.get("buttons", []),
        met_with_silence=bool(row["silent"]),
        is_inner=row["is_inner"],
    )
