"""Small things that the kernel must remember across restarts."""

from typing import Any

from annie.core.database import Connection, Pool


async def preference(database: Pool | Connection, name: str) -> Any:
    return await database.fetchval("SELECT value FROM preferences WHERE name = $1", name)


async def set_preference(database: Pool | Connection, name: str, value: object) -> None:
    await database.execute(
        "INSERT INTO preferences VALUES ($1, coalesce($2::jsonb, 'null')) "
        "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        name,
        value,
    )
