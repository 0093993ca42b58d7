"""Running the night's upkeep, and seeing all that context holds."""

import secrets

from annie.context.log.projection import TABLES
from tests.support.world import eventually


async def take_step(client, name):
    """One step of one service, as the worker asks for it."""
    path = f"/v1/upkeep/{secrets.token_hex(4)}/{name}"

    async def result():
        return (await client.put(path)).raise_for_status().json()["result"]

    return await eventually(result)


async def last_night(world):
    """The steps of the last report, by name."""
    report = (await world.kernel.get("/v1/upkeep")).raise_for_status().json()["last"]
    return {step["name"]: step for step in report["steps"]}


async def tables(world):
    """Every projection's rows and the segments' order, less the numbers that a repair may move."""
    each = ", ".join(
        f"array(SELECT (to_jsonb(t) - 'change' - 'row')::text FROM context.{one} t ORDER BY 1)"
        for one in TABLES
    )
    return list(
        (await world.sql(f"SELECT {each}, array(SELECT id FROM context.segments ORDER BY row)"))[0]
    )
