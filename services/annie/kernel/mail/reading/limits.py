"""Orders to change the mailbox. Kept as remarks, they would seem to have been carried out."""

import re

from annie.kernel.intents.registry import Intent
from annie.kernel.mail.reading.asking import MAIL
from annie.kernel.mail.reading.finding import Finder
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

_ONLY_READS = (
    "I can't do that: I mark, move and delete nothing in your mailbox, and unsubscribe from "
    "nothing. Use your mail program. I can “archive mail from…” a sender, which keeps it out of "
    "the digest, or “forget” my own copy."
)
_ORDERS = (
    r"mark (?P<it>.+?)(?: as)? (?:read|unread|spam|junk)",
    r"(?:delete|trash|bin|empty|clear(?: out)?|star|flag|block) (?P<it>.+)",
    r"move (?P<it>.+) (?:in)?to (?:the |my )?(?:trash|bin|spam|junk|.+ folder)",
    r"unsubscribe(?: me)?(?: from (?P<sender>.+))?",
)
_MAIL_ITSELF = re.compile(
    rf"(?:(?!about |to |reminder|note|draft)\S+ ){{0,4}}(?:{MAIL}|inbox)(?: (?:from|about) .+)?"
)


def limit_intent(parts: Parts) -> Intent:
    accounts, finder = parts.accounts, Finder(parts)

    async def decline(said: dict[str, str], job: Job) -> str | None:
        if not accounts.mail():
            return None
        it = said.get("it") or "that"
        is_mail = _MAIL_ITSELF.fullmatch(it) or await finder.pointed_at(it, job)
        if not is_mail and said.get("sender"):
            is_mail = (await finder.described(f"mail from {said['sender']}", job, 1)).mail
        return _ONLY_READS if is_mail else None

    return Intent("mail_unchanged", _ORDERS, decline)
