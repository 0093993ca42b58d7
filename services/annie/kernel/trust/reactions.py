"""What a message says of the last thing that she said or did. Only how it opens is read."""

import re
from typing import Literal

from annie.core.words import folded_words
from annie.kernel.intents.reading import without_address

Reaction = Literal[
    "private", "unwanted", "unwelcome", "repeated", "wrong", "manner", "hush", "right", "thanks"
]

_LEAD = r"(?:(?:no|nope|yes|yeah|well|ugh|hmm|sorry|wait|actually|please|great|annie) )*"
_THAT = r"(?:that|this|it)"
_IS = r"(?:'s|s| is| was)(?: (?:just|all|so|completely|totally|plain|really|very|still|exactly))?"
_IS_NOT = r"(?:(?:'s|s| is| was) not| isn't| wasn't)(?: (?:quite|really|even))?"
_DONT = r"(?:don't|dont|do not|never)(?: ever)?"
_NEVER = r"(?:didn't|didnt|did not|never)"
_TAIL = r"(?: (?:annie|please|again|any ?more|at all|though|thanks|(?:to|with) me|ever again))*"
_PATTERNS: dict[Reaction, list[str]] = {
    "private": [
        rf"{_THAT} was (?:meant to be |supposed to be )?(?:private|confidential|a secret)",
        r"you (?:shouldn't|should not) have (?:shared|told (?!me)\S+(?: \S+)?)(?: that| it)?",
    ],
    "unwanted": [
        rf"i {_NEVER} (?:ask(?:ed)?|t[eo]l[ld]|want(?:ed)?) you to(?: .+)?",
        rf"i {_NEVER} ask(?:ed)? (?:you )?for (?:that|this|it|an? (?:reminder|note|draft))",
        r"you (?:shouldn't|should not) have (?:done|sent|deleted|changed|saved|closed|cancell?ed"
        r"|set|written) (?:that|this|it|the|my)(?: .+)?",
        r"(?:who|nobody|no one) (?:told|asked) you to(?: .+)?",
        rf"{_DONT} do that (?:again|without asking(?: me)?(?: first)?)",
        r"you (?:deleted|changed|closed|cancell?ed|sent) the wrong .+",
    ],
    "unwelcome": [
        rf"{_DONT} (?:bring {_THAT} up|bring up {_THAT}|(?:mention|talk about|ask about) {_THAT})",
        rf"stop (?:bringing {_THAT} up|(?:mentioning|talking about|asking about) {_THAT})",
        rf"i(?: don't want to|'d rather not) (?:talk|think|hear) about {_THAT}",
        rf"{_THAT}{_IS} (?:none of your business|insensitive|hurtful|rude|creepy|inappropriate)",
    ],
    "repeated": [
        r"i(?:'ve| have)? (?:already|just) told you(?: .+)?",
        r"i(?:'ve| have)? told you(?: that| this)? (?:already|before|twice)",
        r"i(?:'ve| have)? already said (?:that|this|so)",
        r"how many times (?:do i have to|must i) (?:tell you|say)(?: .+)?",
        r"you (?:keep forgetting|forgot)(?: that| this| it| to remind me(?: .+)?)?",
    ],
    "wrong": [
        rf"{_THAT}{_IS} (?:wrong|incorrect|false|untrue|the wrong (?:answer|one|day|person))",
        rf"{_THAT}{_IS_NOT} (?:right|correct|true|what (?:i|he|she|they|we) (?:said|asked|meant))",
        r"you(?:'re| are| were) (?:wrong|mistaken)(?: about .+)?",
        r"you(?:'ve)? (?:got (?:that|this|it) wrong|made (?:that|this|it) up)",
        r"i never said (?:that|this|so)",
        r"wrong(?: answer)?|incorrect|not true",
    ],
    "manner": [
        rf"(?:{_THAT}{_IS} )?(?:far |way |much )?too (?:wordy|formal|chatty|many questions)",
        rf"(?:{_THAT}(?:'s| is| was) )?(?:far |way |much )?too long(?: an answer)?",
        r"stop (?:using emojis?|apologi[sz]ing|repeating yourself|asking so many questions)",
        r"you(?:'ve)? already (?:told me|said)(?: that| this)?",
    ],
    "hush": [
        r"(?:be |keep )?quiet(?: (?:for|until|till) .+)?",
        rf"shut up|shush|leave me alone|go away|mute|no more nudges|{_DONT} disturb(?: me)?",
        r"stop (?:nagging|messaging|bothering|pestering)(?: me)?",
    ],
    "right": [
        rf"{_THAT}{_IS} (?:right|correct)",
        r"you(?:'re| are| were) right|exactly|correct|spot on|good memory|well remembered",
    ],
    "thanks": [
        r"(?:perfect |lovely |brilliant |many )?(?:thanks|thank you|cheers|thx)"
        r"(?: a lot| so much| very much)?(?: for .+)?",
        rf"{_THAT}(?:{_IS} (?:helpful|useful|kind|thoughtful)| (?:really )?help(?:s|ed))",
    ],
}
_COMPILED = {
    reaction: re.compile(rf"{_LEAD}(?:{'|'.join(patterns)}){_TAIL}")
    for reaction, patterns in _PATTERNS.items()
}
_PAUSE = re.compile(r"[,.;:!?\n—–]+| - | but ")
_DECLINES = re.compile(r"no (?:thanks|thank you)")
_OPENING = 200
_CLAUSES = 3


def reaction_in(message: str) -> Reaction | None:
    """The gravest. It must be a whole clause, so "it's wrong to lie" is none."""
    plain = [_plain(clause) for clause in _PAUSE.split(without_address(message[:_OPENING]))]
    clauses = [clause for clause in plain if clause]
    if _DECLINES.match(" ".join(clauses)):
        clauses = [clause for clause in clauses if not _reactions_of(clause) & {"thanks"}]
    found: set[Reaction] = set()
    for clause in clauses[:_CLAUSES]:
        its = _reactions_of(clause)
        if not its and not re.fullmatch(_LEAD, f"{clause} "):
            break  # What follows is about this, as in "Sam said Friday, that's wrong".
        found |= its
    if re.match(r"[^,.;:!]*\?", message):  # "That's right?" asks.
        found -= {"right", "wrong"}
    return next((reaction for reaction in _PATTERNS if reaction in found), None)


def phrases_of(reaction: Reaction) -> str:
    """For an intent: a message that is this reaction and nothing more."""
    return _COMPILED[reaction].pattern.replace(".+", rf"(?:do )?{_THAT}")


def _reactions_of(clause: str) -> set[Reaction]:
    return {reaction for reaction, pattern in _COMPILED.items() if pattern.fullmatch(clause)}


def _plain(text: str) -> str:
    return " ".join(folded_words(text))
