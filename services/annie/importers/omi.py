"""Omi's account export, a list of conversations as its Developer API gives them, or just one."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from annie.core.wire.heard import Heard
from annie.core.wire.omi import FinishedConversation, heard_conversation
from annie.importers.decoding import json_list, json_values
from annie.importers.passages import tidy
from annie.importers.reading import Fault, Hints, Item, LeftOut, Source, invalid


def read_omi(source: Source, hints: Hints) -> Iterator[Item]:
    people = {
        str(person.get("id")): person.get("name")
        for person in json_values(source, hints, "people.item")
        if isinstance(person, dict)
    }
    place = json_list(source, hints, "conversations") or ""
    for number, entry in enumerate(json_values(source, hints, place), 1):
        yield omi_conversation(entry, number, hints, people)


def omi_conversation(
    entry: Any, number: int, hints: Hints, people: Mapping[str, object]
) -> Heard | LeftOut | Fault:
    """Whole, and not as segments: some or all of it may have arrived by webhook already."""
    place = f"Conversation {number}"
    try:
        conversation = FinishedConversation.model_validate(_named(entry, people))
    except ValidationError as error:
        return invalid(place, error)
    if conversation.discarded or entry.get("deleted") is True:
        return LeftOut("discarded conversations")
    if not (conversation.started_at or conversation.finished_at or conversation.created_at):
        return Fault(f"{place}: it has no started_at, finished_at or created_at.")
    heard = heard_conversation(conversation, hints.now, hints.owner)
    turns = [
        turn.model_copy(
            update={"text": text, "is_owner": turn.is_owner or hints.is_owner(turn.speaker)}
        )
        for turn in heard.turns
        if (text := tidy(turn.text))
    ]
    if not turns:
        return LeftOut("conversations without a transcript")
    return heard.model_copy(update={"route": "import:omi", "turns": turns})


def _named(entry: Any, people: Mapping[str, object]) -> Any:
    """An export lists people apart from the turns that they spoke."""
    turns = entry.get("transcript_segments") if isinstance(entry, dict) else None
    if not people or not isinstance(turns, list):
        return entry
    named = [
        turn | {"speaker_name": people[str(turn["person_id"])]}
        if isinstance(turn, dict) and turn.get("person_id") and str(turn["person_id"]) in people
        else turn
        for turn in turns
    ]
    return entry | {"transcript_segments": named}
