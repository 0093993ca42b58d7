from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StringConstraints, model_validator

from annie.core.wire.fields import Id, Name, Page, Scope, Storable, Text, Time, Wire
from annie.core.wire.segments import Segment

GROCERIES = "groceries"
MOST_CHANGED = 40


def _canonical(name: str) -> str:
    return GROCERIES if name.casefold() in ("grocery", "shopping") else name.casefold()


_Words = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), Storable
]
ListName = Annotated[_Words, AfterValidator(_canonical)]


class ListItem(Wire):
    item: str
    source: Segment | None
    """Where it was last asked for; its text is only the quote. None if that may not be seen."""
    shared: bool
    """Whether the family sees the item."""


class ListQuery(Page):
    scope: Scope | None = None
    """With `family`, only that scope is seen; otherwise all."""
    now: Time | None = None
    """Replaces the clock."""


class SharedList(Wire):
    name: str
    total: int
    items: list[ListItem]
    """The longest wanted first."""


class ListChange(Wire):
    """Removals are made first."""

    add: list[_Words] = Field(default_factory=list, max_length=MOST_CHANGED)
    remove: list[_Words] = Field(default_factory=list, max_length=MOST_CHANGED)
    clear: StrictBool = False
    scope: Scope | None = None
    """With `family`, what is added is shared whatever it is, and nothing private is removed."""
    origin: Literal["owner", "family"] = "owner"
    """`family` implies that scope."""
    speaker: Name | None = None
    words: Text | None = None
    """The request as it was made, which is kept as a segment."""
    id: Id | None = None
    """That segment's id. Sending it again changes nothing."""

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not (self.add or self.remove or self.clear):
            raise ValueError("give add, remove or clear")
        return self


class ListChanged(Wire):
    added: list[ListItem]
    removed: list[ListItem]
    missing: list[str]
    """Asked to be removed, but not on the list."""
