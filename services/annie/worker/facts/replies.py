"""A question and its short answer, put as one statement: "Where do you work?" "At Birch"."""

import re

from annie.core.words import capital, folded_words, sentences
from annie.worker.facts.cast import Cast
from annie.worker.facts.sentences import Sentence
from annie.worker.phrasing import wordset

_IS = r"(?:['’]s| is| are)"
_WHO = r"(?P<who>[^\s?,]+(?: [^\s?,]+){0,3}?)"
_ASKING = r"(?:(?:so|and|oh|hey|sorry|remind me),? )*{}(?:,? (?:now|these days|again))?\??"
# Each question, what its answer may open with, and the statement that they make.
_EXCHANGES = [
    (re.compile(_ASKING.format(question), re.I), re.compile(opening, re.I), statement)
    for question, opening, statement in (
        (rf"where (?:do|does) {_WHO} work", "(?:at |for )?", "{who} {do} work at {answer}"),
        (rf"where (?:do|does) {_WHO} live", "(?:in )?", "{who} {do} live in {answer}"),
        (rf"where (?:do|does) {_WHO} study", "(?:at )?", "{who} {do} study at {answer}"),
        (rf"what (?:do|does) {_WHO} do(?: for a living)?", "(?=an? )", "{who} {be} {answer}"),
        (rf"where{_IS} {_WHO} from", "(?:from )?", "{who} {be} from {answer}"),
        (rf"how old{_IS} {_WHO}", "", "{who} {be} {answer} years old"),
        (rf"what{_IS} {_WHO} allergic to", "(?:just )?", "{who} {be} allergic to {answer}"),
        (
            rf"(?:is|are) {_WHO} allergic to anything",
            "(?:yes|yeah|just),? (?:to )?",
            "{who} {be} allergic to {answer}",
        ),
        (rf"what{_IS} {_WHO} called", "(?:called )?", "{who} {be} called {answer}"),
        (rf"(?:when|what time|what day|how much){_IS} {_WHO}", "", "{who} {be} {answer}"),
        (
            rf"wh(?:at|o){_IS} (?=(?:my|your|our|the|\S+['’]s) ){_WHO}",
            "",
            "{who} {be} {answer}",
        ),
    )
]
_FILLER = re.compile(
    r"(?:(?:oh|well|uh|um|er|erm),? )*(?:(?:it|he|she)(?:['’]s| is) |i['’]m )?", re.I
)
_OTHER_PERSON = {"you": "I", "your": "my", "i": "you", "my": "your"}
# An answer with one of these is a guess, a refusal, or a sentence of its own.
_EVASIVE = wordset(
    """i we you he she they it dunno guess maybe probably or not no nope never none nothing nobody
    nowhere everywhere anywhere somewhere why what who sorry pardon"""
)
_MOST_WORDS = 8
_LONGEST_QUESTION = 100


def restated(cast: Cast, place: int) -> str | None:
    """What the turn at `place` states, if it opens with a short answer to the turn before."""
    *earlier, reply = cast.lately(place, 1)
    if not earlier or cast.speaker(reply) in (None, cast.speaker(question := earlier[0])):
        return None
    asked, said = sentences(question.text[-2 * _LONGEST_QUESTION :]), sentences(reply.text[:200])
    if not (asked and said) or len(asked[-1]) > _LONGEST_QUESTION or said[0].endswith("?"):
        return None
    for pattern, opening, statement in _EXCHANGES:
        if found := pattern.fullmatch(asked[-1]):
            rest = _FILLER.sub("", said[0], count=1)
            lead = opening.match(rest)
            answer = rest[lead.end() :].rstrip(".!").removesuffix(" years old") if lead else ""
            words = [word.partition("'")[0] for word in folded_words(answer)]
            if not 0 < len(words) <= _MOST_WORDS or not _EVASIVE.isdisjoint(words):
                return None
            who = " ".join(_OTHER_PERSON.get(word.lower(), word) for word in found["who"].split())
            be, do = {"I": ("am", "do"), "you": ("are", "do")}.get(who, ("is", "does"))
            own = next(iter(cast.sentences(place)), None)
            if own is None or _has_verb(own):
                return None
            if "allergic" in statement or not _opens_with_name(own, answer):
                answer = answer[0].lower() + answer[1:]
            return capital(statement.format(who=who, be=be, do=do, answer=answer)) + "."
    return None


def _has_verb(said: Sentence) -> bool:
    """Then it is no fragment: "Tomas knows"."""
    finite = (term for term in said.terms[1:] if term.tag in ("VBZ", "VBP", "VBD", "MD"))
    return any(term.lemma != "be" for term in finite)


def _opens_with_name(said: Sentence, answer: str) -> bool:
    """A sentence's first word has a capital that would make a name of it anywhere else."""
    first = said.at(0)
    if not answer.startswith(first.text):
        return answer[0].isupper()
    return 0 in said.names or first.tag == "NNP" or not first.known
