"""The listening level in words."""

import re
from functools import partial
from zoneinfo import ZoneInfo

from annie.core.listening.asking import KEEP_THAT, LASTS, PAUSE, POLITELY
from annie.core.listening.levels import WITHHOLDING, strictness
from annie.core.wire.listening import Level
from annie.kernel.intents.registry import Intent
from annie.kernel.listening.keeper import Levels
from annie.kernel.listening.powers import NOT_BY_EAR
from annie.kernel.outbox.quiet import quiet_until
from annie.kernel.queue.job import Job

_SWITCH = r"(?:(?:switch|go|change|set listening|set the level)(?: back)?(?: (?:in)?to)? )"
_HOW_LONG = re.compile(r"\b(?:for|until|till|\d+ ?[hm]|today|tonight)\b.*", re.IGNORECASE)
_UNCLEAR = "I couldn't tell for how long, so it holds until you change it. "


def listening_intents(levels: Levels, zone: ZoneInfo) -> list[Intent]:
    async def order(level: Level, said: dict[str, str], job: Job) -> str:
        now = (job.said_at if level == "paused" else job.created_at).astimezone(zone)
        length = _HOW_LONG.search(job.message)
        until = quiet_until(length[0], now) if length else None
        if job.is_overheard and level != "paused":
            present = (await levels.at(now)).level
            if strictness(level) <= strictness(present):
                return await show(said, job) if level == present else NOT_BY_EAR
        listening = await levels.order(level, until, job.said_at)
        return _UNCLEAR * bool(length and not until and level != "full") + listening.description

    async def show(_said: dict[str, str], job: Job) -> str:
        return (await levels.at(job.created_at)).description

    async def keep_that(_said: dict[str, str], job: Job) -> str | None:
        """When voice has something to keep, it sends that instead."""
        if not job.is_overheard:
            return None
        is_filtering = (await levels.at(job.said_at)).level in WITHHOLDING
        return "I'm holding no words of yours." if is_filtering else "I have it already."

    def setting(level: Level, *phrases: str) -> Intent:
        named = rf"{_SWITCH}(?:the )?{level}(?: mode| listening)?|{level} (?:mode|listening)"
        phrases = tuple(f"(?:{one}){LASTS}" for one in (named, *phrases))
        return Intent(f"listening_{level}", phrases, partial(order, level))

    return [
        Intent("listening_paused", [POLITELY + PAUSE], partial(order, "paused")),
        setting(
            "full",
            r"(?:you can )?(?:resume|start|continue|go back to) (?:listening|recording)(?: again)?",
            r"(?:you can )?listen (?:again|fully|normally|in full|to everything)(?: now)?",
            r"resume|unpause",
        ),
        setting("background", r"listen in the background"),
        setting("selective", r"listen selectively|keep only logistics"),
        Intent(
            "listening_level",
            [r"are you (?:still )?listening|(?:what(?:'s| is) (?:your|the) )?listening level"],
            show,
        ),
        Intent("listening_keep", [KEEP_THAT], keep_that),
    ]
