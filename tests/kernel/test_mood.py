"""Asking how a day went, and about her guesses. All speech is invented."""

import re
from datetime import UTC, datetime, timedelta

from annie.context.rebuild import rebuild
from annie.kernel.intents.registry import recognise
from annie.kernel.mood.guesses import guess_intents
from annie.kernel.mood.periods import period_meant
from annie.kernel.mood.questions import mood_intents
from tests.support.world import eventually

PHRASES = {
    "mood_peak": [
        "What was the best part of my day?",
        "what's been the highlight of my week",
        "Annie, what was the hardest part of yesterday?",
        "Can you tell me the best moment on Tuesday",
        "When was I happiest today?",
        "What did I enjoy most today?",
    ],
    "mood_day": [
        "How was my day?",
        "how did my week go",
        "How's my mood been lately?",
        "How did I seem yesterday?",
        "Did I have a good day?",
        "How am I feeling?",
        "How has my week been so far?",
        "Was I in a good mood yesterday?",
    ],
    "mood_again": ["And yesterday?", "What about last week?"],
    "mood_patterns": ["Do you see any patterns in my mood?", "When am I usually happiest?"],
    "guesses": [
        "What do you think I value?",
        "what are my blind spots",
        "What do you think my blind spots are?",
        "Show me your guesses",
    ],
    "guesses_erase": ["Erase your guesses", "forget the second guess", "delete guess 2"],
    "guesses_switch": ["Turn guesses on", "stop guessing about me", "Don't make guesses about me"],
    None: [
        "How was your day?",
        "How's my Friday?",
        "How is my week?",
        "What is a blind spot?",
        "How was Ines's day?",
        "What was the best part",
        "How did Pia seem today?",
        "What do you think Ines values?",
        "Guess what",
        "Stop guessing",
        "What are the values in this table?",
    ],
}


def test_the_phrases():
    intents = [*mood_intents(None, None, None), *guess_intents(None, None, None)]
    for name, phrases in PHRASES.items():
        for phrase in phrases:
            assert next((one.name for one, _ in recognise(intents, phrase)), None) == name, phrase


def test_only_a_time_is_taken_for_one():
    def meant(words, hour=20):
        period = period_meant(words, datetime(2026, 3, 5, hour, tzinfo=UTC))  # A Thursday.
        return period and " to ".join(f"{end:%a %d %H}" for end in period)

    assert meant("my day") == meant("my day so far") == meant("today") == "Thu 05 00 to Fri 06 00"
    assert meant("my day", hour=1) == "Wed 04 00 to Fri 06 00"
    assert meant("my day yesterday") == "Wed 04 00 to Thu 05 00"
    assert meant("my tuesday") == meant("2026 03 03") == "Tue 03 00 to Wed 04 00"
    assert meant("the week") == meant("lately") == "Thu 26 20 to Thu 05 20"
    assert meant("my weekend") == "Sat 28 00 to Mon 02 00"
    assert meant("my morning yesterday") == "Wed 04 04 to Wed 04 12"
    for words in ("the film", "my day job", "my interview yesterday", "tuesday's game", "tomorrow"):
        assert meant(words) is None, words


def said(world, name, text, ago, **fields):
    at = (world.clock.now() - ago).isoformat()
    return {"id": name, "text": text, "is_owner": True, "said_at": at, **fields}


async def got(world, path, **query):
    return (await world.context.get(path, params=query)).raise_for_status().json()


async def test_the_best_part_of_a_day_follows_the_log(world, secret, traces):
    world.configure(inner_life=True)
    await world.start("context", "kernel")
    world.clock.advance(hours=10)
    assert "I heard nothing" in (await world.chat("What was the best part of my day?"))["reply"]
    hours, joy = timedelta(hours=1), "I'm so happy, this is the best day ever!"
    others = {"is_owner": False, "conversation": "lunch"}
    await world.store(
        said(world, "plain", "The train leaves at ten.", 9 * hours),
        said(world, "guest", joy, 6 * hours, speaker="Ines Duarte", **others),
        said(world, "tv", joy, 6 * hours, speaker="TV", **others),
        said(world, "unknown", joy, 6 * hours, speaker="Speaker 2", **others),
        said(world, "forwarded", joy, 5 * hours, origin="outside"),
        said(world, "imported", joy, 5 * hours, source="import:whatsapp:chat.txt"),
        said(world, "near-child", joy, 4 * hours, source="omi-audio"),
    )
    spell = "INSERT INTO context.spells VALUES ('s', 'selective', 'child', $1, $2)"
    await world.sql(spell, world.clock.now() - 4.1 * hours, world.clock.now() - 3.9 * hours)
    unclear = await world.chat("What was the best part of my day?")
    assert ("Nothing that I heard" in unclear["reply"], unclear["citations"]) == (True, [])
    assert (await got(world, "/v1/mood"))["turns"] == 1

    # On a day of plain talk she says so, and offers what she does have.
    talk = {"conversation": "office", "origin": "overheard"}
    await world.store(
        *(said(world, f"t{n}", f"Item {n} is on page four.", 50 * hours, **talk) for n in range(3)),
        said(world, "ravi", "I see.", 50 * hours, **talk, speaker="Ravi", is_owner=False),
        said(world, "faint", "On time, wow.", 74 * hours),
    )
    plain = await world.chat("What was the best part of Saturday?")
    assert plain["reply"].endswith(
        "You had most to say on Saturday 28 February at 17:00, with Ravi."
    )
    faint = await world.chat("What was the best part of Friday?")
    assert faint["reply"].endswith("brighter on Friday 27 February at 17:00: “On time, wow.”")
    assert [one["id"] for one in plain["citations"] + faint["citations"]] == ["t0", "faint"]

    glad = f"I'm so happy we did this, what a lovely lunch. It's at {secret}."
    await world.store(
        said(world, "glad", glad, 6 * hours, conversation="lunch"),
        said(world, "glum", "I'm exhausted and fed up.", 2 * hours),
    )
    best = await world.chat("What was the best part of my day?")
    assert best["reply"].endswith(f", with Ines. You said: “{glad}”")
    assert [(one["id"], one["quote"]) for one in best["citations"]] == [("glad", glad)]
    assert "I heard nothing" in (await world.chat("And yesterday?"))["reply"]
    assert (await world.chat("What about today?"))["reply"] == best["reply"]
    whole = await world.chat("How was my day?")
    assert whole["reply"].startswith("It sounded mixed.")
    assert [one["id"] for one in whole["citations"]] == ["glad", "glum"]
    for asker in ({"origin": "family"}, {"channel": "mcp"}):
        assert (await world.chat("How was my day?", **asker))["intent"] is None

    await world.chat("When is the train?")
    assert (await world.chat("And yesterday?"))["intent"] is None

    await world.context.patch("/v1/segments/glum", json={"speaker": "Ravi", "is_owner": False})
    await world.context.patch("/v1/segments/plain", json={"text": "I feel awful today."})
    assert (await got(world, "/v1/mood"))["trough"]["segment"] == "plain"

    await world.context.delete("/v1/segments/glad")
    assert (await got(world, "/v1/mood/days"))["peak"] is None
    await world.decisions("forgetting_finished")
    assert traces(secret) == []
    read = {segment for (segment,) in await world.sql("SELECT segment FROM context.mood_readings")}
    assert read == {"plain", "faint", "t0", "t1", "t2"}
    for query, status in ({"since": "2020-01-01"}, 413), ({"since": "2199-01-01"}, 422):
        assert (await world.context.get("/v1/mood/days", params=query)).status_code == status

    world.configure(inner_life=False)
    await world.restart("context")
    await world.store(said(world, "unread", joy, hours))
    arc = await got(world, "/v1/mood")
    assert (arc["enabled"], arc["turns"], arc["peak"]) == (False, 1, None)
    assert (await world.context.patch("/v1/guesses", json={"enabled": True})).status_code == 409


async def test_guesses_are_asked_for_and_stay_erased(world, embedder, model):
    world.configure(inner_life=True)
    await world.start("context", "kernel")
    lines = {"walk": "I loved that walk in the forest.", "late": "Sorry I'm late, everyone."}
    await world.store(
        *(
            said(world, f"{name}{day}", text, timedelta(days=day))
            for name, text in lines.items()
            for day in range(1, 6)
        ),
        *(
            said(world, f"swim{n}", "I really loved my swim.", timedelta(days=1 + n % 4))
            for n in range(8)
        ),
    )
    assert "unless you say" in (await world.chat("What do you think I value?"))["reply"]
    assert await world.sql("SELECT * FROM context.guess_grounds") == []

    assert "outdoors" not in (await world.chat("Turn guesses on"))["reply"]
    told = await world.chat("What are your guesses about me?")
    assert "1. My guess is that you value being outdoors. It rests on 5 days" in told["reply"]
    assert [one["id"] for one in told["citations"]] == ["walk1", "walk2", "late1", "late2"]
    await world.chat("Write me a short poem")
    assert model.requests
    assert "outdoors" not in str(model.requests)

    assert "Erased" in (await world.chat("Erase the first"))["reply"]
    kept = str(await world.listed("turns"))
    assert "1. (erased)\\n2. " in kept
    assert not {"outdoors", "forest"} & {*re.findall(r"\w+", kept)}
    assert "already gone" in (await world.chat("Erase the first"))["reply"]
    await world.stop("context")
    await rebuild(world.settings, world.clock, embedder, lambda *_: None)
    await world.start("context")
    [left] = (await got(world, "/v1/guesses"))["guesses"]
    assert (left["kind"], len(left["quotes"])) == ("blind_spot", 5)

    await world.chat("Turn guesses off")
    assert (await world.context.delete("/v1/guesses")).json() == {"erased": 1}
    assert (await world.context.delete(f"/v1/guesses/{left['id']}")).status_code == 404
    world.configure(guesses=True)
    await world.restart("context")
    assert await got(world, "/v1/guesses") == {"enabled": True, "guesses": []}

    await world.store(said(world, "fifth", "I really loved my swim.", timedelta(days=9)))
    assert len((await got(world, "/v1/guesses"))["guesses"]) == 1
    await world.context.delete("/v1/segments/fifth")

    async def is_gone():
        listed = await world.sql("SELECT FROM kernel.tasks WHERE answer::text ~ 'Sorry I|My guess'")
        return not listed and not await world.sql("SELECT * FROM context.guess_grounds")

    await eventually(is_gone)
