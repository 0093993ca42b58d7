"""Signals in the kernel's own tables. Each query finds what happened after `$1`."""

from datetime import datetime, timedelta

from annie.core.database import Pool
from annie.kernel.outbox.gate import ALWAYS, PRESSING
from annie.kernel.outbox.store import CARRIED
from annie.kernel.queue.policy import OWNERS_OWN
from annie.kernel.trust.domains import TOOLS
from annie.kernel.trust.ledger import Outcome

ASKED_FOR = ("approval", "report", "answer", "reminder", "share", "window", "trust")
"""Messages that follow from something that the owner did."""
UNCHOSEN = (*ALWAYS, *ASKED_FOR, *PRESSING, "digest", "account", "feed", "notice")
"""These, and those that come by the clock or by need. They ask for no answer."""
REWRITTEN = 0.5
"""A draft of which more than this share was changed is the owner's work, not hers."""

_ANSWERED_WITHIN = timedelta(hours=12)

# Whether she may change who she is is the owner's taste, and a mail counts as its draft.
_APPROVALS = """
    SELECT id, tool, state = 'approved' AS is_granted, decided_at, task_id FROM approvals
    WHERE decided_at > $1 AND tool NOT IN ('change_identity', 'send_mail')
"""
# A task that ends because the owner said no has not failed.
_TASKS = """
    SELECT 'task:' || task_id AS id, 'tasks' AS domain, finished_at AS at, task_id,
        CASE state WHEN 'COMPLETED' THEN 'task_done' ELSE 'task_failed' END AS kind
    FROM tasks WHERE finished_at > $1 AND origin = 'owner' AND kind = ANY($2)
    AND (state IN ('FAILED', 'TIMEOUT') OR state = 'COMPLETED' AND priority <> 'REALTIME')
    AND NOT EXISTS (SELECT FROM approvals WHERE approvals.task_id = tasks.task_id
                    AND approvals.state IN ('denied', 'expired'))
"""
_SENT = f"""
    SELECT 'sent:' || drafts.id AS id, 'mail' AS domain, sendings.at, task_ids[1] AS task_id,
        edited, CASE WHEN edited > {REWRITTEN} THEN 'draft_rewritten' ELSE 'draft_sent' END AS kind
    FROM sendings JOIN drafts ON drafts.id = split_part(key, ':', 1)
    JOIN approvals ON approvals.task_id = split_part(key, ':', 2) AND approvals.state = 'approved',
    LATERAL (SELECT least(1, coalesce(sum(size), 0)::float8 / length(arguments->>'text')) AS edited
             FROM draft_edits WHERE draft_edits.task_id = ANY(task_ids)) AS edits
    WHERE sendings.at > $1 AND sendings.state = 'sent'
"""
_REFUSED = """
    SELECT 'refused:' || drafts.id AS id, 'draft_refused' AS kind, 'mail' AS domain, refused.at,
        task_ids[1] AS task_id
    FROM drafts JOIN (
        SELECT id, discarded_at AS at FROM drafts WHERE discarded_at > $1
        UNION SELECT value->>'draft', decided_at FROM approvals JOIN steps USING (task_id)
        WHERE decided_at > $1 AND state = 'denied' AND step = 'send_mail') AS refused USING (id)
"""
_ROUTINE_REPLIES = """
    SELECT 'routine:' || draft AS id, 'mail' AS domain, closed_at AS at, task_id,
        CASE state WHEN 'sent' THEN 'reply_went' ELSE 'reply_stopped' END AS kind
    FROM routine_replies WHERE closed_at > $1 AND state IN ('sent', 'stopped')
"""
_TRIAGE = """
    SELECT 'triage:' || id AS id, 'triage_corrected' AS kind, 'mail' AS domain, at
    FROM mail_lessons WHERE at > $1 AND sender IS NOT NULL
"""
# What only waited on the dashboard may never have been seen, so it is never taken for ignored.
_MESSAGES = """
    SELECT 'message:' || id AS id, 'messages' AS domain, id AS message_id,
        coalesce(answered_at, at + $3) AS at,
        CASE WHEN answered_at IS NULL THEN 'message_ignored' ELSE 'message_answered' END AS kind
    FROM outbox, LATERAL (
        SELECT min(turns.at) AS answered_at FROM turns WHERE turns.session = outbox.session
        AND role = 'user' AND turns.at BETWEEN outbox.at AND outbox.at + $3) AS answers
    WHERE at > $1 AND state = 'sent' AND kind <> ALL($4) AND manner->>'silent' <> 'true'
    AND NOT EXISTS (SELECT FROM signals WHERE message_id = outbox.id)
    AND (answered_at IS NOT NULL OR at + $3 <= $2 AND channel = ANY($5))
"""


async def outcomes_since(pool: Pool, since: datetime, now: datetime) -> list[Outcome]:
    rows = [
        *await pool.fetch(_TASKS, since, OWNERS_OWN),
        *await pool.fetch(_MESSAGES, since, now, _ANSWERED_WITHIN, UNCHOSEN, CARRIED),
    ]
    for query in (_SENT, _REFUSED, _ROUTINE_REPLIES, _TRIAGE):
        rows += await pool.fetch(query, since)
    decided = [_decided(*row) for row in await pool.fetch(_APPROVALS, since)]
    return [*(Outcome(**row) for row in rows), *decided]


def _decided(approval: str, tool: str, is_granted: bool, at: datetime, task_id: str) -> Outcome:
    domain = TOOLS.get(tool, "tasks")
    if domain == "sharing":
        kind = "share_approved" if is_granted else "share_denied"
    else:
        kind = "approval_granted" if is_granted else "approval_denied"
    return Outcome(f"approval:{approval}", kind, domain, at, task_id)
