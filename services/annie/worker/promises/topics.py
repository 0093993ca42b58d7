"""What the "it" of "I'll send it" stands for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from spacy.tokens import Span, Token

from annie.core.dates.phrases import CARDINAL
from annie.worker.phrasing import wordset
from annie.worker.promises.acts import Act
from annie.worker.promises.lexicon import FILLERS
from annie.worker.promises.speech import Speech, is_person
from annie.worker.promises.wording import Voices

_NOMINAL = ("NOUN", "PROPN", "ADJ", "DET", "NUM")
_OUTSIDE = wordset(", and so ok okay yeah uh um also but")
_ABOUT = wordset("look check work decide news update word progress")
_WANTING = wordset("need want send get have bring borrow lend find")
_SUM = re.compile(
    rf"\b(?:(?:that|the|my|your) )?{CARDINAL} (?:hundred|thousand|lakhs?|grand)\b", re.I
)


@dataclass(frozen=True)
class Topic:
    words: str
    segment: str


def topic_of(act: Act, asked: Act | None, recent: Sequence[tuple[Speech, Voices]]) -> Topic | None:
    """The most salient thing lately spoken of. `recent` starts with the act's own turn."""
    if fronted := _fronted(act):
        return Topic(_definite(fronted, recent[0][1]), act.speech.turn.id)
    # "It" must be something, but "I'll let you know" reads well enough with no topic.
    best, most = None, -0.5 if act.stand_in is not None or act.lacks_object else 0.6
    for age, (speech, voices) in enumerate(recent):
        end = len(speech.doc) if age else act.opening.i
        wanted = asked.things[:3] if asked and asked.speech.turn is speech.turn else []
        for place, phrase in enumerate(_noun_phrases(speech, end)):
            is_wanted = phrase.root in wanted and phrase.root.dep_ != "pobj"
            salience = _salience(phrase) + 0.5 * (place == 0) + 1.5 * is_wanted - 0.9 * age
            salience -= 1.5 * (age == 0 and _is_an_excuse(phrase))
            salience -= 1.5 * _disagrees(act, phrase)
            if salience > most:
                best, most = Topic(_definite(phrase, voices), speech.turn.id), salience
    return best


def _is_an_excuse(phrase: Span) -> bool:
    """In "my car broke down, you'll have it tomorrow", "it" is not the car."""
    head = phrase.root
    return phrase[0].lower_ == "my" and head.dep_ == "nsubj" and head.head.tag_ == "VBD"


def _disagrees(act: Act, phrase: Span) -> bool:
    if act.stand_in is None or act.stand_in.lower_ not in ("it", "them", "those", "these"):
        return False
    return (act.stand_in.lower_ != "it") != (phrase.root.tag_ in ("NNS", "NNPS"))


def _fronted(act: Act) -> Span | None:
    """A noun set right before the clause: "the contract I will sign tomorrow"."""
    lead = act.speech.lead(act.opening)
    said = list(dropwhile(lambda t: t.text == "," or t.i in act.speech.timed, reversed(lead)))
    phrase = list(
        takewhile(
            lambda t: (t.pos_ in _NOMINAL or t.tag_ == "PRP$") and t.lower_ not in FILLERS, said
        )
    )
    if not phrase or phrase[0].pos_ not in ("NOUN", "NUM") or is_person(phrase[0]):
        return None
    is_alone = len(phrase) == len(said) or said[len(phrase)].pos_ not in ("ADP", "VERB", "AUX")
    is_telling = len(phrase) > 1 or act.speech.is_telling(phrase[0])
    return lead.doc[phrase[-1].i : phrase[0].i + 1] if is_alone and is_telling else None


def _noun_phrases(speech: Speech, end: int) -> Iterator[Span]:
    recent = speech.doc[max(0, end - 60) : end]
    for found in _SUM.finditer(recent.text):
        yield speech.between(recent.start_char + found.start(), recent.start_char + found.end())
    for phrase in (
        one for one in speech.noun_phrases if recent.start <= one.start < one.end <= end
    ):
        head = phrase.root
        is_name = is_person(head) or (head.pos_ == "PROPN" and len(phrase) == 1)
        is_exclaimed = len(phrase) == 1 and head.dep_ == "ROOT" and "?" not in recent.text
        if speech.is_telling(head) and not (is_name or is_exclaimed):
            breaks = [token.i + 1 for token in phrase[:-1] if _is_outside(token)]
            last = phrase.end if phrase.end in speech.timed else _end_of(phrase, end)
            yield speech.doc[max(phrase.start, head.i - 5, *breaks) : last]


def _is_outside(token: Token) -> bool:
    return token.lower_ in _OUTSIDE or (token.pos_ == "ADV" and token.head.pos_ == "NOUN")


def _end_of(phrase: Span, limit: int) -> int:
    """With what completes it: "a copy of the lease", "feedback on the draft"."""
    for link in phrase.root.rights:
        if link.i == phrase.end and link.lower_ in ("of", "on"):
            ends = (_end_of_word(noun) for noun in link.rights if noun.pos_ in ("NOUN", "PROPN"))
            return next((end for end in ends if end <= min(limit, link.i + 6)), phrase.end)
    return phrase.end


def _end_of_word(token: Token) -> int:
    """The parser splits a word at its hyphen."""
    is_split = not token.whitespace_ and token.doc[token.i + 1 : token.i + 2].text == "-"
    return token.i + (3 if is_split else 1)


def _salience(phrase: Span) -> float:
    head = phrase.root
    role = 0.3 if head.dep_ == "attr" else 1.5
    if head.dep_ == "pobj" and head.head.lower_ != "about" and head.head.head.lemma_ not in _ABOUT:
        if head.head.lower_ not in ("for", "with", "of"):
            return -0.4  # A place is where the thing is, and not the thing.
        role = 0.8
    is_particular = any(t.tag_ in ("DT", "PRP$", "POS") and t.lower_ != "no" for t in phrase)
    return role + is_particular + 0.7 * (head.dep_ == "dobj" and head.head.lemma_ in _WANTING)


def _definite(phrase: Span, voices: Voices) -> str:
    said = voices.retell(phrase)
    if phrase[0].pos_ != "PROPN" and said.split()[0] == phrase[0].text:
        said = said[0].lower() + said[1:]
    if phrase[0].pos_ in ("NOUN", "ADJ") and not any(token.tag_ == "POS" for token in phrase):
        return f"the {said}"
    return re.sub(r"^(?:an?|that|this|those|these) ", "the ", said)
