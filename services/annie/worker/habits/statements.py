"""The cheap test: whether a sentence may tell of something done, and how to put it for the parser.

People say "walked the dog" and "back from the gym". The parser does far better with a subject.
"""

import re

_PAST = (
    r"(?:\w{2,}[^\We]ed|did|done|had|went|been|took|taken|ran|swam|rang|rode|fed|made|wrote|ate"
    r"|drank|swept|drove|sang|drew|met)"
)
_ADVERBS = r"(?:(?:just|already|finally|also|even|actually|only) )*"
_AM = rf"(?:(?:I'm|I am|we're|we are|I've|I|we) )?{_ADVERBS}"
_FILLER = re.compile(r"(?i)^(?:(?:ok|okay|so|yeah|yes|and|oh|well|hi|hey|right|phew|um|uh),? )+")
_RETURNED = rf"{_AM}(?:(?:got|came|come) )?(?:back|home|in) from"
_RESTORED = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (rf"^(?:{_RETURNED}|{_AM}(?:done|finished)) (?=\w+ing (?:the|my|an?)\b)", "I am "),
        (rf"^(?:{_RETURNED}|(?:I'm|I am) at) ", "I went to "),
        (rf"^{_AM}(?:out (?:for|on)|(?:have )?been (?:out )?for) ", "I went for "),
        (rf"^{_AM}(?:have )?been to ", "I went to "),
        (rf"^{_AM}done(?: with)? (?=my|the|our|an?\b)", "I did "),
        (rf"^{_ADVERBS}(?={_PAST}\b(?! (?:you|he|she|they|we|I)\b))", "I "),
        (r"^(?:just |out )+(?=\w+ing\b)|^(?=\w+ing (?:my|the dogs?)\b)", "I am "),
    )
]
_TELLS = re.compile(
    rf"(?i)\b(?:I|we)(?:(?:'ve| have)? {_ADVERBS}(?:{_PAST}|got|read)"
    rf"|(?:'m|'re| am| are) {_ADVERBS}(?:out )?\w+ing)\b"
)
_UNREAL = re.compile(
    r"\?|\b(?:if|unless|wish|would|could|should|might|maybe|hope|dream\w*|imagine|pretend\w*|almost"
    r"|nearly|suppos\w+|said|says|thought|thinks?|used to|ago|last (?:week|month|year|time|\w+day"
    r"|weekend|summer|winter)|on \w{3,6}days?|as a (?:kid|child)|when I was|in (?:19|20)\d\d"
    r"|the other day|once|ever|never|for (?:\w+ )?(?:years|months))\b|'d\b",
    re.IGNORECASE,
)
_COMING = re.compile(
    r"(?i)\b(?:tomorrow|tonight|later|next|soon|will|gonna|this (?:evening|afternoon|week\w*)"
    r"|(?:at|in|by|after) (?:\d+|an? (?:bit|minute|hour)|one|two|three|four|five|six|seven|eight"
    r"|nine|ten|eleven|twelve|half|work|lunch|dinner))\b|'ll\b"
)
_IS_PAST = re.compile(rf"(?i)\b(?:{_PAST}|just|got|came)\b")
_LONGEST = 300


def statement_of(sentence: str) -> str | None:
    """None for a plan, a supposition, a question, the distant past, and most other speech."""
    if len(sentence) > _LONGEST:
        return None
    said = _FILLER.sub("", " ".join(sentence.replace("’", "'").split()))
    # The present tense tells of plans too: "I'm walking the dog tonight".
    if _UNREAL.search(said) or (_COMING.search(said) and not _IS_PAST.search(said)):
        return None
    for pattern, plain in _RESTORED:
        if found := pattern.match(said):
            first, _, rest = said[found.end() :].partition(" ")
            return f"{plain}{first if plain.endswith('to ') else first.lower()} {rest}".strip()
    return said if _TELLS.search(said) else None
