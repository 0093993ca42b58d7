"""Which parts of a turn can show how its speaker feels now. This is grammar, not vocabulary."""

import re
from collections.abc import Iterator
from itertools import islice

from annie.core.dates.bygone import LONG_AGO
from annie.core.words import sentence_spans

Span = tuple[int, int]

_LONGEST_CLAUSE = 300
_MOST_CLAUSES = 20


def _pattern(*choices: str) -> re.Pattern[str]:
    return re.compile("|".join(rf"\b(?:{one})\b" for one in choices), re.IGNORECASE)


_QUOTED = re.compile(r"""[“"«][^”"»]*(?:[”"»]|$)|(?<!\w)['‘]\w(?:[^'‘]|'\w){8,300}'(?!\w)""")
_CONTRAST = re.compile(r";|\b(?:but|though|although|and now|and today)\b", re.IGNORECASE)
_PAUSE = re.compile(
    r"[,:—–]|\s-\s|\b(?:and|because|so)(?= I\b)|(?<=\w )when(?= (?:the|my|he|she|they)\b)",
    re.IGNORECASE,
)
_FILLERS = r"^(?:(?:oh|ah|so|and|well|okay|ok|yeah|yes|no|hey|honestly|actually|um|uh) )*"
_AUXILIARY = (
    r"(?:is|are|am|was|were|do|does|did|have|has|can|could|will|would|should|shall)(?:n't)?"
)
_ASKS = _pattern(
    rf"{_FILLERS}{_AUXILIARY} (?:I|you|he|she|it|we|they|that|there|anyone|your|his|her|my)",
    rf"{_FILLERS}(?:is|are|was|were|did|does) \w+",
    rf"{_FILLERS}(?:who|what|where|when|why|how)(?:'s| {_AUXILIARY})",
)
_REPORTS = _pattern(
    r"(?<!\bI )(?<!\bI just )(?:said|(?:was|is|keeps) saying|told \w+|wrote|texted)",
    r"says|tells \w+|writes|reckons|thinks|claims",
    r"(?:he|she|they)(?: goes| go|(?:'s|'re| is| was| were) like)|according to|apparently|quote",
)
_SUPPOSES = _pattern(
    r"(?<!as )if|unless|whether|suppose|imagine|in case|pretend\w*|jok(?:e|ing)|kidding"
)
_NOT_YET = _pattern(
    r"would(?:n't)?|might|\w+'d (?:be|love|hate|feel|have)|hope(?:fully)?|wish|want to (?:be|feel)",
    r"(?:will|won't|\w+'ll|going to|gonna|could|should|must) (?:be|feel|love|hate|enjoy)",
)
_BYGONE = _pattern(
    r"used to|when I was|growing up|in those days|at the time|in (?:19|20)\d\d|last night"
)
_NOW = _pattern(r"I'm|I am|I feel|I (?:can't|don't|miss|love|hate)|we're|now|today|still")
_VERY = r"(?:(?:so|not|very|too|still|just|quite|all|a bit|pretty|such|\w+ly) )*"
_OF_A_PERSON = (
    r"(?:\w{2,}[^\We]ed|(?:un)?happy|sad|glad|upset|angry|mad|cross|furious|livid|proud|lonely"
    r"|miserable|anxious|nervous|afraid|cheerful|ecstatic|heartbroken|grumpy|jealous|down|low"
    r"|fed up|over the moon|in tears|crying|struggling|in a \w+ mood)"
)
_NOT_ME = r"(?<!\bI)(?<!\bwe)(?<!\bit)(?<!\bthat)(?<!\bthis)(?<!'ve)(?<!\bI have)(?<!\bwe have)"
_ANOTHERS = _pattern(
    rf"\w+{_NOT_ME}(?:'s|'re| is| are| was| were| gets| got|(?:'s| has) been)(?:n't)? {_VERY}"
    rf"(?!(?:approv|accept|cancell|reject|fix|sort|ruin)ed){_OF_A_PERSON}",
    r"\w+(?<!\bit)(?<!\bthat)(?<!\bthis)(?<!\blife) (?:feels|loves|hates|misses|enjoys|adores)",
    r"\w+(?:'s| is| has been| was)(?<!\bI was) (?:feeling|having|loving|enjoying|dreading)",
    rf"(?:seem|sound|look)(?:s|ed)? {_VERY}{_OF_A_PERSON}",
    rf"(?:he|she|they) {_VERY}(?:feel|felt|loved?|hated?|enjoy(?:ed)?|had an? \w+ (?:time|day))",
    r"(?!always|sometimes)\w+s (?:love|hate|feel|miss|enjoy)",
    r"(?:(?:my|our|the|his|her) \w+|(?!it\b|we\b|that|this|just|\w+ly)(?-i:[A-Z][a-z]+))"
    r" (?:felt|loved|hated|enjoyed|cried)",
    rf"{_FILLERS}you(?!.*\b(?:I|me|my|us)\b)",
)
_NICE = r"(?:good|great|nice|lovely|wonderful|fine|perfect|cool|awesome|excellent|brilliant)"
_COURTESY = _pattern(
    rf"{_FILLERS}(?:(?:many )?thanks|thank you|cheers|(?:I'm |I am )?(?:so |very )?sorry)",
    rf"{_FILLERS}(?:apologies|excuse me|please|welcome|you're (?:\w+ )?welcome|my pleasure)",
    rf"{_FILLERS}(?:good (?:morning|afternoon|evening|night|luck)|enjoy|take care|all the best)",
    rf"{_FILLERS}(?:have (?:an? \w+|fun)|best wishes|no (?:worries|problem)|don't (?:be|worry))",
    rf"{_FILLERS}(?:(?:happy|merry) (?:birthday|anniversary|new year|(?-i:[A-Z])\w+))",
    rf"(?!oh\b){_FILLERS}(?:(?:that )?(?:sounds|looks) |that's )?{_NICE}(?=\W*$| thank)",
    rf"{_FILLERS}I'm (?:good|fine|well)(?=\W*$| thank)",
    rf"(?:{_NICE}|pleased) to meet you|(?:I'm |I am |^)happy to \w+|I'm afraid(?! of)",
)


def own_clauses(text: str) -> list[Span]:
    """What the speaker states in their own voice: no question, quotation or report."""
    return [*islice(_clauses(text, only_felt=False), _MOST_CLAUSES)]


def felt_clauses(text: str) -> list[Span]:
    """Of those, what is not supposed, bygone, someone else's feeling, or a mere courtesy."""
    return [*islice(_clauses(text, only_felt=True), _MOST_CLAUSES)]


def between_pauses(text: str, clause: Span) -> list[Span]:
    return _cut(text, clause, _PAUSE)


def _clauses(text: str, only_felt: bool) -> Iterator[Span]:
    plain = _QUOTED.sub(lambda quoted: " " * len(quoted[0]), text.replace("’", "'"))
    for sentence in sentence_spans(plain):
        for clause in _cut(plain, sentence, _CONTRAST):
            start, end = clause[0], min(clause[1], clause[0] + _LONGEST_CLAUSE)
            if only_felt and _SUPPOSES.search(plain[start:end]):
                continue
            parts = _stated(plain, _cut(plain, (start, end), _PAUSE))
            yield from _joined(parts, _felt(plain, parts) if only_felt else parts)
            if _REPORTS.search(plain[start:end]):
                break  # The rest of the sentence may be theirs too.


def _cut(text: str, span: Span, at: re.Pattern[str]) -> list[Span]:
    edges = [span[0], *(edge for cut in at.finditer(text, *span) for edge in cut.span()), span[1]]
    pieces = ((start, text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [
        (start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip()))
        for start, piece in pieces
        if piece.strip(" \t\n.!")
    ]


def _stated(text: str, parts: list[Span]) -> list[Span]:
    for place, (start, end) in enumerate(parts):
        part = text[start:end]
        if report := _REPORTS.search(part):
            is_tag = report.start() == 0 or report.end() >= len(part.rstrip(".!"))
            return [] if is_tag else parts[:place]  # "Best day ever, she said."
        if part.endswith("?") or _ASKS.match(part):
            return parts[:place]
    return parts


def _felt(text: str, parts: list[Span]) -> list[Span]:
    said = [text[start:end] for start, end in parts]
    is_bygone = any(LONG_AGO.search(part) or _BYGONE.search(part) for part in said)
    return [
        span
        for span, part in zip(parts, said, strict=True)
        if not (is_bygone and not _NOW.search(part))
        and not any(other.search(part) for other in (_NOT_YET, _ANOTHERS, _COURTESY))
    ]


def _joined(parts: list[Span], kept: list[Span]) -> Iterator[Span]:
    """Neighbours are read together, as they were said."""
    run: list[Span] = []
    for part in (*parts, None):
        if part in kept and part:
            run.append(part)
        elif run:
            yield run[0][0], run[-1][1]
            run = []
