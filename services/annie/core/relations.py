"""The relations that a fact can have. Keys are stored in the log: never rename or remove one."""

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


RELATIONS = {
    "spouse": Relation(
        "{subject} is married to {value}",
        ("wife", "husband", "spouse", "married"),
        ("wife", "husband", "spouse", "married"),
        single=True,
        evergreen=True,
    ),
    "child": Relation(
        "{value} is the child of {subject}",
        ("son", "daughter", "child", "kid"),
        ("mother", "father", "parent"),
        evergreen=True,
    ),
    "colleague": Relation(
        "{value} is a colleague of {subject}", ("colleague", "coworker"), ("colleague", "coworker")
    ),
    "works_at": Relation("{subject} works at {value}", ("work", "employer"), single=True),
    "lives_in": Relation("{subject} lives in {value}", ("live",), single=True),
    "birthday": Relation(
        "{subject}'s birthday is {value}", ("birthday", "born"), single=True, evergreen=True
    ),
    "allergic_to": Relation(
        "{subject} is allergic to {value}", ("allergic", "allergy"), evergreen=True
    ),
    "likes": Relation("{subject} likes {value}", ("like", "love", "favourite"), evergreen=True),
    "recommended": Relation(
        "{subject} recommended {value}", ("recommend", "suggest"), ("recommend", "suggest")
    ),
    # The subject is an unnamed thing, and the value is the name that has arrived for it.
    "named": Relation("{subject} is {value}", ("name", "called"), single=True),
    # The value is free text, such as what the owner wrote in an entity's file.
    "note": Relation("{subject}: {value}"),
}
