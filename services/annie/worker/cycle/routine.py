from annie.core.wire.messages import Draft
from annie.worker.routines.occasion import Occasion


async def cycle(occasion: Occasion) -> list[Draft]:
    return []
