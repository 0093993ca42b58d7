"""Which mail the owner means to answer."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta

from annie.core.errors import Refused
from annie.core.mail.outgoing import Addressee
from annie.core.wire.mail import KeptMail
from annie.core.words import folded_text
from annie.kernel.conversation.turns import last_list, last_reply
from annie.kernel.mail.reading.store import COLUMNS, MailStore, kept
from annie.kernel.mail.replies.chat.contacts import Contacts, could_be_name
from annie.kernel.mail.replies.chat.questions import Unclear
from annie.kernel.mail.replies.phrases.order import Order
from annie.kernel.parts import Parts
from annie.kernel.promises.references import described_by, pointed_at
from annie.kernel.queue.job import Job

MAIL = "mail"
_NOUN = r"(?:e-?mail|mail|message|note|one|thread)"
_NEWEST = r"(?:last|latest|newest|most recent)"
_THAT = re.compile(rf"|her|him|them|it|(?:that|this|the|her|his|their)(?: {_NOUN})?", re.I)
_LATEST = re.compile(rf"(?:the|my) {_NEWEST} e?-?mail", re.I)
_ABOUT = r"(?:,? (?:about|regarding|re|on) (?P<about>.+))?"
_DESCRIBED = [
    re.compile(form, re.I)
    for form in (
        rf"(?:the|that|this) (?:{_NEWEST} )?{_NOUN}(?: from (?P<who>.+?))?{_ABOUT}",
        rf"(?P<who>.+?)['’]s?(?: {_NEWEST})?(?: (?P<about>.+?))?? {_NOUN}",
        rf"(?:the|that) (?P<either>.+) {_NOUN}",
        rf"(?P<who>.+?)(?:['’]s?(?: {_NEWEST})? {_NOUN})?{_ABOUT}",
    )
]
_LIST_LASTS = timedelta(hours=24)
_AS_RECENT = timedelta(days=7)
_SEARCHED = 200


class Finder:
    def __init__(self, parts: Parts) -> None:
        self._pool = parts.pool
        self._mail = MailStore(parts)
        self._contacts = Contacts(parts)

    async def just_shown(self, job: Job) -> list[KeptMail]:
        last = await last_reply(self._pool, job.session)
        return await self._mail.these(last.items) if last else []

    async def meant(self, order: Order, job: Job, settled: Mapping[str, str]) -> KeptMail | None:
        """None if the words name no mail. Raises `Unclear` if they fit several people's."""
        if MAIL in settled:
            if mail := await self._mail.get(settled[MAIL]):
                return mail
            raise Refused(404, "I no longer have that mail.")
        found = await self._fitting(order, job)
        if len(found) > 1:
            raise Unclear("Which one shall I answer?", MAIL, {m.id: _label(m) for m in found})
        return next(iter(found), None)

    async def _fitting(self, order: Order, job: Job) -> list[KeptMail]:
        if _THAT.fullmatch(order.target):
            return await self.just_shown(job)
        if _LATEST.fullmatch(order.target):
            return await self._mail.recent("inbox", None, 1)
        listed = await last_list(self._pool, job.session, job.created_at - _LIST_LASTS)
        place = re.sub(r" e? ?mail$", "", folded_text(order.target))
        if (pointed := pointed_at(place, listed)) is not None:
            return await self._mail.these(pointed)
        said = next(filter(None, (one.fullmatch(order.target) for one in _DESCRIBED)), None)
        if not said:
            return []
        who, about, either = (said.groupdict().get(n) or "" for n in ("who", "about", "either"))
        found = await self._from(who or either, about) or await self._from("", either)
        found = [
            one for one in found if one.account.lower() == (order.account or "").lower()
        ] or found
        shown = {one.id for one in await self.just_shown(job)}
        if len({one.sender.address for one in found}) == 1:
            found = [one for one in found if one.id in shown] or found
        return _newest_of_each(found)

    async def _from(self, who: str, about: str) -> list[KeptMail]:
        if not (could_be_name(who) if who else about):
            return []
        senders = [one.address.lower() for one in await self._contacts.called(who)] if who else None
        rows = await self._pool.fetch(
            f"SELECT {COLUMNS} FROM mail WHERE box = 'inbox' AND ($1::text[] IS NULL "
            "OR sender = ANY($1)) ORDER BY arrived_at DESC, seq DESC LIMIT $2",
            *(senders, _SEARCHED),
        )
        mail = [one for one in map(kept, rows) if not one.is_forged]
        if about:
            meant = described_by(about, {one.id: one.subject for one in mail})
            meant = meant or described_by(about, {one.id: one.body[:1000] for one in mail})
            mail = [one for one in mail if one.id in meant]
        return [one for one in mail if not one.is_automatic] or mail


def _newest_of_each(mail: Sequence[KeptMail]) -> list[KeptMail]:
    """Of each sender, and of each account that this sender has lately written to."""
    newest: dict[str, KeptMail] = {}
    each: dict[tuple[str, str], KeptMail] = {}
    for one in mail:
        if newest.setdefault(one.sender.address, one).arrived_at - one.arrived_at < _AS_RECENT:
            each.setdefault((one.sender.address, one.account), one)
    return list(each.values())


def _label(mail: KeptMail) -> str:
    sender = Addressee(mail.sender.address, mail.sender.name)
    return f"{sender}, “{mail.subject[:80]}” ({mail.account})"
