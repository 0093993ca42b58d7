"""Orders about a sender: "always show me mail from the school"."""

import re
from dataclasses import replace
from functools import partial
from typing import Literal

from annie.core.errors import Refused
from annie.core.wire.triage import Pile
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.reading.asking import MAIL
from annie.kernel.mail.triage.learning.grammar import IMPORTANT, IS, ISNT, JUNK, WORTH
from annie.kernel.mail.triage.learning.lessons import Lessons, lesson_id, sender_reach, undo_button
from annie.kernel.mail.triage.learning.senders import senders_called
from annie.kernel.mail.triage.references import account_called, is_a_question, mail_meant
from annie.kernel.mail.triage.wording import PILES, inert
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

Order = Pile | Literal["unarchived", "usual"]

# One message is "the email from Priya".
_FROM = (
    rf"(?!the {MAIL}(?<!s) from)(?:all |any |the |all the )?"
    r"(?:(?P<account>(?!the |that |this )\S+) )??"
    rf"(?:{MAIL}|anything|everything|newsletters?) from (?P<who>.+?)"
)
_WHOSE = rf"(?P<who>(?!this |that |these |those |the {MAIL}|my {MAIL})\S+(?: \S+){{0,3}}?) {MAIL}"
_IN = (
    r"(?: (?:in|at|on) (?:my )?(?P<place>\S+)(?: (?:account|inbox|e?mail))?)?"
    r"(?: from now on| in future| again| any ?more)?"
)
_SHOW = r"(?:show(?:ing)?(?: me)?|tell(?:ing)? me about|bother(?:ing)? me with|flag(?:ging)?)"
_NEVER = r"(?:never|don't|do not|don't ever|stop)"
_PHRASES: dict[Order, tuple[str, ...]] = {
    "needs_you": (
        rf"(?:always {_SHOW}|i always want to (?:see|know about|hear about)|prioriti[sz]e) {{}}",
        r"{} (?:always )?(?:needs? (?:me|my attention)|matters?)",
        rf"{{}}{IS} (?:always )?{IMPORTANT}",
        rf"(?:always )?(?:treat|mark|flag) {{}} as {IMPORTANT}",
    ),
    "unarchived": (rf"{_NEVER} (?:archiv(?:e|ing)|hid(?:e|ing)) {{}}",),
    "worth_knowing": (
        rf"{{}}{IS} (?:always )?{WORTH}",
        r"{} (?:never needs?|(?:doesn't|don't|does not|do not) need) me",
    ),
    "archive": (
        r"(?:always )?(?:archive|ignore|mute|hide) {}",
        rf"{{}}(?:{ISNT} {IMPORTANT}|{IS} (?:always )?{JUNK}| can be archived)",
        rf"(?:{_NEVER} {_SHOW}|i (?:don't|do not|never) (?:care about|(?:want|need) to see)) {{}}",
    ),
    "usual": (r"(?:sort|treat) {} (?:as usual|normally|as before)",),
}
_THEM = ("him", "her", "them", "this sender", "that sender")
_UNKNOWN = "I have no mail from anyone of that name. Say it with their address."


class Teaching:
    def __init__(self, parts: Parts, lessons: Lessons) -> None:
        self._parts = parts
        self._lessons = lessons
        self._accounts = parts.accounts

    def intents(self) -> list[Intent]:
        whose = rf"(?=.*(?:always|never|'s {MAIL}|mails))"  # "The school email" is one message.
        return [
            Intent(
                f"mail_sender_{order}",
                [
                    f"{lead}(?:from now on |in future )?{phrase.replace('{}', sender)}{_IN}"
                    for lead, sender in (("", _FROM), (whose, _WHOSE))
                    for phrase in phrases
                ],
                partial(self._teach, order),
            )
            for order, phrases in _PHRASES.items()
        ]

    async def _teach(self, order: Order, said: dict[str, str], job: Job) -> str | Reply | None:
        place = said.get("account") or said["place"]
        account = account_called(place, self._accounts) if place else None
        accounts = [account] if account else [one.name for one in self._accounts.mail()]
        if is_a_question(job) or not accounts or (place and not account):
            return None
        if not (senders := await self._senders(said["who"], accounts, job)):
            return _UNKNOWN if re.search(r"(?i)mails? from\b", job.message) else None
        if len(senders) > 1:
            names = " or ".join(inert(name, 40) for name in list(senders)[:4])
            return f"Do you mean {names}? Say it again with the whole name, or the address."
        [(name, addresses)] = senders.items()
        if order == "usual":
            await self._lessons.unlearn_senders(accounts, addresses)
            return f"I'll judge mail from {inert(name)} for myself again."
        pile: Pile = "worth_knowing" if order == "unarchived" else order
        reach = replace(sender_reach(name, addresses), only_lifts=order == "unarchived")
        try:
            await self._lessons.teach(lesson := lesson_id(job.task_id, 0), accounts, reach, pile)
        except Refused as refusal:
            return str(refusal)
        where = f", in “{account}”" * bool(account)
        text = f"From now on, {reach.covers} {PILES[pile]}{' at least' * reach.only_lifts}{where}."
        return Reply(text, buttons=[undo_button(lesson)])

    async def _senders(self, words: str, accounts: list[str], job: Job) -> dict[str, list[str]]:
        if words not in _THEM:
            return await senders_called(self._parts.pool, words, job.message, accounts)
        meant = await mail_meant(self._parts, "that", job)
        return (
            {} if isinstance(meant, str) else {m.sorted.sender: [m.sorted.address] for m in meant}
        )
