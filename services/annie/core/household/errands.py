"""Hearing that the household needs something, or has got it. Only everyday goods count."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annie.core.household.items import ARTICLES, SEPARATOR
from annie.core.household.lexicon import GOODS, Kind, Term, terms
from annie.core.words import FUNCTION_WORDS, folded_words, sentences

_ADVERBS = r"(?:\s(?:also|all|almost|nearly|just|really|still|already|completely|totally|now))*"
_BE = r"(?:'?re|'?m|\sare|\sam|'?ve\sbeen)"
_ASK = (
    r"(?:(?:can|could|would|will)\s(?:you|someone|somebody)(?:\splease|\salso)?|please"
    r"|(?:don'?t\sforget|remember)\sto|(?:we|i)(?:\sneed|\shave|'?ve\sgot)\sto|we\sshould)"
)
_OPENING = r"(?:^|(?<=,\s)|(?<=\band\s)|(?<=\balso\s))"
_BUY = r"(?:buy|pick\sup|order|stock\sup\son)"
_FRAMES = re.compile(
    rf"""\b(?:
      (?P<done> (?:we|i)(?:'?ve|\shave)?{_ADVERBS}\s(?:bought|picked\sup|got(?=\sthe\b))
        | ^(?:bought|picked\sup|got(?=\sthe\b))
        | we\s(?:don'?t|do\snot|no\slonger)\sneed | no\sneed\s(?:to\s(?:buy|get)) )
    | we(?:'ll|\swill|{_BE}\s(?:going\sto|gonna))?{_ADVERBS}\sneed(?!\sto\b) | ^need(?=\smore)
    | (?:(?:we|i)(?:{_BE}|'?ve|\shave)?{_ADVERBS}\s|^)(?:(?:running|run|ran|getting)\s)?
        (?:out\sof|(?:low|short)\s(?:on|of))
    | (?:there'?s|there\sis|there\sare|we\shave|we'?ve(?:\sgot)?)\s(?:no|hardly\sany)
    | we\s(?:don'?t\shave|haven'?t\sgot)\sany | (?:used|finished|ate|drank)\s(?:up\s)?the\slast\sof
    | (?:{_ASK}\s|{_OPENING}){_BUY}
    | (?P<fetch>(?:{_ASK}\s|{_OPENING})(?:get|grab|bring))
    | (?P<put>add|put)(?=\s[^.]{{1,200}}\s(?:to|on)\sthe\s(?:(?:shopping|grocery)\s)?list\b)
    )\s""",
    re.VERBOSE | re.IGNORECASE,
)
_RUN_OUT = re.compile(
    r"(?:^|(?<=,\s))(?P<goods>[\w' -]{1,60}?)(?:'s|\sis|\sare|\shas|\shave)"
    rf"{_ADVERBS}\s(?:finished|run\sout|running\s(?:out|low)|all\sgone|used\sup|(?:getting\s)?over)"
    r"(?=\W*$|,|\sagain)",
    re.IGNORECASE,
)
# What comes just before makes it a question, a condition, a story or someone else's need.
_UNREAL = re.compile(
    r"\b(?:do|did|does|don'?t|didn'?t|are|have|shall|should|if|unless|whether|when|whenever|case"
    r"|before|time|why|how|what|(?:n'?t|not)\s(?:think|sure|like)|\w+n't\sthink|wish|said|to)\s$",
    re.IGNORECASE,
)
_AT_THE_SHOPS = re.compile(
    r"\b(?:more|way|shops?|store|market|supermarket|you'?re\sout|go(?:ing)?\sout|coming|back)\b",
    re.IGNORECASE,
)
_INDOORS = re.compile(
    r"\b(?:out|off|down|from\s(?:the|my|your)\s(?:fridge|freezer|cupboard|pantry|kitchen|shelf|table"
    r"|counter|floor|car|garage|bag)|(?:on|in|to)\s(?:the|my|your)\s(?!way|list|shop|grocery|morning"
    r"|evening|afternoon))",
    re.IGNORECASE,
)
_COURTESY = frozenset(
    {"please", "too", "also", "again", "left", "as", "well", "already", "anymore", "ok", "okay"}
)
_FOLLOWERS = _COURTESY | frozenset(
    "for from at on in to by if while before after so because but now then this next i we you "  # noqa: SIM905
    "can could any yesterday earlier".split()
)
_LEADS = ARTICLES | {"also", "maybe", "us"}
_LONGEST_SENTENCE = 600
_LONGEST_ITEM = 60


@dataclass(frozen=True)
class Errand:
    sentence: str
    items: tuple[str, ...]
    done: bool
    rest: str
    """What the sentence goes on to say after the items."""
    is_all: bool
    """The sentence says nothing else."""


def errands_in(text: str) -> Iterator[Errand]:
    for sentence in sentences(text):
        if len(sentence) > _LONGEST_SENTENCE:  # It would be quoted whole for each of its items.
            continue
        plain = sentence.replace("’", "'")
        for frame in _FRAMES.finditer(plain):
            before = plain[max(0, frame.start() - 30) : frame.start()]
            after = plain[frame.end() :]
            items, rest, is_whole = _enumeration(after)
            if items and not _UNREAL.search(before) and _is_shopping(frame, before, after, rest):
                is_all = is_whole and _COURTESY.issuperset(folded_words(f"{before} {rest}"))
                yield Errand(sentence, items, bool(frame["done"]), rest, is_all)
        for found in () if plain.endswith("?") else _RUN_OUT.finditer(plain):
            items, rest, is_whole = _enumeration(found["goods"])
            if items and is_whole and not rest.strip():
                yield Errand(sentence, items, False, "", found[0] == plain.rstrip(".!"))


def _is_shopping(frame: re.Match[str], before: str, after: str, rest: str) -> bool:
    """Milk is also got out of the fridge, and crayons are picked up off the floor."""
    moves_it = frame["done"] or frame["fetch"] or "pick" in frame[0].lower()
    if moves_it and _INDOORS.match(rest.strip()):
        return False
    if frame["fetch"]:
        is_asked = " " in frame["fetch"] and not frame["fetch"].lower().endswith("bring")
        is_at_hand = after.lower().startswith(("the ", "a "))
        return bool(_AT_THE_SHOPS.search(f"{before} {after}")) or (is_asked and not is_at_hand)
    return True


def _enumeration(text: str) -> tuple[tuple[str, ...], str, bool]:
    """The goods that `text` opens with, what follows them, and whether none was passed over."""
    items: list[str] = []
    start = end = 0
    is_whole = True
    for separator in [*SEPARATOR.finditer(text), None]:
        piece = text[start : separator.start() if separator else None]
        found = terms(piece)
        names, used = _goods(piece, found)
        follower = found[used] if used < len(found) else None
        if names and (not follower or _may_follow(follower)):
            items += names
            end = start + found[used - 1].end
            if follower:
                break
        elif len(found) <= 3 and (FUNCTION_WORDS - _LEADS).isdisjoint(t.text for t in found):
            is_whole &= _COURTESY.issuperset(term.text for term in found)
        else:
            break
        start = separator.end() if separator else start
    return tuple(items), text[end:], is_whole


def _may_follow(term: Term) -> bool:
    """In "more coffee breaks" and "the bread is stale", the goods are not what is needed."""
    return term.text.split()[0] in _FOLLOWERS or term.kind is Kind.TIME


def _goods(piece: str, found: Sequence[Term]) -> tuple[list[str], int]:
    """The goods that the terms open with, and how many terms they take up."""
    spans: list[tuple[int, int]] = []
    start: int | None = None
    used = 0
    for place, term in enumerate(found):
        if term.kind in GOODS:
            before = found[place - 1]
            # Transcripts drop commas: "oat milk" is one thing, "eggs milk" and "milk bread" two.
            if spans and used == place and term.kind is Kind.FORM and _qualifies(before, term):
                start = spans.pop()[0]
            spans.append((term.start if start is None else start, term.end))
            start, used = None, place + 1
        elif term.kind is Kind.VARIETY:
            start = term.start if start is None else start
        elif term.text not in _LEADS and term.kind not in (Kind.NUMBER, Kind.MEASURE):
            break
    return [piece[a:b].lower() for a, b in spans if b - a <= _LONGEST_ITEM], used


def _qualifies(first: Term, second: Term) -> bool:
    if first.kind is Kind.FORM:
        return first.text != "milk" and second.text not in ("milk", "bread", "butter", "rice")
    return not first.text.endswith("s")
