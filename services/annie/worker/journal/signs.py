"""What in one turn of English speech shows that a conversation matters."""

import re
from collections.abc import Iterator

from annie.core.household.lexicon import Kind
from annie.core.prose.tact import subjects
from annie.core.wire.journal import Reason
from annie.core.words import sentences
from annie.worker.phrasing import spoken
from annie.worker.reflection.cues import CUES, DELIGHT

Sign = tuple[Reason, float]

_SOMEONE_IS = (
    r"(?:(?:I|we|you|he|she|they)(?:'m|'re|'s|'ve been| am| are| is| was| were| feels?| felt"
    r"| have been)|feeling|makes? me|made me)"
    r"(?: (?:so|really|very|just|quite|still|absolutely|honestly|completely|feeling|a bit))*"
)
_STRONGLY = (
    r"(?:sad|upset|scared|terrified|frightened|worried|anxious|nervous|miserable|heartbroken|hurt"
    r"|devastated|overwhelmed|lonely|furious|angry|ashamed|guilty|depressed|stressed|disappointed"
    r"|frustrated|burn[te]d? out|crying|in tears|proud|thrilled|excited|relieved|overjoyed)"
)
_FEELING = spoken(
    rf"{_SOMEONE_IS} {_STRONGLY}",
    r"I(?: really| still)? (?:love|miss|forgive|hate) (?:you|him|her|them)|forgive me|I cried",
    r"I'm in love with (?:you|him|her)",
    r"I(?:'m| am) (?:so|really|truly) sorry|sorry for your loss|I was wrong|I apologi[sz]e",
    r"I can't (?:do this|take|cope|stop (?:crying|thinking))|how (?:dare|could) you",
    r"you (?:never|always) (?:listen|do this|forget|say that|put)|you lied|I've had enough",
)
_LIFE_EVENT = spoken(
    r"died|passed away|funeral|pregnant|miscarriage|was born|had (?:the|a|her) baby|divorc\w+",
    r"(?:got|getting|we're|they're) (?:engaged|married)|(?:broke|split|breaking|splitting) up",
    r"surgery|(?:the|an|for|his|her|my) operation|diagnos\w+|biopsy|cancer|tumou?r|heart attack",
    r"(?:in|to|into|out of) (?:the )?hospital|(?:had|in) an accident|had a (?:fall|stroke)",
    r"(?:was|got|been|being|getting) (?:fired(?! up)|sacked|laid off|made redundant|promoted"
    r"|evicted)",
    r"resign(?:ed|ing)|(?:quit|quitting|lost|leaving) (?:my|his|her|the) job|promotion",
    r"(?:have|has|got|had|accepted) (?:an|the|a job|another) offer|handed in (?:my|his|her) notice",
    r"(?:we're|I'm|they're) (?:moving (?:to|house|out|in|abroad)|expecting a (?:baby|boy|girl))",
    r"lost (?:the|our|her|their) baby|(?:I|he|she) proposed(?! (?:an?|the|that|we|to \w+ the)\b)",
    r"(?:tests?|results?|scan) came back|(?:passed|failed) (?:the|my|his|her) (?:\w+ )?exams?",
    r"signed (?:the|a|our) (?:lease|mortgage|contract)|I'm leaving (?:you|him|her)(?! \w)",
    r"(?:we're|I'm|they're) getting a (?:dog|puppy|cat|kitten)",
    r"(?:bought|sold|buying|selling) (?:the|a|our) (?:house|flat|apartment)",
)
_CONFIDENCE = spoken(
    r"keep (?:it|this|that) (?:to yourself|quiet|between us)|between (?:you and me|ourselves)",
    r"(?:haven't|not) told any(?:one|body)|don't tell any(?:one|body)|off the record",
    r"(?:have|need|got|something) to tell you|we need to talk|(?:want|wanted) you to (?:hear|know)",
    r"(?:bad|sad|terrible|some|big) news",
)
_DECISION = spoken(
    r"(?:I|we)(?:'ve| have)?(?: finally| just)? (?:decided|agreed)",
    r"(?:the|my|our) (?:final )?decision",
    r"(?:that's|it's) (?:settled|decided|a deal)|let's go (?:with|for|ahead)|go.no.go|final answer",
    r"(?:I'm|we're) (?:taking|accepting|turning down) the (?:job|offer|place|flat|house)",
)
_REGRET = spoken(r"I wish (?:I|we|you|he|she)|I (?:really )?regret|I feel (?:so )?(?:bad|awful)")
_ASSENT = spoken(r"agreed|approved|sign(?:ed)? off|absolutely not|we'll (?:do|go|take|split)")
_VOW = spoken(r"you have my word|I (?:promise|swear)|pinky promise")
_CHANGE = spoken(
    r"reschedul\w+|postponed|cancell?ed|called off|no longer|change of plans?",
    r"(?:moves|moved|pushed|shifted|changed) (?:it )?to",
)
_SUPPOSING = spoken(
    r"if|unless|imagine|suppose|pretend\w*|jok\w+|kidding|(?:film|movie|episode|novel|dream)s?",
    r"(?:phone|battery|laptop|computer|printer|server|engine|car|wifi|plant)s? (?:\w+ )?died",
)
_WONT = spoken("won't")
_DENIED = re.compile(r"(?i)(?:\bnot|\bno|\bnever|\bnobody|n['’]t)(?: \w+){0,2} $")

_SIGNS: list[tuple[re.Pattern[str], Reason, float]] = [
    (_FEELING, "feeling", 3),
    (CUES["feeling"], "feeling", 2),
    (DELIGHT, "feeling", 1.5),
    (_REGRET, "feeling", 1),
    (CUES["thanks"], "feeling", 0.5),
    (CUES["wish"], "feeling", 0.5),
    (_LIFE_EVENT, "news", 3),
    (CUES["news"], "news", 2.5),
    (CUES["first"], "news", 2.5),
    (_CONFIDENCE, "news", 2),
    (_DECISION, "decision", 3),
    (CUES["decision"], "decision", 3),
    (_ASSENT, "decision", 1),
    (_VOW, "promise", 1),
    (_CHANGE, "change", 1),
]
_LONGEST_SENTENCE = 600
_GRAVE: dict[Kind, Reason] = {Kind.TROUBLE: "feeling", Kind.HEALTH: "news", Kind.LEGAL: "news"}


def signs_in(text: str) -> Iterator[Sign]:
    for sentence in sentences(_WONT.sub("will not", text)):
        # Unpunctuated speech can run on for pages, and some cues look far ahead.
        for start in range(0, len(sentence), _LONGEST_SENTENCE):
            yield from _in_sentence(sentence[start : start + _LONGEST_SENTENCE])
    for kind, found in subjects(text).items():
        if kind in _GRAVE and len(set(found)) > 1:  # One such word is often a figure of speech.
            yield _GRAVE[kind], 1.5


def _in_sentence(sentence: str) -> Iterator[Sign]:
    if _SUPPOSING.search(sentence):
        return
    for pattern, reason, weight in _SIGNS:
        if (found := pattern.search(sentence)) and not _DENIED.search(sentence[: found.start()]):
            yield reason, weight
