"""Bad input to every route of real processes, and then a search for the marker phrase.

    python scripts/bench/contracts.py [--only REGEX] [--examples 50] [--done FILE] [STEP…]

Steps: marker (only that), odd (each odd value in each field), phrases (changed orders and speech,
for the intents and the understanding), and Schemathesis's coverage, fuzzing and stateful. All run
by default. It needs Linux, for `unshare`, and Dovecot. It fails if it finds anything.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import time
import warnings
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from harness import machine, read_lines
from isolated import borrowed, isolate, lived_in, said_in_tests

contracts, leaks, samples = (
    borrowed(f"certification.{name}") for name in ("contracts", "leaks", "samples")
)

Piece = Callable[..., Awaitable[None]]

_WORTH_A_LOOK = 500
"""Requests. Reading all the records takes as long as a hundred of them."""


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


def pieces(steps: list[str], only: str, examples: int, seed: int) -> Iterator[tuple[str, Piece]]:
    """By name. Those that erase things come last."""
    seen = Counter[str]()
    if "phrases" in steps:
        yield "phrases", partial(say, count=20 * examples, chance=random.Random(seed))
    for step in {"odd", "marker"} & {*steps}:
        values = contracts.ODD if step == "odd" else [leaks.MARKER]
        for request in samples.requests(leaks.MARKER):
            if re.search(only, name := f"{step} {request}"):
                seen[name] += 1
                name += f" ({seen[name]})" * (seen[name] > 1)
                yield name, partial(contracts.vary, request=request, values=values)
    for phase, service in product(contracts.PHASES, samples.SERVICES):
        if phase in steps:
            asked = {"examples": examples, "seed": seed, "phases": [phase], "only": only}
            yield f"{phase} {service}", partial(contracts.generate, service=service, **asked)


async def faults_in_records(world: Any) -> set[str]:
    found = await leaks.records(world, world.home / "logs")
    return {
        *(f"Marker in {place}: {line[:500]}" for place, line in leaks.leaks(found)),
        *(f"Logged: {one.get('error')} {one.get('trace')}" for one in leaks.failures(found)),
    }


async def main(steps: list[str], only: str, examples: int, seed: int, done: Path | None) -> int:
    earlier = read_lines(done) if done and done.exists() else []
    results = {one["piece"]: one for one in earlier if not one["faults"]}
    async with lived_in(leaks.MARKER) as world:
        recorded = await faults_in_records(world)
        print(*recorded, "The home is ready.", sep="\n", flush=True)
        for name, piece in pieces(steps, only, examples, seed):
            if name in results:
                continue
            began, outcome = time.monotonic(), contracts.Outcome()
            await piece(world, outcome=outcome)
            faults = [f"{route}: {one}" for route, seen in outcome.faults.items() for one in seen]
            if outcome.statuses.total() > _WORTH_A_LOOK:
                faults += (new := await faults_in_records(world) - recorded)
                recorded |= new
            results[name] = {"piece": name, "statuses": outcome.statuses, "faults": faults}
            results[name] |= {"routes": [*outcome.routes], "accepted": [*outcome.accepted]}
            counts = f"{outcome.statuses.total():,} in {time.monotonic() - began:.0f} s"
            print(f"{name}: {counts}", *faults[:5], sep="\n  ", flush=True)
            if done:
                with done.open("a") as file:
                    print(json.dumps(results[name]), file=file)
        await asyncio.sleep(2)  # The last events are still on their way.
        recorded |= await faults_in_records(world)

    summarise([*results.values()])
    faults = sorted({*recorded, *(fault for one in results.values() for fault in one["faults"])})
    print(*faults, f"{machine()}: {len(faults)} faults", sep="\n")
    return bool(faults)


def summarise(results: list[dict[str, Any]]) -> None:
    def all_of(key: str, some: list[dict[str, Any]]) -> set[str]:
        return {route for one in some for route in one[key]}

    for step in dict.fromkeys(one["piece"].split()[0] for one in results):
        its, statuses = [one for one in results if one["piece"].startswith(step)], Counter[str]()
        for one in its:
            statuses.update({f"{kind}xx": count for kind, count in one["statuses"].items()})
        routes = len(all_of("routes", its))
        print(f"{step}: {statuses.total():,} requests to {routes} routes", sorted(statuses.items()))
    never = all_of("routes", results) - all_of("accepted", results)
    print("Never accepted:", *sorted(never), sep="\n  ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", default=["phrases", "odd", *contracts.PHASES])
    parser.add_argument("--only", default="", help='such as "kernel .* /v1/identity"')
    parser.add_argument("--examples", type=int, default=50, help="for each route")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--done", type=Path, help="a file of results; what passed is not run again")
    given = parser.parse_args()
    isolate()
    warnings.filterwarnings("ignore", module="pydantic")
    sys.exit(asyncio.run(main(**vars(given))))
