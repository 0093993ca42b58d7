"""Posting as Omi does."""

import uuid


def said(text, start=0, end=None, speaker="SPEAKER_01", **fields):
    end = start + 1 if end is None else end
    return {
        "text": text,
        "start": start,
        "end": end,
        "speaker": speaker,
        "is_user": False,
        **fields,
    }


def new_id():
    return str(uuid.uuid4())


async def post(world, *fragments, **request):
    response = await world.omi(
        "transcript", json={"session_id": "u1", "segments": fragments}, **request
    )
    assert (response.status_code, response.json()) == (200, {})


async def heard(world):
    world.clock.advance(seconds=3)
    await world.settle()
    return await world.segments()
