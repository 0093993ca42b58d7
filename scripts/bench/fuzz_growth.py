"""No input may cost more than linear time: four times the text must not cost nine times as much.

    python scripts/bench/fuzz_growth.py [--only REGEX] [patterns] [intents] [parsers]

`patterns` gives each regular expression texts that are built from its own parts, and `intents`
does so for the phrases of a running kernel's commands. `parsers` repeats a word, a mark or a line
at places in each parser's sound inputs.
"""

import argparse
import asyncio
import heapq
import logging
import random
import re
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any
from unittest import mock

from fuzz_patterns import Pump, pumps, uses
from harness import machine
from isolated import borrowed, isolate
from limits_clock import ClockedHome

from annie.kernel.intents.registry import Intent, recognise

_MOST_SECONDS = 3
_MOST_WHEN_SHORT = 0.15
_FILLERS = (" ", "\n", "a", "1", "a ", "1 ", "a.", "-", "[", "(", "<", "*a", '"', "\\", ",", "é")

# Their callers refuse or cut longer text, so these need only be quick at this many characters.
SHORT = {
    "context.graph.profile:_HEADING": 2000,
    "context.graph.references:_POSSESSED": 200,
    "context.graph.statements:_ASIDE": 200,
    "context.questions.grammar": 480,
    "context.search.question:_LAST_WORDS": 1000,
    "core.closings": 80,
    "core.mail.quoting:_MORE_TO_SAY": 200,
    "importers.dating": 40,
    "importers.whatsapp:_CHAT_WITH": 500,
    "kernel.awakening.discretion:_IN_CONFIDENCE": 200,
    "kernel.calendars.changes.add_orders": 500,
    "kernel.calendars.changes.declining": 500,
    "kernel.calendars.changes.slots": 500,
    "kernel.calendars.loose": 500,
    "kernel.calendars.remind_orders": 500,
    "kernel.calendars.spans": 500,
    "kernel.identity": 4000,
    "kernel.inbox.readers.recipe:_OPENS": 80,
    "kernel.inbox.readers.recipe": 200,
    "kernel.inbox.readers.text:_SIGNS": 300,
    "kernel.intents": 1000,
    "kernel.mail.reading.asking": 200,
    "kernel.mail.replies.chat.finding": 300,
    "kernel.mail.replies.phrases.edits": 2000,
    "kernel.mail.replies.phrases.orders:STILL_DICTATING": 80,
    "kernel.mail.replies.style": 1000,
    "kernel.mail.rules": 600,
    "kernel.mail.triage.bills.notices:_THROUGH": 1000,
    "kernel.mail.triage.learning": 1000,
    "kernel.mail.triage.phrases:_DATED": 4000,
    "kernel.occasions.company": 200,
    "kernel.occasions.lateness": 200,
    "kernel.occasions.thanks": 1000,
    "kernel.supervision.hooks.validation:_BLOCK_PAGE": 1000,
    "kernel.trust.reactions": 200,
    "telegram.saving:_QUESTION": 4096,
    "voice.talk.aloud:_FIRST_CLAUSE": 900,
    "worker.wonder.finds:_ASIDE": 6000,
}


class Stuck(BaseException):
    """Not an `Exception`, which a parser may catch."""


def _give_up(*_: object) -> None:
    raise Stuck


def cost(read: Callable[[str], object], pump: Pump, length: int) -> float:
    text, began = pump.text(length), time.thread_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_SECONDS)
    try:
        read(text)
    except Stuck:
        return float("inf")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.thread_time() - began


def swelling(read: Callable[[str], object], pump: Pump, length: int, least: float) -> str | None:
    """It is measured further only if it costs `least` at that length."""
    if cost(read, pump, length) < least:
        return None
    short, long = (min(cost(read, pump, n) for _ in range(2)) for n in (length, 4 * length))
    is_swelling = long >= 9 * short and short >= least
    return f"{short:.4f} s, then {long:.3f} s: {pump}" if is_swelling else None


def patterns(only: str) -> Iterator[str | None]:
    for use in uses():
        place = use.place.removeprefix("annie.")
        if not re.search(only, place):
            continue
        longest = next((SHORT[name] for name in SHORT if place.startswith(name)), None)
        worst = heapq.nlargest(3, pumps(use.pattern), partial(cost, use.run, length=400))
        if longest:
            slow = (p for p in worst if cost(use.run, p, longest) > _MOST_WHEN_SHORT)
            found = (f"slow at {longest}: {pump}" for pump in slow)
        else:
            found = (swelling(use.run, pump, 700, 0.0002) or "" for pump in worst)
        fault = next(filter(None, found), None)
        yield fault and f"{place} {fault}"


async def _intents_of_a_kernel() -> list[Intent]:
    made, make = list[Intent](), Intent.__init__

    def noted(intent: Intent, *given: Any, **named: Any) -> None:
        make(intent, *given, **named)
        made.append(intent)

    with mock.patch.object(Intent, "__init__", noted):
        async with ClockedHome().running():
            return made


def intents(only: str) -> Iterator[str | None]:
    """Each refuses a longer message than its own `longest`, so it need only be quick at that."""
    for intent in asyncio.run(_intents_of_a_kernel()):
        for phrase in intent.phrases if re.search(only, intent.name) else ():
            read = partial(_recognise, replace(intent, phrases=[phrase]))
            made = {replace(pump, after="") for pump in pumps(re.compile(phrase))}
            slow = (pump for pump in made if cost(read, pump, intent.longest) > _MOST_WHEN_SHORT)
            yield next((f"{intent.name} slow at {intent.longest}: {one}" for one in slow), None)


def _recognise(intent: Intent, text: str) -> None:
    """Marks are dropped from a message, so it takes a word to make it fail at its end."""
    next(recognise([intent], text[: intent.longest - 3] + " zq"), None)


def parsers(only: str, tries: int) -> Iterator[str | None]:
    table = borrowed("certification.parsers").PARSERS | borrowed("certification.phrases").PHRASES
    for name, parser in table.items():
        if re.search(only, name):
            parser(parser.seeds[0])
            read = partial(lambda one, text: one(text.encode("latin-1")), parser)
            length = min(parser.longest // 5, 10_000)
            made = _repeats(random.Random(name), parser.seeds)
            found = (swelling(read, next(made), length, 0.02) for _ in range(tries))
            fault = next(filter(None, found), None)
            print(f"{name}, at {time.process_time():.0f} s", file=sys.stderr, flush=True)
            yield fault and f"{name} {fault}"


def _repeats(chance: random.Random, seeds: list[bytes]) -> Iterator[Pump]:
    while True:
        tokens = [one.decode("latin-1") for one in _TOKEN.findall(chance.choice(seeds))]
        at = chance.randrange(len(tokens))
        own = "".join(tokens[at : at + chance.choice((1, 2, 4, 12, 40))])
        repeated = chance.choice((own, chance.choice(_FILLERS).encode().decode("latin-1")))
        yield Pump("".join(tokens[:at]), repeated, "".join(tokens[at:]))


_TOKEN = re.compile(rb"\w+|\W")

if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("kinds", nargs="*", default=["patterns", "intents", "parsers"])
    arguments.add_argument("--only", default="", help="which modules or parsers")
    arguments.add_argument("--tries", type=int, default=300, help="for each parser")
    given = arguments.parse_args()
    isolate()
    logging.disable()
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGVTALRM, _give_up)
    scans: dict[str, Callable[[str], Iterator[str | None]]] = {
        "patterns": patterns,
        "intents": intents,
        "parsers": partial(parsers, tries=given.tries),
    }
    faults = 0
    for kind in given.kinds:
        count = 0
        for fault in scans[kind](given.only):
            count, faults = count + 1, faults + bool(fault)
            if fault:
                print(fault, flush=True)
        print(f"{count:,} {kind}")
    print(f"{machine()}; {time.process_time():.0f} s of CPU; {faults} faults")
    sys.exit(bool(faults))
