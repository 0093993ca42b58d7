from annie.context.rebuild import rebuild
from tests.support.model_server import says
from tests.support.world import eventually


def mine(text, **fields):
    return {"text": text, "speaker": "Noor Haddad", "is_owner": True, **fields}


async def hear(world, *segments):
    world.clock.advance(minutes=10)
    await world.store(*segments)
    await world.settle()


async def patch(world, promise, **change):
    return (await world.context.patch(f"/v1/promises/{promise['id']}", json=change)).json()


async def test_a_promise_merges_moves_and_closes_on_evidence_that_can_be_withdrawn(world):
    await world.start("context", "worker")
    await hear(world, mine("I'll grab some water."), mine("I'll send Mira the deck by Friday."))
    await hear(world, mine("I'll send Mira the deck by Friday."))
    [promise] = await world.promises()
    assert (promise["what"], promise["direction"]) == ("send Mira the deck", "by_owner")
    assert promise["due"] == "2026-03-06T23:59:59+05:30"

    await hear(world, mine("I sent Mira the deck.", id="done"))
    assert await world.promises() == []
    [kept] = await world.promises(state="KEPT")
    assert [one["kind"] for one in kept["evidence"]] == ["made", "repeated", "kept"]
    assert kept["evidence"][-1]["quote"] == "I sent Mira the deck."

    await world.context.patch("/v1/segments/done", json={"text": "Well, I sent Mira the deck."})
    await world.settle()
    assert (await world.promises(state="all"))[0]["state"] == "kept"
    for segment in ("done", promise["segment"]):
        await world.context.delete(f"/v1/segments/{segment}")
    [left] = await world.promises()
    assert (left["id"], left["segment"]) == (promise["id"], kept["evidence"][1]["segment"])


async def test_a_late_recording_is_overdue_and_then_expires_quietly(world):
    await world.start("context", "worker")
    world.clock.advance(days=3)
    await hear(world, mine("I'll call Dad tomorrow.", said_at="2026-03-02T18:00"))

    [promise] = await world.promises()
    assert (promise["due"][:10], promise["overdue"]) == ("2026-03-03", True)
    world.clock.advance(days=14)
    assert await world.promises() == []
    assert [one["urgency"] for one in await world.promises(state="expired")] == [0]
    assert len(await world.promises(now="2026-03-04")) == 1
    assert (await patch(world, promise, state="open"))["state"] == "open"


async def test_the_owner_adds_snoozes_and_closes_and_a_rebuild_keeps_it_all(world):
    await world.start("context", "worker")

    async def add(what, **fields):
        return (await world.context.post("/v1/promises", json={"what": what, **fields})).json()

    undated = await add("oil the gate", request_id="1")
    assert await add("oil the gate", request_id="1") == undated
    today = await add("pay the milkman", due="2026-03-02")
    tomorrow = await add("post the form", due="2026-03-03")
    awaited = await add("post the book", due="2026-03-03", **{"with": "Ines"})
    owed = await add("return the drill", direction="to_owner", due="2026-03-03T10:00")
    assert today["urgency"] == 3 * tomorrow["urgency"]
    assert await world.promises() == [today, awaited, tomorrow, owed, undated]

    assert (await patch(world, today, snoozed_until="2026-03-02T12:00"))["urgency"] == 0
    assert (await patch(world, tomorrow, due="2026-03-09"))["due"][:10] == "2026-03-09"
    await patch(world, owed, state="kept")
    assert "give a state" in (await patch(world, owed))["detail"]
    assert "no promise" in (await patch(world, {"id": "x"}, state="kept"))["detail"]
    await world.context.patch(f"/v1/segments/{undated['segment']}", json={"scope": "family"})
    await world.settle()
    assert [one["id"] for one in await world.promises(scope="family")] == [undated["id"]]

    before = await world.promises(state="all")
    await world.stop("worker", "context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context")
    assert await world.promises(state="all") == before


async def test_dismissals_teach_her_to_pass_over_that_kind(world):
    await world.start("context", "worker")
    for thing in ("the tomatoes", "the ferns"):
        await hear(world, mine(f"I'll water {thing} on Saturday."))
        await patch(world, (await world.promises())[0], state="dismissed")

    await hear(world, mine("I'll water the lawn on Sunday."))
    await hear(world, mine("I'll pay the plumber on Sunday."))

    assert [one["what"] for one in await world.promises()] == ["pay the plumber"]


async def test_a_finding_whose_words_were_not_said_is_not_kept(world):
    await world.start("context")
    await world.store(mine("Nice weather.", id="s"))
    invented = {"kind": "promised", "segment": "s", "quote": "I'll pay", "promise": "p"}
    invented |= {"what": "pay", "verb": "pay", "direction": "by_owner", "confidence": 1}
    result = {"through": 1, "titles": [], "read": ["s"], "findings": [invented], "complete": True}

    assert (await world.context.post("/v1/understanding", json=result)).status_code == 200

    assert await world.promises(state="all") == []


async def test_a_model_sees_only_candidates_and_may_only_point_at_their_words(world, model):
    world.configure(language="de")
    await world.start("context", "kernel", "worker")
    model.script += [
        says('{"kind": "promise", "act": "den Vertrag schicken"}'),
        says('{"kind": "promise", "act": "eine Million zahlen"}'),
    ]

    await hear(
        world, mine("Schönes Wetter."), mine("Ich werde dir am Freitag den Vertrag schicken.")
    )
    [promise] = await eventually(world.promises)
    await hear(world, mine("Am Samstag regnet es wohl."))
    checks = await world.decisions("promise_checked", 2)

    assert (promise["what"], promise["due"][:10]) == ("den Vertrag schicken", "2026-03-06")
    assert [check["decision"] for check in checks] == ["confirmed", "rejected"]
    assert (len(await world.promises()), len(model.requests)) == (1, 2)
