"""What she says about her own powers. Each is written in the transaction that makes it true."""

from collections.abc import Sequence

from annie.core.database import Connection
from annie.core.ids import derived_id
from annie.core.wire.messages import Button, Draft
from annie.kernel.outbox.store import Outbox

_KIND = "trust"


async def tell(
    outbox: Outbox,
    connection: Connection,
    key: str,
    text: str,
    *keys: Button,
    about: Sequence[str] = (),
) -> None:
    await outbox.propose(
        connection, _KIND, Draft(key=key, text=text, buttons=list(keys), items=list(about))
    )


async def unsay(connection: Connection, *keys: str) -> None:
    """One that the gate still holds, and that is no longer true."""
    await connection.execute(
        "UPDATE outbox SET state = 'dropped', reason = 'It was settled before it could go.' "
        "WHERE id = ANY($1) AND state = 'waiting'",
        [derived_id(_KIND, key) for key in keys],
    )
