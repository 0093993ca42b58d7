"""How the owner's orders about guesses change the tables."""

from annie.context.log.records import GuessesErased, GuessingSwitched
from annie.core.database import Connection


async def apply_guess_order(
    connection: Connection, order: GuessesErased | GuessingSwitched
) -> None:
    if isinstance(order, GuessingSwitched):
        await connection.execute("DELETE FROM guessing")
        await connection.execute(
            "INSERT INTO guessing VALUES ($1, $2)", order.enabled, order.setting
        )
        return
    await connection.execute(
        "INSERT INTO erased_guesses SELECT unnest($1::text[]) ON CONFLICT DO NOTHING", order.guesses
    )
    await connection.execute("DELETE FROM guess_grounds WHERE guess = ANY($1)", order.guesses)
