"""What speech puts on the grocery list, and takes off it."""

from collections.abc import Iterator

from annie.core.household.errands import Errand, errands_in
from annie.core.household.lexicon import Kind, terms
from annie.core.wire.findings import Wanted
from annie.worker.household.scope import Wall, is_from_home

_SETS_THE_SCENE = 2


def wanted_in(wall: Wall) -> Iterator[Wanted]:
    for place, turn in enumerate(wall.turns):
        if not is_from_home(turn):
            continue
        secrets = wall.vetoes(place, {Kind.SECRET})
        if place in wall.fresh:
            for errand in _errands(wall, place):
                for item in errand.items if errand.done or not secrets else ():
                    yield Wanted(
                        segment=turn.id, quote=errand.sentence, item=item, done=errand.done
                    )
        elif secrets and wall.fresh.issuperset(secrets):
            # It is on the list already, and only now turns out to be part of a surprise.
            teller = wall.turns[secrets[0]]
            for errand in _errands(wall, place):
                for item in () if errand.done else errand.items:
                    yield Wanted(
                        segment=teller.id,
                        quote=teller.text,
                        rests_on=[turn.id],
                        item=item,
                        done=True,
                    )


def _errands(wall: Wall, place: int) -> Iterator[Errand]:
    """Those of the household: an office runs out of coffee too, and so do advertisements."""
    is_broadcast = any(other <= place for other in wall.vetoes(place, {Kind.BROADCAST}))
    if is_broadcast or wall.lately(place, {Kind.WORK}) >= _SETS_THE_SCENE:
        return
    for errand in errands_in(wall.turns[place].text):
        purpose = errand.rest.partition(",")[0]
        if all(term.kind is not Kind.WORK for term in terms(purpose)):
            yield errand
