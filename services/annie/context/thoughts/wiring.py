from annie.context.parts import Keeping, Parts
from annie.context.thoughts.finding import Finder
from annie.context.thoughts.routes import thought_routes
from annie.context.thoughts.store import ThoughtStore
from annie.core.background import every


async def keep_thoughts(parts: Parts) -> Keeping:
    store = ThoughtStore(parts)
    finder = Finder(parts, store)
    return Keeping(
        routes=[thought_routes(store, finder)],
        loops={"impressions": every(60, finder.embed_backlog)} if parts.settings.inner_life else {},
        forgets=[store.forget],
        sweeps=[store.thin],
    )
