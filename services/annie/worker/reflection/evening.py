from annie.core.wire.messages import Draft
from annie.worker.routines.occasion import Occasion


async def reflection(occasion: Occasion) -> list[Draft]:
    if not await occasion.heard(occasion.midnight(), occasion.now):
        return []
    return [Draft(key=occasion.key, text="Good evening.", spoken=True, keeps_minutes=180)]
