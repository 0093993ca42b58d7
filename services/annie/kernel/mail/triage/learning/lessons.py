"""What the owner's corrections teach, for each account. Every lesson can be taken back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.mail.letters import Mail
from annie.core.wire.messages import Button
from annie.core.wire.triage import Correction, Lesson, Pile
from annie.kernel.mail.triage.phrases import bare_subject, undated_words
from annie.kernel.mail.triage.piles import Placed
from annie.kernel.mail.triage.wording import inert
from annie.kernel.parts import Parts

MOST_LESSONS = 1000
_WORDS_OF_A_KIND = 3
_ENOUGH_FOR_THE_SENDER = {"stranger": 1, "machine": 2, "known": 3}
"""Corrections alike. Missing what a friend asks costs more than seeing one notice too many."""


@dataclass(frozen=True)
class Reach:
    covers: str
    traits: Sequence[str] = ()
    only_lifts: bool = False
    """It takes mail out of the archive, and leaves alone what needs the owner."""


def lesson_id(task_id: str | None, place: int) -> str:
    return derived_id("lesson", task_id, place)


def undo_button(lesson: str) -> Button:
    return Button(label="Undo", says=f"unlearn lesson {lesson}")


def traits_of(mail: Mail) -> list[str]:
    address, subject = mail.sender.address, bare_subject(mail.subject)
    traits = [f"sender:{address}", f"sender:{mail.sender.domain}"]
    traits.append(f"kind:{derived_id(address, undated_words(subject)[:_WORDS_OF_A_KIND])}")
    if mail.is_bulk:
        # A mailing service makes a new List-Id for each campaign; only a discussion's is lasting.
        named = "list-post" in mail.headers and re.search("<.+>", mail.headers.get("list-id", ""))
        traits.append(f"list:{derived_id(named[0] if named else address)}")
    return traits


def sender_reach(name: str, addresses: Sequence[str]) -> Reach:
    where = "" if name in addresses else f" ({inert(', '.join(addresses), 100)})"
    return Reach(f"all mail from {inert(name)}{where}", [f"sender:{one}" for one in addresses])


def reach_of(mail: Placed, correction: Correction, earlier: int) -> Reach:
    """`earlier` counts the same correction of other mail from its sender."""
    shown, traits = mail.sorted, {trait.partition(":")[0]: trait for trait in mail.traits}
    name, subject = inert(shown.sender), inert(bare_subject(shown.subject))
    if correction.reach == "message" or not (traits and shown.address):
        return Reach("only this message")
    if correction.reach == "sender":
        return sender_reach(shown.sender, [shown.address])
    if mail.writer == "known" and correction.pile == "archive":
        return Reach("only this message")
    if "list" in traits and mail.writer != "known":
        return Reach(f"the mailing that {name} wrote to you in", [traits["list"]])
    if earlier + 1 >= _ENOUGH_FOR_THE_SENDER[mail.writer]:
        return sender_reach(shown.sender, [shown.address])
    return Reach(f"mail from {name} with a subject like “{subject}”", [traits["kind"]])


class Lessons:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool

    async def correct(self, lesson: str, mail: Placed, correction: Correction) -> Reach:
        shown = mail.sorted
        earlier = await self._pool.fetchval(
            "SELECT count(DISTINCT mail) FROM mail_lessons "
            "WHERE account = $1 AND sender = $2 AND pile = $3 AND mail <> $4",
            *(shown.account, shown.address, correction.pile, shown.id),
        )
        only_lifts = (shown.pile, correction.pile) == ("archive", "worth_knowing")
        reach = replace(reach_of(mail, correction, earlier), only_lifts=only_lifts)
        sender = None if correction.reach == "message" else shown.address
        await self._add(lesson, [shown.account], reach, correction.pile, shown.id, sender)
        return reach

    async def teach(self, lesson: str, accounts: Sequence[str], reach: Reach, pile: Pile) -> None:
        await self._add(lesson, accounts, reach, pile, None, None)

    async def listed(self) -> list[Lesson]:
        """Those that hold for more than one message and are not overruled, the newest first."""
        rows = await self._pool.fetch(
            "SELECT id, array_agg(account ORDER BY account) AS accounts, covers, pile, at "
            "FROM mail_lessons lesson WHERE traits <> '{}' AND NOT EXISTS ("
            "SELECT FROM mail_lessons later WHERE later.seq > lesson.seq "
            "AND (later.account, later.traits) = (lesson.account, lesson.traits)"
            ") GROUP BY id, covers, pile, at "
            "ORDER BY max(seq) DESC"
        )
        zone = self._parts.settings.zone
        return [Lesson(**dict(row) | {"at": row["at"].astimezone(zone)}) for row in rows]

    async def unlearn(self, lessons: Sequence[str]) -> list[str]:
        """What they covered. Whatever held before them holds again."""
        return await self._delete("id = ANY($1)", lessons)

    async def unlearn_senders(self, accounts: Sequence[str], addresses: Sequence[str]) -> list[str]:
        return await self._delete(
            "account = ANY($1) AND (sender = ANY($2) OR traits && $3)",
            *(accounts, addresses, [f"sender:{one}" for one in addresses]),
        )

    async def _delete(self, where: str, *values: object) -> list[str]:
        rows = await self._pool.fetch(
            f"DELETE FROM mail_lessons WHERE {where} RETURNING covers", *values
        )
        return list(dict.fromkeys(row[0] for row in rows))

    async def _add(
        self,
        lesson: str,
        accounts: Sequence[str],
        reach: Reach,
        pile: Pile,
        mail: str | None,
        sender: str | None,
    ) -> None:
        await self._pool.execute(
            "DELETE FROM mail_lessons lesson WHERE traits = '{}' "
            "AND NOT EXISTS (SELECT FROM mail WHERE mail.id = lesson.mail)"
        )
        held = "SELECT count(DISTINCT id) FROM mail_lessons WHERE traits <> '{}'"
        if reach.traits and await self._pool.fetchval(held) >= MOST_LESSONS:
            raise Refused(429, f"I hold {MOST_LESSONS} lessons about mail. Take one back first.")
        await self._pool.execute(
            "INSERT INTO mail_lessons (id, account, mail, sender, traits, pile, covers, at, "
            "only_lifts) SELECT $1, name, $3, $4, $5, $6, $7, $8, $9 FROM accounts "
            "WHERE name = ANY($2) ON CONFLICT DO NOTHING",
            *(lesson, accounts, mail, sender, reach.traits, pile, reach.covers),
            *(self._parts.clock.now(), reach.only_lifts),
        )
        self._parts.audit.glance(Creature.PELICAN).finish(
            "mail_corrected",
            "learned",
            "The owner put mail on the pile {pile}; it holds for {reach}.",
            pile=pile,
            reach=next(iter(reach.traits), "message").partition(":")[0],
        )
