from annie.core.wire.messages import Draft
from annie.worker.routines.occasion import Occasion


async def awakening(occasion: Occasion) -> list[Draft]:
    return []
