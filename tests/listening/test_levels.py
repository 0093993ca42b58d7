"""All speech here is invented."""

from datetime import timedelta

from annie.context.rebuild import rebuild
from annie.core.wire.heard import Heard
from annie.core.wire.omi import FinishedConversation, heard_conversation
from tests.support.omi import heard, new_id, post, said
from tests.support.sound import hiss
from tests.support.world import eventually


async def level(world):
    return (await world.kernel.get("/v1/listening")).json()["level"]


async def reaches(world, wanted):
    async def is_there():
        return await level(world) == wanted

    await eventually(is_there)


def finished(name, began, *fragments):
    return {"id": name, "started_at": began.isoformat(), "transcript_segments": fragments}


async def backfill(world, conversation):
    """As an import does, straight to context."""
    made = heard_conversation(
        FinishedConversation(**conversation), world.clock.now(), "Noor Haddad"
    )
    imported = Heard(**dict(made) | {"route": "import:omi"}).model_dump(mode="json")
    (await world.context.post("/v1/heard", json=imported)).raise_for_status()


async def facts(world):
    found = (await world.context.get("/v1/facts")).raise_for_status().json()["facts"]
    return [fact["quote"] for fact in found]


async def test_a_pause_holds_without_the_kernel_and_nothing_said_in_it_comes_back(
    world, secret, traces
):
    await world.start("context", "worker", "kernel", "voice")
    assert "until today at 10:00" in (await world.chat("Stop listening for an hour"))["reply"]
    began = world.clock.now()
    await world.stop("kernel")
    await world.restart("voice")
    world.clock.advance(minutes=10)
    private = said(f"My password is {secret}.", 600, id=new_id())
    talk = finished("c1", began, private, said("The ferry leaves at nine.", 3700))
    await post(world, private)
    await world.omi("audio", content=hiss(1), params={"sample_rate": 16_000})
    assert (await world.voice.get("/health")).json()["pending"] == 0
    before = said("The gate is painted.", 0), said(f"It is {secret}.", 400)
    await world.omi("conversation", json=finished("c0", began - timedelta(minutes=5), *before))

    world.clock.advance(hours=1)
    await world.omi("conversation", json=talk)
    await world.omi("conversation", json=finished("misdated", began - timedelta(hours=2), private))
    await world.omi("summary", json={"summary": f"Spoke of {secret}.", "uid": "u1"})
    await post(world, said("We are back.", 4200))
    await heard(world)
    await world.stop("context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context")
    await backfill(world, talk)

    assert await world.texts() == [before[0]["text"], "The ferry leaves at nine.", "We are back."]
    assert traces(secret) == []


async def test_a_spoken_pause_acts_at_once_and_only_the_owner_in_writing_ends_it(world):
    await world.start("context", "worker", "voice")
    await post(world, said("Annie, stop listening.", is_user=True), said("Now tell me.", 1))
    assert await heard(world) == []

    await world.start("kernel")
    await world.decisions("request_heard")
    world.clock.advance(hours=5)
    assert "overheard" in (await world.chat("resume listening", channel="pendant"))["reply"]
    assert await level(world) == "paused"
    assert (await world.chat("resume listening"))["reply"] == "Listening in full."
    world.clock.advance(seconds=5)
    late = {"id": "r1", "text": "Stop listening.", "said_at": "2026-03-02T04:00Z"}
    (await world.kernel.post("/v1/listening/requests", json=late)).raise_for_status()
    await post(world, said("We are back."))

    assert [segment["text"] for segment in await heard(world)] == ["We are back."]


async def test_near_a_child_only_logistics_and_safety_reach_any_disk(world, secret, traces):
    await world.start("context", "worker", "kernel", "voice")
    await world.voice.patch("/v1/speakers/Zara Haddad", json={"is_child": True})
    began = world.clock.now() - timedelta(seconds=5)
    talk = [
        said(f"What did {secret} say to you?", 0, is_user=True, id=new_id()),
        said(f"I'm scared of {secret}.", 1, speaker_name="Zara", id=new_id()),
        said("I'm allergic to peanuts.", 2, speaker_name="Zara", id=new_id()),
        said("I'll clean the kitchen tomorrow.", 3, speaker_name="Zara", id=new_id()),
        said("We need more milk.", 4, is_user=True, id=new_id()),
    ]
    await post(world, *talk)
    assert traces(secret) == []
    await reaches(world, "selective")
    world.clock.advance(seconds=30)
    await post(world, said("The locker code is 4471.", 32, is_user=True))
    await post(world, said("Annie, keep that.", 33, is_user=True))
    await world.decisions("request_heard")
    await post(world, said(f"And {secret} again.", 34))

    world.clock.advance(minutes=12)
    assert await level(world) == "full"
    await world.omi("conversation", json=finished("c1", began, *talk))
    await world.omi("summary", json={"summary": f"Zara fears {secret}.", "uid": "u1"})
    await heard(world)
    await backfill(world, finished("c1", began, *talk))
    await world.settle()

    assert await world.texts() == [*(one["text"] for one in talk[2:]), "The locker code is 4471."]
    assert traces(secret) == []
    assert await world.promises(state="all") == []
    assert (await world.context.get("/v1/entities", params={"q": "Zara"})).json()["total"] == 0


async def test_in_company_she_believes_less_and_keeps_quiet_until_an_emergency(world):
    await world.start("context", "worker", "kernel", "voice")
    await post(world, said("Mira works at Acme.", is_user=True))
    await heard(world)
    world.clock.advance(seconds=5)
    guests = [said("Hello there.", 5 + n, speaker=f"SPEAKER_0{n}") for n in (1, 2, 3)]
    await post(world, *guests)
    await reaches(world, "background")
    world.clock.advance(seconds=5)
    await post(world, said("Tomas works at Birch.", 12, is_user=True))
    await heard(world)
    assert await facts(world) == ["Mira works at Acme."]
    (held,) = await world.routine("reflection")
    assert (held["state"], held["reason"]) == ("held", "The owner is in company.")

    await post(world, said("Call an ambulance!", 14))
    await reaches(world, "full")
    await heard(world)
    await world.stop("context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context")
    assert await facts(world) == ["Mira works at Acme."]


async def test_the_schedule_sets_the_level_and_an_order_overrules_it_for_now(world):
    world.configure(listening_schedule="mon-fri 10:00-11:00 paused")
    await world.start("context", "kernel", "voice")
    world.clock.advance(minutes=70)
    await post(world, said("Not for her."))
    assert (await world.kernel.get("/v1/listening")).json()["cause"] == "schedule"

    await world.kernel.put("/v1/listening", json={"level": "full"})
    world.clock.advance(seconds=5)
    await post(world, said("For her."))
    assert await eventually(world.texts) == ["For her."]
    world.clock.advance(days=1)
    assert await level(world) == "paused"
    refused = await world.kernel.put("/v1/listening", json={"level": "paused", "lasts": "blue"})
    assert (refused.status_code, refused.json()["detail"][:6]) == (422, "lasts:")

    world.configure(listening_schedule="mon 1-2 paused")
    await world.restart("kernel")
    assert await level(world) == "full"
