"""The store of her thoughts. All speech and thoughts here are invented."""

from annie.context.rebuild import rebuild
from annie.context.thoughts import store
from annie.core.clients import ContextClient
from annie.core.wire.perceptions import NewPerception
from annie.core.wire.promises import NewPromise
from annie.core.wire.thoughts import NewThought, RecallQuery
from tests.support.world import eventually

TOMATOES = "I wonder whether the tomatoes on the balcony survived the frost."
DENTIST = "The dentist appointment has been moved twice now."


async def think(world, text, **fields):
    body = {"text": text, "written_by": "model", **fields}
    return (await world.context.post("/v1/thoughts", json=body)).raise_for_status().json()


async def stream(world, **query):
    page = (await world.context.get("/v1/thoughts", params=query)).raise_for_status().json()
    return [thought["text"] for thought in page["thoughts"]]


async def forget(world, **order):
    (await world.context.post("/v1/forget", json={"confirm": True, **order})).raise_for_status()


async def erased(world):
    async def is_erased():
        return (await world.sql("SELECT erased = forgotten FROM context.progress"))[0][0]

    await eventually(is_erased)


async def test_thoughts_are_kept_once_erased_let_go_and_found_among_the_other_kinds(
    world, monkeypatch
):
    await world.start("context")
    first = await think(world, TOMATOES, segments=["s1", "s1"], perceptions=["p1"])
    again = await think(world, TOMATOES, segments=["s1", "s1"], perceptions=["p1"])
    assert (first["is_new"], again["is_new"], again["thought"]) == (True, False, first["thought"])
    assert first["thought"]["segments"] == ["s1"]
    assert (await world.decisions("thought_filed"))[0]["creature"] == "jellyfish"
    await think(world, DENTIST, id="a/b", written_by="code")
    await think(world, "明日は歯医者に行く")
    assert await stream(world, limit=2, offset=1) == [DENTIST, TOMATOES]
    assert await stream(world, written_by="code") == [DENTIST]
    assert await stream(world, q="tomato") == await stream(world, q="plants") == [TOMATOES]
    assert await stream(world, q="歯医者") == ["明日は歯医者に行く"]
    assert await stream(world, q="quantum physics") == []

    for body, status in (({"text": " "}, 422), ({"text": "x" * 1001}, 413)):
        refused = await world.context.post("/v1/thoughts", json={"written_by": "code", **body})
        assert (refused.status_code, refused.json()["detail"][:4]) == (status, "text")
    assert (await world.context.delete("/v1/thoughts/a%2Fb")).json()["erased"] == 1
    async with ContextClient(world.settings) as client:
        retried = await client.think(NewThought(id="a/b", text=DENTIST, written_by="code"))
    assert retried.thought is None
    assert (await world.context.delete("/v1/thoughts/a/b")).status_code == 404
    assert (await world.context.delete("/v1/thoughts")).status_code == 422

    await world.stop("context")
    await rebuild(world.settings, world.clock, world.embedder, print)
    await world.start("context")
    assert await stream(world, q="plants") == [TOMATOES]

    world.clock.advance(days=91)
    monkeypatch.setattr(store, "MOST_KEPT", 2)
    await think(world, "One.")
    assert await stream(world) == ["One."]
    await think(world, "Two.")
    await think(world, "Three.")
    assert await stream(world) == ["Three.", "Two."]
    assert len(await world.sql("SELECT FROM context.thoughts")) == 2
    assert (await world.context.delete("/v1/thoughts?confirm=true")).json() == {"erased": 2}
    assert await stream(world) == []

    # One search finds each kind of memory.
    await world.store({"id": "s1", "text": "The tomatoes need water twice a day."})
    fact = {"subject": "Ines", "relation": "likes", "value": "tomatoes"}
    (await world.context.post("/v1/facts", json=fact)).raise_for_status()
    await think(world, TOMATOES)
    async with ContextClient(world.settings) as client:
        article = NewPerception(kind="article", source="Plot", title="Growing tomatoes in pots")
        other = NewPerception(kind="article", source="Wire", title="Parliament votes on tariffs")
        await client.perceive([article, other])
        await client.add_promise(NewPromise(what="give Ines some tomatoes", with_="Ines"))
        await client.add_promise(NewPromise(what="renew the passport"))
        found = await client.recall(RecallQuery(q="tomatoes"))
        known = await client.recall(RecallQuery(q="What does Ines like?", kinds=["knowledge"]))
        meant = await client.recall(RecallQuery(q="gardening", kinds=["perceptions"]))
    assert "s1" in [episode.id for episode in found.episodes]
    assert [fact.value.lower() for fact in known.knowledge] == ["tomatoes"]
    assert sorted((one.kind, one.text) for one in found.impressions) == [
        ("open_loops", "The owner is to give Ines some tomatoes (promised to Ines)"),
        ("perceptions", "Plot: Growing tomatoes in pots"),
        ("thoughts", TOMATOES),
    ]
    assert meant.episodes == meant.knowledge == known.episodes == known.impressions == []
    assert [one.text for one in meant.impressions] == ["Plot: Growing tomatoes in pots"]


async def test_forgetting_reaches_thoughts_and_those_still_being_written(world, secret, traces):
    await world.start("context")
    said = "The spare key is under the blue flowerpot by the shed"
    await world.store({"id": "s1", "text": said}, {"id": "s2", "text": "Lunch is at one."})
    seen = {"id": "p1", "kind": "article", "source": "Notes", "title": said}
    await world.context.post("/v1/perceptions", json={"perceptions": [seen]})
    await think(world, f"Prompted {secret}.", id="t1", segments=["s1", "s2"])
    await think(world, f"Built on it {secret}.", id="t2", thoughts=["t1"])
    await think(world, f"Built on that {secret}.", id="t3", thoughts=["t2"])
    await think(world, f"So the spare key is under the blue flowerpot, {secret}.")
    await think(world, f"From the feed {secret}.", perceptions=["p1"])
    await think(world, "Lunch will be soon.", segments=["s2"])
    await world.context.delete("/v1/thoughts/t2")  # The chain must outlast its middle.
    assert await stream(world, q=secret)
    began = world.clock.now()

    world.clock.advance(minutes=1)
    await forget(world, segments=["s1"])
    assert f"Prompted {secret}." not in await stream(world)
    assert (await think(world, f"During {secret}.", segments=["s1"]))["thought"] is None
    await erased(world)
    for late in ({"segments": ["s1"]}, {"thoughts": ["t3"]}, {"began_at": began.isoformat()}):
        assert (await think(world, f"Late {secret} {late}.", **late))["thought"] is None
    assert await stream(world) == ["Lunch will be soon."]
    assert traces(secret) == []

    world.clock.advance(minutes=10)
    assert (await think(world, "A fresh one.", began_at=world.clock.now().isoformat()))["is_new"]
    world.clock.advance(minutes=1)
    await forget(world, period="the last 5 minutes")
    await erased(world)
    assert await stream(world) == ["Lunch will be soon."]
