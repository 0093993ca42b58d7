"""Whether a reply or a note that a model wrote passes on thoughts of hers that it had read."""

from collections.abc import Iterable

from annie.core.wire.chat import Inner
from annie.core.words import sentences, telling_words
from annie.kernel.supervision.turn import Turn

HER_THINKING = "Your own earlier thoughts. It is no evidence that anything happened."
"""What a model is told of a note that holds them."""

_FEWEST_BORROWED = 3


def thinking_in(text: str, turn: Turn) -> Inner | None:
    """She can have read them in a primer, in the conversation, or in a tool's result."""
    brief, results = turn.brief, [result for _, result in turn.made.values()]
    past = "\n".join(message.text for message in brief.messages[:-1])
    hers = [(primer, Inner()) for primer in brief.primed]
    for voiced, inner in turn.her_thoughts.items():
        if voiced in past:
            hers.append((voiced, inner))
            past = past.replace(voiced, "")
    citations = [*brief.citations, *(cited for result in results for cited in result.citations)]
    others = [turn.job.message, past, *(cited.line() for cited in citations)]
    for result in results:
        for line in result.data.split("\n"):
            if result.inner or HER_THINKING in line:
                hers.append((line, result.inner or Inner()))
            else:
                others.append(line)
    heard = telling_words("\n".join(others)) if hers else set()
    return joined(inner for thought, inner in hers if borrows(text, thought, heard))


def joined(marks: Iterable[Inner | None]) -> Inner | None:
    found = [mark for mark in marks if mark is not None]
    return Inner(cited=sorted({one for mark in found for one in mark.cited})) if found else None


def borrows(text: str, thought: str, heard: set[str]) -> bool:
    """Whether a sentence of it rests largely on words that only the thought had."""
    only_hers = telling_words(thought) - heard
    told = (telling_words(sentence) - heard for sentence in sentences(text))
    return any(len(own & only_hers) >= max(_FEWEST_BORROWED, len(own) / 3) for own in told)
