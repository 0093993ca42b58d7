"""ChatGPT's `conversations.json`. Only what the owner wrote is kept.

Whatever is stored can be quoted as evidence, and a model's words are evidence of nothing.
"""

from collections.abc import Iterator
from typing import Any

from pydantic import AliasChoices, AwareDatetime, Field, ValidationError

from annie.core.ids import derived_id
from annie.core.wire.fields import Wire
from annie.importers.decoding import json_values
from annie.importers.passages import passages, tidy
from annie.importers.reading import Hints, Item, LeftOut, Source, invalid


class _Author(Wire):
    role: str


class _Content(Wire):
    parts: list[Any] | None = None

    @property
    def words(self) -> str:
        """Beside strings, parts are pictures, sound, and the transcript of what was spoken."""
        texts = (part.get("text") if isinstance(part, dict) else part for part in self.parts or [])
        return tidy("\n".join(text for text in texts if isinstance(text, str)))


class _Message(Wire):
    id: str
    author: _Author
    create_time: AwareDatetime | None = None
    content: _Content | None = None
    metadata: dict[str, Any] | None = None


class _Node(Wire):
    parent: str | None = None
    message: _Message | None = None


class _Conversation(Wire):
    id: str | None = Field(None, validation_alias=AliasChoices("conversation_id", "id"))
    create_time: AwareDatetime | None = None
    current_node: str | None = None
    mapping: dict[str, _Node]

    def thread(self) -> list[_Message]:
        """The branch that was left on the screen. The others hold prompts that were rewritten."""
        unvisited = dict(self.mapping)
        key = self.current_node if self.current_node in unvisited else self._newest()
        messages = []
        while node := unvisited.pop(key or "", None):
            messages += [node.message] if node.message else []
            key = node.parent
        return messages[::-1]

    def _newest(self) -> str | None:
        times = {
            key: node.message.create_time
            for key, node in self.mapping.items()
            if node.message and node.message.create_time
        }
        return max(
            reversed(times), key=times.__getitem__, default=next(reversed(self.mapping), None)
        )


def read_chatgpt(source: Source, hints: Hints) -> Iterator[Item]:
    for number, entry in enumerate(json_values(source, hints, "item"), 1):
        try:
            yield from _prompts(_Conversation.model_validate(entry), hints)
        except ValidationError as error:
            yield invalid(f"Conversation {number}", error)


def _prompts(conversation: _Conversation, hints: Hints) -> Iterator[Item]:
    thread = conversation.thread()
    times = [conversation.create_time, *(message.create_time for message in thread)]
    began = said_at = next(filter(None, times), None)
    if said_at is None:
        yield LeftOut("conversations without a date")
        return
    shown = {message.id for message in thread}
    elsewhere = (node.message for node in conversation.mapping.values() if node.message)
    if dropped := sum(one.author.role == "user" and one.id not in shown for one in elsewhere):
        yield LeftOut("prompts on branches that you left", dropped)
    for message in thread:
        said_at = message.create_time or said_at
        text = message.content.words if message.content else ""
        if not text or (message.metadata or {}).get("is_visually_hidden_from_conversation"):
            continue
        role = message.author.role.strip().lower()
        if role == "user":
            yield from passages(
                text,
                id=f"chatgpt-{derived_id(message.id)}",
                speaker=hints.owner,
                is_owner=True,
                said_at=said_at,
                conversation=f"chatgpt-{derived_id(conversation.id or began)}",
            )
        elif role == "assistant":
            yield LeftOut("replies by ChatGPT")
