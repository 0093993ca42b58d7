"""What was promised, in words that read well in the owner's list: "send Mira the deck"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from spacy.tokens import Span, Token

from annie.worker.promises.acts import Act, is_person
from annie.worker.promises.lexicon import FILLERS, KIN, VAGUE, spoken, wordset
from annie.worker.promises.speech import Speech

_LONGEST = 120
_DANGLING = wordset("and or to the a an by at on for of with in from as that my your about said")
_NOISE = wordset("uh um er erm please just quickly definitely also itself only")
_NEEDS_A_TOPIC = spoken(
    r"(?:get back|revert|reply|respond)(?: to \w+)?|let \w+ know|find out|check|confirm|follow up"
    r"|(?:ask|tell|update|remind|chase|(?:check|talk|speak) (?:to|with)) \w+|keep \w+ posted"
)
_OUTSIDE = wordset("and so ok okay yeah uh um also")
_NOMINAL = ("NOUN", "PROPN", "ADJ", "DET", "NUM")
_WANTING = wordset("need want send get have bring borrow lend find")
_PASSIVE = re.compile(r"(?:['’]ll| will) be (?:all )?(?:with you|(?:in|on) your.*)?")


@dataclass(frozen=True)
class Person:
    """As the owner would hear them spoken of."""

    name: str | None
    is_owner: bool = False

    @property
    def short(self) -> str:
        if self.is_owner or not self.name:
            return "you" if self.is_owner else "them"
        first, *rest = self.name.split()
        is_title = len(first.rstrip(".")) < 3 or first.lower() in KIN | {"mrs", "miss", "prof"}
        if is_title and rest:
            return f"{first} {rest[-1]}"
        return self.name if first.islower() else first

    @property
    def possessive(self) -> str:
        return {"you": "your", "them": "their"}.get(self.short, f"{self.short}'s")


@dataclass(frozen=True)
class Topic:
    words: str
    segment: str


def word(act: Act, speaker: Person, hearer: Person, topic: Topic | None) -> tuple[str, bool]:
    """The wording, and whether `topic` went into it."""
    stand_in = act.stand_in if topic else None
    pieces = []
    for token in _trimmed(act):
        said = topic.words if topic and token == stand_in else _shifted(token, speaker, hearer)
        is_verb = token == act.words[0] and not act.implied
        pieces.append(
            (act.verb if is_verb and token.text[1:].islower() else said) + token.whitespace_
        )
    what = " ".join("".join(pieces).split())
    if act.implied:
        what = _with_implied_verb(act.implied, what, hearer)
    if topic and act.lacks_object:
        return f"{what} {topic.words}"[:_LONGEST], True
    if topic and stand_in is None and _NEEDS_A_TOPIC.fullmatch(what):
        return f"{what} about {topic.words}"[:_LONGEST], True
    return what[:_LONGEST], stand_in is not None


def wants_topic(act: Act) -> bool:
    plain = " ".join(token.text for token in _trimmed(act))
    return (
        act.stand_in is not None or act.lacks_object or _NEEDS_A_TOPIC.fullmatch(plain) is not None
    )


def topic_of(
    act: Act, asked: Act | None, recent: Sequence[tuple[Speech, Person, Person]]
) -> Topic | None:
    """What "it" most likely is. `recent` is latest first, each with its speaker and hearer."""
    if fronted := _fronted(act):
        return Topic(_definite(fronted, *recent[0][1:]), act.speech.turn.id)
    best, most = None, -0.5
    for age, (speech, speaker, hearer) in enumerate(recent):
        end = act.opening.i if speech.turn is act.speech.turn else len(speech.doc)
        for place, phrase in enumerate(_noun_phrases(speech, end)):
            salience = _salience(phrase) - age + 0.5 * (place == 0)
            is_asked = (
                asked and asked.speech.turn is speech.turn and phrase.root in asked.things[:3]
            )
            salience += 1.5 * bool(is_asked and phrase.root.dep_ != "pobj")
            if salience > most:
                best, most = Topic(_definite(phrase, speaker, hearer), speech.turn.id), salience
    return best


def _with_implied_verb(verb: str, thing: str, hearer: Person) -> str:
    if verb == "deliver":
        return f"have {_PASSIVE.sub(' ', thing[:1].lower() + thing[1:], 1)}".strip()
    thing = re.sub(r" from \w+$", "", thing)
    if verb == "owe":
        verb = "pay" if re.search(r"\d|dollar|pound|euro|rupee|buck|quid|money", thing) else "get"
    return f"{verb} {hearer.short} {thing}"


def _trimmed(act: Act) -> list[Token]:
    when = act.when
    tokens = [
        token
        for token in act.words
        if not (when and when.start <= token.idx < when.end)
        and not (token.lower_ in _NOISE and token != act.words[0])
    ]
    while len(tokens) > 1 and (tokens[-1].lower_ in FILLERS or _dangles(tokens[-1], act)):
        tokens.pop()
    return tokens


def _dangles(token: Token, act: Act) -> bool:
    return token.lower_ in _DANGLING and token != act.stand_in and token.dep_ != "prt"


def _shifted(token: Token, speaker: Person, hearer: Person) -> str:
    own = "your" if speaker.is_owner else speaker.possessive
    return {
        "me": speaker.short,
        "my": own,
        "myself": "yourself" if speaker.is_owner else "",
        "you": hearer.short,
        "u": hearer.short,
        "your": hearer.possessive,
        "yours": hearer.possessive + "s" * (hearer.short in ("you", "them")),
    }.get(token.lower_, token.text)


def _fronted(act: Act) -> Span | None:
    """A noun set right before the clause: "the contract I will sign tomorrow"."""
    lead = act.speech.lead(act.opening)
    said = list(dropwhile(lambda t: t.text == "," or t.i in act.speech.timed, reversed(lead)))
    phrase = list(takewhile(lambda t: t.pos_ in _NOMINAL and t.lower_ not in FILLERS, said))
    if not phrase or phrase[0].pos_ != "NOUN" or is_person(phrase[0]) or phrase[0].lower_ in VAGUE:
        return None
    is_alone = len(phrase) == len(said) or said[len(phrase)].pos_ not in ("ADP", "VERB", "AUX")
    return lead.doc[phrase[-1].i : phrase[0].i + 1] if is_alone else None


def _noun_phrases(speech: Speech, end: int) -> Iterator[Span]:
    for phrase in speech.doc[max(0, end - 60) : end].noun_chunks:
        head = phrase.root
        is_thing = head.pos_ in ("NOUN", "PROPN") and not is_person(head)
        is_vague = head.lemma_.lower() in VAGUE or head.lower_ in FILLERS or head.i in speech.timed
        if is_thing and not is_vague and head.ent_type_ not in ("DATE", "TIME", "GPE"):
            breaks = [t.i + 1 for t in phrase[:-1] if t.text == "," or t.lower_ in _OUTSIDE]
            yield speech.doc[max(phrase.start, head.i - 5, *breaks) : max(phrase.end, head.i + 1)]


def _salience(phrase: Span) -> float:
    head = phrase.root
    role = 0.8 if head.dep_ == "pobj" and head.head.lower_ not in ("on", "about") else 1.5
    is_particular = any(t.tag_ in ("DT", "PRP$", "POS") and t.lower_ != "no" for t in phrase)
    return role + is_particular + 0.7 * (head.dep_ == "dobj" and head.head.lemma_ in _WANTING)


def _definite(phrase: Span, speaker: Person, hearer: Person) -> str:
    said = "".join(_shifted(token, speaker, hearer) + token.whitespace_ for token in phrase).strip()
    if phrase[0].pos_ != "PROPN" and said.startswith(phrase[0].text):
        said = said[0].lower() + said[1:]
    return re.sub(r"^(?:an?|that|this|those|these) ", "the ", said)
