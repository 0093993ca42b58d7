"""The one place that decides whether an unprompted message goes now, later or never."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, time, timedelta
from typing import Literal

from annie.core.wire.temper import CYCLE
from annie.core.wire.upkeep import UPKEEP
from annie.kernel.outbox.limits import APART, MOST_A_DAY, NIGHT, Reachings

ALWAYS = {
    "approval": "It needs the owner's decision.",
    "report": "It is the result of a task.",
    "answer": "The owner asked aloud.",
    "reminder": "The owner asked for this reminder.",
    "alert": "It is a safety alert.",
    "share": "The owner approved sending it.",
    "window": "It tells of a reply that goes by itself unless it is stopped.",
    "briefing": "The briefing is silent, so it disturbs nobody.",
    "wonder": "It comes silently with the briefing.",
    "comic": "It comes silently with the briefing.",
}
EXPECTED = (
    "reflection",  # Once a day, at a time that the owner chose.
    "digest",  # So is this.
    "account",  # Said once only, so it must not be lost.
    "feed",  # The same.
    "trust",  # The same.
    UPKEEP,  # The same.
)
"""These wait for a good moment, but use no budget."""
PRESSING = ("lateness",)
"""Of no use later, and most needed in a meeting that overruns. They use no budget either."""

_IGNORED_A_LITTLE, _IGNORED = 2, 4


@dataclass(frozen=True)
class Ruling:
    decision: Literal["now", "later", "never"]
    rule: str
    reason: str


@dataclass(frozen=True)
class Moment:
    """All that the gate looks at. Times are in the owner's zone."""

    now: datetime
    quiet_hours: tuple[time, time] | None
    budget: int
    cooldown: timedelta
    quiet_until: datetime | None = None
    meeting_until: datetime | None = None
    is_talking: bool = False
    in_background: bool = False
    is_settled: bool = False
    """The promise that the message is about has been closed or snoozed."""
    sent_today: int = 0
    last_sent_at: datetime | None = None
    unanswered: int = 0
    spontaneous: bool = True
    reachings: Reachings = field(default_factory=Reachings)


Rule = Callable[[Moment], Ruling | None]


def rule_on(kind: str, moment: Moment) -> Ruling:
    """For a kind that does not `ALWAYS` pass."""
    rules: list[Rule] = [_settled, _quiet_hours, _asked_for_quiet]
    if kind not in PRESSING:
        rules += [_meeting, _background, _talking]
    if kind not in (*EXPECTED, *PRESSING):
        rules += [_budget, _cooldown]
    if kind == UPKEEP:
        rules.append(_morning)
    if kind == CYCLE:
        rules = [_unwanted, _night, _limits, *rules, _spare]
    rulings = (ruling for rule in rules if (ruling := rule(moment)))
    ruling = next(rulings, Ruling("now", "clear", "The owner is free, and nothing held it back."))
    # A passing wish does not queue at the door. A later cycle may have it again.
    is_passing = kind == CYCLE and ruling.decision == "later"
    return replace(ruling, decision="never") if is_passing else ruling


def _unwanted(moment: Moment) -> Ruling | None:
    return None if moment.spontaneous else Ruling("never", "off", "Spontaneous messages are off.")


def _night(moment: Moment) -> Ruling | None:
    if is_within(NIGHT, moment.now.time()):
        return Ruling("never", "night", "She never reaches out at night.")
    return None


def _morning(moment: Moment) -> Ruling | None:
    if is_within(NIGHT, moment.now.time()):
        return Ruling("later", "night", "It can wait until the morning.")
    return None


def _limits(moment: Moment) -> Ruling | None:
    now, hers = moment.now.astimezone(UTC), moment.reachings
    if hers.is_within(APART, now):
        return Ruling("never", "apart", "She reached out less than an hour ago.")
    if hers.is_spent(now):
        return Ruling("never", "daily_limit", f"She has reached out {MOST_A_DAY} times in a day.")
    if hers.is_within(hers.rest, now):
        hours = hers.rest // timedelta(hours=1)
        reason = f"With {hers.unanswered} unanswered, she leaves {hours} hours after the last."
        return Ruling("never", "unanswered", reason)
    return None


def _spare(moment: Moment) -> Ruling | None:
    if moment.sent_today >= max(moment.budget - 1, 1) or moment.unanswered >= _IGNORED:
        return Ruling("never", "spare", "The day's last message is kept for something needed.")
    return None


def _settled(moment: Moment) -> Ruling | None:
    if moment.is_settled:
        return Ruling("never", "settled", "What it is about has been dealt with.")
    return None


def is_within(hours: tuple[time, time] | None, clock: time) -> bool:
    """The hours may run past midnight."""
    if hours is None:
        return False
    start, end = hours
    return start <= clock < end if start <= end else not end <= clock < start


def _quiet_hours(moment: Moment) -> Ruling | None:
    if (hours := moment.quiet_hours) and is_within(hours, moment.now.time()):
        return Ruling("later", "quiet_hours", f"It is quiet hours, until {hours[1]:%H:%M}.")
    return None


def _asked_for_quiet(moment: Moment) -> Ruling | None:
    if moment.quiet_until and moment.now < moment.quiet_until:
        until = f"{moment.quiet_until:%A %H:%M}"
        return Ruling("later", "quiet", f"The owner asked for quiet until {until}.")
    return None


def _meeting(moment: Moment) -> Ruling | None:
    if until := moment.meeting_until:
        return Ruling("later", "meeting", f"The calendar has the owner busy until {until:%H:%M}.")
    return None


def _background(moment: Moment) -> Ruling | None:
    if moment.in_background:
        return Ruling("later", "background", "The owner is in company.")
    return None


def _talking(moment: Moment) -> Ruling | None:
    if moment.is_talking:
        return Ruling("later", "talking", "The owner is in the middle of a conversation.")
    return None


def _budget(moment: Moment) -> Ruling | None:
    if moment.sent_today >= moment.budget:
        return Ruling("never", "budget", f"The day's budget of {moment.budget} is spent.")
    if moment.unanswered >= _IGNORED and moment.sent_today:
        reason = f"The last {moment.unanswered} went unanswered, so she keeps to one a day."
        return Ruling("never", "unanswered", reason)
    return None


def _cooldown(moment: Moment) -> Ruling | None:
    is_ignored = moment.unanswered >= _IGNORED_A_LITTLE
    cooldown = moment.cooldown * (2 if is_ignored else 1)
    if moment.last_sent_at and moment.now.timestamp() < (
        until := moment.last_sent_at.timestamp() + cooldown.total_seconds()
    ):
        why = "The last ones went unanswered" if is_ignored else "She has only just written"
        clock = datetime.fromtimestamp(until, moment.now.tzinfo)
        return Ruling("later", "cooldown", f"{why}, so she waits until {clock:%H:%M}.")
    return None
