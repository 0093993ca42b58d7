"""A model's promise to remind is worth only the row behind it."""

import re

from annie.core.words import folded_words, telling_words
from annie.kernel.queue.job import Job
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.reminders.wording import described

_UNDERTAKES = re.compile(
    r"\bI(?:['’]ll| will| shall|['’]m going to)(?: \w+){0,3}? "
    r"(?:(?:remind|ping|nudge|alert|notify|message|text|wake) you"
    r"|let you know (?:at|in|on|tomorrow)|check (?:in|back)"
    r"|(?:set|send you) an? (?:reminder|alarm))"
    r"|\b(?:reminder|alarm)(?: is| has been|['’]s)? (?:set|scheduled)"
    r"|\bI(?:['’]ve| have)? (?:set|scheduled|added|created) (?:an?|the|your) (?:reminder|alarm)",
    re.IGNORECASE,
)
_NONE_SET = "(No reminder is set. To set one, say “remind me to …”, and when.)"


async def reminder_notice(reply: str, job: Job, book: ReminderBook) -> str | None:
    """What is really set, if the reply undertakes to remind and no tool was called."""
    if not _UNDERTAKES.search(reply):
        return None
    spoken_of = set(folded_words(f"{job.message} {reply}"))
    for reminder in await book.upcoming() if job.origin == "owner" else []:
        telling = telling_words(reminder.text)
        if 2 * len(telling & spoken_of) > len(telling):
            return f"(Already set: {described(reminder, job.asked_at, book.zone)}.)"
    return _NONE_SET
