from annie.context.parts import Keeping, Parts


async def keep_mood(parts: Parts) -> Keeping:
    return Keeping()
