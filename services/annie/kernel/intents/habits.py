"""Habits in words: listing them, asking about one, and saying what she may do about it."""

import re
from collections.abc import Sequence
from functools import partial

from annie.core.clients import ContextClient
from annie.core.database import Pool
from annie.core.dates.saying import day_in_full
from annie.core.errors import Refused
from annie.core.wire.chat import Citation
from annie.core.wire.habits import DAY_NAMES, Consent, Habit, HabitQuery
from annie.core.words import FUNCTION_WORDS, folded_words, in_a_row
from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.promises.references import pointed_in_chat
from annie.kernel.queue.job import Job

_IT = r"(?P<habit>.+?)"
_SHOW = (
    r"(?:(?:show|list|tell)(?: me)? |what are )?(?:my |the )?habits",
    r"(?:what|which) habits (?:have you (?:noticed|seen|found)|do i have)",
)
_ASK = (
    rf"(?:how (?:often|regularly)|how many (?:times|days) a week) do i (?:usually )?{_IT}",
    rf"(?:when|what time|(?:on )?(?:what|which) days) do i (?:usually|normally|tend to) {_IT}",
)
_LEVELS: dict[Consent, tuple[str, ...]] = {
    "remind": (rf"(?:you (?:can|may) )?remind me (?:about|of) {_IT}",),
    "mention": (rf"you (?:can|may) (?:mention|talk about) {_IT}", rf"mention {_IT}(?: if i ask)?"),
    "observe": (
        rf"(?:(?:just|only) )?observe {_IT}",
        rf"(?:don't mention|do not mention|stop mentioning) {_IT}",
    ),
}
_STOP = rf"(?:stop reminding|don't remind|do not remind) me (?:about|of|to) {_IT}"
_SET = rf"(?:set|change|put|move) {_IT} to (?P<consent>{'|'.join(_LEVELS)})"
_BUTTON = re.compile(r"habit ([0-9a-f]{24})")
_CITED_BY_A_NOTE = 3
_SAYS_NOTHING = FUNCTION_WORDS | {"habit", "go", "going", "one"}
_MEANINGS: dict[Consent, str] = {
    "observe": "only listed here",
    "mention": "mentioned if you ask",
    "remind": "with a reminder",
}
_HOW = "Say “you can mention the first”, “remind me about the first” or “just observe the first”."


def habit_intents(context: ContextClient, pool: Pool) -> list[Intent]:
    desk = _Desk(context, pool)
    return [
        Intent("habits", _SHOW, desk.show),
        Intent("habit_asked", _ASK, desk.answer),
        Intent("habit_stop", [_STOP], desk.stop),
        Intent("habit_set", [_SET], partial(desk.consent, None)),
        *(Intent(f"habit_{to}", said, partial(desk.consent, to)) for to, said in _LEVELS.items()),
    ]


class _Desk:
    def __init__(self, context: ContextClient, pool: Pool) -> None:
        self._context = context
        self._pool = pool

    async def show(self, _said: dict[str, str], job: Job) -> Reply:
        if not (habits := await self._habits(job)):
            return Reply("None yet. I notice one once you've told of it on five days.")
        lines = [
            f"{number}. You {one.activity} {_rhythm(one)} ({_MEANINGS[one.consent]})."
            for number, one in enumerate(habits, 1)
        ]
        return _reply("\n".join(["Your habits:", *lines, _HOW]), habits)

    async def answer(self, said: dict[str, str], job: Job) -> Reply | None:
        found = [one for one in await self._meant(said["habit"], job) if one.consent != "observe"]
        lines = [f"From what you've said, you {one.activity} {_rhythm(one)}." for one in found]
        return _reply("\n".join(lines), found) if found else None

    async def consent(self, to: Consent | None, said: dict[str, str], job: Job) -> Reply | None:
        found = await self._meant(said["habit"], job)
        if len(found) > 1:
            lines = [f"{number}. You {one.activity}." for number, one in enumerate(found, 1)]
            return _reply("\n".join(["Which habit?", *lines, _HOW]), found)
        level = to or next(level for level in _LEVELS if level == said["consent"])
        return await self._change(found[0].id, level) if found else None

    async def stop(self, said: dict[str, str], job: Job) -> Reply | None:
        """It only ever lowers: a habit that is merely observed does not become one to mention."""
        found = await self._meant(said["habit"], job)
        if reminded := [one for one in found if one.consent == "remind"]:
            return await self._change(reminded[0].id, "mention")
        if not (button := _BUTTON.fullmatch(said["habit"])):
            return None
        if found:
            return Reply("Those reminders are off already.")
        try:
            return await self._change(button[1], "observe")  # It has lapsed, and may come back.
        except Refused:
            return Reply("Those reminders are off already.")

    async def _change(self, habit_id: str, consent: Consent) -> Reply:
        habit = await self._context.change_habit(habit_id, consent)
        return _reply(_confirmation(habit), [habit])

    async def _habits(self, job: Job) -> list[Habit]:
        return (await self._context.habits(HabitQuery(now=job.asked_at))).habits

    async def _meant(self, words: str, job: Job) -> list[Habit]:
        habits = await self._habits(job)
        if button := _BUTTON.fullmatch(words):
            return [one for one in habits if one.id == button[1]]
        pointed = await pointed_in_chat(re.sub(r" habit$", "", words), self._pool, job)
        if pointed is None:
            return _described(words, habits)
        if not pointed and (last := await last_reply(self._pool, job.session)):
            # A note has no items. What it cites shows which habit it was about.
            cited = {
                one.id: sum(o.segment in last.cited for o in one.occurrences) for one in habits
            }
            return [one for one in habits if cited[one.id] >= _CITED_BY_A_NOTE]
        return [one for one in habits if one.id in pointed]


def _described(words: str, habits: Sequence[Habit]) -> list[Habit]:
    """ "Walk" is the walk, if there is one, before it is the dog's."""
    sought = _stems(words)
    found = [one for one in habits if sought and sought <= _stems(one.activity)]
    return [one for one in found if sought == _stems(one.activity)] or found


def _stems(text: str) -> set[str]:
    telling = (word for word in folded_words(text) if word not in _SAYS_NOTHING)
    return {re.sub(r"(?<=\w{3})(?:(?<=(\w))\1?(?:ing|ed)|ion|es?|s)$", "", one) for one in telling}


def _confirmation(habit: Habit) -> str:
    if habit.consent == "observe":
        return f"No reminders to {habit.activity}. It stays under “my habits”, and no more."
    if habit.consent == "mention":
        return f"No reminders to {habit.activity}. I'll speak of it only if you ask."
    if not (habit.usual_time and habit.usual_days):
        return f"I'll remind you to {habit.activity} once it has a usual day and time."
    when = f"{_days(habit)} at about {habit.usual_time:%H:%M}"
    return f"I'll remind you to {habit.activity} {when}, unless I've heard that you have."


def _rhythm(habit: Habit) -> str:
    count = max(round(habit.times_a_week), 1)
    often = {1: "once", 2: "twice"}.get(count, f"{count} times")
    usually = [_days(habit), habit.usual_time and f"around {habit.usual_time:%H:%M}"]
    pattern = " ".join(part for part in usually if isinstance(part, str) and part)
    return f"about {often} a week" + f", usually {pattern}" * bool(pattern)


def _days(habit: Habit) -> str:
    named = {
        DAY_NAMES: "every day",
        DAY_NAMES[:5]: "on weekdays",
        DAY_NAMES[5:]: "at weekends",
        (): "",
    }
    if (days := tuple(habit.usual_days)) in named:
        return named[days]
    return "on " + in_a_row([f"{day}s" for day in days])


def _reply(text: str, habits: Sequence[Habit]) -> Reply:
    """Citing each habit's latest occurrence has the reply forgotten with the habit."""
    latest = [habit.occurrences[-1] for habit in habits]
    citations = [
        Citation(
            id=one.segment,
            speaker=None,
            said_at=one.said_at,
            quote=one.quote,
            origin=one.origin,
            attribution=f"You, on {day_in_full(one.said_at)}",
        )
        for one in latest
    ]
    return Reply(text, citations, [habit.id for habit in habits])
