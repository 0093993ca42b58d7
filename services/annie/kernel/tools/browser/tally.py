"""How browsing has gone on each site. A task counts once a site, by how it last went there."""

from fastapi import APIRouter

from annie.core.database import Pool
from annie.core.web import create_router
from annie.core.wire.fields import Wire
from annie.kernel.tools.result import ToolResult

SITES_FAULTS = (
    *("captcha", "payment", "resisted", "site_busy", "turned_away", "unconfirmed"),
    *("http_403", "http_429", "http_error", "unreachable"),
)
_RECENT, _ENOUGH_TO_JUDGE = 20, 3


class SiteTally(Wire):
    """Of the latest 20 tasks that browsed a site."""

    site: str
    tasks: int
    worked: int
    last_trouble: str | None


class SiteTallies(Wire):
    sites: list[SiteTally]


class Tally:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    async def note(self, task_id: str, site: str, result: ToolResult) -> None:
        """Merely reading on does not make up for trouble. A submission that is taken does."""
        trouble = result.error_type if result.error_type in SITES_FAULTS else None
        if trouble or result.worked:
            await self._pool.execute(
                "INSERT INTO site_visits (task_id, site, trouble) VALUES ($1, $2, $3) "
                "ON CONFLICT (task_id, site) DO UPDATE SET trouble = $3 WHERE $4",
                *(task_id, site, trouble, bool(trouble) or result.acted),
            )

    async def sites(self, only: str | None = None) -> list[SiteTally]:
        rows = await self._pool.fetch(
            """
            SELECT site, count(*) AS tasks, count(*) - count(trouble) AS worked,
                (array_remove(array_agg(trouble ORDER BY seq DESC), NULL))[1] AS last_trouble
            FROM (SELECT *, rank() OVER (PARTITION BY site ORDER BY seq DESC) AS age
                  FROM site_visits WHERE site = coalesce($1, site)) visits
            WHERE age <= $2 GROUP BY site ORDER BY max(seq) DESC
            """,
            *(only, _RECENT),
        )
        return [SiteTally(**dict(row)) for row in rows]

    async def thin(self) -> int:
        """Drop the visits that no tally counts any more, once their tasks are gone."""
        dropped = await self._pool.fetch(
            """
            DELETE FROM site_visits WHERE task_id NOT IN (SELECT task_id FROM tasks) AND seq IN (
                SELECT seq FROM (
                    SELECT seq, rank() OVER (PARTITION BY site ORDER BY seq DESC) FROM site_visits
                ) visits WHERE rank > $1
            ) RETURNING seq
            """,
            _RECENT,
        )
        return len(dropped)

    async def warnings(self, site: str) -> list[str]:
        return [
            f"Only {one.worked} of the last {one.tasks} tasks on this site worked (latest trouble: "
            f"{one.last_trouble}). Prefer another way, if there is one."
            for one in await self.sites(site)
            if one.tasks >= _ENOUGH_TO_JUDGE and 2 * one.worked < one.tasks
        ]


def tally_routes(tally: Tally) -> APIRouter:
    router = create_router()

    @router.get("/v1/browser/sites")
    async def list_sites() -> SiteTallies:
        """How often browsing has worked on each site, the latest visited first."""
        return SiteTallies(sites=await tally.sites())

    return router
