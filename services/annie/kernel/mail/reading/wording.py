"""Saying who wrote what, and when. Their words never pass for hers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from annie.core.dates.saying import when
from annie.core.wire.mail import KeptMail
from annie.core.words import sentences, telling_words
from annie.kernel.mail.triage.phrases import unwrapped
from annie.kernel.mail.triage.wording import inert

_AT_FIRST, _AT_MOST = 1500, 7500
_STEM = 4
_GREETING = re.compile(r"(?:hi|hello|hey|dear|good \w+)\b.{0,40}[,!]$|\S+,$", re.I)
FORGED = "Your mail server says that it is not from whom it claims."


@dataclass(frozen=True)
class Teller:
    now: datetime
    zone: ZoneInfo
    names_accounts: bool = False
    names_attachments: bool = False

    def heading(self, mail: KeptMail, *, with_address: bool = False) -> str:
        person = mail.sender if mail.box == "inbox" else next(iter(mail.to), mail.sender)
        address = f" ({inert(person.address)})" * bool(with_address and person.name)
        who = f"{'You to ' * (mail.box == 'sent')}{inert(person.called, 40)}{address}"
        account = f" ({mail.account})" * self.names_accounts
        at = when(mail.arrived_at, self.now, self.zone)
        return f"{who}, {at}{account}: “{inert(mail.subject, 80) or 'no subject'}”"

    def listed(self, mail: Sequence[KeptMail], about: str, total: int) -> str:
        if total == 1:
            return self._brief(mail[0], about, 400)
        lines = [f"{n}. {self._brief(one, about, 160)}" for n, one in enumerate(mail, 1)]
        newest = f". The newest {len(mail)}" * (total > len(mail))
        return "\n".join([f"{total:,} messages{newest}:", *lines])

    def read_out(self, mail: KeptMail) -> str:
        first, rest = _cut(mail.told, _AT_FIRST)
        lines = [
            self.heading(mail, with_address=True),
            FORGED * mail.is_forged,
            _barred(first) or "It has no text.",
            "There is more. Say “read the rest”." * bool(rest),
            f"{attached_to(mail)} I haven't opened that." * bool(mail.attachments),
        ]
        return "\n".join(filter(None, lines))

    def _brief(self, mail: KeptMail, about: str, longest: int) -> str:
        lines = [
            f"{self.heading(mail)}{f'. {FORGED}' * mail.is_forged}",
            _barred(inert(gist(mail, about), longest)),
            attached_to(mail) * self.names_attachments,
        ]
        return "\n".join(filter(None, lines))


def attached_to(mail: KeptMail) -> str:
    names = ", ".join(inert(one.name or one.kind, 40) for one in mail.attachments[:10])
    return names and f"Attached: {names}."


def the_rest(mail: KeptMail) -> str:
    rest, beyond = _cut(_cut(mail.told, _AT_FIRST)[1], _AT_MOST)
    ending = "\nIt goes on. Your mail program has the whole of it." * bool(beyond)
    return _barred(rest) + ending if rest else "That was all of it."


def gist(mail: KeptMail, about: str) -> str:
    """From the first sentence that bears most on the subject."""
    said = sentences(unwrapped(mail.told))
    said = said[len(said) > 1 and bool(_GREETING.match(said[0])) :]
    sought = _stems(about)
    beyond_subject = sought - _stems(mail.subject)
    scores = [(len(beyond_subject & own), len(sought & own)) for own in map(_stems, said)]
    return " ".join(said[scores.index(max(scores)) :]) if said else ""


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in telling_words(text)}


def _cut(text: str, longest: int) -> tuple[str, str]:
    """At the end of a line or a sentence, if one is near."""
    if len(text) <= longest:
        return text, ""
    ends = (text.rfind(mark, longest // 2, longest) + 1 for mark in ("\n\n", ". ", "\n", " "))
    end = next(filter(None, ends), longest)
    return text[:end].strip(), text[end:].strip()


def _barred(text: str) -> str:
    return "\n".join(f"│ {inert(line, _AT_MOST)}".rstrip() for line in text.splitlines())
