"""The relations that a fact can have. Keys are stored in the log: never rename or remove one.

A tie between people runs as it is said: in "Sam's daughter Mia" the subject is Sam, the relation
`daughter` and the value Mia; in "my mother Lalitha" they are the owner, `mother` and Lalitha.
So no gender is lost or guessed, and `inverse_asked_by` lets a question cross the tie backwards.
Only `spouse` stands for two words, since it reads naturally without them.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Relation:
    phrase: str
    """A sentence about `{subject}` and `{value}`, without its full stop."""
    asked_by: tuple[str, ...] = ()
    """Words with which a question asks for the value: "Who is Sam's *wife*?"."""
    inverse_asked_by: tuple[str, ...] = ()
    """Words with which a question asks for the subject, given the value."""
    single: bool = False
    """A new value makes the old one outdated."""
    evergreen: bool = False
    """It never fades."""


def _words(spaced: str) -> tuple[str, ...]:
    return tuple(spaced.split())


def _kin(noun: str, asked_by: str, inverse: str, *, single: bool = False) -> Relation:
    phrase = f"{{value}} is {{subject}}'s {noun}"
    return Relation(phrase, _words(f"{noun} {asked_by}"), _words(inverse), single, evergreen=True)


def _role(noun: str, asked_by: str = "", inverse: str = "", *, single: bool = False) -> Relation:
    phrase = f"{{value}} is {{subject}}'s {noun}"
    return Relation(phrase, _words(f"{noun} {asked_by}"), _words(inverse), single)


def _said(
    predicate: str, asked_by: str, inverse: str = "", *, single: bool = False, lasts: bool = False
) -> Relation:
    gap = "" if predicate.startswith("'") else " "
    phrase = f"{{subject}}{gap}{predicate} {{value}}"
    return Relation(phrase, _words(asked_by), _words(inverse), single, evergreen=lasts)


_SPOUSE = "wife husband spouse married marry"
_PARENT = "mother father parent mum mom dad"
_CHILD = "son daughter child kid"
_SIBLING = "brother sister sibling"
_GRANDCHILD = "grandson granddaughter grandchild"
_GRANDPARENT = "grandmother grandfather grandparent grandma grandpa"

RELATIONS = {
    # Family
    "spouse": _said("is married to", _SPOUSE, _SPOUSE, single=True, lasts=True),
    "partner": _kin(
        "partner",
        "girlfriend boyfriend fiance fiancee",
        "partner girlfriend boyfriend fiance fiancee",
        single=True,
    ),
    "child": Relation(
        "{value} is the child of {subject}", _words(_CHILD), _words(_PARENT), evergreen=True
    ),
    "son": _kin("son", "child kid", _PARENT),
    "daughter": _kin("daughter", "child kid", _PARENT),
    "mother": _kin("mother", "mum mom parent", _CHILD),
    "father": _kin("father", "dad parent", _CHILD),
    "parent": _kin("parent", "mother father mum mom dad", _CHILD),
    "brother": _kin("brother", "sibling", _SIBLING),
    "sister": _kin("sister", "sibling", _SIBLING),
    "grandmother": _kin("grandmother", "grandma granny grandparent", _GRANDCHILD),
    "grandfather": _kin("grandfather", "grandpa grandad grandparent", _GRANDCHILD),
    "grandchild": _kin("grandchild", "grandson granddaughter", _GRANDPARENT),
    "aunt": _kin("aunt", "auntie", "nephew niece"),
    "uncle": _kin("uncle", "", "nephew niece"),
    "nephew": _kin("nephew", "", "aunt uncle"),
    "niece": _kin("niece", "", "aunt uncle"),
    "cousin": _kin("cousin", "", "cousin"),
    "in_law": _kin("in-law", "law", "in-law law"),
    "pet": _kin("pet", "dog cat puppy kitten animal", "owner"),
    # Other people
    "friend": _role("friend", "", "friend"),
    "colleague": Relation(
        "{value} is a colleague of {subject}",
        ("colleague", "coworker", "teammate"),
        ("colleague", "coworker", "teammate"),
    ),
    "boss": _role("boss", "manager supervisor report", single=True),
    "neighbour": _role("neighbour", "neighbor", "neighbour neighbor"),
    "housemate": _role("housemate", "flatmate roommate", "housemate flatmate roommate"),
    "client": _role("client", "customer"),
    "doctor": _role("doctor", "gp physician", "patient"),
    "dentist": _role("dentist", "", "patient", single=True),
    "teacher": _role("teacher", "tutor coach instructor", "student pupil"),
    "landlord": _role("landlord", "landlady", "tenant", single=True),
    # Work and home
    "works_at": _said("works at", "work employer company", "work employee", single=True),
    # The value is a trade or a post: "plumber", "head of design".
    "job": _said("works as", "job profession occupation role title", single=True),
    "studies_at": _said("studies at", "school study college university", "student", single=True),
    "studies": _said("is learning", "study learn"),
    "lives_in": _said("lives in", "live home move address", "live", single=True),
    "address": _said("'s address is", "address", single=True),
    "moving_to": _said("is moving to", "move relocate", single=True),
    "comes_from": _said("comes from", "hometown come grow", single=True, lasts=True),
    # About a person
    "birthday": _said("'s birthday is", "birthday born bear", single=True, lasts=True),
    "anniversary": _said("'s anniversary is", "anniversary", single=True, lasts=True),
    "age": _said("is aged", "age old", single=True),
    "allergic_to": _said("is allergic to", "allergic allergy", "allergic", lasts=True),
    "diet": _said("is", "diet eat vegetarian vegan", single=True, lasts=True),
    "avoids": _said("does not take", "avoid eat drink diet", lasts=True),
    "condition": _said("has", "condition illness health diagnose suffer"),
    "medicine": _said("takes", "medicine medication tablet pill dose"),
    "likes": _said("likes", "like love favourite favorite enjoy", "like love enjoy", lasts=True),
    "cares_about": _said("is passionate about", "passion passionate care interest"),
    "dislikes": _said("dislikes", "dislike hate", "dislike hate", lasts=True),
    # A standing preference. The value is the thing in its manner: "black tea".
    "prefers": _said("prefers", "prefer preference take like", lasts=True),
    "plays": _said("plays", "play hobby sport instrument", "play"),
    "practises": _said("does", "hobby sport exercise practise practice"),
    "speaks": _said("speaks", "speak language", "speak", lasts=True),
    "owns": _said("has", "own", "own owner"),
    "drives": _said("drives", "drive car", "drive", single=True),
    "phone": _said("'s phone number is", "phone number", single=True, lasts=True),
    "email": _said("'s email address is", "email", single=True, lasts=True),
    "recommended": _said("recommended", "recommend suggest", "recommend suggest"),
    "visited": _said("went to", "visit travel trip", "visit"),
    # About a place, an event or a thing
    "located_in": _said("is in", "where located locate location", single=True),
    "date": _said("is on", "when date day", single=True),
    "time": _said("is at", "when time", single=True),
    "venue": _said("takes place at", "where venue place", single=True),
    "due": _said("is due on", "when due deadline", single=True),
    "expires": _said("expires on", "when expire expiry", single=True),
    "cost": _said("costs", "cost price much amount", single=True),
    # The subject is an unnamed thing, and the value is the name that has arrived for it.
    "named": Relation("{subject} is {value}", ("name", "called", "call"), single=True),
    # The value is free text, such as what the owner wrote in an entity's file.
    "note": Relation("{subject}: {value}"),
}
