"""The owner's profile: what she should know on the first day."""

import re
from collections.abc import Iterator
from typing import get_args

from annie.context.graph.history import PROFILE
from annie.context.graph.statements import statements_in
from annie.context.graph.writings import Writing, keep_writings
from annie.context.understanding.telling import Teller
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.voices import name_of
from annie.core.wire.entities import OWNER, Profile, Seeded
from annie.core.wire.findings import EntityType, Thing
from annie.core.words import fold, folded_words

_ME = Thing(name="me", type="person", reference="owner", entity=OWNER)
_HEADING = re.compile(r"\[+(?P<name>[^\[\]]*?)(?:\((?P<type>[^()]*)\))?\s*\]+:?")
_TYPES: dict[str, EntityType] = {kind: kind for kind in get_args(EntityType)}
_TYPES["organization"] = "organisation"
_SPACES = re.compile(r"[^\S\t]+")
_LONGEST_LINE = 2000


async def seed_profile(pool: Pool, teller: Teller, profile: Profile) -> Seeded:
    """It replaces the profile before it, except that an invented one never replaces a real one."""
    prefix = f"{PROFILE}-invented-" if profile.invented else f"{PROFILE}-"
    lines = {
        number: Writing(prefix + derived_id(about.name, about.type, line), about, line)
        for number, about, line in _read(profile.text)
    }
    if not lines:
        raise Refused(422, "The profile says nothing. Write lines such as “lives in: Porto”.")
    writings = {writing.segment: writing for writing in lines.values()}
    before = await _standing(pool, prefix)
    withdrawn = before - writings.keys()
    suffix = " (invented)" * profile.invented
    await keep_writings(teller, PROFILE, list(writings.values()), withdrawn, suffix)
    after = await _standing(pool, prefix)
    read = {segment: statements_in(writing.line) for segment, writing in writings.items()}
    return Seeded(
        facts=sum(len(read.get(segment, ())) for segment in after),
        added=sum(len(read.get(segment, ())) for segment in after - before),
        withdrawn=len(withdrawn),
        notes=[n for n, writing in lines.items() if read[writing.segment][0].relation == "note"],
    )


def _read(text: str) -> Iterator[tuple[int, Thing, str]]:
    about, label = _ME, ""
    for number, written in enumerate(text.splitlines(), 1):
        line = _SPACES.sub(" ", written).strip().removesuffix(":")
        if len(line) > _LONGEST_LINE:
            raise Refused(413, f"Line {number} is longer than {_LONGEST_LINE:,} characters.")
        if heading := _HEADING.fullmatch(line):
            about, label = _subject(number, heading["name"].strip(), heading["type"]), ""
        elif line.startswith("#") or not folded_words(line):
            continue
        elif written.rstrip().endswith(":"):  # Its values may follow as a list.
            label = line
        elif label and line.startswith(("- ", "* ", "• ")) and ":" not in line:
            yield number, about, f"{label}: {line[2:]}"
        else:
            label = ""
            yield number, about, line


def _subject(number: int, name: str, kind: str | None) -> Thing:
    if fold(name) in ("me", "i", "myself", "owner"):
        return _ME
    if not name_of(name) or len(name) > 200:
        raise Refused(422, f"Line {number}: put a name in the brackets, as in [Ada Lind].")
    if (known := _TYPES.get(fold(kind or "person").strip())) is None:
        types = ", ".join(get_args(EntityType))
        raise Refused(422, f"Line {number}: “{kind}” is not a type. Use one of {types}.")
    return Thing(name=name, type=known)


async def _standing(pool: Pool, prefix: str) -> set[str]:
    rows = await pool.fetch(
        "SELECT segment FROM mentions WHERE segment LIKE 'profile-%' AND segment ^@ $1", prefix
    )
    return {row["segment"] for row in rows}
