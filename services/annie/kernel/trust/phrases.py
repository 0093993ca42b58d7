"""How people react to her. Each pattern is for a whole clause, in lower case, with no marks."""

from typing import Literal

Reaction = Literal[
    "private", "unwanted", "unwelcome", "repeated", "wrong", "manner", "hush", "right", "thanks"
]

LEAD = (
    r"(?:(?:no|nope|yes|yep|yeah|well|ugh|hmm|sorry|wait|actually|please|just|annie|great|perfect"
    r"|lovely|brilliant|awesome) )*"
)
TAIL = r"(?: (?:annie|please|again|any ?more|at all|though|thanks|(?:to|with|at) me|ever again))*"
THAT = r"(?:that|this|it)"

_VERY = r"(?:just|all|simply|completely|totally|plain|really|very|still|exactly)"
_IS = rf"(?:'s|s| is| was)(?: {_VERY})?"
_IS_NOT = rf"(?:{_IS} not| isn't| wasn't)(?: (?:quite|really|even))?"
_YOU_ARE = r"you(?:'re| are| were)"
_DONT = r"(?:don't|dont|do not|never)(?: ever)?"
_NEVER = r"(?:didn't|didnt|did not|never)"
_DO = r"(?:do|send|delete|remove|change|save|close|cancel|set|draft|move|touch)"
_DONE = r"(?:done|sent|deleted|removed|changed|saved|closed|cancell?ed|set|written|moved)"
_A_DEED = rf"{_DO}(?: (?:that|this|it|the|my|an?|any\w*)(?: .+)?)?"
_HAVE_TOLD = r"i(?:'ve| have)?(?: literally)?"
_STOP = (
    rf"(?:(?:can|could) you )?(?:stop|quit|{_DONT}|no(?: more)?|enough|fewer|less|spare me"
    r"|(?:no|you don't) need to|(?:you (?:use|ask) )?(?:too|so) many)"
    r"(?: (?:with|us(?:e|ing)|ask(?:ing)?|me|all|the|so many))*"
)
_TOO = rf"(?:(?:that|this|your \w+)(?:{_IS}| are) |{_YOU_ARE} (?:being )?)?(?:far |way |much )?too"
_BE = r"(?:(?:can|could) you )?be"

MANNERS = {
    "length": rf"{_TOO} (?:long(?: an answer)?|wordy|chatty|verbose)|you talk too much"
    rf"|(?:{_BE}|keep (?:it|your \w+)) (?:more )?(?:short|brief|concise)(?:er)?|get to the point"
    rf"|(?:shorter|briefer) (?:answers|replies)|{_STOP} (?:rambl|waffl)(?:e|ing)",
    "emoji": rf"{_STOP} (?:emoji|smiley|emoticon)s?",
    "exclamations": rf"{_STOP} exclamation(?:s| marks?| points?)",
    # "No more questions" says that the owner has none.
    "questions": rf"(?!no ){_STOP} (?:follow up )?questions",
    "apologies": rf"{_STOP} (?:apologi[sz](?:e|ing)|apologies|say(?:ing)? sorry)",
    "flattery": rf"{_STOP} (?:flatter(?:ing|y)?|suck(?:ing)? up)(?: me)?",
    "formality": rf"{_TOO} (?:formal|stiff)|{_BE} less formal|{_STOP} be(?:ing)? so formal",
    "lecturing": rf"{_STOP} (?:lectur(?:es?|ing)|preach(?:ing)?)(?: me)?"
    rf"|i {_NEVER} ask(?:ed)? for (?:your |an? )?(?:advice|opinion|lecture)",
    "echoing": rf"(?:stop|{_YOU_ARE}) repeating yourself"
    r"|you(?:'ve)? already (?:told me|said)(?: that| this)?",
}
"""Complaints that hold whatever the subject. The review has a lesson for each."""

# The gravest come first. Those that can lower her leave out what may be said of anyone else,
# such as "that's rude" and "that's so wrong".
PHRASES: dict[Reaction, list[str]] = {
    "private": [
        rf"that{_IS} (?:(?:meant|supposed) to (?:be|stay) )?"
        r"(?:private|confidential|a secret|between us)",
        r"you (?:shouldn't|should not) have (?:shared|told (?!me)\S+)(?: .+)?",
    ],
    "unwanted": [
        rf"(?:i {_NEVER}|who|nobody|no one) (?:ask(?:ed)?|t[eo]l[ld]|want(?:ed)?) you to"
        rf"(?: {_A_DEED})?",
        rf"(?:i {_NEVER}|who) sa(?:y|id) you could {_A_DEED}",
        rf"i {_NEVER} ask(?:ed)? (?:you )?for (?:{THAT}|an? (?:reminder|note|draft))",
        rf"i {_NEVER} want(?:ed)? {THAT} {_DONE}",
        rf"you (?:shouldn't|should not) have {_DONE} (?:{THAT}|the|my)(?: .+)?",
        rf"you (?:weren't|were not) (?:supposed|meant) to {_A_DEED}",
        rf"{_DONT} do that without asking(?: me)?(?: first)?|you should have asked(?: me)? first",
        rf"you {_DONE} the wrong .+",
    ],
    "unwelcome": [
        rf"{_DONT} (?:bring {THAT} up|bring up {THAT}|(?:talk|ask(?: me)?) about {THAT})",
        rf"{_DONT} (?:mention|bring up|(?:talk|ask(?: me)?) about) .+ (?:again|any ?more)",
        rf"stop (?:bringing {THAT} up|(?:bringing up|mentioning|(?:talking|asking) about) .+)",
        rf"(?:i don't want to|i'd rather not|(?:can we|let's) not) (?:talk|hear) about {THAT}",
        rf"{THAT}{_IS} (?:none of your business|too personal|a sore subject)",
        r"that was (?:insensitive|tactless|uncalled for|rude of you)|mind your own business",
    ],
    "repeated": [
        rf"{_HAVE_TOLD} (?:already|just) told you(?: .+)?",
        rf"{_HAVE_TOLD} told you(?: that| this)? (?:already|before|yesterday|twice|\w+ times)",
        rf"{_HAVE_TOLD} (?:already|just) (?:said|mentioned) (?:{THAT}|so)",
        r"how many times (?:(?:do i have to|must i) (?:tell you|say)(?: .+)?|have i told you)",
        rf"you (?:keep forgetting|forgot)(?: {THAT})?",
        r"you (?:forgot|were (?:supposed|meant)) to remind me(?: .+)?",
    ],
    "wrong": [
        rf"(?:{THAT}|(?:that|your) answer){_IS} (?:wrong|incorrect|inaccurate|false|untrue|made up)"
        r"(?: (?:it's|it is|it was) .+)?",
        rf"{THAT}{_IS} the wrong \w+",
        rf"{THAT}{_IS_NOT} (?:right|correct|true|what happened|what \w+ (?:said|asked|meant))",
        rf"i don't think {THAT}{_IS} (?:right|correct|true)",
        rf"{_YOU_ARE} (?:wrong(?: about .+)?|mistaken|making {THAT} up)",
        rf"you(?:'ve| have)?(?: got)? (?:{THAT}|the \w+) (?:wrong|backwards)",
        rf"you(?:'ve| have)? (?:made {THAT} up|mis(?:heard|understood)(?: me)?|mixed \w+ up)",
        rf"i {_NEVER} sa(?:y|id) (?:that|this|so)",
        r"wrong(?: answer| day| date| time)?|incorrect|not (?:true|quite right)",
    ],
    "manner": [*MANNERS.values()],
    "hush": [
        r"(?:be |keep )?quiet(?: (?:for|until|till) (?!once\b).+)?",
        rf"shut up|shush|shh+|leave me (?:alone|be)|go away|mute|no more nudges|{_DONT} disturb",
        r"stop (?:nagging|messaging|bothering|pestering|interrupting|pinging)(?: me)?",
    ],
    "right": [
        rf"{THAT}{_IS} (?:right|correct|spot on)",
        rf"{_YOU_ARE} right|exactly(?: right)?|correct|spot on|you got it",
        r"good (?:memory|catch)|well remembered",
    ],
    "thanks": [
        r"(?:many )?(?:thanks|thank (?:you|u)|cheers|thx|much appreciated)"
        r"(?: a (?:lot|bunch)| (?:so|very) much)?(?: for (?!nothing).+)?",
        rf"{THAT}(?:{_IS} (?:helpful|useful|kind|thoughtful|a \w+ help)| (?:really )?help(?:s|ed))",
    ],
}
