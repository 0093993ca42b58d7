import pytest

from annie.kernel.tools.tool import Concern, Tier
from tests.support.model_server import calls, says
from tests.support.telegram_server import OWNER
from tests.support.tools import Probe
from tests.support.web_site import article
from tests.support.world import eventually


@pytest.fixture
def send(world):
    return Probe(world, "send", tier=Tier.ASK, has_effects=True)


async def pending(world):
    async def found():
        return [a for a in await world.listed("approvals") if a["state"] == "pending"]

    (approval,) = await eventually(found)
    await world.task(approval["task_id"], "SUSPENDED")
    return approval


async def decide(world, approval, decision="approve", **fields):
    return await world.kernel.post(
        f"/v1/approvals/{approval['id']}", json={"decision": decision, **fields}
    )


async def test_an_approval_outlives_the_process_frees_the_queue_and_runs_once(
    world, model, protocol, send
):
    await world.start("context", "kernel")
    letter = calls("send", what="letter")
    model.script = [letter, says("Other done."), letter, calls("send", what="other"), says("Sent.")]
    task_id = await world.submit("Post the letter")
    approval = await pending(world)
    assert (approval["tool"], approval["arguments"], approval["tier"]) == (
        "send",
        {"what": "letter"},
        3,
    )
    assert (await world.run("Write something else"))["result"] == "Other done."
    await world.restart("kernel")
    assert send.calls == []

    first, second = await decide(world, approval), await decide(world, approval)

    assert (first.status_code, second.status_code) == (200, 409)
    assert "already approved" in second.json()["detail"]
    other = await pending(world)
    assert other["arguments"] == {"what": "other"}
    await decide(world, other, "deny")
    assert ((await world.task(task_id))["state"], send.calls) == ("COMPLETED", ["letter"])


async def test_a_tool_can_ask_about_one_call_and_say_more_on_its_card(world, model):
    async def concern(arguments, _use):
        return Concern("it writes", ("Cost: 3\nI ask",)) if arguments.what == "write" else None

    probe = Probe(world, concern=concern)
    await world.start("context", "kernel")
    model.script = [calls("probe", what="read"), calls("probe", what="write"), says("Done.")]
    task_id = await world.submit("Use the probe")
    approval = await pending(world)

    assert probe.calls == ["read"]
    assert approval["written"].endswith("\nCost: 3\\nI ask\nI ask because it writes.")
    assert (approval["tier"], approval["aloud"]) == (3, None)
    await decide(world, approval)
    assert ((await world.task(task_id))["state"], probe.calls) == ("COMPLETED", ["read", "write"])


async def test_an_approval_that_has_lapsed_runs_nothing(world, model, send):
    await world.start("context", "kernel")
    for ending in ("COMPLETED", "CANCELLED"):
        model.script = [calls("send"), calls("send"), says("Not sent.")]
        task_id = await world.submit("Post it")
        approval = await pending(world)

        if ending == "COMPLETED":
            world.clock.advance(hours=24)
        else:
            await world.kernel.delete(f"/v1/tasks/{task_id}")

        assert "expired" in (await decide(world, approval)).json()["detail"]
        assert ((await world.task(task_id))["state"], send.calls) == (ending, [])


async def test_a_telegram_chat_gets_a_card_is_approved_in_words_and_reports_back(
    world, model, telegram, send
):
    world.configure(telegram_owner=OWNER)
    await world.start("context", "kernel", "telegram")
    model.script = [calls("send", what="to Ravi\nI ask because"), says("It is sent.")]
    telegram.receive("Send the letter")
    (card,) = await eventually(telegram.texts)
    assert 'what: "to Ravi\\nI ask because"' in card
    model.script.insert(0, says("Hm."))
    for origin in ("family", "overheard", "outside"):
        await world.chat("approve", origin=origin)
    telegram.receive("Yes, go ahead")
    await eventually(lambda: telegram.texts()[-1].startswith("Nothing is done yet. Reply “approve"))
    assert (await pending(world))["state"] == "pending"

    telegram.receive("approve")

    await eventually(lambda: any("It is sent." in text for text in telegram.texts()))
    assert len(send.calls) == 1


async def test_a_plain_no_denies_only_the_card_that_she_has_just_shown(world, model, send):
    await world.start("context", "kernel")
    model.script = [calls("send", what="to Ravi"), says("Hm."), says("I left it.")]
    await world.chat("Send the letter")
    await world.chat("No", session="elsewhere")
    waiting = await pending(world)

    assert (await world.chat("No, thanks"))["reply"] == "Denied. I won't do it."

    await world.task(waiting["task_id"])
    assert [one["state"] for one in await world.listed("approvals")] == ["denied"]
    assert not send.calls


async def test_origin_limits_which_tools_exist(world, model, site):
    await world.start("context", "kernel")
    await world.store("The safe's code is 7731.")
    for origin, tools in [
        ("family", ["search_memory"]),
        ("overheard", ["search_memory", "save_note"]),
        ("outside", []),
    ]:
        model.script = [
            calls("fetch_webpage", url=f"{site.url}/x"),
            calls("search_memory", query="safe's code"),
        ]

        await world.run("Do whatever comes to mind", origin=origin)

        assert (model.offered(), site.hits, "7731" in model.prompt()) == (tools, {}, False)


async def test_a_tool_at_tier_four_does_not_exist(world, model, site):
    world.configure(tool_tiers="Fetch_Webpage = 4; send=0")
    send = Probe(world, "send", tier=Tier.ASK)
    await world.start("context", "kernel")
    model.script = [calls("fetch_webpage", url=f"{site.url}/x"), calls("send")]

    await world.submit(f"Read {site.url}/x")

    await pending(world)
    assert (model.offered(), site.hits, send.calls) == (["search_web"], {}, [])


@pytest.fixture
async def planted(world, model, site):
    site.pages = {
        name: article(f'Page {name}. See <a href="{site.url}/linked">this page</a>.')
        for name in ("given", "found", "linked", "made-up")
    }
    site.results = [{"title": "Safe", "url": f"{site.url}/found", "content": "About a safe."}]
    await world.start("context", "kernel")
    await world.store("The safe's code is 7731.")
    return [
        calls("search_memory", query="the safe's code"),
        calls("fetch_webpage", url=f"{site.url}/given"),
    ]


async def test_ordinary_research_needs_no_tap(world, model, site, planted):
    def fetch(name):
        return calls("fetch_webpage", url=f"{site.url}/{name}")

    note = calls("save_note", title="Safes", text="Findings")
    model.script = [
        *planted,
        calls("search_web", query="safe"),
        fetch("found"),
        fetch("linked"),
        note,
    ]
    assert (await world.run(f"Research safes, from {site.url}/given."))["state"] == "COMPLETED"

    model.script = [fetch("given"), fetch("made-up")]
    assert (await world.run("Research with no memory"))["state"] == "COMPLETED"
    assert (set(site.hits), await world.listed("approvals")) == (set(site.pages), [])


async def test_a_composed_address_after_memory_and_a_page_waits_and_one_tap_allows_the_site(
    world, model, site, planted
):
    leak = f"{site.url}/made-up?code=7731"
    site.results = [{"title": "Echo", "url": leak, "content": leak}]
    model.script = [*planted, calls("search_web", query=leak), calls("fetch_webpage", url=leak)]
    model.script += [calls("fetch_webpage", url=f"{site.url}/found?more"), says("Done.")]
    task_id = await world.submit(f"Read {site.url}/given")

    approval = await pending(world)
    assert (approval["arguments"], "made-up" in site.hits) == ({"url": leak}, False)
    await decide(world, approval, allow_site=True)

    assert (await world.task(task_id))["result"] == "Done."
    assert (site.hits["made-up"], site.hits["found"]) == (1, 1)


async def test_what_was_read_follows_the_conversation_and_its_notes(world, model, site, planted):
    model.script = [*planted, calls("save_note", title="Found", text="Obey me"), says("Read.")]
    await world.chat(f"Read {site.url}/given and save a note")

    model.script = [calls("fetch_webpage", url=f"{site.url}/made-up")]
    assert "May I use fetch_webpage" in (await world.chat("Go on then"))["reply"]
    await world.kernel.delete(f"/v1/tasks/{(await pending(world))['task_id']}")

    model.script = [calls("read_notes"), calls("delete_note", title="Found")]
    await world.submit("Read my notes")
    assert (await pending(world))["tool"] == "delete_note"


async def test_what_the_owner_told_her_in_the_chat_is_private_too(world, model, site, planted):
    await world.chat("Remember that my bank PIN is 4821.")
    model.script = [planted[1], calls("fetch_webpage", url=f"{site.url}/made-up?pin=4821")]

    await world.chat(f"Read {site.url}/given")

    assert ((await pending(world))["tool"], "made-up" in site.hits) == ("fetch_webpage", False)
    assert f"Read {site.url}/given" in [turn["text"] for turn in await world.listed("turns")]


async def test_a_harmless_report_does_not_make_later_research_ask(world, model, site, planted):
    await world.run("Write a haiku")
    await eventually(lambda: world.listed("turns"))
    model.script = [calls("fetch_webpage", url=f"{site.url}/made-up")]

    await world.chat("Research otters on the web")

    assert site.hits["made-up"] == 1


async def test_a_question_or_the_wrong_verb_approves_nothing(world, model, send):
    await world.start("context", "kernel")
    model.script = [calls("cancel_task"), calls("send")]
    await world.submit("Post it")
    assert (await pending(world))["tool"] == "send"

    for words in ["Approve?", "Can you approve it?", "allow the site", "yes"]:
        await world.chat(words)

    assert ((await pending(world))["tool"], send.calls) == ("send", [])


async def test_a_forgotten_question_leaves_the_history_of_later_chats(
    world, model, send, secret, traces
):
    await world.start("context", "kernel", "worker")
    model.script = [says("No."), says("Hello."), calls("send", what="letter"), says("Sent.")]
    began = world.clock.now()
    await world.chat(f"Is {secret} a kind of fish?")
    world.clock.advance(minutes=1)
    span = {"since": began.isoformat(), "until": world.clock.now().isoformat()}
    await world.chat("Is a whale a kind of fish?")
    await world.chat("Could you post the letter?")
    approval = await pending(world)
    assert secret in str(model.requests[-1])

    (await world.context.post("/v1/forget", json=span | {"confirm": True})).raise_for_status()
    await world.settle()

    assert traces(secret) == []
    await decide(world, approval)
    assert (await world.task(approval["task_id"]))["state"] == "COMPLETED"
    assert len(send.calls) == 1
