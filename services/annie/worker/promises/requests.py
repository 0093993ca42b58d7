"""Asking someone to do something, and agreeing to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from annie.core.dates import without_when
from annie.core.words import folded_words
from annie.worker.phrasing import spoken
from annie.worker.promises.acts import Act
from annie.worker.promises.lexicon import ERRANDS, FILLERS, HANDLING
from annie.worker.promises.markers import PLEDGE
from annie.worker.promises.speech import Speech
from annie.worker.promises.tidings import DID_YOU

FIRM = 0.6
_WILLINGLY = 0.4

_ASKS_WHEN = spoken(r"(?:when|how soon|what time|by when) (?:can|could|will) (?:you|u)")
_ASKS = spoken(
    r"(?:can|could|will|would) (?:you|u|someone|somebody|anyone|one of you)(?: mind)?"
    r"(?! (?:like|rather|prefer|believe|imagine|say|be \w+ing|want|need|hear|see)\b)",
    r"you (?:couldn't|wouldn't)(?=.{3,80} (?:could|would) you)",
    r"you(?:'ll| will)(?=[^.!]{3,80}\?)",
    r"do you mind|are you (?:able|ok|okay|happy|free) to|who (?:can|will|wants to)",
    r"(?:any chance|if|think|hoping) you (?:could|can)|(?:someone|somebody) (?:can|could)",
    r"(?:need|want|like|ask) (?:you|someone|somebody) to|(?:don't|do not) forget to",
    r"make sure (?:you|to)|promise (?:me )?(?:you'll|you will|to)",
)
_ASKS_FOR = spoken(
    r"(?:can|could|may) (?:i|we) (?:please )?(?:get|have)(?!.{1,40} to you)",
    r"(?:i|we) need(?= .{3,60} from you)",
)
_PLEASE = spoken(r"please|pls|plz|kindly|remember to")
_PATTERNS = (_ASKS_WHEN, _ASKS, _ASKS_FOR, _PLEASE, DID_YOU)
_MUST = spoken(
    r"(?:you|we|someone|somebody)(?:'ll| will| really| still)? "
    r"(?:needs? to|ha(?:ve|s) to|must|should)|(?:you|we)'ve got to"
)

_NEEDS = spoken(r"(?:i|we)(?:'ll)? (?:\w+ )?(?:need|want)(?! to\b)")

_FIRM = (
    r"will do|shall do|i will(?=\W*$|[,.!])|consider it done|leave (?:it|that|this) (?:with|to) me",
    r"(?:i'?m )?on it|count (?:me in|on me)|you (?:got|have) it|(?:i )?promise|you have my word",
    r"i (?:won't|will not)(?: forget|(?=\W*$))|i can do (?:that|it)|can do|put me down",
    r"i can(?=\W*$|[,.!]| of course)|i'm in(?=\W*$)",
    r"i(?:'ve)? got (?:this|you)|i've got it|you(?:'ll| will| shall) have (?:it|them)",
)
_WILLING = (
    r"not at all|sure(?: thing)?|(?:of |^)course|absolutely",
    r"no (?:problem|worries|trouble|bother)|not a problem",
    r"definitely|certainly|gladly|happy to|you bet|deal|go on(?: then)?|why not|no probs?|np|roger",
)
_MILD = (r"ye[sp]|yeah?|yup|ya|aye|haan|ok(?:ay)?|k|al+ ?right|fine|right|got it|noted|done",)
_ASSENTS = ((spoken(*_FIRM), FIRM), (spoken(*_WILLING), _WILLINGLY), (spoken(*_MILD), 0.25))
_ANY_ASSENT = spoken(*_FIRM, *_WILLING, *_MILD)
_DEMURS = spoken(
    r"no|nope|nah|not|can't|cannot|won't|don't|sorry|but|maybe|try|if|depends|we'll see",
    r"already|did|here|there you|wait|hang on|hold on|(?:one|a) (?:sec|second|moment|minute)|now",
)
_TAKES_UP = spoken(
    r"(?:yes|yeah|oh),? please|please do|(?:would|could) you(?=\W*$)",
    r"if you (?:could|would|don't mind)",
    r"(?:that|it)(?:'d| would| will) (?:be (?:great|lovely|brilliant|good|perfect|amazing)|help)",
    r"^(?:yes|yeah|ok|okay|great|perfect|lovely|brilliant|oh)?\W*(?:thanks|thank you|cheers|works)",
    r"^(?:oh )?(?:good|great|perfect|lovely|brilliant|deal)(?=[.,!]|$)",
)
_WONT = spoken(r"won't|will not")
_LONGEST_ANSWER = 200


@dataclass(frozen=True)
class Request:
    act: Act
    is_order: bool
    """A bare imperative, which is as often advice."""
    asks_when: bool = False
    asks_if_done: bool = False
    """Such as "did you ring the bank?", to which a yes promises nothing."""


def request_in(speech: Speech) -> Request | None:
    """The last that the turn makes."""
    for pattern in _PATTERNS:
        for act in _acts_after(pattern, speech):
            if pattern is not _PLEASE or act.words[0].pos_ == "VERB" or act.verb in ERRANDS:
                return Request(
                    act,
                    is_order=False,
                    asks_when=pattern is _ASKS_WHEN,
                    asks_if_done=pattern is DID_YOU,
                )
    return _order_in(speech)


def _acts_after(pattern: re.Pattern[str], speech: Speech) -> Iterator[Act]:
    """Latest first."""
    implied = "get" if pattern in (_ASKS_FOR, _NEEDS) else ""
    for found in reversed(list(pattern.finditer(speech.turn.text))):
        opening = speech.token_at(found.start())
        first = (speech.token_at if implied else speech.verb_from)(found.end())
        if opening is not None and first is not None and not first.is_punct:
            yield Act(speech, opening, speech.clause_from(first), implied)


def _order_in(speech: Speech) -> Request | None:
    for act in chain(_acts_after(_MUST, speech), _acts_after(_NEEDS, speech)):
        return Request(act, is_order=True)
    for token in reversed(speech.doc[-80:]):
        lead = speech.lead(token)
        since_comma = re.split(r"[,;:]", lead.text)[-1]
        is_first = all(word in FILLERS or word == "and" for word in folded_words(since_comma))
        is_verb = token.tag_ == "VB" or token.lower_ in ERRANDS | HANDLING
        if is_first and is_verb and token.pos_ != "AUX" and token.lower_ not in ("let", "see"):
            act = Act(speech, token, speech.clause_from(token))
            if len(act.words) > 2 and act.words[1].pos_ not in ("AUX", "VERB"):
                return Request(act, is_order="please" not in speech.turn.text.lower())
    return None


def may_assent(text: str) -> bool:
    return _ANY_ASSENT.search(text, 0, _LONGEST_ANSWER) is not None


def may_ask(text: str) -> bool:
    """Cheap. It misses bare imperatives, which only a firm answer makes a promise of."""
    return any(pattern.search(text) for pattern in _PATTERNS)


def is_firm(text: str) -> bool:
    return _ASSENTS[0][0].search(text, 0, _LONGEST_ANSWER) is not None


def takes_up_an_offer(text: str) -> bool:
    found = _TAKES_UP.search(text, 0, _LONGEST_ANSWER)
    return found is not None and not _DEMURS.search(
        text[: found.start()] + text[found.end() :][:20]
    )


def opens_with_assent(text: str) -> bool:
    found = _ANY_ASSENT.search(text, 0, 40)
    return found is not None and len(folded_words(text[: found.start()])) <= 1


def acceptance(speech: Speech, request: Request) -> float:
    """How firmly a turn agrees to `request`, with no undertaking of its own; 0 if it does not."""
    text = speech.turn.text
    if speech.whens:
        text = without_when(text, speech.whens[0])
    rest = _ANY_ASSENT.sub(" ", text)
    said = [word for word in folded_words(rest) if word not in FILLERS]
    is_sworn = bool(speech.whens) and len(said) <= 5 and PLEDGE.search(text)
    if is_sworn or request.asks_if_done:
        return FIRM if is_sworn else 0
    if request.asks_when:
        return _WILLINGLY if speech.whens and len(said) <= 4 and not _DEMURS.search(rest) else 0
    firmness = next((firmness for pattern, firmness in _ASSENTS if pattern.search(text)), 0)
    if _WONT.search(text) and "forget" not in request.act.speech.turn.text.lower():
        return 0
    if firmness == FIRM:
        is_hedged = _DEMURS.search(_ANY_ASSENT.sub(" ", speech.sentences[0].text))
        is_answer = opens_with_assent(text) or len(said) <= 4
        return firmness if is_answer and not (is_hedged and len(said) > 3) else 0
    if _DEMURS.search(rest) or "?" in text or not opens_with_assent(text):
        return 0
    if len(said) > 5 and firmness < _WILLINGLY:
        return 0  # A "yeah" opens any remark.
    # To name a time is to mean it.
    return max(firmness, _WILLINGLY * bool(speech.whens)) - 0.25 * request.is_order
