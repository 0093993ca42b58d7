"""Which of several things the owner means: "that", "the second", "the one about the deck"."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta

from annie.core.database import Pool
from annie.core.dates.phrases import number
from annie.core.words import telling_words
from annie.kernel.conversation.turns import last_list, last_reply
from annie.kernel.queue.job import Job

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_THAT = re.compile(r"|(?:that|it|this)(?: one| promise)?|(?:the|my) promise")
_PLACE = re.compile(
    rf"(?:the )?(?P<place>{'|'.join(_PLACES)}|last|\d(?:st|nd|rd|th))(?: one| promise| item)?"
    rf"|(?:number |no |item |promise )?(?P<count>{'|'.join(_COUNTS)}|\d)"
)
_ID = re.compile(r"promise [0-9a-f]{24}")
_ALL = re.compile(r"(?:them |these |those )?(?:all|both)(?: of (?:them|these|those))?")
_AT_A_PLACE = re.compile(r"\b(?:at|from|with) (?:the )?((?:[A-Z]\S* ?)+)")
_STEM = 4
_LIST_LASTS = timedelta(hours=24)


async def pointed_in_chat(reference: str, pool: Pool, job: Job) -> list[str] | None:
    """None if the words do not point at something that she said, but describe it."""
    if _ID.fullmatch(reference):  # From a button.
        return [reference.removeprefix("promise ")]
    if _THAT.fullmatch(reference):
        last = await last_reply(pool, job.session)
        return last.items if last else []
    return pointed_at(reference, await last_list(pool, job.session, job.created_at - _LIST_LASTS))


def pointed_at(reference: str, listed: Sequence[str]) -> list[str] | None:
    """It may name several: "1 and 3", "both", "all of them"."""
    if _ALL.fullmatch(reference):
        return list(listed)
    parts = re.split(r" and |(?<=\d) (?=\d)", reference)
    if not all(places := [_PLACE.fullmatch(part) for part in parts]):
        return None
    found = [_item_at(place, listed) for place in places if place]
    return list(dict.fromkeys(item for [item] in found)) if all(found) else []


def is_several(reference: str) -> bool:
    return len(pointed_at(reference, _PLACES) or ()) > 1


def _item_at(found: re.Match[str], listed: Sequence[str]) -> list[str]:
    said = found["place"] or found["count"]
    if said == "last":
        return list(listed[-1:])
    place = number(said)
    return list(listed[place - 1 : place]) if place else []


def described_by(reference: str, texts: Mapping[str, str]) -> list[str]:
    """The ids of those whose text has every telling word, in any inflection."""
    sought = _stems(reference) - _stems("promise one thing item reminder")
    return [key for key, text in texts.items() if sought and sought <= _stems(text)]


def best_described(words: str, texts: Mapping[str, str]) -> str | None:
    """The id of the one whose telling words are most nearly all in `words`: more than half, and
    among them the first place that it names, since a table at Lume is no table at The Fig."""
    said = _stems(words)
    stems = {key: its for key, text in texts.items() if (its := _stems(text))}
    shares = {
        key: len(its & said) / len(its)
        for key, its in stems.items()
        if not (place := _AT_A_PLACE.search(texts[key])) or _stems(place[1]) & said
    }
    best = [key for key, share in shares.items() if share == max(shares.values()) > 0.5]
    return best[0] if len(best) == 1 else None


def _stems(text: str) -> set[str]:
    return {re.sub(r"(?:'s|s|ing|ed)$", "", word)[:_STEM] for word in telling_words(text)}
