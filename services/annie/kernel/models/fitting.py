"""Making a prompt fit a window. Some servers would cut it without a word, rules first."""

from collections.abc import Sequence
from dataclasses import replace

from annie.kernel.models.protocol import Message, Prompt, cut_to, tokens_in

FULL = 0.8
"""The share of the window that a prompt may fill; the rest is for the reply."""

_DIGEST_TOKENS = 60


def fit(prompt: Prompt, window: int) -> Prompt:
    """The system text and the request stay, and a call never parts from its results."""
    room = int(window * FULL)
    if prompt.tokens() > room:
        prompt = _shrunk(prompt, room)
    for_the_reply = max(window - prompt.tokens(), _DIGEST_TOKENS)
    return replace(prompt, max_tokens=min(prompt.max_tokens, for_the_reply))


def _shrunk(prompt: Prompt, room: int) -> Prompt:
    exchanges = _exchanges(prompt.messages)

    def fitted() -> Prompt:
        return replace(prompt, messages=[message for exchange in exchanges for message in exchange])

    # First, older results shrink to their opening lines.
    for exchange in exchanges[:-1]:
        if fitted().tokens() > room:
            exchange[1:] = [_cut(result, _DIGEST_TOKENS) for result in exchange[1:]]
    # Then the oldest turns go: the history first, then earlier calls with their results.
    request = next(
        (exchange for exchange in reversed(exchanges) if exchange[0].role == "user"), None
    )
    latest = _weight(exchanges[-1]) - min(_weight(exchanges[-1]), room // 3)
    for exchange in [e for e in exchanges[:-1] if e is not request]:
        if fitted().tokens() - latest <= room and exchanges[0][0].role == "user":
            break
        exchanges.pop(next(place for place, other in enumerate(exchanges) if other is exchange))
    # Last, the longest of what is left is cut.
    prompt = fitted()
    limit = room
    while prompt.tokens() > room and limit > _DIGEST_TOKENS:
        limit = limit * 9 // 10
        prompt = replace(prompt, messages=[_cut(message, limit) for message in fitted().messages])
    return prompt


def _exchanges(messages: Sequence[Message]) -> list[list[Message]]:
    """Each message, together with the results of its calls."""
    exchanges: list[list[Message]] = []
    for message in messages:
        if message.role == "tool":
            exchanges[-1].append(message)
        else:
            exchanges.append([message])
    return exchanges


def _weight(exchange: Sequence[Message]) -> int:
    return sum(tokens_in(message.text) for message in exchange)


def _cut(message: Message, tokens: int) -> Message:
    # A long request often ends with what it wants done.
    return replace(message, text=cut_to(message.text, tokens, keep_end=message.role == "user"))
