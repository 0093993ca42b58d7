"""Bad input to every route of real processes, and then a search for the marker phrase.

    python scripts/bench/contracts.py [--only REGEX] [--examples 50] [--seed 1] [STEP…]

Steps: marker (only that), odd (each odd value in each field), phrases (changed orders and speech,
for the intents and the understanding), and Schemathesis's coverage, fuzzing and stateful. All run
by default. It needs Linux, for `unshare`, and Dovecot. It fails if it finds anything.
"""

import argparse
import asyncio
import random
import re
import sys
import time
import warnings
from typing import Any

from harness import machine
from isolated import borrowed, isolate, lived_in, said_in_tests

contracts, leaks, samples = (
    borrowed(f"certification.{name}") for name in ("contracts", "leaks", "samples")
)


async def say(world: Any, outcome: Any, count: int, chance: random.Random) -> None:
    said, mutated = said_in_tests(), borrowed("certification.mutation").mutated
    counted = [text for text in said if re.search(rb"\d", text)]  # Numbers overflow most.
    for _ in range(count):
        start = chance.choice(chance.choice((said, counted)))
        text = mutated(chance, start, said).decode(errors="replace")
        reply = await world.kernel.post("/v1/chat", json={"message": text})
        outcome.count("kernel POST /v1/chat", reply.status_code, reply.content, text)
        turn = {"text": text, "speaker": "Mira", "is_owner": chance.random() < 0.5}
        reply = await world.context.post("/v1/segments", json={"segments": [turn]})
        outcome.count("context POST /v1/segments", reply.status_code, reply.content, text)
    await world.settle()


async def main(steps: list[str], only: str, examples: int, seed: int) -> int:
    outcome, began = contracts.Outcome(), time.monotonic()
    async with lived_in(leaks.MARKER) as world:
        if "phrases" in steps:
            await say(world, outcome, 20 * examples, random.Random(seed))
        for request in samples.requests(leaks.MARKER):
            if {"odd", "marker"} & {*steps} and re.search(only, str(request)):
                values = contracts.ODD if "odd" in steps else [leaks.MARKER]
                await contracts.vary(world, request, values, outcome)
                for route in outcome.faults.keys() & {str(request)}:
                    print(route, *outcome.faults[route], sep="\n  ", flush=True)
        if phases := {*steps} & {*contracts.PHASES}:
            for service in samples.SERVICES:
                asked = {"examples": examples, "seed": seed, "phases": phases, "only": only}
                await contracts.generate(world, service, outcome, **asked)
        await asyncio.sleep(2)  # The last events are still on their way.
        found = await leaks.records(world, world.home / "logs")

    print(f"{machine()}; {time.monotonic() - began:.0f} s")
    print(f"{outcome.statuses.total():,} requests to {len(outcome.routes)} routes")
    print(*(f"{kind}xx: {count:,}" for kind, count in sorted(outcome.statuses.items())), sep=", ")
    print("Never accepted:", *sorted(outcome.routes - outcome.accepted), sep="\n  ")
    print("Searched:", {name.rpartition("/")[2]: len(lines) for name, lines in found.items()})
    faults = [
        *(f"{route}: {seen[0]}" for route, seen in outcome.faults.items()),
        *{f"Marker in {place}: {line[:500]}" for place, line in leaks.leaks(found)},
        *{f"Logged: {one.get('error')} {one.get('trace')}" for one in leaks.failures(found)},
    ]
    print(*faults, f"{len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", default=["phrases", "odd", *contracts.PHASES])
    parser.add_argument("--only", default="", help='such as "kernel .* /v1/identity"')
    parser.add_argument("--examples", type=int, default=50, help="for each route")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    isolate()
    warnings.filterwarnings("ignore", module="pydantic")
    sys.exit(asyncio.run(main(**vars(given))))
