from annie.context.parts import Keeping, Parts


async def keep_thoughts(parts: Parts) -> Keeping:
    return Keeping()
