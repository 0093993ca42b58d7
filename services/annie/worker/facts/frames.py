"""The wordings of each relation: a verb's lemma, the words that follow it, and a kind of value."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from annie.worker.facts import complements as read
from annie.worker.facts import domains
from annie.worker.facts.lexicon import LANGUAGES, TRADES

Aspect = Literal["state", "habit", "change", "end", "origin", "plan"]
"""A state holds in the present, and a habit only in the simple present. A change or an end has
happened; an origin is true in any tense; a plan is spoken of before it happens."""
Subject = Literal["person", "household", "event", "place", "thing"]
"""A household is a person, or "we"."""


@dataclass(frozen=True)
class Frame:
    relation: str
    wordings: str
    value: read.Reader
    aspect: Aspect = "state"
    subject: Subject = "person"
    passing: bool = False
    denied: str = ""
    """The relation that holds if this one is negated."""


_PLACE, _EMPLOYER = read.name("place"), read.name("organisation")
_KNOWN_PLACE = read.name("place", needs_type=True)
_KNOWN_EMPLOYER = read.name("organisation", needs_type=True)
_TRADE = read.one_of(TRADES, counted=True)
_DIET, _PRACTICES = read.word_of(domains.DIETS), read.word_of(domains.PRACTICES)
_CONDITIONS, _MEDICINES = read.one_of(domains.CONDITIONS), read.one_of(domains.MEDICINES)
_SUBJECTS, _LANGUAGE = read.word_of(domains.SUBJECTS), read.word_of(LANGUAGES, str.title)
_KEPT = read.one_of(domains.PROPERTY, counted=True)
_MOVED = (
    "move to, move up to, move back to, shift to, change to, push to, push back to, postpone to, "
    "postpone until, reschedule to, reschedule for, bring forward to"
)
_HELD = "be, be set for, be now, schedule for, book for, set for, fix for, confirm for, start, begin"

_FRAMES = (
    Frame("works_at", "work at, work for, employ by, employ at, teach at, intern at", _EMPLOYER),
    Frame(
        "works_at",
        "start at, start work at, start working at, start working for, start a job at, "
        "start a new job at, get a job at, get a new job at, take a job at, land a job at",
        _EMPLOYER,
        "change",
    ),
    Frame("works_at", "join", _KNOWN_EMPLOYER, "change", passing=True),
    Frame("works_at", "leave, quit", _KNOWN_EMPLOYER, "end"),
    Frame(
        "works_at",
        "resign from, retire from, quit my job at, leave my job at, lose my job at, stop working at",
        _EMPLOYER,
        "end",
    ),
    Frame("job", "be, work as", _TRADE),
    Frame("job", "become, qualify as, start as, get a job as", _TRADE, "change"),
    Frame("studies_at", "study at, be a student at, go to school at", _EMPLOYER),
    Frame("studies", "study, learn, learn to play", _SUBJECTS),
    Frame("studies", "study, learn", _LANGUAGE),
    Frame("lives_in", "live in, be based in, reside in", _PLACE, subject="household"),
    Frame("lives_in", "move to, move back to, relocate to, settle in", _PLACE, "change", "household"),
    Frame("lives_in", "move out of, move away from", _PLACE, "end", "household"),
    Frame("comes_from", "grow up in, be born in, be born and raised in", _PLACE, "origin"),
    Frame("comes_from", "be from, come from", _KNOWN_PLACE, "habit"),
    Frame("visited", "visit, travel to, get back from, go to", _KNOWN_PLACE, "change", "household", True),
    Frame("spouse", "be married to", read.name("person")),
    Frame("spouse", "marry, get married to", read.name("person"), "change"),
    Frame("spouse", "divorce", read.name("person"), "end"),
    Frame("partner", "be engaged to, date", read.name("person")),
    Frame("partner", "break up with, split up with", read.name("person"), "end"),
    Frame("boss", "report to", read.name("person"), "habit"),
    Frame("colleague", "work with", read.name("person", needs_type=True), "habit"),
    Frame("birthday", "be born", read.yearly, "origin"),
    Frame("age", "be", read.age),
    Frame("age", "turn", read.bare_age, "change"),
    Frame("allergic_to", "be allergic to, have an allergy to", read.things),
    Frame("diet", "be", _DIET),
    Frame("diet", "go, become, turn", _DIET, "change"),
    Frame("condition", "have, suffer from", _CONDITIONS),
    Frame("condition", "diagnose with", _CONDITIONS, "origin"),
    Frame("medicine", "take, be on", _MEDICINES),
    Frame("prefers", "take, have, like, drink, prefer, want", read.manner, "habit"),
    Frame("prefers", "drink, take, like, love", read.served, "habit"),
    Frame("prefers", "prefer", read.preferred, "habit"),
    Frame("", "eat, drink", read.things, "habit", "household", denied="avoids"),
    Frame("", "stand", read.pastimes, "habit", denied="dislikes"),
    Frame("likes", "like, enjoy", read.pastimes, "habit", denied="dislikes"),
    Frame(
        "likes",
        "love, adore, be into, be a fan of, be a big fan of, be a huge fan of, be fond of, "
        "be passionate about, be obsessed with, be keen on",
        read.pastimes,
        "habit",
    ),
    Frame("dislikes", "hate, dislike, detest", read.pastimes, "habit"),
    Frame("plays", "play", read.word_of(domains.GAMES), "habit"),
    Frame("practises", "do, practise, practice", _PRACTICES),
    Frame("practises", "take up, start, start doing", _PRACTICES, "change"),
    Frame("speaks", "speak, be fluent in", _LANGUAGE, "habit"),
    Frame("drives", "drive", read.vehicle, "habit", "household"),
    Frame("owns", "own", _KEPT, "habit", "household"),
    Frame("owns", "buy", _KEPT, "change", "household"),
    Frame("recommended", "recommend, suggest", read.recommendation, "origin"),
    Frame("located_in", "be in, be located in, be based in", _PLACE, subject="place"),
    Frame("venue", "be in, be at, hold at, hold in, take place at, take place in", _PLACE, subject="event"),
    Frame("venue", _MOVED, _KNOWN_PLACE, "plan", "event"),
    Frame("date", _HELD, read.when, subject="event"),
    Frame("date", "leave, depart", read.when, subject="event"),
    Frame("date", _MOVED, read.when, "plan", "event"),
    Frame("due", "be due", read.day, subject="thing"),
    Frame("expires", "expire, run out, be valid", read.day, subject="thing"),
    Frame("cost", "cost, come to", read.price, "origin", "thing"),
    Frame("cost", "be", read.money, subject="thing"),
    Frame("cost", "go up to, go down to, rise to", read.money, "plan", "thing"),
)

ATTRIBUTES = {
    "birthday": ("birthday", read.yearly),
    "anniversary": ("anniversary", read.yearly),
    "number": ("phone", read.pattern(r"\+?\(?\d[\d ()-]{5,20}\d")),
    "email": ("email", read.pattern(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")),
    "hometown": ("comes_from", _PLACE),
    "employer": ("works_at", _EMPLOYER),
    "school": ("studies_at", _EMPLOYER),
    "car": ("drives", read.vehicle),
    "hobby": ("likes", read.pastimes),
}
"""For "Mira's birthday is…": the relation that each noun stands for, and its kind of value."""


def _by_verb() -> dict[str, list[tuple[str, Frame]]]:
    frames = defaultdict(list)
    for frame in _FRAMES:
        for wording in frame.wordings.split(","):
            verb, _, link = wording.strip().partition(" ")
            frames[verb].append((link, frame))
    return dict(frames)


FRAMES = _by_verb()
"""Each with the words that must follow the verb."""
