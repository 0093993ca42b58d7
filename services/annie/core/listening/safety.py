"""Words of danger, in English. They change what she keeps, and raise no alarm."""

import re

from annie.core.words import folded_text

_EMERGENCY = re.compile(
    r"""\b(?:
      (?:call|ring|phone|get|need|needs|send|fetch)(?:\s\w+)?\s(?:an\s|the\s|a\s)?
        (?:ambulance|paramedics?|911|999|112|108|defibrillator|epi\s?pen)
    | (?:call|get|need|needs)\sa\sdoctor\s(?:now|quick\w*|right\snow)
    | (?:can't|cannot|can\snot|isn't|not|stopped|trouble|struggling\sto)\sbreath(?:e|ing)
    | (?:having|it's|is)\san?\s(?:heart\sattack|stroke(?!\sof)|seizure|fit(?!\sfor)|asthma\sattack
        |(?:\w+\s)?allergic\sreaction|(?:medical\s)?emergency)
    | (?:i'm|he's|she's|is|are)\s(?:choking|unconscious|unresponsive|not\sresponding|turning\sblue)
    | (?:he|she)(?:'s|\shas)?(?:\sjust)?\s(?:collapsed|fainted|passed\sout|overdosed)
    | chest\s(?:pains?|hurts|(?:is|feels)\s(?:\w+\s)?tight) | pain\sin\s(?:my|his|her)\schest
    | bleeding\s(?:badly|heavily|a\slot) | won't\s(?:stop\sbleeding|wake\sup) | no\spulse
    | anaphyla\w+ | cardiac\sarrest | (?:start|do|knows?)\scpr | medical\semergency
    )\b""",
    re.VERBOSE,
)
_DANGER = re.compile(
    r"""^(?:\w+\s)?(?:help(?:\sme)?\s?)+$ | ^(?:fire\s?)+$ | \b(?:
      (?:on|a|caught)\sfire | smell\s(?:of\s)?(?:smoke|gas|burning) | gas\sleak
    | something's\sburning | (?:call|ring|phone)\sthe\s(?:police|fire\s\w+)
    | allergic\sto | inhaler | (?:swallowed|drank|ate)\s(?:\w+\s){0,3}(?:batter(?:y|ies)|bleach
        |pills?|tablets|magnets?|coin|medicine|poison)
    | (?:hit|banged|bumped)\s(?:my|his|her|your)\shead | (?:is|i'm|he's|she's|it's)\sbleeding
    | (?:burnt|burned|cut)\s(?:my|him|her)self | fell\s(?:down\sthe\sstairs|in\sthe\s(?:pool|pond))
    | drowning(?!\sin) | i'm\slost | (?:stranger|someone|man)\s(?:is\s)?(?:following|breaking\sin)
    | (?:don't\stouch|(?:stay|get|keep)\s(?:away\sfrom|off|out\sof))\sthe\s
        (?:stove|oven|hob|iron|fire|socket|knife|road|pool|water)
    )\b""",
    re.VERBOSE,
)


def is_emergency(text: str) -> bool:
    return _EMERGENCY.search(folded_text(text)) is not None


def is_about_safety(text: str) -> bool:
    return is_emergency(text) or _DANGER.search(folded_text(text)) is not None
