"""What all chats share, once they are read into messages."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.importers.passages import passages
from annie.importers.reading import Fault, Item, LeftOut, Note

# People answer a message later than they answer speech.
_SILENCE = timedelta(hours=1)
_NAMES_SHOWN = 5


@dataclass(frozen=True)
class Message:
    id: str
    text: str
    speaker: str | None
    is_owner: bool
    said_at: datetime


def chat_segments(messages: Iterable[Message | LeftOut | Fault]) -> Iterator[Item]:
    """A conversation is named after its first message, so a longer export names it the same."""
    conversation, last = "", None
    for message in messages:
        if not isinstance(message, Message):
            yield message
            continue
        if last is None or abs(message.said_at - last) > _SILENCE:
            conversation = message.id
        last = message.said_at
        yield from passages(**vars(message), conversation=conversation)


def nobody_is_you(speakers: Counter[str]) -> Note:
    names = ", ".join(name for name, _ in speakers.most_common(_NAMES_SHOWN))
    more = " and others" if len(speakers) > _NAMES_SHOWN else ""
    return Note(f"Nothing is credited to you. If you are one of {names}{more}, add --me NAME.")
