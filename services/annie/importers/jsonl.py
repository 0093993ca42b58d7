"""JSON Lines: one segment a line, as `POST /v1/segments` takes them."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from annie.core.ids import derived_id
from annie.core.wire.fields import to_utc
from annie.core.wire.segments import NewSegment
from annie.importers.dating import date_of
from annie.importers.decoding import json_list, json_values, lines
from annie.importers.passages import tidy
from annie.importers.reading import Fault, Hints, Item, Note, Source, invalid

_FIELDS_SHOWN = 5


def read_jsonl(source: Source, hints: Hints) -> Iterator[Item]:
    dating = date_of(source, hints)
    repeats: Counter[str] = Counter()
    any_undated = False
    ignored: set[str] = set()
    for place, entry in _entries(source, hints):
        if isinstance(entry, Fault):
            yield entry
            continue
        try:
            segment = NewSegment.model_validate(_tidied(entry))
        except ValidationError as error:
            yield invalid(place, error)
            continue
        if len(ignored) < _FIELDS_SHOWN:
            ignored |= {key[:40] for key in entry if key not in NewSegment.model_fields}
        said_at = segment.said_at and to_utc(segment.said_at, hints.zone)
        any_undated |= said_at is None
        filled: dict[str, object] = {"said_at": said_at or dating.at}
        if segment.id is None:
            when = said_at or dating.written
            content = derived_id(segment.text, segment.speaker, when, segment.conversation)
            repeats[content] += 1
            filled["id"] = f"jsonl-{derived_id(content, repeats[content])}"
        if segment.is_owner is None and hints.is_owner(segment.speaker):
            filled["is_owner"] = True
        yield segment.model_copy(update=filled)
    if ignored:
        names = ", ".join(sorted(ignored)[:_FIELDS_SHOWN])
        yield Note(f"Fields that were ignored: {names}. A segment has text, speaker and said_at.")
    if any_undated:
        yield from dating.notes()


def _entries(source: Source, hints: Hints) -> Iterator[tuple[str, Any]]:
    is_json = source.path.suffix.lower() == ".json" or _opens_array(source, hints)
    if is_json and (path := json_list(source, hints, "segments")):
        values = json_values(source, hints, path)
        yield from ((f"Segment {number}", entry) for number, entry in enumerate(values, 1))
        return
    for number, line in enumerate(lines(source, hints), 1):
        if line:
            try:
                yield f"Line {number}", json.loads(line)
            except (ValueError, RecursionError):
                yield "", Fault(f"Line {number} is not valid JSON.")


def _opens_array(source: Source, hints: Hints) -> bool:
    return next(filter(None, lines(source, hints)), "").lstrip().startswith("[")


def _tidied(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    words = {key: tidy(entry[key]) for key in ("text", "speaker") if type(entry.get(key)) is str}
    ids = {key: str(entry[key]) for key in ("id", "conversation") if type(entry.get(key)) is int}
    return entry | words | ids
