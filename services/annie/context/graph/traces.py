"""What forgetting needs to know about a person."""

from annie.context.graph.lookup import entities_called
from annie.context.graph.view import View
from annie.core.clock import SystemClock
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.entities import Entity


async def people_called(pool: Pool, name: str) -> list[Entity]:
    """Everyone whom the name may mean, the most mentioned first."""
    view = _view(pool)
    called = await view.entities(await entities_called(view, name))
    # A parser often takes a person's name for a firm's or a place's.
    people = [entity for entity in called if entity.type == "person"] or called
    return sorted(people, key=lambda entity: -entity.mentions)


async def traces_of(pool: Pool, entity_id: str) -> tuple[list[str], list[str]]:
    """The segments that mention it or hold a claim on it, and its proper names."""
    members = await _view(pool).members([entity_id])
    rows = await pool.fetch(
        "SELECT DISTINCT segment, name, standing FROM mentions WHERE entity = ANY($1)", members
    )
    names = {row["name"] for row in rows if row["standing"] not in ("unnamed", "owner")}
    return sorted({row["segment"] for row in rows}), sorted(names)


def _view(pool: Pool) -> View:
    """Nothing here depends on the settings or the time."""
    return View(pool, Settings.model_construct(), SystemClock().now())
