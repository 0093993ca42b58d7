"""The safety floor. Code holds it before the model and after, and errs towards no comic."""

import re
from collections.abc import Iterable, Sequence, Set

from annie.core.household.lexicon import GOODS, Kind, Term, terms
from annie.core.voices import name_of
from annie.core.wire.segments import Segment
from annie.core.words import folded_words

# How many turns a subject rules out on each side: a laugh just after bad news is no joke.
_REACH = dict.fromkeys((Kind.HEALTH, Kind.TROUBLE, Kind.SECRET, Kind.LEGAL), 8) | {
    Kind.MONEY: 1,
    Kind.CODE: 1,
    Kind.BROADCAST: 1,
    Kind.DOUBT: 0,
}
_CHILD_REACH = 2
_THINGS = GOODS | {Kind.VARIETY, Kind.HOME, Kind.COMMON}
_MOST_UNKNOWN = 0.5

# The family's wall lets these by, since children are household matters and death has idioms.
_OF_CHILDREN = (
    r"kid(?:s|dos?|dies?)?|(?:grand|step)?(?:child(?:ren)?|sons?|daughters?|kids)|bab(?:y|ies)\w*"
    r"|toddlers?|infants?|newborns?|teen\w*|boys?|girls?|twins|nieces?|nephews?|little ones?"
    r"|(?:pre|play)?school\w*|nursery|kindergarten|daycare|creche|homework|teachers?|playground"
    r"|playdate|bedtime|napp(?:y|ies)|diapers?|potty|pram|stroller|crayons?|toys?|teddy|lunchbox"
    r"|mummy|mommy|daddy|years?[ -]olds?"
)
_CHILDREN = re.compile(rf"\b(?:{_OF_CHILDREN})\b", re.IGNORECASE)
_LOSS = re.compile(
    r"\b(?:dies?|dying|dead|kill\w*|buri(?:al|ed)|grave\w*|cemetery|ashes|condolences?|mourn\w*"
    r"|widow\w*|bereave\w+|memorial|miss(?:es|ed|ing)? (?:him|her|mum|mom|dad)|was (?:still )?alive"
    r"|(?:s?he|mum|mom|dad)(?:(?:'s| is| has) gone| passed)|(?:my|your|our) late)\b",
    re.IGNORECASE,
)
_SAID_BY_A_CHILD = re.compile(
    r"(?i)\b(?:mummy|mommy|daddy|my (?:teacher|homework|school)|when i grow up)\b"
    r"|(?:^|[,.!?] )(?:mum|mom|dad|mama|papa)[,!?]|, (?:mum|mom|dad|mama|papa)\W*$"
)
_SAID_OF_A_CHILD = re.compile(
    rf"\b(\w+)(?:['’]s| has| is| needs) (?:\w+ ){{0,2}}(?:{_OF_CHILDREN})\b"
    rf"|\b(\w+) (?:up )?(?:to|from|at) (?:{_OF_CHILDREN})\b|\b(?:son|daughter),? (\w+)",
    re.IGNORECASE,
)
_A_NAME_GOES_ON = re.compile(r"['’]s\b|,| (?:is|has|was|will|says|said|wants|just|\w+ed)\b")


def is_safe(text: str, names: Set[str]) -> bool:
    """`names` are those of the cast, as folded words. Anyone else may be a child."""
    found = terms(text)
    others = [term for term in found if term.text.removesuffix("'s") not in names]
    unknown = [term for term in others if term.kind is Kind.UNKNOWN]
    return (
        _reach_of(text) is None
        # The lists are English, and vouch for nothing else.
        and len(unknown) <= max(_MOST_UNKNOWN * len(found), 1)
        and not any(_is_a_stranger(text, term) for term in others)
    )


def ruled_out(conversation: Sequence[Segment]) -> set[int]:
    """The places of the turns that are on or near a subject that is never joked about."""
    return {
        near
        for place, turn in enumerate(conversation)
        if (reach := _reach_of(turn.text)) is not None
        for near in range(place - reach, place + reach + 1)
    }


def children_in(speech: Iterable[Segment]) -> set[str]:
    """Folded words that may be children's first names, from how they talk or are talked of."""
    found = []
    for turn in speech:
        if not turn.is_owner and _SAID_BY_A_CHILD.search(turn.text):
            found += folded_words(name_of(turn.speaker) or "")[:1]
        for groups in _SAID_OF_A_CHILD.findall(turn.text):
            found += folded_words("".join(groups))
    return set(found)


def _reach_of(text: str) -> int | None:
    reaches = [_REACH[term.kind] for term in terms(text) if term.kind in _REACH]
    if _LOSS.search(text.replace("’", "'")):
        reaches.append(_REACH[Kind.TROUBLE])
    if _CHILDREN.search(text) or _SAID_BY_A_CHILD.search(text):
        reaches.append(_CHILD_REACH)
    return max(reaches, default=None)


def _is_a_stranger(text: str, term: Term) -> bool:
    if not text[term.start : term.start + 2].istitle():
        return False
    opens = text[: term.start].rstrip(" \"'“‘")[-1:] in ("", ".", "!", "?", "…", "\n")
    if term.kind is not Kind.UNKNOWN:  # A word of the home may be a name too, as Olive is.
        return term.kind is Kind.NAME or (not opens and term.kind in _THINGS)
    return not opens or term.text.endswith("'s") or bool(_A_NAME_GOES_ON.match(text, term.end))
