"""What any sentence of her own thinking must pass: in the cycle, a footnote or the awakening."""

import re
from collections.abc import Sequence

from annie.core.prose import faults_in
from annie.core.prose.candour import pretences
from annie.core.words import folded_text, telling_words

_QUOTE = re.compile(r'[“"]([^“”"]+)[”"]')
_AS_A_TURN = re.compile(r"[^\s:]+(?: [^\s:]+){0,2}: |\d+\) ")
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
        |learn\w*|f(?:eel|elt)\ that|f(?:ind|ound)\ (?:it|that)|follow\ up|check\ in
        |happy|pleased|proud|glad|curious|sure|unsure|struck|touched|concerned|right|wrong|mistaken)\b
    |\bmy\ (?:own\ |earlier\ )?(?:foot)?(?:note|journal|page|insight|thought|mind|reading|guess)s?\b
    |\bmy\ (?:person|owner)\b
    |\b(?:to|strikes|struck|tells|reminds|with|interests|surprises|makes|asked|told)\ me\b
    """,
    re.VERBOSE,
)
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|mine|myself|we|us|our|ours|ourselves)\b")
_GUESSING = re.compile(
    r"(?i)\b(?:I (?:think|wonder|suspect|sense|noticed?)|seem\w*|perhaps|maybe|may|might)\b"
)


def faults_of_thought(sentence: str, sources: Sequence[str]) -> list[str]:
    """Kinds of fault, with no content. Within a true quotation, "I" is someone else."""
    given = _spaced("\n".join(sources))
    own = unquoted(sentence).casefold().replace("’", "'")
    found = {
        "not_her_own": bool(_FIRST_PERSON.search(_HERS.sub(" ", own))),
        "misquoted": any(_spaced(quote) not in given for quote in _QUOTE.findall(sentence)),
        "copied": _spaced(sentence) in given or bool(_AS_A_TURN.match(sentence)),
    }
    return [
        *(fault for fault, is_found in found.items() if is_found),
        *pretences(own),
        *faults_in(sentence, sources),
    ]


def unquoted(sentence: str) -> str:
    return _QUOTE.sub(" ", sentence)


def is_a_guess(sentence: str) -> bool:
    return bool(_GUESSING.search(sentence))


def stems(text: str, length: int = 4) -> set[str]:
    """The openings of the words that say something."""
    return {word[:length] for word in telling_words(text)}


def _spaced(text: str) -> str:
    return f" {folded_text(text)} "
