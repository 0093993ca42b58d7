"""Who the owner knows and what is due, fetched once for a batch of mail."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from annie.core.mail.letters import Person
from annie.core.wire.entities import OWNER, EntityQuery
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.mail import KeptMail
from annie.core.words import folded_words
from annie.kernel.mail.triage.phrases import undated_words
from annie.kernel.parts import Parts

_FEWEST_SHARED = 2


@dataclass(frozen=True)
class Matter:
    """An open promise or a reminder."""

    words: frozenset[str]
    person: frozenset[str] = frozenset()
    is_owed: bool = False
    """The owner promised it."""

    def is_in(self, said: set[str], sender: set[str]) -> bool:
        is_theirs = bool(self.person) and self.person <= sender
        return len((self.words - sender) & said) + is_theirs >= _FEWEST_SHARED


@dataclass(frozen=True)
class Circle:
    owner: str
    addresses: Mapping[str, str]
    """The owner's own, by account."""
    written_to: frozenset[str] = frozenset()
    threads: frozenset[str] = frozenset()
    """Those that the owner has written in."""
    names: frozenset[frozenset[str]] = frozenset()
    """Of the people in memory, and of those who are paired."""
    matters: Sequence[Matter] = field(default_factory=tuple)

    def is_owner(self, person: Person) -> bool:
        return person.address in self.addresses.values()

    def has_heard_of(self, person: Person) -> bool:
        """By the whole name: not every Priya is the one whom the owner speaks of."""
        return name_key(person.name) in self.names

    def knows(self, person: Person) -> bool:
        return person.address in self.written_to or self.has_heard_of(person)

    def matter_in(self, text: str, sender: Person) -> Matter | None:
        said, name = stems(text), set(folded_words(sender.name))
        found = [matter for matter in self.matters if matter.is_in(said, name)]
        return max(found, key=lambda matter: matter.is_owed, default=None)


def name_key(name: str) -> frozenset[str]:
    return frozenset(folded_words(name)) - {"dr", "mr", "mrs", "ms", "prof"}


def stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in undated_words(text)}


async def circle_for(parts: Parts, batch: Sequence[KeptMail]) -> Circle:
    written_to = await parts.pool.fetch(
        "SELECT DISTINCT address FROM mail_correspondents WHERE address = ANY($1)",
        [mail.sender.address for mail in batch],
    )
    threads = await parts.pool.fetch(
        "SELECT DISTINCT thread FROM mail WHERE box = 'sent' AND thread = ANY($1)",
        [mail.thread for mail in batch],
    )
    people = (await parts.context.entities(EntityQuery(type="person", limit=MAX_PAGE))).entities
    names = [name for one in people if one.id != OWNER for name in (one.name, *one.aliases)]
    names += [one.name for one in await parts.register.everyone() if one.role != "group"]
    promises = [
        Matter(
            frozenset(stems(one.what) - stems(one.verb)),
            name_key(one.with_ or ""),
            one.direction == "by_owner",
        )
        for one in await parts.desk.open(parts.clock.now())
    ]
    reminders = [Matter(frozenset(stems(one.text))) for one in await parts.book.upcoming()]
    return Circle(
        owner=parts.settings.owner,
        addresses={account.name: account.address.lower() for account in parts.accounts.mail()},
        written_to=frozenset(row[0] for row in written_to),
        threads=frozenset(row[0] for row in threads),
        names=frozenset(filter(None, map(name_key, names))),
        matters=[*promises, *reminders],
    )
