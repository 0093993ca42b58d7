from annie.core.wire.messages import Draft
from annie.worker.routines.occasion import Occasion


async def journal(occasion: Occasion) -> list[Draft]:
    return []
