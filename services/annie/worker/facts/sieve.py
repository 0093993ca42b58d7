"""A cheap test of whether a turn could hold a name or a fact, since parsing is most of the cost."""

import re

from annie.core.wire.segments import Segment
from annie.core.words import fold, folded_words
from annie.worker.facts import domains
from annie.worker.facts.attributes import ATTRIBUTES
from annie.worker.facts.lexicon import EVENTS, NEVER_NAMES, ROLES, TRADES, VENUES
from annie.worker.phrasing import wordset

_NOUNS = frozenset({*ROLES, *ATTRIBUTES, *EVENTS, *TRADES, *VENUES, *domains.ALL})
_CUES = _NOUNS | wordset(
    """allergic allergy intolerant favorite fave prefer love loved adore enjoy hate dislike detest
    stand fan fond passionate obsessed keen crazy eat drink old turned born married cost due expire
    expiring recommend recommended suggested name named course pressure fever moved postponed
    rescheduled pushed live work drive dollar pound euro rupee buck quid promoted mad drinking"""
)
_CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W\d_]+")
_PHRASES = re.compile(
    r"[$£€₹¥]|-in-law|\b(?:i|he|she|not|n['’]t|really|also|do|does) likes?\b|\blikes\b"
    r"|(?:['’]m|['’]s|am|is|really) into\b|\bit(?:['’]s| is) (?:on|at)\b",
    re.IGNORECASE,
)


def is_worth_parsing(turn: Segment, voices: frozenset[str]) -> bool:
    """The names among `voices` are known already, and are no reason."""
    text = turn.text
    return (
        turn.origin == "owner"
        or bool({fold(word) for word in _CAPITALISED.findall(text)} - NEVER_NAMES - voices)
        or any(
            word in _CUES
            or domains.DRUG.fullmatch(word)
            or word.removesuffix("s").removesuffix("'") in _CUES
            for word in folded_words(text)
        )
        or _PHRASES.search(text) is not None
    )
