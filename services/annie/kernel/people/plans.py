"""The family's plans, and which of them a later sentence moves or calls off. English only."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from annie.core.dates import find_whens
from annie.core.wire.segments import Segment
from annie.core.words import FUNCTION_WORDS, folded_words, sentences

_MOVED = re.compile(
    r"\b(?:(?:moved|changed|switched|shifted|pushed)(?=(?: \S+){0,4} (?:to|for)\b)|postponed"
    r"|rescheduled|put (?:off|back)|brought forward|instead|change of plans?|(?:is|are) now)\b",
    re.IGNORECASE,
)
_CALLED_OFF = re.compile(
    r"\b(?:cancell?ed|called off|postponed|put off|no longer|(?:is|are) off(?! (?:to|school|work))"
    r"|(?:not|\w+n['’]t) (?:be )?(?:come|coming|make it|happening))\b"
    r"|^(?:there['’]s )?no (?=(?:\w+ ){1,2}(?:on |this )?(?:\w+day|tomorrow|tonight)\b)",
    re.IGNORECASE,
)
_DOUBTED = re.compile(
    r"\b(?:if|unless|might|may be)\b|(?:\bnot|n['’]t) (?:been )?(?:moved|changed|cancell?ed)",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"\?\W*$")
# A day's name is read as the coming one, even in "we went on Friday".
_PAST = re.compile(r"\b(?:was|were|went|did|had|came|ago)\b", re.IGNORECASE)
_GIVES_UP_THE_DAY = re.compile(r"\b(?:from|not|instead of|rather than)(?: on)? $", re.IGNORECASE)
_SAYS_NOTHING = FUNCTION_WORDS | {"come", "comes", "coming", "go", "goes", "going", "actually"}


@dataclass(frozen=True)
class Plan:
    day: date
    words: str
    subject: frozenset[str]
    said_in: Segment


def standing_plans(speech: Iterable[Segment], zone: ZoneInfo) -> list[Plan]:
    """Word of a change takes the place of the plan that it changes, so that the family sees it."""
    plans: list[Plan] = []
    for segment in sorted(speech, key=lambda one: one.said_at):
        for sentence in sentences(segment.text):
            if not _QUESTION.search(sentence):
                _take_in(sentence, segment, zone, plans)
    return plans


def _take_in(sentence: str, segment: Segment, zone: ZoneInfo, plans: list[Plan]) -> None:
    said_at = segment.said_at.astimezone(zone)
    whens = find_whens(sentence, said_at)
    days = [when for when in whens if when.names_day]
    given_up = [when for when in days if _GIVES_UP_THE_DAY.search(sentence[: when.start])]
    kept = [when.at.date() for when in days if when not in given_up]
    subject = frozenset(_subject(sentence, [(when.start, when.end) for when in whens]))
    is_moved, is_off = _MOVED.search(sentence), _CALLED_OFF.search(sentence)
    if _DOUBTED.search(sentence) or not (is_moved or is_off or given_up):
        if kept and not _PAST.search(sentence):
            # The same thing on another day may be a second one; on the same day it is a new time.
            plans[:] = [one for one in plans if (one.day, one.subject) != (kept[0], subject)]
            plans.append(Plan(kept[0], sentence, subject, segment))
        return
    # "Thursday's swimming has moved to Friday" and "swimming on Thursday is off" name the old day.
    names_old_day = len(kept) > 1 or (is_off and not is_moved)
    old_days = [when.at.date() for when in given_up] or (kept[:1] if names_old_day else [])
    coming = [one for one in plans if one.day >= said_at.date()]
    old = _meant(subject, [one for one in coming if one.day in old_days or not old_days])
    if old and (whens or is_off):  # A move to the big pool leaves its time standing.
        plans.remove(old)
    if day := kept[-1] if kept else old and old.day:
        plans.append(Plan(day, sentence, old.subject if old else subject, segment))


def _meant(subject: frozenset[str], plans: Sequence[Plan]) -> Plan | None:
    """To hide a plan that still holds is worse than to show both, so there must be no doubt."""
    same = [one for one in plans if subject and subject == one.subject]
    alike = same or [
        one
        for one in plans
        if subject and one.subject and (subject <= one.subject or one.subject <= subject)
    ]
    return alike[0] if len(alike) == 1 else None


def _subject(sentence: str, times: Sequence[tuple[int, int]]) -> Iterator[str]:
    for start, end in reversed(times):
        sentence = f"{sentence[:start]} {sentence[end:]}"
    for word in folded_words(_CALLED_OFF.sub(" ", _MOVED.sub(" ", sentence))):
        if word not in _SAYS_NOTHING and len(word) > 1:
            yield word.removesuffix("'s").removesuffix("s")
