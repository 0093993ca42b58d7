"""Whom the owner means by "Priya", "my sister" or "the school".

It is generous, since to find one mail too many costs little.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from annie.core.errors import Refused, Unavailable
from annie.core.mail.letters import Person
from annie.core.wire.entities import Entity, EntityQuery
from annie.core.wire.mail import Box
from annie.core.words import folded_words, name_words
from annie.kernel.parts import Parts

_IDLE = frozenset(("the", "my", "our", "a", "an", "at", "dot", "mr", "mrs", "ms", "kids", "kid"))
# What such places call themselves.
_KINDS = {
    "school": "primary elementary academy grammar montessori kindergarten sch k12",
    "nursery": "daycare preschool creche kindergarten",
    "university": "college edu",
    "bank": "banking savings",
    "dentist": "dental orthodontics",
    "doctor": "dr surgery medical clinic gp",
    "vet": "vets veterinary",
    "landlord": "lettings property properties",
    "plumber": "plumbing",
    "accountant": "accountants accounting accountancy",
    "insurer": "insurance",
}
_RUNS_TOGETHER = 5
"""A word of this many letters is also sought inside a domain, such as "oakschool.example"."""
_PEOPLE: dict[Box, str] = {
    "inbox": "SELECT DISTINCT sender_name, sender FROM mail WHERE box = 'inbox'",
    "sent": "SELECT DISTINCT one->>'name', one->>'address' FROM mail, "
    "jsonb_array_elements((content->'to') || (content->'cc')) AS one WHERE box = 'sent'",
}


def fits(who: str, person: Person) -> bool:
    sought = [word.removesuffix("'s") for word in folded_words(who) if word not in _IDLE]
    own = name_words(f"{person.name} {person.address}")
    return bool(sought) and all(
        not own.isdisjoint((word, word.removesuffix("s"), *_KINDS.get(word, "").split()))
        or (_may_run_together(word) and word in re.sub(r"\W", "", person.domain))
        or "".join(sought) in own
        for word in sought
    )


def _may_run_together(word: str) -> bool:
    return len(word) >= _RUNS_TOGETHER or word in _KINDS


def is_named_for(who: str, domain: str) -> bool:
    """Whether the domain itself is that of such a place, so that everyone there is meant."""
    return fits(who, Person(address=f"@{domain}"))


class People:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    async def of(self, box: Box) -> list[Person]:
        """Those who wrote to the owner, or those to whom the owner wrote."""
        rows = await self._parts.pool.fetch(f"{_PEOPLE[box]} ORDER BY 2, 1")
        return [Person(name=name, address=address) for name, address in rows]

    async def called(self, who: str, box: Box) -> list[Person]:
        everyone = await self.of(box)
        for names in ([who], re.split(r" (?:or|and)(?: from)? ", who)):
            if fitting := _fitting(names, everyone):
                return fitting
        return _fitting((one.name for one in await remembered_as(who, self._parts)), everyone)


async def remembered_as(who: str, parts: Parts) -> list[Entity]:
    """Memory knows who "my sister" is."""
    with suppress(Unavailable, Refused):
        return (await parts.context.entities(EntityQuery(called=who[:100]))).entities
    return []


def _fitting(names: Iterable[str], everyone: list[Person]) -> list[Person]:
    return [person for name in names for person in everyone if fits(name, person)]
