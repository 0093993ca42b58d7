"""The routine: perceive, form a picture, think, feel, and write if she wants to and has reason."""

from dataclasses import replace

from annie.core.creatures import Creature
from annie.core.wire.messages import Draft
from annie.core.wire.temper import MOST_KEYS, Perceived
from annie.worker.cycle.echoes import with_echo
from annie.worker.cycle.letters import letter
from annie.worker.cycle.picture import Picture, keys_of, picture_of
from annie.worker.cycle.sources import SOURCES
from annie.worker.cycle.stirring import stir_of_thought
from annie.worker.cycle.thinking import think
from annie.worker.routines.occasion import Occasion


async def cycle(occasion: Occasion) -> list[Draft]:
    if not occasion.settings.inner_life:
        return []
    picture = await _perceive(occasion)
    thought = await think(occasion, picture)
    new = picture.new
    perceived = Perceived(
        keys=keys_of(new),
        noticed=sorted({one.source for one in new}),
        segments=[segment for one in new for segment in one.segments][:MOST_KEYS],
        stirs=[*(one.stir for one in new), *([stir_of_thought(thought.text)] if thought else [])],
        openings=[one.opening for one in new if one.opening],
        thought=thought and thought.id,
        is_away=picture.is_away,
    )
    if not (openings := await occasion.kernel.feel(occasion.key, perceived)):
        return []
    draft = await letter(occasion, openings)
    occasion.audit.emit(
        Creature.JELLYFISH,
        "reasons_weighed",
        "drafted" if draft else "nothing_to_say",
        "Of {openings} reasons to write, she took: {reason}.",
        openings=len(openings),
        reason=draft.tags["reason"] if draft else "none",
    )
    return [draft] if draft else []


async def _perceive(occasion: Occasion) -> Picture:
    percepts = [percept for source in SOURCES for percept in await source(occasion)]
    keys = keys_of(percepts)
    picture = picture_of(percepts, await occasion.kernel.unnoticed(keys) if keys else set())
    new = [await with_echo(one, occasion) for one in picture.new]
    return replace(picture, new=sorted(new, key=lambda one: -one.weight))
