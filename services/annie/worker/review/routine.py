from annie.core.wire.messages import Draft
from annie.core.wire.review import ReviewRequest
from annie.worker.routines.occasion import Occasion


async def review(occasion: Occasion) -> list[Draft]:
    """It says nothing. A proposal that comes of it has a card of its own."""
    if occasion.settings.inner_life:
        await occasion.kernel.review(ReviewRequest(now=occasion.now))
    return []
