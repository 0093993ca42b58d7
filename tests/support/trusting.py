"""The owner's view of trust."""

from tests.support.world import eventually


async def trust(world):
    return (await world.kernel.get("/v1/trust")).raise_for_status().json()


async def signals(world, *kinds):
    """The kind of every signal, sorted, once these are among them."""

    async def gathered():
        found = (await world.kernel.get("/v1/trust/signals")).json()["signals"]
        its = sorted(one["kind"] for one in found)
        return all(its.count(kind) >= kinds.count(kind) for kind in kinds) and [its]

    return (await eventually(gathered))[0]


async def lowered(world, *domains):
    async def are_lowered():
        return {one["domain"] for one in (await trust(world))["lowered"]} == set(domains)

    await eventually(are_lowered)


async def notices(world, kind="trust"):
    """Their texts, oldest first, whether or not the gate has let them out."""
    return [one["text"] for one in await world.listed("messages") if one["kind"] == kind][::-1]
