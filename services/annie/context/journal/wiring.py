from annie.context.parts import Keeping, Parts


async def keep_journal(parts: Parts) -> Keeping:
    return Keeping()
