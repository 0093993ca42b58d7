"""Forwarding one message on request, after a tap on its card."""

import re
from dataclasses import dataclass, replace
from functools import partial

from annie.core.accounts.account import MailAccount
from annie.core.accounts.trouble import connect_command
from annie.core.background import to_the_end
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.mail import KeptMail
from annie.core.words import folded_text
from annie.kernel.approvals.policy import Verdict
from annie.kernel.intents.registry import Intent
from annie.kernel.mail.reading.finding import Finder
from annie.kernel.mail.reading.people import People
from annie.kernel.mail.reading.questions import NO_ACCOUNT, teller_for
from annie.kernel.mail.reading.store import MailStore
from annie.kernel.mail.reading.wording import FORGED, attached_to
from annie.kernel.mail.replies.courier import SWITCHED_OFF, WHY_ASKED, Outcome
from annie.kernel.mail.rules.asking import have_approved
from annie.kernel.mail.rules.carrier import Carrier
from annie.kernel.mail.rules.orders import Request, read_request
from annie.kernel.mail.rules.terms import recipient_of
from annie.kernel.mail.rules.wrapping import Forward
from annie.kernel.parts import Parts
from annie.kernel.queue.job import GaveUp, Job
from annie.kernel.queue.policy import OWNERS_OWN
from annie.kernel.sharing.post import SEND_MESSAGE
from annie.kernel.supervision.journal import open_journal
from annie.kernel.tools.tool import Tier

_WHOLE = "It goes whole, with all that it quotes."
_WHICH = "Say which one, as in “forward the second to Sam” or “forward Priya's last email to Sam”."


@dataclass(frozen=True)
class Meant:
    """Journalled, so that what the card showed is what goes, whatever mail has come since."""

    mail: str
    recipient: str
    heading: str


class ForwardOnce:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._accounts = parts.accounts
        self._store = MailStore(parts)
        self._finder = Finder(parts)
        self._carrier = Carrier(parts)

    def intents(self) -> list[Intent]:
        phrase = r".*\b(?:forward|fwd|pass) .+"
        return [Intent("mail_forward", [phrase], self._forward, longest=600, resumes=True)]

    async def _forward(self, _said: dict[str, str], job: Job) -> str | None:
        request = read_request(job.message)
        if job.is_overheard or job.kind not in OWNERS_OWN or not request:
            return None
        journal = await open_journal(self._parts.pool, job.task_id)
        if not (meant := journal.recall("forward", Meant)):
            try:
                if not (meant := await self._meant(request, job)):
                    return None
            except Refused as refusal:
                return f"I've forwarded nothing. {refusal}"
            await journal.record("forward", meant)
        key = derived_id("forward once", job.task_id)
        if earlier := await self._carrier.outcome_of(key):
            return _told(earlier, meant, "")
        mail = await self._store.get(meant.mail)
        account = mail and self._accounts.named(mail.account)
        if not mail or not isinstance(account, MailAccount):
            raise GaveUp("I no longer have that mail, so I forwarded nothing.")
        arguments = {"account": account.name, "to": meant.recipient}
        details = [meant.heading, FORGED * mail.is_forged, attached_to(mail), _WHOLE]
        await have_approved(
            self._parts,
            replace(job, name="Forward a mail"),
            "forward_one_mail",
            arguments | ({"text": request.note} if request.note else {}),
            Verdict(Tier.ASK, WHY_ASKED, details=tuple(filter(None, details))),
        )
        forward = Forward(meant.recipient, key, self._parts.clock.now(), request.note)
        outcome, is_whole = await to_the_end(
            self._carrier.carry(mail, account, forward, partial(self._store.get, mail.id))
        )
        how = f" from your {account.name} account" + ", but only its text" * (not is_whole)
        return _told(outcome, meant, how)

    async def _meant(self, request: Request, job: Job) -> Meant | None:
        """None if the words are not about mail."""
        if not (mail := await self._mail(request, job)):
            return None
        account = self._accounts.named(mail.account)
        if self._parts.forbids(SEND_MESSAGE):
            raise Refused(403, SWITCHED_OFF)
        if not (isinstance(account, MailAccount) and account.smtp):
            fix = f"Run `{connect_command(mail.account)}`."
            raise Refused(409, f"Your {mail.account} account has no outgoing server. {fix}")
        if not request.to:
            raise Refused(422, "Say it again with to whom: a name or an address.")
        recipient = await recipient_of(request.to, People(self._parts))
        await self._finder.note_shown(job, [mail])
        heading = teller_for(job, self._parts).heading(mail, with_address=True)
        return Meant(mail.id, recipient, heading)

    async def _mail(self, request: Request, job: Job) -> KeptMail | None:
        words = folded_text(request.it)
        pointed = await self._finder.pointed_at(words, job)
        mail = pointed or (await self._finder.described(words, job, 2)).mail
        if len(mail) > 1 and (pointed or re.search(r"mails\b", words)):
            raise Refused(422, f"I forward one at a time. {_WHICH}")
        if mail:
            return mail[0]
        if request.names_mail:
            unknown = f"I can't find that mail. {_WHICH}"
            raise Refused(404, unknown if self._accounts.mail() else NO_ACCOUNT)
        return None


def _told(outcome: Outcome, meant: Meant, how: str) -> str:
    if outcome.state == "sent":
        return f"I forwarded this to {meant.recipient}{how}.\n{meant.heading}"
    if outcome.state == "unknown":
        raise GaveUp(f"I can't tell if it reached {meant.recipient}, and won't resend it.")
    raise GaveUp(f"I've forwarded nothing. {outcome.reason}")
