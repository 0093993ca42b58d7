"""A note on its way: as a mail draft, as a card for a paired chat, or as links to send by hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from annie.core.errors import Refused
from annie.core.mail.outgoing import Addressee
from annie.core.wire.people import Person
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.intents.sharing import Sharing
from annie.kernel.mail.replies.chat.contacts import Contacts
from annie.kernel.mail.replies.drafts import Drafts
from annie.kernel.occasions.company import name_of, names_of
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job
from annie.kernel.sharing.links import ready_links
from annie.kernel.sharing.post import SEND_MESSAGE


@dataclass(frozen=True)
class Note:
    key: str
    """One key makes one draft, however often its button is tapped."""
    subject: str
    words: str
    is_pressing: bool = False
    """A chat is read sooner than a mail."""


class Writer:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._accounts = parts, parts.accounts
        self._drafts, self._contacts = Drafts(parts), Contacts(parts)
        self._sharing = Sharing(
            parts.settings, parts.pool, parts.context, parts.post, parts.approvals
        )

    def resumption(self) -> Intent:
        """The chat that waits for the approval may have said anything, such as "yes"."""

        async def resume(_said: dict[str, str], job: Job) -> Reply | None:
            return None if job.is_live else await self._sharing.resume(job)

        return Intent("offer_send", [".+"], resume, longest=1000, resumes=True)

    async def addressed(self, people: Sequence[Addressee]) -> list[Addressee]:
        """A name gains an address only if it fits exactly one in the owner's mail."""
        found = [[one] if one.address else await self._contacts.called(one.name) for one in people]
        return [its[0] if len(its) == 1 else one for one, its in zip(people, found, strict=True)]

    async def write(self, people: Sequence[Addressee], note: Note, job: Job) -> Reply:
        known = await self.addressed(people)
        by_mail = bool(known and self._accounts.mail()) and all(one.address for one in known)
        if (note.is_pressing or not by_mail) and (person := await self._paired(people, job)):
            return await self._sharing.pass_on(note.words, person, job)
        if not by_mail:
            return Reply(await self._by_hand(known, note))
        try:
            draft = await self._drafts.write(
                note.key, known, note.subject, note.words, task_id=job.task_id
            )
        except Refused as refusal:
            return Reply(str(refusal))
        await self._drafts.store.mention(draft, job.task_id)
        return Reply(draft.shown(), items=[draft.item])

    async def _paired(self, people: Sequence[Addressee], job: Job) -> Person | None:
        if self._parts.forbids(SEND_MESSAGE) or len(people) != 1:
            return None
        paired = await self._parts.post.reachable(people[0].name, job)
        return paired[0] if len(paired) == 1 else None

    async def _by_hand(self, people: Sequence[Addressee], note: Note) -> str:
        unknown = [one for one in people if not one.address]
        if not people:
            why = "The event doesn't say who is waiting."
        elif not unknown:
            why = "No mail account is connected."
        elif several := await self._contacts.called(unknown[0].name):
            why = f"{name_of(unknown[0])} could be {' or '.join(map(str, several[:4]))}."
        else:
            why = f"I know no address for {names_of(unknown)}."
        links = ready_links(people[0].address if len(people) == 1 else "", note.words)
        return f"{why} Here it is, ready for you to send:\n│ {note.words}\n\n{links}"
