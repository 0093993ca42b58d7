"""The wordings of each relation: a verb's lemma, the words that follow it, and a kind of value."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from annie.worker.facts import complements as read
from annie.worker.facts import domains, fitting, health, tastes
from annie.worker.facts.lexicon import LANGUAGES, TRADES

Aspect = Literal["state", "habit", "change", "end", "origin", "plan", "schedule", "rescheduling"]
"""It decides the tenses in which a wording holds: "I work at" but "I moved to"."""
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
    """Only a note, unless the words say since when."""
    denied: str = ""
    """The relation that holds if the verb is negated."""


_PERSON, _PLACE, _EMPLOYER = read.name("person"), read.name("place"), read.name("organisation")
_HOME = read.name("place", fitting.could_be_home)
_SCHOOL = read.name("organisation", fitting.is_school)
_KNOWN_PLACE = read.name("place", fitting.is_a("place"))
_LIKELY_EMPLOYER = read.name("organisation", fitting.could_be_employer)
_TRADE = read.one_of(TRADES, counted=True)
_DIET, _PRACTICE = read.word_of(domains.DIETS), read.word_of(domains.PRACTICES)
_CONDITION, _LANGUAGE = read.one_of(domains.CONDITIONS), read.word_of(LANGUAGES, str.title)
_PROPERTY = read.one_of(domains.PROPERTY, counted=True)
_MOVED = """move to, move up to, move back to, move forward to, shift to, change to, push to,
    push back to, postpone to, postpone until, reschedule to, reschedule for, bring forward to"""
_SET = "schedule for, book for, set for, fix for, confirm for, plan for"
_HIRED = """start work at, start working at, start working for, start a job at,
    start a new job at, start my new job at, get a job at, get a new job at, take a job at,
    land a job at, switch jobs to"""
_RESIGNED = """resign from, retire from, quit my job at, leave my job at, lose my job at,
    stop working at, stop working for"""
_KEEN = "be a fan of, be a big fan of, be a huge fan of, be fond of, be keen on"
_FOND = "love, adore, be into, be obsessed with, be crazy about, be mad about"
_GIVEN_UP = "stop eating, stop drinking, give up, cut out, quit"
_ENROLLED = "start at, start, get into"
_URGED = "tell me to try, tell us to try, tell me to read, tell me to watch"
_RELOCATED = "move to, move back to, move up to, move down to, shift to, relocate to"
_HELD = "be in, be at, hold at, hold in, take place at, take place in, happen at, happen in"

# The first that fits a clause is the only one.
_FRAMES = (
    Frame("works_at", "work at, employ by, employ at, teach at, intern at", _EMPLOYER),
    Frame("works_at", "work for", read.name("organisation", fitting.is_no_person)),
    Frame("works_at", _HIRED, _EMPLOYER, "change"),
    Frame("works_at", "have a job at, have a new job at", _EMPLOYER, "habit"),
    Frame("studies_at", _ENROLLED, _SCHOOL, "change"),
    Frame("works_at", "start at", _LIKELY_EMPLOYER, "change"),
    Frame("works_at", "join", _LIKELY_EMPLOYER, "change", passing=True),
    Frame("works_at", "leave, quit", _LIKELY_EMPLOYER, "end"),
    Frame("works_at", _RESIGNED, _EMPLOYER, "end"),
    Frame("job", "be, work as", _TRADE),
    Frame("job", "be, work as", read.post),
    Frame("job", "promote to", read.post, "rescheduling"),
    Frame("job", "promote to", read.one_of(TRADES), "rescheduling"),
    Frame("job", "become, qualify as, start as, get a job as", _TRADE, "change"),
    Frame("studies_at", "study at", _EMPLOYER),
    Frame("studies_at", "go to, attend, be at", _SCHOOL, "habit"),
    Frame("studies_at", "do a phd at, do a degree at, do a masters at", _EMPLOYER),
    Frame("studies", "study, learn, learn to play", read.word_of(domains.SUBJECTS)),
    Frame("studies", "study, learn", _LANGUAGE),
    Frame("studies", "take, have", read.course),
    Frame("studies", "sign up for, enrol in, enroll in, start, join", read.course, "change"),
    Frame("lives_in", "live in, live on, be based in, reside in", _PLACE, subject="household"),
    Frame("address", "live at", read.address, subject="household"),
    Frame("address", "move to", read.address, "change", "household"),
    Frame("lives_in", _RELOCATED, _HOME, "change", "household"),
    Frame("lives_in", "move house to", _PLACE, "change", "household"),
    Frame("lives_in", "move out of, move away from", _PLACE, "end", "household"),
    Frame("moving_to", "move to, move back to, relocate to", _HOME, "plan", "household"),
    Frame("comes_from", "grow up in, be born in, be born and raised in", _PLACE, "origin"),
    Frame("comes_from", "be from, come from", _KNOWN_PLACE, "habit"),
    Frame("visited", "visit, travel to, get back from", _KNOWN_PLACE, "change", "household"),
    Frame("visited", "go to, fly to", _KNOWN_PLACE, "change", "household", passing=True),
    Frame("spouse", "be married to", _PERSON),
    Frame("spouse", "be married", read.first_of_couple),
    Frame("spouse", "marry, get married to", _PERSON, "change"),
    Frame("spouse", "get married", read.first_of_couple, "change"),
    Frame("anniversary", "get married", read.yearly, "change", "household"),
    Frame("spouse", "divorce", _PERSON, "end"),
    Frame("partner", "be engaged to, date", _PERSON),
    Frame("partner", "break up with, split up with", _PERSON, "end"),
    Frame("boss", "report to", _PERSON, "habit"),
    Frame("colleague", "work with", read.name("person", fitting.is_a("person")), "habit"),
    Frame("birthday", "be born", read.yearly, "origin"),
    Frame("age", "be", read.age),
    Frame("age", "be", read.bare_age, passing=True),
    Frame("age", "turn", read.bare_age, "change"),
    Frame("allergic_to", "be allergic to, have an allergy to", tastes.allergens),
    Frame("diet", "be", _DIET),
    Frame("diet", "go, become, turn", _DIET, "change"),
    Frame("condition", "have, suffer from", _CONDITION),
    Frame("condition", "be", read.ailment),
    Frame("condition", "diagnose with", _CONDITION, "origin"),
    Frame("condition", "have, suffer from", health.named_condition),
    Frame("condition", "diagnose with", health.named_condition, "origin"),
    Frame("medicine", "take, be on", read.one_of(domains.MEDICINES)),
    Frame("medicine", "take, be on", health.drug),
    Frame("medicine", "start, start taking, start on", health.drug, "change"),
    Frame("medicine", "stop taking, come off", health.drug, "end"),
    Frame("avoids", _GIVEN_UP, health.forgone, "change"),
    Frame("", "tolerate", health.forgone, "habit", denied="avoids"),
    Frame("", "drink", health.alcohol, "habit", denied="avoids"),
    Frame("prefers", "take, have, like, love, drink, prefer", tastes.manner, "habit"),
    Frame("prefers", "drink, take, like, love", tastes.served, "habit"),
    Frame("prefers", "prefer", tastes.preferred, "habit"),
    Frame("", "eat, drink", tastes.allergens, "habit", "household", denied="avoids"),
    Frame("", "stand", tastes.pastimes, "habit", denied="dislikes"),
    Frame("likes", "like, enjoy", tastes.pastimes, "habit", denied="dislikes"),
    Frame("likes", _KEEN, tastes.pastimes, "habit", denied="dislikes"),
    Frame("likes", _FOND, tastes.pastimes, "habit"),
    Frame("cares_about", "be passionate about", tastes.pastimes, "habit"),
    Frame("dislikes", "hate, dislike, detest", tastes.pastimes, "habit"),
    Frame("plays", "play", read.word_of(domains.GAMES), "habit"),
    Frame("practises", "do, practise, practice", _PRACTICE),
    Frame("practises", "take up, start, start doing", _PRACTICE, "change"),
    Frame("practises", "go", read.routine(domains.PRACTICES), "habit"),
    Frame("speaks", "speak, be fluent in", _LANGUAGE, "habit"),
    Frame("drives", "drive", read.vehicle, "habit", "household"),
    Frame("owns", "own", _PROPERTY, "habit", "household"),
    Frame("owns", "buy", _PROPERTY, "change", "household"),
    Frame("recommended", "recommend, suggest", tastes.recommendation, "origin"),
    Frame("recommended", _URGED, tastes.recommendation, "change"),
    Frame("located_in", "be in, be on, be located in, be based in", _PLACE, subject="place"),
    Frame("date", f"be, start, begin, leave, depart, {_SET}", read.when, "schedule", "event"),
    Frame("date", f"{_MOVED}, {_SET}", read.when, "rescheduling", "event"),
    Frame("venue", _HELD, _PLACE, "schedule", "event"),
    Frame("venue", _MOVED, _KNOWN_PLACE, "rescheduling", "event"),
    Frame("due", "be due", read.day, "schedule", "thing"),
    Frame("expires", "expire, run out", read.day, "schedule", "thing"),
    Frame("cost", "cost", read.price, "origin", "thing"),
    Frame("cost", "be, cost, come to", read.money, "schedule", "thing"),
    Frame("cost", "go up to, go down to, rise to, come to", read.money, "rescheduling", "thing"),
)

FURTHER = (
    ("job", "at", "works_at", _EMPLOYER),
    ("works_at", "as", "job", _TRADE),
    ("studies", "at", "studies_at", _EMPLOYER),
    ("venue", "", "date", read.when),
)
"""A second value in one clause ("a nurse at Birch"): after which relation and word, and what."""


def _by_verb() -> dict[str, list[tuple[str, Frame]]]:
    frames = defaultdict(list)
    for frame in _FRAMES:
        for wording in frame.wordings.split(","):
            verb, _, link = wording.strip().partition(" ")
            frames[verb].append((link, frame))
    return dict(frames)


FRAMES = _by_verb()
"""Each with the words that must follow the verb."""
