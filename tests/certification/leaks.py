"""Looking for the marker wherever content must never be."""

import json
import re

from annie.core.streams import AUDIT, open_redis
from tests.certification.samples import SERVICES

MARKER = "purple marmalade flamingo"
"""Real words, so that Whisper can hear them, and ones that nothing else has."""

_WORDS = re.compile("marmalade|flamingo", re.IGNORECASE)


async def records(world, *log_folders):
    """By place, the lines of the audit store and stream, of the metrics and of every log."""
    events = await world.sql("SELECT event::text FROM context.events")
    async with open_redis(world.settings) as redis:
        waiting = await redis.xrange(AUDIT.key) + await redis.xrange(AUDIT.parked_key)
    found = {"audit": [row[0] for row in events], "stream": [*map(str, waiting)]}
    for service in SERVICES:
        reply = await getattr(world, service).get("/metrics")
        found[f"{service} metrics"] = reply.raise_for_status().text.splitlines()
    for file in (file for folder in log_folders for file in folder.iterdir()):
        found[str(file)] = file.read_text(errors="replace").splitlines()
    return found


def leaks(found):
    return [
        (place, line) for place, lines in found.items() for line in lines if _WORDS.search(line)
    ]


def failures(found):
    """Log lines of errors that nothing was ready for."""
    lines = (line for place, some in found.items() if place.endswith(".log") for line in some)
    return [entry for entry in map(json.loads, lines) if entry["level"] == "error"]
