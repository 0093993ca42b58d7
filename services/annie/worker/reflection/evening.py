"""The routine: gather the day, write the letter, and let a model smooth it if there is one."""

from datetime import timedelta

from annie.core.creatures import Creature
from annie.core.wire.messages import Draft
from annie.worker.asking import reply_within
from annie.worker.reflection.letter import Letter, write
from annie.worker.reflection.material import gather, is_weekend
from annie.worker.reflection.rewriting import faults_of, request_for
from annie.worker.routines.occasion import Occasion

_MODEL_SECONDS = 240


async def reflection(occasion: Occasion) -> list[Draft]:
    now = occasion.now
    if not (heard := await occasion.heard(occasion.midnight(), now + timedelta(seconds=1))):
        return []
    with occasion.audit.working(Creature.NIGHTINGALE) as work:
        letter = write(await gather(occasion, heard), occasion.settings.owner, now)
        text, faults = None, list[str]()
        if occasion.settings.has_model and letter.cited:
            text, faults = await _rewritten(occasion, letter)
        work.finish(
            "reflection_written",
            "by_model" if text else "by_code",
            "The letter draws on {cited} of the day's {heard} segments. "
            "Faults of a model: {faults}.",
            cited=len(letter.cited),
            heard=len(heard),
            faults=", ".join(faults) or "none",
        )
    return [
        Draft(
            key=occasion.key,
            text=text or letter.text,
            spoken=True,
            cited=letter.cited,
            keeps_minutes=(occasion.midnight(1).timestamp() - now.timestamp()) / 60,
        )
    ]


async def _rewritten(occasion: Occasion, letter: Letter) -> tuple[str | None, list[str]]:
    reply = await reply_within(_MODEL_SECONDS, occasion.kernel, request_for(letter))
    if reply is None:
        return None, ["no_answer"]
    body = " ".join(reply.split())
    faults = faults_of(body, letter, is_weekend=is_weekend(occasion.now))
    return None if faults else letter.around(body), faults
