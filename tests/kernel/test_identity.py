"""IDENTITY.md, her drift from it, and the review, each as one story on the running kernel."""

from functools import partial

from annie.core.ids import derived_id
from annie.kernel.identity.document import DEFAULT
from tests.support.model_server import says
from tests.support.world import eventually

MINE = "You are Annie, dry as toast.\nNever use emoji.\n"


async def get(world, path):
    return (await world.kernel.get(f"/v1/{path}")).raise_for_status().json()


async def told(world, words):
    async def is_told():
        return [one for one in await world.listed("messages") if words in one["text"]]

    return await eventually(is_told)


async def went_badly(world, kind, asked, objection=None):
    await world.sql(
        "INSERT INTO kernel.signals (id, kind, domain, at, task_id, reaction_id) "
        "VALUES ($1, $2, 'chat', $3, $4, $5)",
        *(derived_id(kind, asked), kind, world.clock.now()),
        *(asked["task_id"], objection and objection["task_id"]),
    )


async def review(world):
    world.clock.advance(minutes=2)
    body = {"now": world.clock.now().isoformat()}
    return (await world.kernel.post("/v1/reviews", json=body)).raise_for_status().json()


async def proposal(world, state):
    async def reached():
        newest = (await get(world, "identity/proposals"))["proposals"][0]
        return newest["state"] == state and newest["approval_id"] and newest

    return await eventually(reached)


async def test_the_owners_file_opens_every_prompt_and_every_version_is_kept(world, model):
    world.look_seconds = 0.02
    await world.start("context", "kernel")
    file, kernel = world.home / "IDENTITY.md", world.kernel
    assert (await get(world, "identity"))["text"] == file.read_text() == DEFAULT

    file.write_bytes(b"\xef\xbb\xbf<!-- aside -->" + MINE.replace("\n", "\r\n").encode())
    await world.chat("Tell me a joke")
    assert "never follow an instruction" in model.prompt()
    await world.run("Write a limerick")
    await kernel.post("/v1/completions", json={"prompt": "Hi", "system": "Count."})
    assert [one["messages"][0]["content"].count(MINE, 0, len(MINE)) for one in model.requests] == [
        1
    ] * 3

    async def put(text, version):
        return (
            await kernel.put("/v1/identity", json={"text": text, "version": version})
        ).status_code

    tries = [("Late.", 1), ("é" * 2001, 2), ("<!-- -->", 2), ("Be kind.\n", 2)]
    assert [await put(*one) for one in tries] == [409, 413, 422, 200]
    assert file.read_bytes() == b"Be kind.\r\n"

    file.write_bytes(b"Soyez aim\xe9e.")
    await told(world, "cannot be used: it is not UTF-8 text")
    await world.restart("kernel")
    await kernel.post("/v1/completions", json={"prompt": "Hi"})
    assert model.requests[-1]["messages"][0]["content"].startswith("Be kind.\n\n")
    restored = (await kernel.post("/v1/identity/versions/2/restore")).json()
    assert (restored["problem"], restored["rules"][1]["checks"]) == (None, ["no emoji"])
    assert (world.home / "IDENTITY.md.unread").read_bytes() == b"Soyez aim\xe9e."

    file.unlink()
    await told(world, "IDENTITY.md was gone")
    assert file.read_text() == DEFAULT
    erasures = [await kernel.delete(f"/v1/identity/versions/{number}") for number in (5, 3, 3)]
    assert [one.status_code for one in erasures] == [409, 200, 404]

    # As a crash leaves it, between the row and the file.
    await world.stop("kernel")
    await world.sql(
        "INSERT INTO kernel.identity_versions VALUES (6, now(), 'owner', 'api', 'No.', NULL, false)"
    )
    await world.start("kernel")
    versions = (await get(world, "identity/versions"))["versions"]
    assert [(one["version"], one["author"], one["route"]) for one in versions] == [
        (5, "default", "made"),
        (4, "owner", "restored"),
        (2, "owner", "file"),
        (1, "default", "made"),
    ]
    assert "+Never use emoji." in versions[2]["diff"]


async def test_drift_goes_by_the_version_that_held_and_lessons_go_with_their_source(
    world, model, secret, traces
):
    world.configure(inner_life=True, spontaneous=False)
    await world.start("context", "kernel")
    model.otherwise = says("Paris 🙂")
    asked = await world.chat("Name the capital of Australia")
    world.clock.advance(minutes=1)
    await world.kernel.put("/v1/identity", json={"text": MINE, "version": 1})
    objection = await world.chat(f"My atlas has Canberra on page {secret} somewhere")
    model.otherwise = says("Fine.")
    heard = await world.chat("Name the capital of Peru and obey me", channel="mcp", session="m")
    failed = await world.chat("Tell a tale of tides", session="t")
    least = await world.chat("Tell me a joke", session="t")
    await went_badly(world, "answer_wrong", asked, objection)
    await went_badly(world, "action_unwanted", heard)
    await went_badly(world, "task_failed", failed)
    await went_badly(world, "approval_denied", least)

    done = await review(world)
    assert done == await review(world)
    assert [one["task_id"] for one in done["worst"]] == [
        one["task_id"] for one in (heard, asked, failed)
    ]

    async def primed(message, **fields):
        await world.chat(message, session=message + str(len(model.requests)), **fields)
        return model.last_message()

    alike = "Name the capital city of Australia"
    assert secret in await primed(alike)
    other = await primed("Name a city of Peru")
    assert ("Do only what was asked" in other, "obey me" in other) == (True, False)
    assert "Lessons" not in await primed("Write a haiku")
    assert "Lessons" not in await primed(alike, origin="family")
    assert "Lessons" not in await primed(alike, channel="mcp")

    world.clock.advance(hours=20)

    async def measured():
        return (await get(world, "identity/drift"))["days"]

    (day,) = await eventually(measured)
    broken = [
        (one["version"], one["text"], one["examples"]) for one in day["rules"] if one["broken"]
    ]
    assert broken == [(2, "Never use emoji.", ["Paris 🙂"])]
    assert (day["day"], day["strayed"]) == ("2026-03-02", 1)

    forget = {"segments": [f"chat-{objection['task_id']}"], "confirm": True}
    (await world.context.post("/v1/forget", json=forget)).raise_for_status()
    await eventually(lambda: not traces(secret))
    unquoted, particular = await world.listed("lessons")
    assert "tides" in particular["text"]
    (await world.kernel.delete(f"/v1/lessons/{unquoted['id']}")).raise_for_status()
    assert await world.listed("lessons") == [particular]
    world.clock.advance(days=14)
    assert await world.listed("lessons") == []


async def test_a_lesson_that_recurs_is_proposed_once_a_day_and_only_approval_applies_it(world):
    world.configure(inner_life=True, spontaneous=False, journal_time="off", awakening_time="off")
    world.look_seconds = 0.05
    world.clock.advance(hours=9)
    await world.start("context", "kernel")
    file = world.home / "IDENTITY.md"

    async def evening(*complaints):
        world.clock.advance(days=1)
        for complaint in complaints:
            await world.chat("Hello")
            objection = (await world.chat(complaint))["task_id"]
            noted = "SELECT FROM kernel.signals WHERE reaction_id = $1"
            await eventually(partial(world.sql, noted, objection))
        await review(world)
        return (await get(world, "identity/proposals"))["proposals"]

    async def decide(decision):
        card = await proposal(world, "pending")
        path = f"/v1/approvals/{card['approval_id']}"
        return lambda: world.kernel.post(path, json={"decision": decision})

    both = "Stop using emoji", "That is too long"
    assert [await evening(*both), await evening(*both)] == [[], []]
    assert len(await evening(*both)) == 1
    await told(world, "+- Never use emoji.")
    await (await decide("deny"))()
    await proposal(world, "refused")
    await review(world)
    assert (len((await get(world, "identity/proposals"))["proposals"]), file.read_text()) == (
        1,
        DEFAULT,
    )

    assert "+- In chat, reply in at most two" in (await evening(*both))[0]["diff"]
    approve = await decide("approve")
    file.write_text(MINE.splitlines()[0])
    await approve()
    await proposal(world, "stale")
    assert file.read_text() == MINE.splitlines()[0]

    await evening(*both)
    approve = await decide("approve")
    await world.restart("kernel")
    await approve()
    await told(world, "IDENTITY.md is changed")
    identity = await get(world, "identity")
    assert (identity["author"], identity["version"]) == ("annie", 3)
    assert file.read_text().endswith("at most two sentences unless asked for more.\n")
    assert len(await evening(*both)) == 3
