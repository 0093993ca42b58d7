"""A draft, in the parts that the owner can name, and how it is shown."""

import re
from dataclasses import dataclass, field

from annie.core.mail.outgoing import Addressee, Outgoing
from annie.core.words import barred, counted

ITEM = "draft:"
"""Begins a draft's id among the `items` of a reply or a message."""
LONGEST_BODY = 6000

_UNREAD = re.compile(r"[^@]*(?:no|do.?not).?reply|mailer-daemon@", re.I)


@dataclass(frozen=True, kw_only=True)
class Letter:
    account: str
    sender: Addressee
    to: tuple[Addressee, ...]
    subject: str
    greeting: str = ""
    body: str = ""
    sign_off: str = ""
    name: str = ""
    postscript: str = ""
    signature: str = ""
    cc: tuple[Addressee, ...] = ()
    bcc: tuple[Addressee, ...] = ()
    answers: str | None = None
    """The id of the mail that it replies to."""
    references: tuple[str, ...] = ()
    quoted: str = ""
    came_from: str = ""
    """Who wrote that mail, if it asked for replies to go elsewhere."""
    earlier: "Letter | None" = field(default=None, compare=False)
    """As it was before the last edit."""

    @property
    def words(self) -> str:
        closing = "\n".join(filter(None, [self.sign_off, self.name]))
        return _paragraphs(self.greeting, self.body, closing, self.postscript)

    @property
    def text(self) -> str:
        """All but the quotation."""
        return _paragraphs(self.words, self.signature)

    @property
    def kind(self) -> str:
        return "reply" if self.answers else "mail"

    @property
    def whom(self) -> str:
        first, *others = [*self.to, *self.cc, *self.bcc]
        more = f" and {counted(len(others), 'other')}" if others else ""
        return f"{first.shown_name or first.address}{more}"

    def outgoing(self) -> Outgoing:
        return Outgoing(
            sender=self.sender,
            to=self.to,
            cc=self.cc,
            bcc=self.bcc,
            subject=self.subject,
            text=_paragraphs(self.text, self.quoted),
            references=self.references,
        )

    def headings(self) -> list[str]:
        lists = {"To": self.to, "Cc": self.cc, "Bcc": self.bcc}
        named = [f"{name}: {', '.join(map(str, its))}" for name, its in lists.items() if its]
        return [f"From: {self.sender.address}", *named, f"Subject: {self.subject or '(none)'}"]

    def remarks(self) -> list[str]:
        diverted = f"The mail came from {self.came_from}, but asks for replies at another address."
        remarks = {
            "Their mail is quoted below it.": self.quoted,
            diverted: self.came_from,
            "It looks as if nobody reads that address.": _UNREAD.match(self.to[0].address),
        }
        return [remark for remark, holds in remarks.items() if holds]

    def lines(self) -> list[str]:
        return [*self.headings(), *barred(self.text), *self.remarks()]


@dataclass(frozen=True)
class Draft:
    id: str
    letter: Letter
    version: int
    filed: int
    """The version that the Drafts folder shows."""
    task_ids: list[str]
    may_have_gone: bool

    @property
    def item(self) -> str:
        """List it in a reply's `items`, and "change…" and "send it" then mean this draft."""
        return f"{ITEM}{self.id}"

    def shown(self, *remarks: str) -> str:
        letter = self.letter
        opening = f"A {letter.kind} to {letter.whom}, from your {letter.account} account:"
        if self.may_have_gone:
            ending = "I tried to send it, and can't tell whether it went."
        elif letter.body:
            ending = "Nothing has been sent. Say “send it”, or tell me what to change."
        else:
            ending = "What shall it say? Start with “say…”."
        return "\n".join([opening, *letter.lines(), *remarks, ending])


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
