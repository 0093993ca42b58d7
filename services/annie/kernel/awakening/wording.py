"""What code says of a page. All of it is plain and true."""

from collections.abc import Sequence
from datetime import datetime

from annie.core.dates.saying import day_gone
from annie.core.settings import Settings
from annie.core.voices import name_of, short_name
from annie.core.wire.journal import OPENING, JournalPage, Reason
from annie.core.words import capital, in_a_row, shortened

_MOST_NAMED = 3
_LONGEST_NAME = 40
_REASONS: dict[Reason, str] = {
    "feeling": "its feeling",
    "news": "some news",
    "decision": "a decision",
    "promise": "a promise",
    "change": "a change",
    "length": "its length",
}


def owner_name(settings: Settings) -> str:
    return short_name(settings.owner) if settings.owner_name else "my person"


def speaker_name(speaker: str | None) -> str:
    return shortened(name_of(speaker) or "Someone", _LONGEST_NAME)


def described(page: JournalPage, now: datetime, settings: Settings) -> str:
    """Such as "the conversation with Mira yesterday evening"."""
    hour = page.began_at.astimezone(settings.zone).hour
    part = "morning" if hour < 12 else "afternoon" if hour < 17 else "evening"
    when = f"{day_gone(page.began_at, now, settings.zone).replace('today', 'this')} {part}"
    if page.conversation is None:
        return f"our chat {when}"
    others = (name_of(turn.speaker) for turn in page.turns if not turn.is_owner)
    names = [*dict.fromkeys(short_name(speaker_name(name)) for name in others if name)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = ["others"]
    return f"the conversation with {in_a_row(names)} {when}" if names else f"what was said {when}"


def heading(page: JournalPage, now: datetime, settings: Settings) -> str:
    return f"{capital(described(page, now, settings))}."


def insight(page: JournalPage) -> str:
    """The footnote without its fixed opening."""
    return " ".join((page.footnote or "").removeprefix(OPENING).split())


def why_kept(page: JournalPage) -> str:
    reasons = [_REASONS[reason] for reason in page.reasons]
    return f"I kept it for {in_a_row(reasons)}." if reasons else ""


def carried_over(pages: Sequence[JournalPage], now: datetime, settings: Settings) -> str:
    abouts = [*dict.fromkeys(described(page, now, settings) for page in pages)]
    if len(abouts) > _MOST_NAMED:
        abouts[_MOST_NAMED - 1 :] = [f"{len(abouts) - _MOST_NAMED + 1} more"]
    return f"My journal has kept {in_a_row(abouts)}."
