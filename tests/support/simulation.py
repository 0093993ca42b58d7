"""Replays days of speech on an injected clock, with restarts, and checks what she sent.

    python -m tests.support.simulation FOLDER [--llm-url URL --llm-model NAME]

The folder holds `segments.jsonl` and `gold.json`, with the owner, the zone and labelled promises.
"""

import argparse
import asyncio
import json
import random
import tempfile
from collections import Counter, defaultdict
from datetime import datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from annie.cli.processes.lifecycle import bring_up, take_down
from annie.context.search.embedder import OnnxEmbedder
from annie.context.search.model import fetch_embedding_model
from annie.core.logs import configure_logging
from annie.worker.understanding.grammar import fetch_parser, load_parser
from tests.support.telegram_server import OWNER, TelegramServer
from tests.support.world import World, eventually

SERVICES = ("context", "kernel", "worker", "telegram")
DEFAULTS = {"briefing_time": None, "reflection_time": None, "heartbeat_minutes": None}
AFTERWARDS = timedelta(minutes=6)


def at(timed, field="said_at"):
    return datetime.fromisoformat(timed[field])


async def replay(world, telegram, segments, step=timedelta(minutes=30), restarts=6):
    """Returns every message, oldest first. The owner never answers."""
    zone, times = world.settings.zone, [at(segment) for segment in segments]
    start = datetime.combine(min(times).astimezone(zone), time(5), zone)
    end = datetime.combine(max(times).astimezone(zone), time(23), zone)
    by_minute = defaultdict(list)
    for segment in segments:
        by_minute[at(segment).replace(second=0, microsecond=0) + timedelta(minutes=1)].append(
            segment
        )
    moments = {start + step * n for n in range((end - start) // step + 1)} | set(by_minute)
    moments |= {minute + AFTERWARDS for minute in by_minute}
    seeded = random.Random(0)
    restart_at = set(seeded.sample(sorted(m for m in moments if m.minute % 30 == 0), restarts))

    world.clock.time = start
    world.look_seconds = 0.05
    world.configure(telegram_owner=OWNER, **DEFAULTS)
    await world.start(*SERVICES)
    await world.kernel.get("/v1/outbox/telegram")
    for moment in sorted(moments):
        if spoken := by_minute.get(moment):
            await world.store(*spoken)
            await world.settle()
        world.clock.time = moment
        if moment in restart_at:
            await asyncio.sleep(seeded.random() / 10)  # So that it falls anywhere in a run.
            await world.restart(*seeded.sample(SERVICES, 2))
        await world.pass_time()

    async def delivered():
        messages = await world.pass_time()
        sent = [one for one in messages if one["decision"] == "now"]
        arrived = all(any(one["text"] in text for text in telegram.texts()) for one in sent)
        return arrived and all(one["state"] == "sent" for one in sent) and messages[::-1]

    return await eventually(delivered)


def faults(messages, delivered, segments, kept_at, zone):
    """`kept_at` has, for a segment that made a promise, when it was heard to be kept."""
    sent = [one for one in messages if one["state"] == "sent"]
    counts = Counter((at(one, "at").date(), one["kind"]) for one in sent)
    for day in sorted({at(segment).astimezone(zone).date() for segment in segments}):
        for kind, allowed in (("briefing", [1]), ("reflection", [1]), ("heartbeat", range(5))):
            if counts[day, kind] not in allowed:
                yield f"{counts[day, kind]} of {kind} on {day}"
    conversations = defaultdict(list)
    for segment in segments:
        conversations[segment["conversation"]].append(at(segment))
    for one in sent:
        when = at(one, "at")
        if not one["silent"] and not time(7) <= when.time() < time(22):
            yield f"{one['kind']} in quiet hours at {when}"
        if not one["silent"] and any(min(t) <= when <= max(t) for t in conversations.values()):
            yield f"{one['kind']} in mid-conversation at {when}"
        if one["kind"] == "heartbeat" and any(kept_at.get(s, when) < when for s in one["cited"]):
            yield f"a nudge about a promise already kept at {when}"
    for text, times in Counter(one["text"] for one in sent).items():
        if (arrived := sum(text in other for other in delivered)) != times:
            yield f"a message that was sent {times} times arrived {arrived} times"


async def main(folder, **settings):
    gold = json.loads((folder / "gold.json").read_text())
    segments = [json.loads(line) for line in (folder / "segments.jsonl").read_text().splitlines()]
    times = {segment["id"]: at(segment) for segment in segments}
    kept_at = {
        made: times[closed]
        for promise in gold["promises"]
        if (closed := promise["kept_by"] or promise["cancelled_by"])
        for made in (promise["segment"], *promise["repeats"])
    }
    with tempfile.TemporaryDirectory(prefix="annie-week-") as home:
        world, telegram = World(Path(home), None, None, None), TelegramServer()
        configure_logging(world.settings.home, "simulation")
        world.patience = 1800  # A real model is slow.
        cache = world.settings.cache
        world.embedder = OnnxEmbedder(await asyncio.to_thread(fetch_embedding_model, cache))
        world.parser = load_parser(await asyncio.to_thread(fetch_parser, cache))
        world.configure(owner=gold["owner"], timezone=gold["timezone"], **settings)
        world.configure(telegram_url=await world.serve(telegram.app), telegram_token=telegram.token)
        try:
            await asyncio.to_thread(bring_up, world.settings, ["postgres", "redis"])
            messages = await replay(world, telegram, segments)
        finally:
            await world.close()
            take_down(world.home)
    for one in messages:
        held = "" if one["state"] == "sent" else f" HELD: {one['reason']}"
        print(f"\n{at(one, 'at'):%a %d %b %H:%M} {one['kind']}{held}\n{one['text']}")
    found = list(faults(messages, telegram.texts(), segments, kept_at, ZoneInfo(gold["timezone"])))
    print("", *found or ["No faults."], sep="\n")
    return bool(found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--llm-url")
    parser.add_argument("--llm-model")
    raise SystemExit(asyncio.run(main(**vars(parser.parse_args()))))
