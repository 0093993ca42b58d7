"""How findings and orders change the promise tables."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

from pydantic import TypeAdapter

from annie.context.log.records import PromiseChanged
from annie.context.promises.history import Entry, Life, life_of
from annie.core.database import Connection, Pool
from annie.core.wire.findings import Checked, Finding, Promised, PromiseNews
from annie.core.wire.segments import Segment
from annie.core.words import folded_text

_AboutPromise = Promised | PromiseNews | Checked
_STORED: TypeAdapter[_AboutPromise] = TypeAdapter(_AboutPromise)


async def replace_promise_findings(
    connection: Connection,
    segments: Sequence[str],
    findings: Sequence[Finding],
    forgotten: Sequence[str],
) -> None:
    withdrawn = await connection.fetch(
        "DELETE FROM promise_findings WHERE segment = ANY($1) RETURNING promise", segments
    )
    if forgotten:
        withdrawn += await connection.fetch(
            "DELETE FROM promise_findings WHERE rests_on && $1 RETURNING promise", forgotten
        )
    new = [finding for finding in findings if isinstance(finding, _AboutPromise)]
    await connection.executemany(
        "INSERT INTO promise_findings VALUES ($1, $2, $3, $4)",
        [(one.promise, one.segment, one.rests_on, one.model_dump(mode="json")) for one in new],
    )
    await _refresh(connection, {row["promise"] for row in withdrawn} | {n.promise for n in new})


async def apply_promise_changed(
    connection: Connection, changed: PromiseChanged, seq: int, at: datetime
) -> None:
    await connection.execute(
        "INSERT INTO promise_orders VALUES ($1, $2, $3, $4)",
        *(seq, changed.promise, at, changed.model_dump(mode="json")),
    )
    await _refresh(connection, [changed.promise])


async def lives(
    database: Pool | Connection, ids: Collection[str], without: Sequence[str] = ()
) -> dict[str, Life]:
    """In the order of `ids`, as they stand `without` what was made of some segments."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    for row in await database.fetch(
        "SELECT promise, finding, s.* FROM promise_findings JOIN segments s ON s.id = segment "
        "WHERE promise = ANY($1) AND segment <> ALL($2) ORDER BY said_at, row, finding",
        *(list(ids), without),
    ):
        finding = _STORED.validate_python(row["finding"])
        entries[row["promise"]].append(Entry(row["said_at"], finding, Segment(**row)))
    for row in await database.fetch(
        "SELECT * FROM promise_orders WHERE promise = ANY($1) ORDER BY seq", list(ids)
    ):
        entries[row["promise"]].append(Entry(row["at"], PromiseChanged(**row["change"])))
    return {promise: life for promise in ids if (life := life_of(entries[promise]))}


async def _refresh(connection: Connection, ids: Collection[str]) -> None:
    if not ids:
        return
    await connection.execute("DELETE FROM promises WHERE id = ANY($1)", list(ids))
    await connection.executemany(
        "INSERT INTO promises VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        [
            (
                *(promise, life.state, life.listed, life.doubted, life.made.direction),
                *(life.made.verb, folded_text(life.what), life.first.said_at, life.expires_at),
            )
            for promise, life in (await lives(connection, ids)).items()
        ],
    )
