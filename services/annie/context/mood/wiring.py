from annie.context.mood.guesses.keeper import Guesser
from annie.context.mood.keeper import Moods
from annie.context.mood.readings import Readings
from annie.context.mood.routes import mood_routes
from annie.context.parts import Keeping, Parts


async def keep_mood(parts: Parts) -> Keeping:
    readings = Readings(parts)
    guesser = Guesser(parts, readings)
    await guesser.follow_setting()
    return Keeping(
        routes=[mood_routes(Moods(parts, readings), guesser)],
        loops={"mood": readings.step} if readings.enabled else {},
        forgets=[readings.forget, guesser.forget],
    )
