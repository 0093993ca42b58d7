"""How much a sentence sounds like something that one asks of her, and not of a person."""

import re

from annie.core.words import FUNCTION_WORDS, folded_text

LASTS = r"(?: (?:for|until|till) .+| \d+ ?[hm]| today| tonight)?"
PAUSE = (
    r"(?:(?:stop|pause|quit) listening(?! to (?!(?:me|us|this)\b))(?: .+)?"
    r"|(?:stop recording|(?:don't|do not) (?:listen|record)|pause)"
    rf"(?: to (?:me|us|this)| this)?(?: now)?{LASTS})"
)
KEEP_THAT = r"(?:keep|save|remember|note) that(?: one)?"

SKILL, QUESTION, ORDER = 0.5, 0.3, 0.25

POLITELY = (
    r"(?:(?:please|um|uh|so|just|quickly) )*"
    r"(?:(?:can|could|would|will) you |i(?: want| need|'d like) you to )?(?:(?:please|just) )*"
)
_SKILL = re.compile(
    r"(?:remind|wake|ping) me\b|don't let me forget|set (?:\w+ ){0,3}(?:reminder|alarm|timer)"
    r"|(?:add|put|take|cross|remove) .+ (?:to|on|off|from) (?:\w+ ){0,3}list\b"
    r"|(?:what|which|read|show|list)\b.*\b(?:(?:my|shopping|grocery) list|reminders|promises)\b"
    r"|what(?:'s| is) (?:due|overdue)|what do i (?:still )?owe|who (?:still )?owes me"
    r"|(?:make|take|add|save) a (?:note|reminder)|(?:note|jot) (?:down|that|to self)"
    rf"|(?:stop|pause|resume|start) listening(?! to (?!me|us|this))|{KEEP_THAT}$"
)
_SKILL_LATER = re.compile(
    r"\b(?:remind|wake) me\b|\b(?:remember|note) that$|\bon (?:the|my) (?:\w+ )?list$"
)
# "Annie book club is on Tuesday" and "Annie, when she was little, …" ask nothing.
_TELLS = re.compile(
    r"(?:book|note|list|message|order|email|text|call|check|schedule) (?:\S+ )?(?:is|was|has) "
    r"|(?:what|when|where|why|how) (?:he|she|they|i|we) "
)
_ORDER = re.compile(
    r"(?:(?:show|give|get|brief|read) me|tell|find|search|look (?:up|for|into)"
    r"|check|research|compare|list"
    r"|summari[sz]e|explain|translate|calculate|write|draft|save|remember(?! that time| when we)"
    r"|note|add|send|e?mail|text|message|share|forward|book|order|buy|pay|schedule|cancel|delete"
    r"|(?:call|ring|phone)(?! me)|(?:un)?lock|open|play|move|set up|make a|create"
    r"|remove|clear|forget(?! it)|approve|deny|snooze|mark|invite|revoke|turn (?:on|off)|switch to"
    r"|(?:be|go|keep) quiet|let me know|i need a reminder"
    r"|listen (?:in|to everything|selectively|fully|normally)|don't forget"
    r"|(?:go|switch) (?:in)?to (?:the )?(?:background|selective|full)|we(?: need|'re out of)"
    r"|i(?: need| want|'d like) to know|i (?:forgot|forget|can't remember)"
    rf"|(?:background|selective|full) mode|{PAUSE}$)\b"
)
_ASKS = re.compile(
    r"(?:what|when|where|why|how|which)(?:'?s)?\b(?! an? )|who(?:'s| is| was| did| said| owes)\b"
    r"|who \w+(?:ed|s)(?: \w+){0,3}$"
    r"|(?:is|are|am|was|were|do|does|did|have|has|can|should|will)"
    r" (?:i|we|you|there|it|anyone|anybody|anything)\b"
)
_INVERTED = re.compile(r"(?:is|are|was|were|does|did|has) (?:the|my|our)\b|who\b")
# A person is asked about themselves. She is asked only what she knows.
_OF_THE_HEARER = re.compile(r"\b(?:you|your|yours|you're|you've)\b|^how(?: are| is|'s)\b")
_OF_HER = re.compile(
    r"\byou (?:know|remember|recall|hear|heard|catch|there|listening|working on|(?:have|got) on)\b"
    r"|^what can you do|^how(?: is|'s) (?:the weather|my|today|tomorrow)"
)
_THOUGHT = re.compile(
    r"(?:(?:hmm+|um|so|ok|okay|actually|maybe|i think|i guess) )*"
    r"i(?: really| probably)?(?: should| ought to| need to| must|'d better|'ve got to)"
    r"(?: really| probably)? (?:compare|research|look (?:into|up)|read up (?:on|about)|find out)"
    r" (?P<topic>.+)"
)
_PEOPLE = frozenset({"he", "she", "him", "her", "his", "you", "your"})


def plainly(sentence: str) -> str:
    """Folded, and without its courtesies."""
    return re.sub(f"^{POLITELY}", "", folded_text(sentence)).removesuffix(" please")


def weight_of(sentence: str, *, is_set_off: bool) -> float:
    """`is_set_off`: a comma or a pause parts it from her name, which so cannot be its subject."""
    plain, has_mark = plainly(sentence), "?" in sentence[-3:]
    if _TELLS.match(plain) and not has_mark:
        return 0
    if _SKILL.match(plain):
        return SKILL
    if _ORDER.match(plain) or (is_set_off and _SKILL_LATER.search(plain)):
        return ORDER
    is_relative = plain.startswith(("who ", "who's ", "which ")) and "," in sentence
    asks = (has_mark and (is_set_off or _INVERTED.match(plain))) or (
        _ASKS.match(plain) and (has_mark or not is_relative)
    )
    is_small_talk = _OF_THE_HEARER.search(folded_text(sentence))
    if plain.endswith((" or", " and")) or (is_small_talk and not _OF_HER.search(plain)):
        return 0
    return QUESTION if asks else 0


def thought_confidence(sentence: str) -> float:
    """That the owner would like this looked up: "I should compare those heat pumps"."""
    found = _THOUGHT.fullmatch(folded_text(sentence))
    if not found or sentence.endswith("?"):
        return 0
    topic = set(found["topic"].split())
    return 0.5 if topic & _PEOPLE else 0.75 if topic - FUNCTION_WORDS else 0.65
