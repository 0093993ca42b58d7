"""Questions about how a day went. No model is asked."""

import re
from datetime import timedelta

from annie.core.clients import ContextClient
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.habits import HabitQuery
from annie.core.wire.mood import MOST_DAYS
from annie.kernel.intents.registry import Intent, Reply, recognise
from annie.kernel.mood.periods import period_meant
from annie.kernel.mood.wording import citation, how_it_was, part_of
from annie.kernel.queue.job import Job

_MOST_TOLD = 3
_FOLLOWS = timedelta(minutes=10)
_ASKED = """
    SELECT text, answer->>'intent' FROM turns JOIN tasks USING (task_id)
    WHERE turns.session = $1 AND role = 'user' AND at > $2 ORDER BY turns.seq DESC LIMIT 10
"""
_OFF = "I don't read your mood while my inner life is off, nor in any language but English."
_TOO_LONG = f"I can look over {MOST_DAYS} days at most. Ask me about a day, a week or a month."
_NO_PATTERN = (
    "I see no pattern in your mood. It takes five separate days, and more of a difference than "
    "chance would give."
)

_WHAT = (
    r"(?:(?:what|which|when)(?: do you think| would you say)?(?:'?s| is| was| has|'s)?(?: been)?"
    r"|tell me(?: about)?) (?:the|my)"
)
_PART = r"(?:part|bit|moment|thing|point)"
_GOOD = rf"(?:(?:best|happiest|nicest|favou?rite|high(?:est)?) {_PART}|highlight|peak)"
_BAD = rf"(?:(?:worst|hardest|toughest|saddest|most (?:difficult|stressful)|low(?:est)?) {_PART})"
_WHEN = r"(?: (?:of |about |that happened (?:to me )?)?(?P<when>.+?))"
_PEAK = [
    rf"(?:{_WHAT} |the )?(?:(?P<best>{_GOOD})|{_BAD}){_WHEN}(?: was)?",
    rf"when was i (?:(?:the )?(?P<best>happiest|at my best)|(?:the |at my )?(?:lowest|saddest))"
    rf"{_WHEN}",
    rf"what (?P<best>made me (?:happy|happiest)|did i enjoy(?: the)? most){_WHEN}",
]
_HOW = [
    # "How's my Friday?" asks what is to come.
    r"how (?:was|did) (?P<when>my (?!mood).+?)(?: go)?",
    r"how(?:'?s| is| has) (?P<when>my (?!mood).+?) (?:been|gone|(?:been )?going)(?: so far)?",
    rf"was i in an? (?:good|bad) (?P<mood>mood){_WHEN}",
    rf"(?:how|what)(?:'?s| is| was| has) my (?P<mood>mood)(?: been)?(?: like)?{_WHEN}?",
    rf"how (?:did i (?:seem|sound|feel)|have i (?:been feeling|seemed)|was i feeling){_WHEN}",
    r"how (?:was|did) (?P<when>today|yesterday)(?: go)?",
    rf"how (?:am i feeling|do i (?:seem|sound)){_WHEN}?",
    r"did i have an? (?:good|bad|nice|hard) (?P<unit>day|week|weekend)(?: (?P<when>.+))?",
]
_AGAIN = [
    r"(?:(?:what|how) about )?(?P<when>(?:(?:on|the|my|this|last) ){0,2}"
    r"(?:\w*day|week(?:end)?|month|morning|afternoon|evening|night)(?: \w+ing| afternoon)?)"
]
_GOES_ON = re.compile(r"^\W*(?:and|what|how)\b|\?", re.IGNORECASE)
_PATTERNS = [
    r"(?:(?:do|can) you see|have you (?:seen|noticed)|are there|is there|what are|see|what)"
    r"(?: any| a| the)? patterns?(?: do you see| have you noticed)? in my moods?",
    r"(?:what are |show(?: me)? |tell me )?(?:my )?mood patterns",
    r"when (?:am i|do i (?:seem|sound|feel)) (?:usually )?(?:the )?(?:happiest|lowest|best|worst)",
    r"what (?:affects|lifts|changes) my mood",
]


def mood_intents(settings: Settings, context: ContextClient, pool: Pool) -> list[Intent]:
    async def answer(said: dict[str, str], job: Job) -> Reply | str | None:
        now = job.asked_at.astimezone(settings.zone)
        words = f"my {said['unit']} {said['when']}".strip() if "unit" in said else said["when"]
        if not (period := period_meant(words, now)):
            return None
        if period[1] - period[0] > timedelta(days=MOST_DAYS):
            return _TOO_LONG
        span = await context.mood_span(*period)
        if not span.enabled:
            return _OFF if "mood" in said else None  # Memory may still have an answer.
        if "best" in said:
            return part_of(span, bool(said["best"]), now, settings)
        return how_it_was(span, now, settings)

    async def again(said: dict[str, str], job: Job) -> Reply | str | None:
        """The same question of another time: "and yesterday?"."""
        if not _GOES_ON.search(job.message):
            return None  # A bare "today" is a command of its own.
        for message, intent in await pool.fetch(_ASKED, job.session, job.created_at - _FOLLOWS):
            if intent != "mood_again":
                asked = [its for one, its in recognise(questions, message) if one.name == intent]
                return await answer(asked[0] | said, job) if asked else None
        return None

    questions = [Intent("mood_peak", _PEAK, answer), Intent("mood_day", _HOW, answer)]
    return [*questions, Intent("mood_again", _AGAIN, again), _pattern_intent(settings, context)]


def _pattern_intent(settings: Settings, context: ContextClient) -> Intent:
    async def patterns(_said: dict[str, str], job: Job) -> Reply | str:
        found = await context.mood_patterns()
        if not found.enabled:
            return _OFF
        habits = (await context.habits(HabitQuery())).habits
        allowed = {habit.activity for habit in habits if habit.consent != "observe"}
        told = [one for one in found.patterns if one.aspect != "activity" or one.name in allowed]
        if not (told := told[:_MOST_TOLD]):
            return Reply(_NO_PATTERN, confidence="unknown")
        citations = [citation(one.examples[0], job.asked_at, settings) for one in told]
        lines = [f"{one.text} {cited.line()}" for one, cited in zip(told, citations, strict=True)]
        return Reply("\n".join(lines), citations, confidence="unsure")

    return Intent("mood_patterns", _PATTERNS, patterns)
