"""Whom the owner means, among those who wrote or were written to.

It takes whole words of a name only, since a mail to the wrong person cannot be taken back.
"""

import re
from collections.abc import Mapping

from annie.core.mail.outgoing import Addressee
from annie.core.words import FUNCTION_WORDS, folded_words
from annie.kernel.mail.reading.people import remembered_as
from annie.kernel.mail.replies.chat.questions import Unclear
from annie.kernel.mail.replies.phrases.orders import ADDRESS
from annie.kernel.parts import Parts

_LONGEST_NAME = 4
_NO_NAMES = FUNCTION_WORDS - {"will", "an", "at", "from"} | {
    "today",
    "tomorrow",
    "tonight",
    "later",
}
_WHOSE = re.compile(r"^(?:my|our|the|mr|mrs|ms|miss|dr|prof)\b\.? ", re.I)
_KNOWN = """
    WITH seen AS (
        SELECT content->'sender' AS person, arrived_at, content->'headers' ?| $1 AS is_program
        FROM mail WHERE box = 'inbox' AND NOT (content->'is_forged')::boolean
        UNION ALL
        SELECT jsonb_array_elements((content->'to') || (content->'cc')), arrived_at, false
        FROM mail WHERE box = 'sent'
    )
    SELECT person->>'address' AS address, bool_and(is_program) AS is_program,
           array_remove(array_agg(DISTINCT person->>'name'), '') AS names
    FROM seen WHERE person->>'address' <> '' GROUP BY 1 ORDER BY max(arrived_at) DESC, 1
"""
_SIGNS_OF_A_PROGRAM = ["list-unsubscribe", "auto-submitted"]


class Contacts:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    async def everyone(self, said: str, settled: Mapping[str, str]) -> list[Addressee]:
        """Raises `Unclear` unless each name fits exactly one address."""
        return list(dict.fromkeys([await self._one(name, settled) for name in names_in(said)]))

    async def called(self, name: str) -> list[Addressee]:
        """The latest first."""
        known = await self._parts.pool.fetch(_KNOWN, _SIGNS_OF_A_PROGRAM)
        if written := ADDRESS.search(name):
            its = (n for row in known if row["address"] == written[0].lower() for n in row["names"])
            return [Addressee(written[0], max(its, key=len, default=""))]

        def fitting(said: str) -> list[Addressee]:
            rows = [row for row in known if is_called(said, row["address"], *row["names"])]
            rows = [row for row in rows if not row["is_program"]] or rows
            return [Addressee(r["address"], max(r["names"], key=len, default="")) for r in rows]

        return fitting(name) or [one for real in await self._meant(name) for one in fitting(real)]

    async def _one(self, name: str, settled: Mapping[str, str]) -> Addressee:
        found = await self.called(settled.get(name, name))
        if not found:
            raise Unclear(f"I know no address for {name}. What is it?", name)
        if len(found) > 1:
            raise Unclear(f"Which {name}?", name, {one.address: str(one) for one in found})
        is_proper = name in settled and name.istitle()
        return Addressee(found[0].address, found[0].name or name * is_proper)

    async def _meant(self, words: str) -> list[str]:
        found = await remembered_as(words, self._parts) if could_be_name(words) else []
        return [one.name for one in found if one.type == "person"]


def names_in(said: str) -> list[str]:
    return [name.strip() for name in re.split(r",? and |[,;] ?| & ", said, flags=re.I) if name]


def could_be_name(said: str) -> bool:
    words = folded_words(_WHOSE.sub("", said))
    is_name = 0 < len(words) <= _LONGEST_NAME and len(said) < 100
    return bool(ADDRESS.fullmatch(said.strip("<>"))) or (is_name and _NO_NAMES.isdisjoint(words))


def is_called(said: str, address: str, *names: str) -> bool:
    """By a part of the name, and perhaps of the domain: "Sam at Brindle"."""
    if written := ADDRESS.search(said):
        return written[0].lower() == address.lower()
    who, *place = re.split(r" (?:at|from) (?:the )?", _WHOSE.sub("", said), maxsplit=1, flags=re.I)
    local, _, domain = address.partition("@")
    sought, around = set(folded_words(who)), folded_words(" ".join([domain, *names]))
    fits = any(sought <= set(folded_words(name)) for name in [*names, local])
    return bool(sought) and fits and set(folded_words("".join(place))) <= set(around)
