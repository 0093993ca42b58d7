"""Finding what is said to her by name. A request's confidence is its name's plus its wording's."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.listening.asking import LASTS, QUESTION, plainly, weight_of
from annie.core.wire.heard import Turn
from annie.core.words import capital, fold, folded_text, folded_words, sentences

COMMAND, THOUGHT = 0.8, 0.65
"""The confidence that each needs."""

_OTHER_NAME = 0.35
# Her name, what sounds just like it, and other words that transcribers write for it.
_NAMES = (
    {"annie": 0.6}
    | dict.fromkeys(("anny", "ani", "anni", "anie", "annee", "anney", "annye", "aani"), 0.55)
    | dict.fromkeys(
        ("andy", "andie", "anna", "anne", "any", "annies", "ennie", "hanny", "arnie"), _OTHER_NAME
    )
)
_AT_THE_END = -0.05
_NOBODY_ELSE = 0.15
_A_NAMESAKE_IS_HERE = -0.25
_WAITS = timedelta(seconds=8)
_LONGEST = 1000

_NAME = rf"(?P<name>{'|'.join(_NAMES)})\b(?!['’-])"
_FILLER = (
    r"(?:hey|hi|hello|ok|okay|oh|um|uh|er|so|and|right|alright|all right|yeah|yes|well|now|also"
    r"|actually|please|sorry|excuse me)"
)
_OPENS = re.compile(
    rf"\W*(?:{_FILLER}\W+)*{_NAME}(?P<gap>\W*)(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_CLOSES = re.compile(
    rf"(?P<rest>.+?)(?:,|(?<=please)|(?<=today)|(?<=tonight)|(?<=tomorrow)|(?<=list))\s+{_NAME}"
    r"(?:,? please)?(?P<mark>\W*)",
    re.IGNORECASE | re.DOTALL,
)
_HAILS = re.compile(rf"\b(?:hey|ok|okay)[ ,]+{_NAME}", re.IGNORECASE)
_QUOTES = re.compile(r"\b(?:say|says|said|saying|ask\w*|go|goes|went|like|tell|told)\b", re.I)
_LEAD_IN = re.compile(
    r"(?:um|uh|er|(?:i have |i've got )?(?:a |one )?(?:quick )?question|listen"
    r"|one (?:more )?thing)?|(?P<note>(?:remember|note) this|(?:make|take) a note)"
)
_STOP = re.compile(rf"stop listening(?: now)?{LASTS}")  # This alone needs no name.
_DICTATES = re.compile(
    r"^(?:(?:can|could) you |please )*(?:(?:make|take|add|save) a note|(?:note|jot) down"
    r"|note to self)(?: that| saying)?[ ,:]+(?!of |for |about )",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"(?:at|on|by|in|for|until|to|tomorrow|tonight|today)\b[^,]{0,30}", re.I)


@dataclass(frozen=True)
class Addressed:
    requests: list[str]
    """Without her name."""
    rest: Turn | None
    """What else the turn says."""


@dataclass(frozen=True)
class _Call:
    """Her name, said alone. What follows may be the request."""

    weight: float
    at: datetime
    dictates: bool


class Ear:
    """Takes one route's turns in order. It is for the caller to pass only the owner's."""

    def __init__(self) -> None:
        self._call: _Call | None = None
        self._last: tuple[str, _Call | None] | None = None
        self._is_reply = False

    def interrupt(self, turn: Turn) -> None:
        """Someone else has spoken, so it was they who were called."""
        self._call, self._is_reply = None, turn.text.endswith("?")

    def take(self, turn: Turn, others: Set[str] = frozenset()) -> Addressed:
        """`others` are the voices that have been heard lately."""
        if self._last and self._last[0] == turn.id:  # A sentence has grown.
            self._call = self._last[1]
        self._last = turn.id, self._call
        is_reply, self._is_reply = self._is_reply, False
        requests: list[str] = []
        rest: list[str] = []
        follows_request = False
        for sentence in _stretches(turn.text):
            if request := self._request(sentence, turn, others):
                requests.append(request)
            elif follows_request and _GOES_ON.fullmatch(sentence):
                requests[-1] = f"{requests[-1].rstrip('.')} {sentence[0].lower()}{sentence[1:]}"
            else:
                rest.append(sentence)
            follows_request = bool(request)
        # "Annie." is not worth keeping, unless it answers "Who told you?".
        if not requests and (is_reply or not _is_only_a_call(turn.text)):
            return Addressed([], turn)
        rest = [one for one in rest if not _is_only_a_call(one)]
        return Addressed(
            requests, turn.model_copy(update={"text": " ".join(rest)}) if rest else None
        )

    def _request(self, sentence: str, turn: Turn, others: Set[str]) -> str | None:
        call, self._call = self._call, None
        if len(sentence) > _LONGEST:
            return None
        if _STOP.fullmatch(plainly(sentence)):
            return sentence
        readings = []
        if opens := _OPENS.fullmatch(sentence):
            name = _weigh(opens["name"], others)
            if lead_in := _lead_in(opens["rest"]):
                self._call = _Call(name, turn.ended_at, bool(lead_in["note"]))
                return None
            if fold(opens["name"]) != "any" or opens["gap"].strip():
                readings.append((name, opens["rest"], bool(opens["gap"].strip())))
        if closes := _CLOSES.fullmatch(sentence):
            name = _weigh(closes["name"], others) + _AT_THE_END
            readings.append((name, closes["rest"] + closes["mark"].strip(), False))
        if call and abs(turn.said_at - call.at) <= _WAITS:
            if call.dictates:
                readings.append((call.weight, f"Remember: {sentence}", True))
            elif {"she", "her"}.isdisjoint(folded_words(sentence)):
                readings.append((call.weight, sentence, False))
        for name, asked, is_set_off in readings:
            wording = weight_of(asked, is_set_off=is_set_off)
            alone = _NOBODY_ELSE if wording == QUESTION and not others else 0
            if round(name + wording + alone, 2) >= COMMAND:
                return _DICTATES.sub("Remember: ", capital(asked))
        return None


def _stretches(text: str) -> Iterator[str]:
    """Its sentences. Transcripts drop full stops, so an unquoted "hey Annie" also begins one."""
    for sentence in sentences(text):
        hail = _HAILS.search(sentence)
        before = sentence[: hail.start()] if hail else ""
        cut = 0 if _QUOTES.search(before) or _OPENS.match(sentence) else len(before)
        yield from filter(None, (sentence[:cut].strip(), sentence[cut:]))


def _weigh(name: str, others: Set[str]) -> float:
    is_here = any(fold(name) in folded_words(other) for other in others)
    return _NAMES.get(fold(name), 0) + _A_NAMESAKE_IS_HERE * is_here


def _lead_in(rest: str) -> re.Match[str] | None:
    return _LEAD_IN.fullmatch(folded_text(rest))


def _is_only_a_call(sentence: str) -> bool:
    opens = _OPENS.fullmatch(sentence[:_LONGEST])
    return bool(opens and _lead_in(opens["rest"]) and _weigh(opens["name"], set()) > _OTHER_NAME)
