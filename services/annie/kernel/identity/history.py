"""The table of versions."""

from dataclasses import astuple, dataclass
from datetime import datetime, tzinfo

from annie.core.database import Pool, transaction
from annie.core.errors import Refused
from annie.core.wire.fields import Page
from annie.core.wire.identity import Author, IdentityVersion, IdentityVersions, Route
from annie.kernel.identity.document import diff

_COLUMNS = "version, at, author, route, text, proposal, is_written"
_WITH_EARLIER = """
    SELECT *, lag(text, 1, '') OVER (ORDER BY version) AS earlier
    FROM identity_versions WHERE text IS NOT NULL
"""


@dataclass(frozen=True)
class Version:
    version: int
    at: datetime
    author: Author
    route: Route
    text: str
    proposal: str | None = None
    is_written: bool = True


async def add(pool: Pool, version: Version) -> None:
    await pool.execute(
        f"INSERT INTO identity_versions ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7)",
        *astuple(version),
    )


async def settle_unwritten(pool: Pool, in_file: str | None) -> None:
    """A version is stored before the file is written. If the file lacks it, it never held."""
    await pool.execute(
        "UPDATE identity_versions SET is_written = true WHERE NOT is_written AND text = $1", in_file
    )
    await pool.execute("DELETE FROM identity_versions WHERE NOT is_written")


async def latest(pool: Pool) -> Version | None:
    row = await pool.fetchrow(
        f"SELECT {_COLUMNS} FROM identity_versions WHERE is_written ORDER BY version DESC LIMIT 1"
    )
    return Version(*row) if row else None


async def text_of(pool: Pool, version: int) -> str | None:
    text: str | None = await pool.fetchval(
        "SELECT text FROM identity_versions WHERE version = $1", version
    )
    return text


async def held_at(pool: Pool, moment: datetime) -> int | None:
    version: int | None = await pool.fetchval(
        "SELECT max(version) FROM identity_versions WHERE at <= $1", moment
    )
    return version


async def listed(pool: Pool, page: Page, zone: tzinfo) -> IdentityVersions:
    rows = await pool.fetch(
        f"{_WITH_EARLIER} ORDER BY version DESC LIMIT $1 OFFSET $2", page.limit, page.offset
    )
    versions = [
        IdentityVersion(
            **dict(row) | {"at": row["at"].astimezone(zone)}, diff=diff(row["earlier"], row["text"])
        )
        for row in rows
    ]
    total = await pool.fetchval("SELECT count(text) FROM identity_versions")
    return IdentityVersions(total=total, versions=versions)


async def kept(pool: Pool, version: int, zone: tzinfo) -> IdentityVersion:
    later = await pool.fetchval(
        "SELECT count(text) FROM identity_versions WHERE version > $1", version
    )
    found = (await listed(pool, Page(limit=1, offset=later), zone)).versions
    if not found or found[0].version != version:
        raise Refused(404, "There is no such version.")
    return found[0]


async def erase(pool: Pool, version: int) -> None:
    """Its row stays, or the version before would seem to have held for longer."""
    async with transaction(pool) as connection:
        await connection.execute(
            "UPDATE identity_versions SET text = NULL WHERE version = $1", version
        )
        await connection.execute("DELETE FROM drift_rules WHERE version = $1", version)
