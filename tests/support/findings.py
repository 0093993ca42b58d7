"""Invented speech, with the findings that a worker would make of it."""

import itertools
from datetime import timedelta

from tests.support.world import MONDAY_MORNING

ME = {"name": "I", "type": "person", "reference": "owner"}
_IDS = itertools.count()


def person(name):
    return {"name": name, "type": "person"}


def firm(name):
    return {"name": name, "type": "organisation"}


def place(name):
    return {"name": name, "type": "place"}


def unnamed(words, kind="person"):
    return {"name": words, "type": kind, "reference": "unnamed"}


def mention(thing, **fields):
    return {"kind": "mention", "thing": thing, **fields}


def claim(subject, relation, value, **fields):
    ends = {"value": value} if isinstance(value, str) else {"value": value["name"], "object": value}
    found = {"kind": "claim", "subject": subject, "relation": relation, "confidence": 0.8}
    return found | ends | fields


def turn(text, *findings, day=0, **segment):
    """Each is a conversation of its own, and the owner's, unless it says otherwise."""
    number = next(_IDS)
    segment = {
        "id": f"turn-{number}",
        "text": text,
        "conversation": f"talk-{number}",
        "speaker": "Noor Haddad",
        "is_owner": "speaker" not in segment,
        "said_at": (MONDAY_MORNING + timedelta(days=day)).isoformat(),
    } | segment
    return segment, [{"segment": segment["id"], "quote": text} | one for one in findings]


async def hear(world, *turns):
    """Needs context, and no worker."""
    await world.store(*(segment for segment, _ in turns))
    unread = (await world.context.get("/v1/understanding")).json()
    understanding = {
        "through": unread["through"],
        "titles": [],
        "read": [segment["id"] for segment, _ in turns],
        "findings": [finding for _, findings in turns for finding in findings],
        "complete": True,
    }
    (await world.context.post("/v1/understanding", json=understanding)).raise_for_status()


async def get(world, path, **query):
    return (await world.context.get(f"/v1/{path}", params=query)).raise_for_status().json()


async def entities(world, **query):
    return {one["name"]: one for one in (await get(world, "entities", **query))["entities"]}


async def facts(world, **query):
    """Each fact's sentence, and its state."""
    found = await get(world, "facts", **{"state": "all"} | query)
    return {fact["text"]: fact["state"] for fact in found["facts"]}
