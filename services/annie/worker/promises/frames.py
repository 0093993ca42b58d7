"""The constructions with which English speakers commit themselves, and how firmly each does."""

from collections.abc import Iterator
from dataclasses import dataclass

from annie.worker.phrasing import spoken
from annie.worker.promises.acts import Act
from annie.worker.promises.lexicon import GIVING, MENDING, PAYING
from annie.worker.promises.speech import Speech


@dataclass(frozen=True)
class Frame:
    pattern: str
    firmness: float
    """The confidence that the construction alone gives."""
    implied: str = ""
    """Set if a noun follows the pattern, and not a verb."""
    needs_time: bool = False
    is_offer: bool = False
    """It binds once the hearer takes it up."""
    is_passive: bool = False
    """The pattern is the thing that is owed: "your car will be ready"."""
    is_hearsay: bool = False
    """The owner tells Annie what the group `who` undertook."""


@dataclass(frozen=True)
class Undertaking:
    frame: Frame
    act: Act
    who: str = ""
    """Someone whom the frame itself names: "I promised Mira…"."""


_WILL = r"(?:'ll| (?:\w+ly |also |myself |only )?(?:will|shall))"
_AM = r"(?:i'?m|i am)(?: \w+ly| just| also| still)?"
_OPENS = r"(?:^|(?<=[.,!?;:] )|(?<=^(?:ok|ya) )|(?<=^ye[sp] )|(?<=^(?:okay|sure|yeah) ))"
_WHO = r"(?P<who>(?!(?:to|that|it|i|a|an|myself)\b)(?:(?:my|the) )?\w+(?: (?-i:[A-Z])\w+)?)"
_WHOM = rf"(?:{_WHO}|the \w+)"
_NO_SUBJECT = r"(?! (?-i:[A-Z][a-z])| (?:you|i|we|he|she|they|it|the|that|this|there|do)\b)"
_WOULD = r"(?:that )?(?:i|we)(?:'d|'ll| would| will)"
_THEY = r"(?P<who>(?!(?:i|we|you|he|she|they|who|and|just|has)\b)(?:(?:my|the) )?\w+)"
_DELIVERED = "done|sent|paid|signed|finished|sorted|" + "|".join(
    rf"{verb.removesuffix('e')}\w?ed" for verb in sorted(GIVING | PAYING | MENDING)
)

FRAMES = (
    Frame(r"i promise(?: you)?,? (?:to|" + _WOULD + ")", 0.7),
    Frame(rf"i(?:'ve| have)? promised (?:{_WHOM} )?(?:to|{_WOULD})", 0.7),
    Frame(rf"i(?:'ve| have)? promised {_WHO}(?= (?:the|an?|my|some|his|her)\b)", 0.7, "give"),
    Frame(rf"i(?:'ve| have)? (?:told {_WHOM}|said|agreed) {_WOULD}|i(?:'ve)? agreed to", 0.45),
    Frame(rf"i (?:still |also )?owe {_WHO}(?= \S)", 0.5, "owe"),
    Frame(r"i (?:won't|will not) forget to", 0.55),
    Frame(rf"i{_WILL}|{_OPENS}ill(?= (?!health|will))", 0.45),
    Frame(rf"{_OPENS}(?:will|shall){_NO_SUBJECT}", 0.4),
    Frame(rf"we{_WILL}", 0.25),
    Frame(rf"{_AM} (?:going to|gonna)|i'?mma", 0.25),
    Frame(r"(?:we're|we are) (?:going to|gonna)", 0.1, needs_time=True),
    Frame(r"i should(?= have (?!\w+ed\b)| be able)", 0.2, needs_time=True),
    Frame(r"let me|lemme", 0.25, is_offer=True),
    Frame(r"shall i|(?:want|like) me to", 0.15, is_offer=True),
    Frame(
        r"(?<!thing )(?<!what )(?<!all )i can(?!'|not)|(?:i'?m |i'd be )?happy to|i'd be glad to",
        0.2,
        is_offer=True,
    ),
    Frame(r"we can(?!'|not)", 0.1, needs_time=True),
    Frame(rf"{_AM}(?= \w+ing\b)", 0.1, needs_time=True),
    Frame(r"i (?:need to|have to|must|gotta)|i've got to", 0.05, needs_time=True),
    Frame(
        r"you(?:'ll| will| should| shall) (?:have|get|receive)"
        r"(?= (?:it|them|the|your|my|those|that|everything|an? \w+(?: \w+)? (?:by|from))\b)",
        0.2,
        "send",
        needs_time=True,
    ),
    Frame(rf"(?:someone|somebody|(?:one of )?our \w+){_WILL}", 0.15, needs_time=True),
    Frame(
        r"(?:(?:the|your) (?:\w+ )?)?(?!(?:i|we|you|s?he)\b)\w+(?=(?:'ll| will) be "
        rf"(?:all )?(?:{_DELIVERED}|ready|with you|(?:in|on) your|in the (?:post|mail)))",
        0.25,
        "deliver",
        needs_time=True,
        is_passive=True,
    ),
    Frame(rf"{_THEY} (?:has )?promised (?:me )?(?:to|s?he'd|they'd)", 0.7, is_hearsay=True),
    Frame(rf"{_THEY} (?:has )?promised me", 0.7, "give", is_hearsay=True),
    Frame(rf"{_THEY} (?:still )?owes me", 0.6, "owe", is_hearsay=True),
    Frame(rf"{_THEY} (?:said|says) (?:s?he|they)(?:'d|'ll| would| will)", 0.3, is_hearsay=True),
)


_COMPILED = [(frame, spoken(frame.pattern)) for frame in FRAMES]


def may_undertake(text: str) -> bool:
    """Cheap enough to ask of every turn, before any is parsed."""
    return any(pattern.search(text) for _, pattern in _COMPILED)


def undertakings(speech: Speech) -> Iterator[Undertaking]:
    """In the order said. Of frames that overlap, the one that starts first is taken."""
    matches = [
        (found, frame)
        for frame, pattern in _COMPILED
        for found in pattern.finditer(speech.turn.text)
        if speech.turn.origin == "owner" or not frame.is_hearsay
    ]
    reached = 0
    for found, frame in sorted(matches, key=lambda match: match[0].start()):
        opening = speech.token_at(found.start())
        first = (speech.token_at if frame.implied else speech.verb_from)(found.end())
        first = opening if frame.is_passive else first
        if found.start() < reached or opening is None or first is None or first.is_punct:
            continue
        act = Act(speech, opening, speech.clause_from(first), frame.implied)
        if act.when or not frame.needs_time:
            reached = first.idx
            yield Undertaking(frame, act, found.groupdict().get("who") or "")
