"""Making a draft in the owner's register. Any part may; only an approval sends one.

Show it with `Reply(draft.shown(), items=[draft.item])`, or put that item in a message's `items`.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from annie.core.accounts.account import MailAccount
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.mail.outgoing import LONGEST_SUBJECT, Addressee, one_line
from annie.core.wire.mail import KeptMail
from annie.kernel.accounts.ledger import Ledger
from annie.kernel.mail.reading.store import MailStore
from annie.kernel.mail.replies.answering import answered_at, as_reply, to_everyone
from annie.kernel.mail.replies.lessons import LessonBook
from annie.kernel.mail.replies.letter import Draft, Letter
from annie.kernel.mail.replies.store import DraftStore
from annie.kernel.mail.replies.style import Style, style_of
from annie.kernel.parts import Parts

_LEARNED_FROM = 200
_CORRESPONDED = """
    SELECT account FROM mail WHERE account = ANY($1) AND (sender = $2
        OR (box = 'sent' AND content->'to' @> jsonb_build_array(jsonb_build_object('address', $2))))
    GROUP BY account ORDER BY bool_or(box = 'sent') DESC, max(arrived_at) DESC
"""


class Drafts:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._accounts = parts.accounts
        self._mail = MailStore(parts)
        self.store = DraftStore(parts.pool, parts.clock)
        self.lessons = LessonBook(parts.pool, parts.clock)

    async def write(
        self,
        key: str,
        to: Sequence[Addressee],
        subject: str,
        body: str,
        *,
        account: str | None = None,
        task_id: str | None = None,
    ) -> Draft:
        """One `key` makes one draft. `body` has no greeting or sign-off. Raises `Refused`."""
        letter, _ = await self.blank(to, subject, account)
        return await self.keep(key, replace(letter, body=body), [task_id] if task_id else [])

    async def blank(
        self, to: Sequence[Addressee], subject: str, account: str | None
    ) -> tuple[Letter, Style]:
        """With no `account`, the likeliest."""
        if not to:
            raise Refused(422, "A mail needs someone to go to.")
        sender = self.account(account or next(iter(await self.accounts_for(to[0])), ""))
        style = await self.style(sender.name, to[0])
        letter = Letter(
            account=sender.name,
            sender=Addressee(sender.address, style.sender_name),
            to=tuple(to),
            subject=one_line(subject)[:LONGEST_SUBJECT],
            greeting=style.greeting if len(to) == 1 or not style.greeting else "Hello all,",
            sign_off=style.sign_off,
            name=style.name,
            signature=style.signature,
        )
        return letter, style

    async def blank_reply(self, mail: KeptMail, account: str | None = None) -> tuple[Letter, Style]:
        letter, style = await self.blank(answered_at(mail), "", account or mail.account)
        return as_reply(letter, mail, self._parts.settings.zone), style

    async def with_everyone(self, letter: Letter) -> Letter:
        if not (mail := await self.original(letter)):
            raise Refused(409, "I no longer have a mail that this answers, so name each to cc.")
        own = [one.address.lower() for one in self._accounts.mail()]
        return to_everyone(letter, mail, [*own, mail.headers.get("delivered-to", "").lower()])

    async def original(self, letter: Letter) -> KeptMail | None:
        return await self._mail.get(letter.answers) if letter.answers else None

    async def keep(self, key: str, letter: Letter, task_ids: Sequence[str]) -> Draft:
        await Ledger(self._parts).follow_file()
        return await self.store.add(id_for(key), letter, task_ids)

    async def style(self, account: str, to: Addressee) -> Style:
        sent = await self._mail.recent("sent", account, _LEARNED_FROM)
        lessons = await self.lessons.lessons(account, to.address)
        owner = self._parts.settings.owner_name or ""
        return await asyncio.to_thread(style_of, sent, to, owner, lessons)

    def account(self, name: str) -> MailAccount:
        if isinstance(found := self._accounts.named(name), MailAccount):
            return found
        have = ", ".join(f"“{one.name}”" for one in self._accounts.mail())
        if not have:
            raise Refused(409, "No mail account is connected. Add one with `annie connect`.")
        raise Refused(404, f"I have no mail account called “{name}”, only {have}.")

    async def accounts_for(self, to: Addressee) -> list[str]:
        """Those that have corresponded with them, likeliest first, or else all that can send."""
        accounts = self._accounts.mail()
        names = [one.name for one in accounts if one.smtp] or [one.name for one in accounts]
        rows = await self._parts.pool.fetch(_CORRESPONDED, names, to.address.lower())
        return [row["account"] for row in rows] or names


def id_for(key: str) -> str:
    return derived_id("draft", key)
