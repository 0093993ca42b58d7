"""How English speech marks a moment that matters, and how it marks what has not happened."""

import re
from typing import Literal

Sort = Literal[
    "first", "news", "decision", "feeling", "thanks", "wish", "deed", "pleasure", "event"
]


def _cue(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(rf"\b(?:{one})\b" for one in patterns).replace("'", "['’]"), re.I)


_VERY = r"(?:(?:so|really|very|just|super|truly|absolutely|pretty|quite|such|totally) ){0,9}"
_ADVERBS = r"(?:(?:just|finally|actually|even|also|all|both|already|officially) )*"
_WE = rf"(?:I|we)(?:'ve| have)? {_ADVERBS}"
_OPENS = rf"(?:{_WE}|^{_ADVERBS})"
_GOOD = (
    r"(?:lovely|wonderful|beautiful|brilliant|amazing|fantastic|magical|perfect|delicious|gorgeous"
    r"|incredible|special|awesome|great|fun|a relief|a joy|a treat|a blast)"
)
_PAST = (
    r"(?:\w{2,}[^\We]ed|made|took|went|got|did|had|won(?!'t)|ran|swam|sang|rode|drew|built|wrote|read"
    r"|found|met|gave|taught|saw|ate|slept|flew|drove|caught|stood|came)"
)
_MAKING = (
    r"(?:finished|fixed|mended|repaired|built|made|baked|cooked|painted|planted|wrote|drew|sang|ran"
    r"|swam|cycled|hiked|climbed|walked|played|visited|met|taught|helped|learned|learnt|solved"
    r"|started|joined|hosted|volunteered|cleared|sorted|booked|went (?:to|for|\w+ing)"
    r"|took (?:\w+ ){1,2}(?:to|for)|spent the \w+|had (?:\w+ ){1,3}with|caught up with)"
)
_DULL = (
    r"(?:had|did|got|\w+ (?:it|that|them|you)|(?:want|need|miss|fail|skipp|ask|wonder|tri|forc|mess"
    r"|ruin|dropp|crash|burn|spill|snapp|notic|assum|promis|realis|realiz|expect)ed)"
)

CUES: dict[Sort, re.Pattern[str]] = {
    "first": _cue(
        rf"{_PAST} .{{0,300}}for the first time",
        rf"{_PAST} (?:\w+ )?(?:my|our|his|her|their) (?:very )?first(?! name| thought| of)",
        r"(?:the|my|our|his|her) first time (?:I've|we've|ever|in (?:\w+ )?(?:years|months|ages))",
    ),
    "news": _cue(
        rf"{_WE}(?:won(?!'t)|passed(?! (?:by|it|on|out))|graduated|qualified|adopted|did it|nailed"
        r"|got (?:in$|engaged|married|accepted|promoted|offered|picked|selected)"
        r"|been (?:accepted|promoted|offered|picked|selected|chosen)"
        r"|(?:got|landed|signed) (?:the|that|an?|my|our) (?:\w+ ){0,2}"
        r"(?:job|offer|place|part|role|promotion|project|contract|deal|keys|award|scholarship))",
        rf"finally {_PAST}|finally (?:done|works|working|over)",
        rf"went {_VERY}(?:well|brilliantly|great|perfectly|smoothly)",
        r"(?:is|are|was|were|went|it's) (?:live|approved|accepted|published)",
        r"(?:good|great|big|happy) news.{10,}",
    ),
    "decision": _cue(
        rf"{_OPENS}(?:decided|chose(?:n|(?! it| them))|settled on|made up (?:my|our) minds?)",
        r"(?:I|we)(?:'m|'re| am| are) going with (?:the|that|option)",
    ),
    "feeling": _cue(
        rf"(?:I'm|I am|I was|we're|I feel|I felt|^feeling|^so) {_VERY}"
        r"(?:proud|happy(?! to)|relieved|grateful|thrilled|delighted|glad|lucky|touched|chuffed"
        r"|thankful|at peace)",
        rf"{_WE}{_VERY}(?:loved|enjoyed|(?:love|miss|missed) you|needed (?:that|this))",
        rf"(?:was|were|had an?|what an?) {_VERY}(?:an? )?{_GOOD}",
        rf"^{_VERY}(?:an? )?{_GOOD}(?= \w+ (?:with|by|at|along) )",
        rf"(?:was|been|^so|^really) {_VERY}(?:good|nice|{_GOOD}) (?:to see|seeing) you",
        r"made my (?:day|week|year)|mean[st]? (?:a lot|so much|the world)",
        r"best \w+ (?:ever|in (?:years|ages|months))",
    ),
    "thanks": _cue(
        r"(?:thanks|thank you)(?: (?:so|very) much| again| a lot)?(?: \w+)?,? for"
        r"(?! (?:that|this|it|now|calling|holding|waiting|asking|watching|listening|joining"
        r"|sharing|letting|your (?:time|patience|call|order))\b)",
        r"you (?:saved|are a|were a) (?:me|us|my|the|lifesaver|star)|you're a (?:lifesaver|star)",
    ),
    "wish": _cue(
        r"^(?:happy|merry) (?:birthday|anniversary|(?-i:[A-Z])\w+(?<!day))", r"^\w+ mubarak"
    ),
    "deed": _cue(
        rf"{_OPENS}{_MAKING}(?! (?:into|by)\b)",
        rf"(?:the|my|our) (?:\w+ ){{1,2}}(?:is|are) {_ADVERBS}(?:fixed|mended|sorted|solved|done)$",
    ),
    "pleasure": _cue(
        r"(?:is|are|looks?|smells?|tastes?) "
        rf"(?:{_VERY}{_GOOD}|(?:so|very|too|really) (?:good|nice))"
    ),
    "event": _cue(rf"^{_WE}(?!{_DULL}\b){_PAST}"),
}

DELIGHT = _cue(
    r"congrat\w+|well done|proud of|happy for you|good for you|hoo?ray|woo+ ?hoo|yay",
    rf"(?:that's|that is|how|what) {_VERY}(?:{_GOOD}|huge|exciting|(?:\w+ )?news)",
)
EVENT = _cue(
    rf"(?:I|we|he|she|(?:my|our) \w+)(?:'ve|'s| have| has)? {_ADVERBS}(?:got|(?!{_DULL}\b){_PAST})"
)
"""Delight after any such sentence shows that it was news."""

WARM_THANKS = _cue(
    r"(?:oh,? )?(?:(?:thanks|thank you) (?:so much|a lot|a million|a ton|very much))"
)

UNDOES = _cue(
    r"if|unless|whether|imagine|suppose|dream\w*|pretend\w*|jok\w+|kidding|yeah right|not$",
    r"said|says|saying|wrote,|thought|apparently|wish\w*|hope\w*|once|when|until|tomorrow|next \w+",
)
"""Anywhere in a sentence, these make all of it a supposition, a plan or someone else's tale."""
UNREAL = _cue(
    r"not|no|never|nobody|nothing|cannot|\w+n't|[dw]ont|didnt|cant|almost|nearly|hardly",
    r"will|\w+'ll|\w+'d|would|could|should|might|may|must|gonna|wanna|about to|plan\w*",
    r"maybe|perhaps|sounds|seems|probably|let's|used to|supposed|going to",
    r"(?:I|we) (?:think|guess|bet)|^(?:did|have|has|was|were|is|are|do|how|why|who|where)",
)
"""These undo their own clause."""
