from annie.core.creatures import Creature
from annie.core.promise_wording import buttons_for
from annie.core.wire.messages import Draft
from annie.core.wire.promises import PromiseQuery
from annie.core.wire.temper import CYCLE
from annie.worker.nudges.doubts import is_unwelcome
from annie.worker.nudges.experience import Experience, part_of
from annie.worker.nudges.timing import is_ripe
from annie.worker.nudges.wording import nudge_text, tones_for
from annie.worker.routines.occasion import Occasion

_REMEMBERED_DAYS = 120


async def nudge(occasion: Occasion) -> list[Draft]:
    """At most one, about the most urgent promise that is ripe. The gate picks the moment."""
    work = occasion.audit.glance(Creature.BUTTERFLY)
    now, settings = occasion.now, occasion.settings
    if not (promises := await occasion.promises(PromiseQuery(direction="by_owner"))):
        return []
    nudges = await occasion.sent("heartbeat", _REMEMBERED_DAYS)
    briefed = {item for briefing in await occasion.sent("briefing", 1) for item in briefing.items}
    # To bring a promise up of her own accord is to nudge it.
    raised = [*nudges, *await occasion.sent(CYCLE, _REMEMBERED_DAYS)]
    raised.sort(key=lambda one: one.at, reverse=True)
    ripe = [
        promise
        for promise in promises
        if is_ripe(
            promise, [n for n in raised if promise.id in n.items], promise.id in briefed, now
        )
    ]
    if not ripe:
        return []
    experience = Experience(nudges, await occasion.promises(PromiseQuery(state="all")), now)
    for promise in ripe:
        count = len(experience.about(promise))
        deadline = promise.due if promise.due and not promise.overdue else occasion.midnight(1)
        if count >= experience.allowance(promise) or experience.is_better_later(deadline):
            continue
        if await is_unwelcome(promise, occasion):
            continue
        tone = experience.best_tone(tones_for(promise))
        work.finish(
            "nudge_drafted",
            "drafted",
            "Promise {promise} is the most urgent of {ripe} that are ripe; the tone is {tone}.",
            promise=promise.id,
            ripe=len(ripe),
            tone=tone,
        )
        return [
            Draft(
                key=f"{promise.id}:{count}",
                text=nudge_text(promise, tone, now, settings.zone),
                buttons=buttons_for(promise.id),
                cited=promise.rests_on,
                items=[promise.id],
                tags={"tone": tone, "part": part_of(now)},
                # The next heartbeat drafts it again, if it still holds.
                keeps_minutes=settings.heartbeat_minutes or 30,
            )
        ]
    return []
