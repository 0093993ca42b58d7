"""Reading, erasing and switching her guesses, in words. Nothing else ever speaks of them."""

from datetime import timedelta
from textwrap import indent

from annie.core.clients import ContextClient
from annie.core.database import Pool
from annie.core.dates.phrases import CARDINAL, ORDINAL, number
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.kernel.conversation.turns import last_list
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mood.striking import ITEM, strike_erased
from annie.kernel.mood.wording import citation
from annie.kernel.queue.job import Job

_QUOTED = 2
_LIST_LASTS = timedelta(hours=1)
_OFF = "I don't guess at your values or blind spots unless you say “turn guesses on”."
_NONE = "I have no guess about that. One has to rest on your own words from five separate days."
_HEADING = "These are only guesses, from a few things that I heard you say."
_HEADING_OFF = "Guessing is off. I made these while it was on."
_ENDING = "Say “erase guess 1” or “erase your guesses”, and I won't guess that again."
_WHICH = "Which one? Ask “what are your guesses about me?”, then give its number."
_SWITCHED = {
    True: "Guesses are on. You'll only hear one if you ask, as in “what do you think I value?”",
    False: "Guesses are off. “Erase your guesses” removes any that I have made.",
}

_THINK = r"(?:do you (?:think|guess|reckon)|would you (?:say|guess))"
_GUESSES = r"(?:(?:all )?(?:of )?(?:your|the|those|these|my) |all )?guesses(?: about me)?"
_READ = [
    rf"what (?:{_THINK}|do) i (?P<value>value|care about)(?: most)?(?: in life)?",
    rf"what {_THINK} (?P<value>matters|is (?:most )?important)(?: most)? to me",
    rf"(?:(?:what(?: {_THINK})?(?: are| is|'s)?|tell me(?: about)?|show(?: me)?) my"
    r"|do i have (?:any|a)) (?:core |biggest )?(?:(?P<value>values)|(?P<blind_spot>blind ?spots?))"
    r"(?: are| is)?",
    rf"(?:what are|show(?: me)?|list|read(?: me)?|tell me) {_GUESSES}",
    r"what have you guessed about me|(?:do you have )?any guesses about me",
]
_ERASE = r"(?:erase|delete|forget|remove|drop|clear)"
_PLACE = rf"(?P<place>{ORDINAL}|{CARDINAL}|\d\d?|last)"
_ERASING = [
    rf"{_ERASE} (?P<all>{_GUESSES}|what you(?:'ve| have)? guessed about me)",
    rf"{_ERASE} (?:(?:the|your) {_PLACE}|that|this) (?P<named>guess)",
    rf"{_ERASE} (?P<named>guess) (?:number )?{_PLACE}",
    rf"{_ERASE} (?:the |number )?{_PLACE}(?: one)?",
]
_ABOUT = r"(?: (?:about|at) (?:me|my (?:values|blind ?spots)(?: (?:and|or) [\w ]{6,16})?))"
_SWITCHING = [
    rf"(?:turn|switch) (?:{_GUESSES}|guessing) (?:back )?(?:(?P<on>on)|off)",
    rf"(?:turn|switch) (?:(?P<on>on)|off) (?:{_GUESSES}|guessing)",
    rf"(?:(?P<on>enable)|disable) (?:{_GUESSES}|guessing)",
    r"(?:(?P<on>start guessing|you (?:can|may) guess)"
    rf"|(?:stop|don't) (?:guess(?:ing)?|mak\w+ guesses)){_ABOUT}",
]


def guess_intents(settings: Settings, context: ContextClient, pool: Pool) -> list[Intent]:
    async def read(said: dict[str, str], job: Job) -> Reply | str:
        found = await context.guesses()
        kinds = [kind for kind in ("value", "blind_spot") if said.get(kind)]
        if not (guesses := [one for one in found.guesses if one.kind in kinds or not kinds]):
            return _NONE if found.enabled else _OFF
        lines, citations = [_HEADING if found.enabled else _HEADING_OFF], []
        for place, guess in enumerate(guesses, 1):
            quoted = [citation(quote, job.asked_at, settings) for quote in guess.quotes[:_QUOTED]]
            lines.append(f"{place}. {guess.text} It rests on {guess.days} days, such as:")
            lines += [indent(one.line(), "   ", lambda _: True) for one in quoted]
            citations += quoted
        # A reply that code wrote with citations is never shown to a model, so no prompt gets this.
        items = [ITEM + guess.id for guess in guesses]
        return Reply("\n".join([*lines, _ENDING]), citations, items, confidence="unsure")

    async def erase(said: dict[str, str], job: Job) -> str | None:
        if said.get("all"):
            erased = (await context.erase_guesses()).erased
            await strike_erased(pool, context)
            return "Erased. I won't make those guesses again." if erased else "I had no guesses."
        items = await last_list(pool, job.session, job.created_at - _LIST_LASTS)
        if not (listed := [one.removeprefix(ITEM) for one in items if one.startswith(ITEM)]):
            return _WHICH if "named" in said else None
        if said["place"]:
            place = len(listed) if said["place"] == "last" else number(said["place"])
        else:
            place = 1 if len(listed) == 1 else 0
        if not 1 <= place <= len(listed):
            return f"Which one? Give its number, from 1 to {len(listed)}."
        try:
            await context.erase_guesses(listed[place - 1])
        except Refused:
            return "That guess is already gone."
        await strike_erased(pool, context)
        return "Erased. I won't guess that again."

    async def switch(said: dict[str, str], _job: Job) -> str:
        try:
            return _SWITCHED[(await context.switch_guesses(bool(said["on"]))).enabled]
        except Refused as refusal:
            return str(refusal)

    return [
        Intent("guesses", _READ, read),
        Intent("guesses_erase", _ERASING, erase),
        Intent("guesses_switch", _SWITCHING, switch),
    ]
