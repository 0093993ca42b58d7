"""What a chat's menu needs beyond other capabilities' words: /find, /cost and buttons."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from annie.core.clients import ContextClient
from annie.core.promise_wording import buttons_for
from annie.core.settings import Settings
from annie.core.wire.fields import MAX_TEXT, Page
from annie.core.wire.models import DayUsage
from annie.core.wire.search import SearchQuery
from annie.core.words import counted, folded_words, telling_words, words
from annie.kernel.answers.evidence import citation_of
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.models.usage import Meter
from annie.kernel.queue.job import Job

_MOST_FOUND = 5
_LONGEST_QUOTE = 240
_LIKELY = 0.5
_COMMAND = re.compile(r"/([a-z]+)(?:\s|$)", re.IGNORECASE)
_USAGE = {"quiet": "Try “/quiet 2h”, “/quiet until Monday” or “/quiet off”."}


def menu_intents(settings: Settings, context: ContextClient, meter: Meter) -> list[Intent]:
    async def find(_said: dict[str, str], job: Job) -> str | Reply | None:
        if not job.message.casefold().startswith("/find"):
            return None  # "Find me a plumber" is work.
        if not (sought := job.message[len("/find") :].strip()):
            return "What shall I look for? For instance: /find boiler"
        telling = telling_words(sought)
        found = await context.search(SearchQuery(q=sought, limit=_MOST_FOUND, now=job.asked_at))
        citations = [
            citation_of(one, sought, job, settings)
            for one in found.results
            if one.confidence >= _LIKELY or telling & set(folded_words(one.text))
        ]
        lines = [
            one.model_copy(update={"quote": _short(one.quote, telling)}).line() for one in citations
        ]
        return Reply("\n\n".join(lines) or "I've heard nothing like that.", citations)

    async def cost(_said: dict[str, str], job: Job) -> str:
        today = job.asked_at.astimezone(settings.zone).date()
        days = (await meter.usage(Page(limit=200))).days
        if not (month := [one for one in days if today.replace(day=1) <= one.day <= today]):
            return "Nothing: I haven't used a language model this month."
        lines = [
            f"Today: {_spent([one for one in month if one.day == today])}.",
            f"This month: {_spent(month)}.",
            f"The cloud model stops at ${settings.daily_budget:.2f} a day."
            if settings.cloud_model or settings.code_paths
            else "No cloud model is set up, and a local one costs nothing.",
        ]
        return "\n".join(lines)

    spending = r"(?:what|how much) (?:have you (?:cost|spent)|do you cost|did you (?:cost|spend))"
    return [
        Intent("find", [r"find(?: .+)?"], find, longest=MAX_TEXT),
        Intent("cost", [r"costs?", rf"{spending}(?: me)?(?: today| this month| so far)?"], cost),
    ]


def unknown_command() -> Intent:
    """The last intent: a command that none took must not be remembered as a statement."""

    async def refuse(_said: dict[str, str], job: Job) -> str | None:
        if not (command := _COMMAND.match(job.message)):
            return None
        usage = _USAGE.get(command[1].lower(), "")
        return f"I didn't understand that, so I did nothing. {usage}".strip()

    return Intent("unknown_command", [r".+"], refuse, ("owner", "family"), MAX_TEXT)


def with_promise_buttons(intents: Sequence[Intent]) -> list[Intent]:
    """Those that list promises also offer a row of buttons for each."""

    async def offering(intent: Intent, said: dict[str, str], job: Job) -> str | Reply | None:
        reply = await intent.handle(said, job)
        if not isinstance(reply, Reply):
            return reply
        buttons = [
            button
            for number, promise in enumerate(reply.items, 1)
            for button in buttons_for(promise, f"{number}. ")
        ]
        return replace(reply, buttons=buttons)

    return [
        replace(intent, handle=partial(offering, intent))
        if intent.name.startswith(("promises_", "today"))
        else intent
        for intent in intents
    ]


def _short(quote: str, telling: set[str]) -> str:
    """The stretch around the first word that was sought."""
    if len(quote) <= _LONGEST_QUOTE:
        return quote
    first = next((word.start for word in words(quote) if word.folded in telling), 0)
    start = quote.rfind(" ", 0, max(first - _LONGEST_QUOTE // 3, 0)) + 1
    end = start + _LONGEST_QUOTE
    return "…" * bool(start) + quote[start:end].rstrip() + "…" * (end < len(quote))


def _spent(usage: list[DayUsage]) -> str:
    calls = sum(one.calls for one in usage)
    tokens = sum(one.input_tokens + one.output_tokens for one in usage)
    dollars = sum(one.cost for one in usage)
    return f"${dollars:.2f} for {counted(calls, 'model call')} ({tokens:,} tokens)"
