"""What is made of speech. Findings are stored in the log for years: only ever add to them."""

from typing import Annotated, Literal

from pydantic import Field

from annie.core.wire.fields import Id, Instant, Name, Text, Wire

Direction = Literal["by_owner", "to_owner", "between_others"]
EntityType = Literal["person", "place", "organisation", "event", "topic"]
Share = Annotated[float, Field(ge=0, le=1)]

BELIEVED = 0.6
"""The confidence from which a promise is listed, or a claim is a fact."""


class Quoted(Wire):
    """No quote, no finding: context drops one whose words are not in its segment."""

    segment: Id
    quote: Text
    rests_on: list[Id] = Field(default_factory=list)
    """Other segments that lent it words or names. It is forgotten with any of them."""


class Promised(Quoted):
    """A promise made, or said again. It is whole in itself, in case the other is forgotten."""

    kind: Literal["promised"] = "promised"
    promise: Id
    what: Name
    """Such as "send Mira the deck". Empty if only a model could say."""
    verb: Name
    """The lemma of the act. Dismissals teach by it."""
    direction: Direction
    promiser: Name | None = None
    """None for the owner, and for a voice with no name."""
    promisee: Name | None = None
    due: Instant | None = None
    all_day: bool = False
    """Only a day was named; `due` is the end of it."""
    confidence: Share
    """Below `BELIEVED`, it is a candidate that only a model can bring to the list."""


class PromiseNews(Quoted):
    kind: Literal["promise_news"] = "promise_news"
    promise: Id
    outcome: Literal["kept", "cancelled", "moved"]
    due: Instant | None = None
    all_day: bool = False


class Checked(Quoted):
    """A model's opinion of a promise that code doubted."""

    kind: Literal["checked"] = "checked"
    promise: Id
    is_promise: bool
    what: Name | None = None


class Thing(Wire):
    """Someone or something, as speech refers to it."""

    name: Name
    """A name; or for an unnamed one, the words that stand for it ("the plumber")."""
    type: EntityType
    reference: Literal["owner", "named", "unnamed"] = "named"
    entity: Id | None = None
    """Which entity that is. Context decides, before it logs the finding."""


class Mention(Quoted):
    kind: Literal["mention"] = "mention"
    thing: Thing
    speaks: bool = False
    """It is the segment's speaker, and need not be in the quote."""


class Claim(Quoted):
    """A fact if it is believed and lasts; otherwise a note, until it is said again."""

    kind: Literal["claim"] = "claim"
    subject: Thing
    relation: Name
    """A key of `annie.core.relations.RELATIONS`."""
    value: Name
    object: Thing | None = None
    """Set when the value is itself an entity."""
    ended: bool = False
    """The quote says that this is no longer so."""
    true_from: Instant | None = None
    """If the quote says when; otherwise it is true from when it was said."""
    confidence: Share


class Wanted(Quoted):
    """Something to put on a shared list, or to take off it."""

    kind: Literal["wanted"] = "wanted"
    list_name: Name = "groceries"
    item: Name
    done: bool = False


class Did(Quoted):
    """The owner did something, or is doing it. Often enough, that is a habit."""

    kind: Literal["did"] = "did"
    habit: Id
    activity: Name
    """Such as "walk the dog"."""
    done_at: Instant
    timed: bool
    """Otherwise only the day of `done_at` is known."""


Finding = Annotated[
    Promised | PromiseNews | Checked | Mention | Claim | Wanted | Did, Field(discriminator="kind")
]
