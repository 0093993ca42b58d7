"""The same speech by two routes. All of it is invented."""

from datetime import timedelta
from itertools import permutations

from annie.core.wire.heard import Heard, Turn
from tests.support.omi import new_id

STT, PENDANT, ROOM = "omi-stt", "listen-pendant:desk", "listen-microphone:hall"
AUDIO, TEXT, FINISHED = "omi-audio", "omi-transcript", "omi-conversation"
OWNER = {"speaker": "Noor Haddad", "is_owner": True}
NOBODY = {"speaker": "Speaker 0", "is_owner": False}
KEY, GATE = "I left the key under the pot.", "Then I shut the garden gate."
ASKED = "Was the key under the mat or the bench?"
BOTH = "I left the key under the pot, then I shut the garden gate."


async def stored_after(world, *hearings):
    """Each is a source, a text, when it began, and perhaps more fields. An hour passes first."""
    world.clock.advance(hours=1)
    now = world.clock.now()
    for source, text, second, *fields in hearings:
        said_at = now + timedelta(seconds=second)
        ended_at = said_at + timedelta(seconds=len(text.split()) / 3)
        turn = Turn(id=new_id(), text=text, said_at=said_at, ended_at=ended_at, **dict(*fields))
        finished = f"omi-{new_id()}" if source == FINISHED else None
        heard = Heard(route=source.split(":")[0], source=source, turns=[turn], finished=finished)
        response = await world.context.post("/v1/heard", content=heard.model_dump_json())
        response.raise_for_status()
    return await world.segments(since=now.isoformat())


async def test_speech_is_stored_once_in_its_best_words(world):
    await world.start("context")
    cases = [
        *(([(a, KEY, 0), (b, KEY, 1)], [KEY]) for a, b in permutations([STT, AUDIO, TEXT], 2)),
        ([(ROOM, KEY, 0), ("listen-microphone:study", KEY, 0)], [KEY]),
        # Cut into sentences differently, in each order of arrival.
        ([(STT, BOTH, 0), (PENDANT, KEY, 0), (PENDANT, GATE, 3)], [BOTH]),
        ([(PENDANT, KEY, 0), (PENDANT, GATE, 3), (STT, BOTH, 0)], [KEY, GATE]),
        ([(PENDANT, KEY, 0), (STT, BOTH, 0), (PENDANT, GATE, 3)], [BOTH]),
        ([(AUDIO, KEY, 0), (TEXT, BOTH, 0), (AUDIO, GATE, 3)], [BOTH]),
        (
            [
                (STT, "We took the early ferry over to the island", 0),
                (ROOM, "over to the island and walked up the hill.", 2),
                (STT, "and walked up the hill.", 3),
            ],
            ["We took the early ferry over to the island", "and walked up the hill."],
        ),
        # Misheard words are not new words, and the fuller or better hearing wins.
        ([(STT, BOTH, 0), (ROOM, BOTH.replace("under the pot", "on that spot"), 0)], [BOTH]),
        ([(ROOM, "the key under the pot.", 1), (PENDANT, KEY, 0)], [KEY]),
        ([(ROOM, KEY.replace("key", "keep"), 0), (TEXT, KEY, 0)], [KEY]),
        ([(TEXT, KEY, 0), (ROOM, KEY.replace("key", "keep"), 0)], [KEY]),
        ([(STT, KEY, 0), (ROOM, "Under the spot.", 1)], [KEY]),
        ([(STT, KEY, 0), (ROOM, "Dinner is ready.", 1)], [KEY, "Dinner is ready."]),
        # An answer that borrows the words of its question is not the question.
        ([(STT, ASKED, 0), (ROOM, ASKED, 0), (ROOM, KEY, 4)], [ASKED, KEY]),
        # What was said twice is stored twice.
        ([(STT, "Yes.", 0), (STT, "Yes.", 2)], ["Yes."] * 2),
        ([(STT, "Yes.", 0), (ROOM, "Yes.", 0), (ROOM, "Yes.", 8)], ["Yes."] * 2),
        ([(STT, "Yes.", 0), (ROOM, "Yes.", 0), (ROOM, "Yes.", 2), (STT, "Yes.", 2)], ["Yes."] * 2),
        ([(STT, "Yes.", 0), (TEXT, "Yes.", 1), (STT, "Yes.", 6), (TEXT, "Yes.", 7)], ["Yes."] * 2),
        ([(STT, KEY, 0), (ROOM, KEY, 40)], [KEY] * 2),
    ]
    for hearings, expected in cases:
        assert [one["text"] for one in await stored_after(world, *hearings)] == expected, hearings


async def test_a_voice_that_annie_knows_keeps_its_credit_whatever_omi_says(world):
    await world.start("context")
    misheard = KEY.replace("key", "keep")
    for hearings in [
        [(STT, KEY, 0, OWNER), (TEXT, KEY, 1, NOBODY), (FINISHED, KEY, 0, NOBODY)],
        [(TEXT, KEY, 1, NOBODY), (ROOM, misheard, 0, OWNER), (FINISHED, KEY, 0, NOBODY)],
        [(ROOM, misheard, 0, OWNER), (FINISHED, KEY, 0, {"speaker": "Mira", "is_owner": False})],
        [(ROOM, KEY, 0), (PENDANT, KEY, 0, OWNER)],
        [(ROOM, KEY, 0, NOBODY), (TEXT, KEY, 1, OWNER)],  # A mere number is no such voice.
    ]:
        stored = await stored_after(world, *hearings)
        assert [(one["text"], one["is_owner"]) for one in stored] == [(KEY, True)], hearings


async def test_what_was_forgotten_does_not_come_back_from_another_listeners_backlog(world):
    await world.start("context")
    (segment,) = await stored_after(world, (ROOM, KEY, 0))
    (await world.context.delete(f"/v1/segments/{segment['id']}")).raise_for_status()

    late = [("listen-microphone:study", KEY, -3599.5), (PENDANT, KEY, -3600.5)]
    await stored_after(world, *late)

    assert await world.texts() == []
