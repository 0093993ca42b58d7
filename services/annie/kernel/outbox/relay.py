"""Releasing what is due from the outbox, and waking the channel that carries it."""

from redis.asyncio import Redis

from annie.core.audit import Auditor
from annie.core.creatures import Creature
from annie.core.streams import OUTBOX
from annie.core.wire.messages import Posted
from annie.kernel.outbox.store import CARRIED, Outbox


async def relay(outbox: Outbox, redis: Redis, audit: Auditor) -> None:
    released = await outbox.release()
    for message in released:
        audit.emit(
            Creature.PIGEON,
            "message_released",
            "sent",
            "A {kind} was due.",
            alternatives=["hold"],
            kind=message.kind,
            message=message.id,
        )
    if carried := [Posted(id=message.id) for message in released if message.channel in CARRIED]:
        await OUTBOX.publish(redis, carried)
    await outbox.bell.wait(1)
