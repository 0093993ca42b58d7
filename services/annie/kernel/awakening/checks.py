"""What a sentence of her thinking must pass to be shown, and then to be said aloud."""

import re
from collections.abc import Sequence

from annie.core.household.lexicon import Kind, terms
from annie.core.prose import faults_in
from annie.core.prose.candour import presses
from annie.core.prose.tact import is_sayable
from annie.core.wire.journal import JournalPage
from annie.core.words import FUNCTION_WORDS, ends_sentence, folded_words

LONGEST_SENTENCE = 300
_FEWEST_WORDS = 4
_STEM = 5
_ALIKE = 0.7

# No list holds all that a body does, so this one holds all that she does, and nothing else passes.
_HERS = re.compile(
    r"""
    \bi(?:'m|'ve|'d|'ll)?
    (?:\ (?:am|was|have|had|do|don't|did|didn't|can|can't|cannot|could|will|won't|would|should|might
        |may|must|not|also|still|just|really|keep|kept|only|now|first|then|gently|be|been|quite
        |want\ to|wanted\ to|like\ to|need\ to|mean\ to|ought\ to|going\ to|try\ to))*
    \ (?:wonder\w*|think\w*|thought|notic\w+|not(?:e|ed|ing)|read\w*|reread\w*|wrote|hear[d]?|hop\w+
        |remember\w*|recall\w*|reali[sz]\w+|understand|understood|know|suspect|guess|doubt|believe
        |suppose|agree|admire|appreciate|sense|see\ (?:that|how|why|now|what)
        |tell\ (?:that|whether|if)
        |ask(?:ing)?|listen\w*|reflect\w*|(?:keep|bear)\ (?:\w+\ ){0,3}in\ mind|like\ (?:that|how)
        |glad|curious|sure|unsure|struck|touched|concerned|right|wrong|mistaken)\b
    |\bmy\ (?:own\ |earlier\ )?(?:foot)?(?:note|journal|page|insight|thought|mind|reading|guess)s?\b
    |\bmy\ person\b
    |\b(?:to|strikes|struck|tells|reminds|with|interests|surprises|makes|asked|told)\ me\b
    """,
    re.VERBOSE,
)
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|mine|myself|we|us|our|ours|ourselves)\b")
_WAKING_BODY = re.compile(
    r"^(?:just )?(?:woke|waking|slept|sleeping|dream\w*|sipping|lying|sitting|stretching|yawning)\b"
)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
_ABOUT_THE_TASK = re.compile(
    r"\b(?:annie|prompts?|instructions?|first[- ]person|sentences?|tags?|persona|assistant"
    r"|transcript (?:is|says|shows)|(?:my|the) (?:response|answer|output|task is))\b|^let me\b"
)
_SCRIPT_LINE = re.compile(r"^[\w .'-]{1,30}:|^\W*\d+[.)]")
_MAY_BE_A_SECRET = frozenset(Kind) - {Kind.PLAIN, Kind.TIME, Kind.ACT, Kind.KIN}
_SECRET_WITHIN = 2


def fault_in(sentence: str, sources: Sequence[str], earlier: Sequence[str]) -> str | None:
    """The kind of its first fault. `earlier` is what she has already thought."""
    said = folded_words(sentence)
    if len(said) < _FEWEST_WORDS or len(sentence) > LONGEST_SENTENCE or not ends_sentence(sentence):
        return "no_sentence"
    given = " ".join(folded_words("\n".join(sources)))
    quotes = [" ".join(folded_words(quote)) for quote in _QUOTED.findall(sentence)]
    if any(quote not in given for quote in quotes):
        return "misquoted"
    own = _QUOTED.sub(" ", sentence).casefold().replace("’", "'")
    if _FIRST_PERSON.search(_HERS.sub(" ", own)) or _WAKING_BODY.match(own):
        return "not_her_own"
    if presses(own):
        return "pressing"
    if _ABOUT_THE_TASK.search(own):
        return "about_the_task"
    if _SCRIPT_LINE.match(own) or " ".join(said) in given:
        return "copied"
    stems = _stems(sentence)
    if stems.isdisjoint(_stems(given)):
        return "ungrounded"
    if any(len(stems & _stems(one)) >= _ALIKE * len(stems) for one in earlier):
        return "repeated"
    return next(iter(faults_in(sentence, sources)), None)


class Discretion:
    """What is not to be said aloud about one page."""

    def __init__(self, page: JournalPage) -> None:
        # A password may be a plain word, and may come a turn or two after it is asked for.
        near = {
            place + after
            for place, turn in enumerate(page.turns)
            if any(term.kind is Kind.CODE for term in terms(turn.text))
            for after in range(_SECRET_WITHIN + 1)
        }
        self._secrets = {
            word
            for place, turn in enumerate(page.turns)
            if place in near
            for term in terms(turn.text)
            if term.kind in _MAY_BE_A_SECRET
            for word in term.text.split()
        }
        self._secrets -= FUNCTION_WORDS | set(folded_words(" ".join(page.speakers)))

    def allows(self, sentence: str) -> bool:
        is_safe = self._secrets.isdisjoint(folded_words(sentence))
        return is_safe and is_sayable(sentence, is_weekend=False)


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in folded_words(text) if word not in FUNCTION_WORDS}
