"""What a query asks for: about what, about whom, from when, and what kind of answer."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from annie.context.search.catalog import Period
from annie.context.search.keywords import Probe
from annie.context.search.names import sound
from annie.context.search.periods import NamedPeriod, named_period
from annie.context.search.shelf import Shelf
from annie.context.search.terms import Terms, pieces
from annie.context.search.traits import wanted_by
from annie.core.words import FUNCTION_WORDS, Word, folded_words

LONGEST_QUESTION = 1000
_MOST_TOPICS = 24
_MOST_PEOPLE = 3
# Words about the act of remembering, which the remembered words will not contain.
_FRAMING = frozenset(
    """
    say said says saying tell tells told mention mentioned mentions talk talked talking speak spoke
    discuss discussed hear heard happen happened happening remember recall remind please annie
    anyone anybody someone somebody kind kinds type types sort summarise summarize recap earlier
    """.split()  # noqa: SIM905
)
_LOOKS_AHEAD = re.compile(r"\b(?:is|are|am|will|does|do I|do we|what's|when's|who's)\b", re.I)
_LOOKS_BACK = re.compile(r"\b(?:did|was|were|had|said|told|\w{3,}[^e]ed)\b", re.I)
_ONLY_ONE_READING = re.compile(r"\d{4}|last|past|ago|yesterday", re.I)
_ARTICLE = re.compile(r"\b(?:the|an?) $", re.I)
_IS_NOW = re.compile(r"this|today|tonight", re.I)
_WANTS_A_STORY = re.compile(
    r"\b(?:why|how (?:did|does|do|has|was)|(?:what|when) (?:did|has|have|was|were))\b", re.I
)
_AS_IT_WAS = re.compile(r"\b(?:original(?:ly)?|first|used to|previous(?:ly)?|before|old)\b", re.I)


@dataclass(frozen=True)
class Topic:
    """A word that the answer should be about."""

    probe: Probe
    span: tuple[int, int]
    rarity: float
    is_name: bool


@dataclass(frozen=True)
class Person:
    speakers: set[int]
    mention: Probe | None = None
    is_owner: bool = False
    is_guess: bool = False
    """Nobody has this name, but these speakers' names are like it."""


@dataclass(frozen=True)
class Question:
    text: str
    now: float
    topics: list[Topic]
    people: list[Person] = field(default_factory=list)
    """Whom it names, in order: the first is taken for its subject."""
    asker: Person | None = None
    """The owner, if they ask about themselves."""
    period: Period | None = None
    wants: int = 0
    wants_overview: bool = False
    """It names a time or a speaker, and nothing else."""
    wants_latest: bool = True

    @property
    def named(self) -> set[int]:
        return {speaker for person in self.people for speaker in person.speakers}


def read_question(text: str, now: datetime, owner: str, terms: Terms, shelf: Shelf) -> Question:
    """`now` is in the owner's zone."""
    text = text[:LONGEST_QUESTION]
    period, rest = _take_period(text, now)
    people: list[Person] = []
    telling: list[Word] = []
    ended = -1
    for word in rest:
        if person := _person(text, word, terms, shelf):
            # "Kavya Raman" is one person, and not everyone called Raman.
            if word.start == ended + 1 and people and people[-1].speakers & person.speakers:
                people[-1].speakers.intersection_update(person.speakers)
            else:
                people.append(person)
            ended = word.end
        elif word.folded not in FUNCTION_WORDS and word.folded not in _FRAMING:
            telling.append(word)
    said = {word.folded for word in rest}
    wants_overview = not telling and bool(period or (people and said & _FRAMING))
    telling = telling or [word for word in rest if word.folded not in FUNCTION_WORDS] or rest
    telling = telling or list(pieces(text)) or [Word("?", 0, len(text))]
    is_about_asker = not shelf.family and bool(said & {"i", "i'm", "i've", "i'd", "my"})
    return Question(
        text=text,
        now=now.timestamp(),
        topics=_topics(text, telling, terms, shelf),
        people=people[:_MOST_PEOPLE],
        asker=_owner(owner, terms, shelf) if is_about_asker else None,
        period=(period.since.timestamp(), period.until.timestamp()) if period else None,
        wants=wanted_by(text),
        wants_overview=wants_overview,
        wants_latest=not (period or _AS_IT_WAS.search(text) or _WANTS_A_STORY.search(text)),
    )


def _take_period(text: str, now: datetime) -> tuple[NamedPeriod | None, list[Word]]:
    """When the answer was said, and the words that are left."""
    every = list(pieces(text))
    if not (period := named_period(text, now)):
        return None, every
    start, end = period.words
    # In "Who is coming on Thursday?" the day is what was spoken of, not when.
    looks_ahead = _LOOKS_AHEAD.search(text) and not _LOOKS_BACK.search(text)
    if not _ONLY_ONE_READING.search(text, start, end):
        if _IS_NOW.search(text, start, end):
            if looks_ahead:
                return period, every
        elif looks_ahead or text[:start].lower().endswith(("about ", "for ")):
            return None, every
    return period, [word for word in every if not start <= word.start < end]


def _is_capitalised(text: str, word: Word) -> bool:
    opens_sentence = text[: word.start].rstrip()[-1:] in ".?!"
    return text[word.start].isupper() and not opens_sentence and not text.isupper()


def _person(text: str, word: Word, terms: Terms, shelf: Shelf) -> Person | None:
    name, is_capitalised = word.folded, _is_capitalised(text, word)
    if name in FUNCTION_WORDS and not (is_capitalised and len(name) > 2):  # But Will is a name.
        return None
    mention = Probe(terms.stem(name), sound(name))
    if speakers := shelf.speakers.called(name):
        is_a_thing = not is_capitalised and _ARTICLE.search(text, 0, word.start)
        if is_a_thing and shelf.keywords.holding(mention):  # "The bill", though there is a Bill.
            return None
        return Person(speakers, mention)
    is_unheard_of = is_capitalised and not shelf.keywords.holding(mention)
    if is_unheard_of and (speakers := shelf.speakers.called_something_like(name)):
        return Person(speakers, Probe(sound=sound(name)), is_guess=True)
    return None


def _owner(owner: str, terms: Terms, shelf: Shelf) -> Person:
    parts = [part for part in folded_words(owner) if part not in FUNCTION_WORDS]
    if not parts:
        return Person(shelf.speakers.called(owner.casefold()), is_owner=True)
    speakers = set.intersection(*map(shelf.speakers.called, parts))
    return Person(speakers, Probe(terms.stem(parts[0])), is_owner=True)


def _topics(text: str, telling: list[Word], terms: Terms, shelf: Shelf) -> list[Topic]:
    topics: dict[Probe, Topic] = {}
    for word in telling:
        probe, is_name = Probe(terms.stem(word.folded)), _is_capitalised(text, word)
        is_name |= text[word.start : word.end].lower().endswith(("'s", "’s"))  # "My brother's".
        by_ear = Probe(sound=sound(word.folded))
        may_be_misheard = (
            _is_capitalised(text, word) or len(by_ear.sound or "") > 4 or len(telling) == 1
        )
        if may_be_misheard and not shelf.keywords.holding(probe) and shelf.keywords.holding(by_ear):
            probe = by_ear
        topics.setdefault(
            probe, Topic(probe, (word.start, word.end), shelf.keywords.rarity(probe), is_name)
        )
    rarest_first = sorted(topics.values(), key=lambda topic: -topic.rarity)
    return rarest_first[:_MOST_TOPICS]
