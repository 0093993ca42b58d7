"""Splitting a reply into messages that Telegram will take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from annie.core.batches import batches
from annie.telegram.inbox import Letter
from annie.telegram.markup import Entity, units

MAX_UNITS = 4096
_MAX_CAPTION = 1024
_MAX_ENTITIES = 100
_MAX_CALLBACK_BYTES = 64
_MAX_BUTTONS = 99
_BUTTONS_IN_A_ROW = 3


@dataclass(frozen=True)
class Part:
    text: str = ""
    entities: Sequence[Entity] = ()
    picture: bytes | None = None
    drawing: str | None = None
    voice: bytes | None = None
    keyboard: Sequence[Sequence[dict[str, str]]] = ()


def parts_of(letter: Letter) -> list[Part]:
    """The same each time, so that a count of those sent is enough to resume from."""
    texts = list(split_formatted(letter.reply or "", letter.entities))
    media = [Part(picture=letter.picture)] if letter.picture else []
    media += [Part(voice=letter.voice)] if letter.voice else []
    if media and len(texts) == 1 and units(texts[0].text) <= _MAX_CAPTION:
        caption = texts.pop()
        media[0] = replace(media[0], text=caption.text, entities=caption.entities)
    parts = [*media, *texts, *(Part(drawing=drawing) for drawing in letter.drawings)]
    if worded := [number for number, part in enumerate(parts) if part.text]:
        parts[worded[-1]] = replace(parts[worded[-1]], keyboard=_rows(letter.buttons))
    return parts


def split_formatted(text: str, entities: Sequence[Entity]) -> Iterator[Part]:
    """Cuts at a line or word where it can. Markup that spans a cut goes on in the next part."""
    start = offset = 0
    while start < len(text):
        encoded = text[start : start + MAX_UNITS].encode("utf-16-le")[: 2 * MAX_UNITS]
        part = encoded.decode("utf-16-le", errors="ignore")  # Drops half of a pair at the end.
        if start + len(part) < len(text):
            cuts = (part.rfind(mark, len(part) // 2) + 1 for mark in "\n ")
            part = part[: next(filter(None, cuts), len(part))]
        if part.strip():
            yield Part(part, _within(entities, offset, offset + units(part)))
        start, offset = start + len(part), offset + units(part)


def _within(entities: Sequence[Entity], start: int, end: int) -> list[Entity]:
    spans = (
        (entity, max(entity["offset"], start), min(entity["offset"] + entity["length"], end))
        for entity in entities
    )
    clipped = [one | {"offset": a - start, "length": b - a} for one, a, b in spans if a < b]
    return clipped[:_MAX_ENTITIES]


def _rows(buttons: Sequence[dict[str, str]]) -> list[list[dict[str, str]]]:
    """A command that is too long for a button can still be typed."""
    fitting = [one for one in buttons if len(one["says"].encode()) <= _MAX_CALLBACK_BYTES]
    return list(batches(fitting[:_MAX_BUTTONS], _BUTTONS_IN_A_ROW))
