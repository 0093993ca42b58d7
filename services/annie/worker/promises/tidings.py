"""Set phrases with which people say how an undertaking turned out."""

from annie.worker.phrasing import spoken

IRREGULAR = {
    "sent": "send", "paid": "pay", "brought": "bring", "bought": "buy", "gave": "give",
    "given": "give", "got": "get", "made": "make", "did": "do", "done": "do", "took": "take",
    "taken": "take", "wrote": "write", "written": "write", "rang": "ring", "spoke": "speak",
    "spoken": "speak", "told": "tell", "put": "put", "read": "read", "went": "go", "gone": "go",
    "came": "come", "left": "leave", "set": "set", "found": "find", "fed": "feed", "lent": "lend",
    "drove": "drive", "met": "meet", "ran": "run", "built": "build", "hung": "hang", "cut": "cut",
    "kept": "keep", "had": "have", "drew": "draw", "dug": "dig", "saw": "see", "seen": "see",
    "swept": "sweep", "sold": "sell", "taught": "teach", "threw": "throw", "thrown": "throw",
    "drawn": "draw", "driven": "drive", "rung": "ring", "sewn": "sew", "mown": "mow",
}  # fmt: skip
PAST_FORM = spoken(r"\w+ed", *IRREGULAR)

_IS = r"(?:is|are|\w+'s|\w+'re)"

THANKS = spoken(r"(?:thanks|thank you|thx|cheers|ta)(?: \w+){0,3}? for")
PRESENTS = spoken(
    r"here(?:'s| is| are)|(?:here|there) (?:you (?:go|are)|(?:it|s?he) is|they are)",
    r"as promised|attached",
)
IS_THERE = spoken(
    rf"{_IS} (?:all |now |already )?(?:live|here|back|(?:up|in|out)(?=\W*$| now)"
    r"|in the (?:post|mail|fridge|freezer|closet|wardrobe|(?:shared )?(?:folder|drive))"
    r"|(?:in|on) your \w+|with you|on (?:its|the) way"
    r"|(?:working|running)(?! (?:on|late|behind|out|low|slow)))",
)
OPENS_WITH_A_THING = spoken(r"(?:\w+\W+){0,2}(?:your|one|all of)")
IS_READY = spoken(rf"{_IS} (?:all |now |already )?(?:ready|done|sorted)")
PERUSED = spoken(r"(?:went|gone|looked) (?:through|over|at) (?:the|your|my|it|them|all|those)")
PHONED = spoken(r"off the phone (?:with|to)|had a (?:\w+ )?(?:call|chat|word) with")
DID_YOU = spoken(r"(?:did|have) (?:you|u)(?: (?:manage|remember|get a chance|get round) to| ever)?")
YES = spoken(r"ye[sp]|yeah|yup|ya|haan|i did|i have|of course|sure did")

RELEASES = spoken(
    r"no need|(?:don't|do not|needn't) (?:bother|worry about)|never ?mind|forget(?! to\b)",
    r"you (?:don't|do not|no longer) (?:have|need) to(?= \w)|you (?:needn't|need not)",
    r"don't (?:come|be coming)",
    r"(?:don't|do not|won't|no longer) need|not (?:needed|required)",
    r"off the hook|scrap|scratch|call off|(?:cancel|skip)(?= (?:the|that|it)\b)",
)
WITHDRAWS = spoken(
    r"(?:i|we) (?:can't|cannot|can not|(?:won't|will not) be(?: able to)?)",
    r"(?:i'm|i am|we're) (?:not (?:going to|gonna|able to)|no longer)|(?:back|pull|drop) out of",
)
IS_OFF = spoken(
    rf"(?:{_IS}|was|got|been) (?:cancell?ed|called off|scrapped|not happening|off(?=\W*$))"
)
PUTS_OFF = spoken(
    r"(?:push|mov|postpon|shift|bump|reschedul|slipp?|delay)(?:e|ed|ing)?|make (?:it|that)|instead",
    r"(?:will|\w+'ll|going to) have to (?:be|wait)|can wait",
)

NEGATION = spoken(r"not|never|\w+n't|cannot|no")
UNREAL = spoken(
    r"not|never|\w+n't|no|nobody|yet|still|almost|nearly|half|partly|if|once|when|until|unless",
    r"should|would|could|will|\w+'ll|\w+'d|must|might|can|need(?:s|ed)?|going to|gonna|have to",
    r"whether|wish|forgot|meant|supposed|tried|thought|hope|promised|started|make sure|want",
    r"since|last (?:year|month|time)",
)
"""Before a verb, these keep it from saying that anything was done."""
IN_VAIN = spoken(r"^no|^nothing|half|wrong|voicemail|by mistake|last (?:year|month|time)")
IN_PROSPECT = spoken(r"(?:remind|offer|agree|promis|wait)\w*|in advance")
FOR_NOW = spoken(r"yet|until|till|before|now|wait|believe|find|remember")
QUESTION = spoken(
    r"(?:(?:and|so|hey|oh) )*"
    r"(?:did|have|has|had|is|was|were|are|do|does|can|could|will|when|where|why|what|who|how)"
    r"(?:n't)? (?:you|u|he|she|they|we|the|it|that|my|your|is|are|did)"
)
