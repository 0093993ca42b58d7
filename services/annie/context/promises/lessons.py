"""What the owner's dismissals teach."""

from collections.abc import Sequence

from annie.core.audit import Auditor
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.wire.findings import Finding, Promised
from annie.core.words import folded_text

_FEWEST_OF_A_KIND = 2


async def chastened(pool: Pool, audit: Auditor, findings: Sequence[Finding]) -> list[Finding]:
    """A new promise is not raised if its like was dismissed, or most with its verb lately were.

    The owner's own additions always are, and count towards trusting the verb again.
    """
    return [
        await _weighed(pool, audit, finding) if isinstance(finding, Promised) else finding
        for finding in findings
    ]


async def _weighed(pool: Pool, audit: Auditor, promised: Promised) -> Promised:
    with audit.working(Creature.ELEPHANT) as work:
        is_unwanted = promised.confidence < 1 and await _was_taught_away(pool, promised)
        work.finish(
            "promise_heard",
            "passed_over" if is_unwanted else "noted",
            "The owner has dismissed others like promise {promise}."
            if is_unwanted
            else "Promise {promise} was heard with confidence {confidence}.",
            promise=promised.promise,
            confidence=promised.confidence,
        )
    return promised.model_copy(update={"confidence": 0}) if is_unwanted else promised


async def _was_taught_away(pool: Pool, promised: Promised) -> bool:
    lesson = await pool.fetchrow(
        """
        SELECT count(*) FILTER (WHERE state = 'dismissed') AS dismissed,
               count(*) FILTER (WHERE state <> 'dismissed') AS accepted,
               bool_or(state = 'dismissed' AND gist = $2) AS is_same,
               bool_or(id = $3) AS is_known
        FROM promises WHERE verb = $1 AND listed AND said_at >
            (SELECT said_at - interval '180 days' FROM segments WHERE id = $4)
        """,
        *(promised.verb, folded_text(promised.what), promised.promise, promised.segment),
    )
    assert lesson
    is_kind = lesson["dismissed"] >= max(_FEWEST_OF_A_KIND, lesson["accepted"] + 1)
    return not lesson["is_known"] and bool(lesson["is_same"] or is_kind)
