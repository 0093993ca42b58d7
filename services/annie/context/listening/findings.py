"""What may be made of speech in company, or near a child.

This is decided before findings are logged, so a rebuild has nothing to decide again.
"""

from collections.abc import Sequence

from annie.context.listening.spells import is_near_a_child, spells_around
from annie.context.segments.heard import route_of
from annie.core.database import Pool
from annie.core.listening.levels import listening_at
from annie.core.wire.findings import BELIEVED, Claim, Did, Finding, Mention, Wanted

_BELIEVED_IN_COMPANY = 0.9
_A_NOTE = BELIEVED - 0.01


async def mannerly(pool: Pool, findings: Sequence[Finding]) -> list[Finding]:
    rows = await pool.fetch(
        "SELECT id, said_at, is_owner, source FROM segments WHERE id = ANY($1)",
        list({segment for finding in findings for segment in _grounds(finding)}),
    )
    heard = [row for row in rows if route_of(row["source"])]
    if not heard or not (spells := await spells_around(pool, [row["said_at"] for row in heard])):
        return list(findings)
    in_company = {row["id"] for row in heard if listening_at(spells, row["said_at"]).in_company}
    near_a_child = {row["id"] for row in heard if is_near_a_child(spells, row["said_at"])}
    maybe_a_childs = near_a_child - {row["id"] for row in heard if row["is_owner"]}
    allowed: list[Finding] = []
    for finding in findings:
        barred = near_a_child if isinstance(finding, Mention | Claim | Did) else maybe_a_childs
        if not (isinstance(finding, Wanted) or barred.isdisjoint(_grounds(finding))):
            continue
        if isinstance(finding, Claim) and finding.segment in in_company:
            allowed += _doubted(finding)
        else:
            allowed.append(finding)
    return allowed


def _doubted(claim: Claim) -> list[Claim]:
    """A note becomes a fact if it is said again, which two hedged remarks must not bring about."""
    if claim.confidence >= _BELIEVED_IN_COMPANY:
        return [claim]
    return [claim.model_copy(update={"confidence": _A_NOTE})] * (claim.confidence >= BELIEVED)


def _grounds(finding: Finding) -> list[str]:
    return [finding.segment, *finding.rests_on]
