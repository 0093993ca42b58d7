"""The kernel does the thinking, so the worker is free at once for its other routines."""

from annie.core.wire.awakening import WakeCall
from annie.core.wire.messages import Draft
from annie.worker.routines.occasion import Occasion


async def awakening(occasion: Occasion) -> list[Draft]:
    await occasion.kernel.wake(WakeCall(run=occasion.key, now=occasion.now))
    return []
