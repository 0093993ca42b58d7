"""Speech that bears on an entity or a fact, without being a fact's source."""

from collections import defaultdict
from collections.abc import Collection

from annie.context.graph.view import View
from annie.context.rows import in_zone
from annie.core.wire.entities import Source

_LATEST = 5
_ROWS_IN_A_SEGMENT = 3
_LONGEST_QUOTE = 600


async def sources_of(view: View, segments: Collection[str]) -> dict[str, Source]:
    """Only for segments that the view has led to, since this does not look at their scope."""
    if not segments:
        return {}
    rows = await view.pool.fetch(
        "SELECT id AS segment, left(text, $2) AS quote, speaker, is_owner, origin, said_at "
        "FROM segments WHERE id = ANY($1)",
        *(segments, _LONGEST_QUOTE),
    )
    return {row["segment"]: Source(**in_zone(row, view.settings.zone)) for row in rows}


async def recent_mentions(view: View, entities: Collection[str]) -> dict[str, list[Source]]:
    """By root, the latest segments that speak of it rather than come from it."""
    rows = await view.pool.fetch(
        f"""
        SELECT DISTINCT entity, segment, said_at FROM names, LATERAL (
            SELECT segment, said_at FROM {view.mentions} WHERE entity = names.entity
                AND name = names.name AND standing = names.standing AND segment NOT LIKE 'vault-%'
            ORDER BY said_at DESC LIMIT $2
        ) AS latest WHERE entity = ANY($1) AND standing IN ('heard', 'unnamed')
        ORDER BY said_at DESC, segment
        """,
        *(await view.members(entities), _LATEST * _ROWS_IN_A_SEGMENT),
    )
    latest: dict[str, list[str]] = defaultdict(list)
    for entity, segment, _ in rows:
        if len(listed := latest[view.root(entity)]) < _LATEST and segment not in listed:
            listed.append(segment)
    sources = await sources_of(view, {segment for some in latest.values() for segment in some})
    return {
        entity: [sources[segment] for segment in segments if segment in sources]
        for entity, segments in latest.items()
    }
