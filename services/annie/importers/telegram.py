"""Telegram Desktop's `result.json`, of one chat or of a whole account."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from pydantic import Field, ValidationError

from annie.core.ids import derived_id
from annie.core.wire.fields import Time, Wire, to_utc
from annie.importers.chats import Message, chat_segments, nobody_is_you
from annie.importers.decoding import json_events, json_values
from annie.importers.passages import tidy
from annie.importers.reading import Fault, Hints, Item, LeftOut, Source, invalid

_PLACES = ("", "chats.list.item", "left_chats.list.item")
_YEAR_2100 = 4_102_444_800


class _Span(Wire):
    text: str = ""


class _Clocked(Wire):
    date: Time


class _Entry(Wire):
    id: int
    type: str = "message"
    date: Any = None
    date_unixtime: int | None = Field(None, ge=0, lt=_YEAR_2100)
    sender: str | None = Field(None, alias="from")
    from_id: int | str | None = None
    forwarded_from: str | None = None
    text: str | list[str | _Span] | None = None

    @property
    def moment(self) -> datetime:
        if self.date_unixtime:
            return datetime.fromtimestamp(self.date_unixtime, UTC)
        # Older exports give only the time on the exporting computer's clock.
        return _Clocked.model_validate({"date": self.date}).date

    @property
    def words(self) -> str:
        spans = self.text if isinstance(self.text, list) else [self.text or ""]
        return tidy("".join(span if isinstance(span, str) else span.text for span in spans))


@dataclass
class _Chat:
    place: str
    id: str = ""
    type: str = ""
    length: int = 0
    senders: set[str] = field(default_factory=set)

    def own_id(self) -> str | None:
        """A chat between two has the other one's id."""
        others = self.senders - {self.id}
        if self.type == "saved_messages" and len(self.senders) == 1:
            return next(iter(self.senders))
        if self.type in ("personal_chat", "bot_chat") and self.id and len(others) == 1:
            return others.pop()
        return None


def read_telegram(source: Source, hints: Hints) -> Iterator[Item]:
    account, chats = _survey(source, hints)
    speakers: Counter[str] = Counter()
    credited = False

    def messages(chat: _Chat, entries: Iterator[Any]) -> Iterator[Message | LeftOut | Fault]:
        nonlocal credited
        own_id = account or chat.own_id()
        for number, entry in enumerate(islice(entries, chat.length), 1):
            try:
                message = _message(_Entry.model_validate(entry), chat, own_id, hints)
            except ValidationError as error:
                yield invalid(f"Message {number} of chat {chat.id}", error)
                continue
            if isinstance(message, Message) and message.speaker:
                speakers[message.speaker] += 1
                credited |= message.is_owner
            yield message

    for place in _PLACES:
        entries = json_values(source, hints, f"{place}.messages.item".lstrip("."))
        for chat in chats:
            if chat.place == place:
                yield from chat_segments(messages(chat, entries))
    if speakers and not (credited or account):
        yield nobody_is_you(speakers)


def _survey(source: Source, hints: Hints) -> tuple[str | None, list[_Chat]]:
    """The account's id and each chat's outline, since one chat can be too large to hold."""
    parts = {
        f"{place}.{part}".strip("."): (place, part)
        for place in _PLACES
        for part in ("", "id", "type", "messages.item", "messages.item.from_id")
    }
    account = None
    chats: list[_Chat] = []
    current: dict[str, _Chat] = {}
    for path, event, value in json_events(source, hints):
        if path == "personal_information.user_id":
            account = _peer(value)
        if path not in parts or event in ("map_key", "end_map", "end_array"):
            continue
        place, part = parts[path]
        if not part:
            current[place] = _Chat(place)
            chats.append(current[place])
        elif part == "messages.item":
            current[place].length += 1
        elif part == "id":
            current[place].id = _peer(value)
        elif part == "type":
            current[place].type = str(value).strip().lower()
        else:
            current[place].senders.add(_peer(value))
    return account, chats


def _message(entry: _Entry, chat: _Chat, own_id: str | None, hints: Hints) -> Message | LeftOut:
    if chat.type == "public_channel":
        return LeftOut("posts in public channels")
    if entry.type == "service" or not (text := entry.words):
        return LeftOut("notices and attachments")
    if _peer(entry.from_id) == hints.bot:
        return LeftOut("messages of Annie's own")
    # Forwarded words are their writer's, whoever sent them on.
    is_forward = "forwarded_from" in entry.model_fields_set
    speaker = tidy((entry.forwarded_from if is_forward else entry.sender) or "") or None
    is_own = not is_forward and _peer(entry.from_id) == own_id
    said_at = to_utc(entry.moment, hints.zone)
    return Message(
        # Each account numbers its own messages, so the number alone could name another's.
        id=f"telegram-{derived_id(chat.id, entry.id, said_at)}",
        text=text,
        speaker=speaker,
        is_owner=is_own or (speaker is not None and hints.is_owner(speaker)),
        said_at=said_at,
    )


def _peer(value: object) -> str:
    return str(value).removeprefix("user").removesuffix(".0")
