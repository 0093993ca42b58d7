import asyncio

import httpx
import pytest
from fastapi import FastAPI, WebSocket
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from annie.core.addresses import dashboard_url
from annie.core.errors import AnnieError
from tests.support.calling import dial


@pytest.fixture
async def browser(world):
    async with httpx.AsyncClient(base_url=world.kernel.base_url, timeout=60) as client:
        yield client


async def new_code(world):
    return (await world.kernel.post("/v1/sign-in-links")).json()["url"].partition("#")[2]


async def sign_in(browser, code, **headers):
    return await browser.post("/v1/sign-in", json={"code": code}, headers=headers)


async def test_links_and_sessions_end(world, browser):
    await world.start("context", "kernel")

    async def status():
        return (await browser.get("/v1/tasks")).status_code

    assert (await browser.post("/v1/sign-in-links")).status_code == 401
    stale = await new_code(world)
    world.clock.advance(minutes=16)
    assert (await sign_in(browser, stale)).status_code == 401

    code = await new_code(world)
    [name] = (await sign_in(browser, code)).cookies
    cookie = browser.cookies[name]
    assert [(await sign_in(browser, one)).status_code for one in (code, cookie)] == [401, 401]
    unused = {"Cookie": f"{name}={await new_code(world)}"}
    assert (await browser.get("/v1/tasks", headers=unused)).status_code == 401
    await world.restart("kernel")
    await world.sql("ALTER TABLE kernel.sign_ins RENAME TO away")  # A cookie needs no Postgres.
    assert await status() == 200
    await world.sql("ALTER TABLE kernel.away RENAME TO sign_ins")
    world.clock.advance(days=91)
    assert await status() == 401

    await sign_in(browser, await new_code(world))
    kept = {"Cookie": f"{name}={browser.cookies[name]}"}
    await browser.delete("/v1/session")
    assert (await browser.get("/v1/tasks", headers=kept)).status_code == 401

    await sign_in(browser, await new_code(world))
    await world.kernel.delete("/v1/session", params={"everywhere": True})
    assert await status() == 401

    await sign_in(browser, await new_code(world))
    world.configure(token="another-token-altogether")
    await world.restart("kernel")
    assert await status() == 401


async def test_other_sites_and_names_are_refused_and_other_services_reached(world, browser, built):
    await world.start("context", "kernel")
    await sign_in(browser, await new_code(world))
    ours = str(world.kernel.base_url)
    task = {"message": "Hello"}

    async def status(**headers):
        return (await browser.post("/v1/tasks", json=task, headers=headers)).status_code

    assert await status(origin=ours) == 202
    for origin in ("http://elsewhere.example", "http://127.0.0.1:1", "null"):
        assert await status(origin=origin) == 403
    assert await status(**{"sec-fetch-site": "same-site"}) == 401
    assert await status(host="rebound.example", origin="http://rebound.example") == 403
    for client in (browser, world.kernel):
        for path in ("/", "/v1/tasks"):
            refusal = await client.get(path, headers={"host": "rebound.example"})
            assert (refusal.status_code, "ANNIE_ALLOWED_HOSTS" in refusal.text) == (403, True)

    cookie = {"Cookie": "; ".join(f"{k}={v}" for k, v in browser.cookies.items())}
    port = {"host": "127.0.0.1", "port": world.settings.kernel_port, "proxy": None}
    for name, origin in ((ours[7:], "http://elsewhere.example"), ("rebound.example", None)):
        with pytest.raises(InvalidStatus, match="403"):
            await connect(f"ws://{name}/v1/talk", origin=origin, additional_headers=cookie, **port)
    async with connect(f"ws://{ours[7:]}/v1/talk", origin=ours, additional_headers=cookie, **port):
        pass

    # A program that reached her through a proxy goes on working, until names are listed.
    proxied = {"host": "annie.example", "x-forwarded-for": "192.0.2.7"}
    assert (await world.kernel.get("/v1/tasks", headers=proxied)).status_code == 200
    assert (await browser.get("/", headers=proxied)).status_code == 403
    world.configure(allowed_hosts="https://Home.example:8443/, ::2")
    await world.restart("kernel")
    assert (await world.kernel.get("/v1/tasks", headers=proxied)).status_code == 403
    for host in ("home.example:8443", "[::2]:7860", "localhost"):
        page = await browser.get("/memory/line/a.b", headers={"host": host})
        assert "default-src 'none'" in page.headers["content-security-policy"]

    browser.cookies.clear()
    for path in ("/context/v1/segments", "/context/health", "/voice/v1/inputs", "/openapi.json"):
        assert (await browser.get(path)).status_code == 401
    await sign_in(browser, await new_code(world))

    said = {"id": "a?b c", "text": "Ćao & “goodbye”"}
    await browser.post("/context/v1/segments", json={"segments": [said]})
    assert (await browser.get("/context/v1/segments/a%3Fb%20c")).json()["text"] == said["text"]
    assert (await browser.get("/context/v1/segments?limit=0")).status_code == 422
    assert (await browser.delete("/context/v1/segments/a%3Fb%20c")).is_success
    assert (await browser.put("/context/v1/notes/n", content=b" " * 1_100_000)).status_code == 413
    down = await browser.get("/voice/v1/inputs")
    assert (down.status_code, "voice service" in down.json()["detail"]) == (503, True)


async def test_a_feed_and_a_call_end_when_their_browser_signs_out(world, browser):
    voice, hung_up = FastAPI(), asyncio.Event()

    @voice.websocket("/v1/talk")
    async def echo(line: WebSocket):
        await line.accept()
        async for said in line.iter_text():
            await line.send_text(said)
        hung_up.set()

    world.configure(voice_url=await world.serve(voice))
    await world.start("kernel")
    cookies = []
    for _ in range(2):
        [(name, secret)] = (await sign_in(browser, await new_code(world))).cookies.items()
        cookies.append({"Cookie": f"{name}={secret}"})
    leaving, staying = cookies

    async with (
        browser.stream("GET", "/v1/events/stream", headers=leaving) as feed,
        dial(world, additional_headers=leaving) as ended,
        dial(world, additional_headers=staying) as kept,
    ):
        await ended.send("Hello")
        assert (feed.status_code, await ended.recv()) == (200, "Hello")
        assert (await browser.delete("/v1/session", headers=leaving)).status_code == 204

        async with asyncio.timeout(60):
            await feed.aread()
            await ended.wait_closed()
            await hung_up.wait()
            assert (ended.close_code, ended.close_reason) == (1008, "This browser was signed out.")
            await kept.send("Still here")
            assert await kept.recv() == "Still here"
            await world.kernel.delete("/v1/session", params={"everywhere": True})
            await kept.wait_closed()


def test_a_link_leads_where_a_phone_can_follow(world):
    port = world.settings.kernel_port
    world.configure(allowed_hosts="box.example")
    assert dashboard_url(world.settings) == f"http://127.0.0.1:{port}"
    world.configure(host="0.0.0.0")
    assert dashboard_url(world.settings) == f"http://box.example:{port}"
    world.configure(dashboard_url="https://annie.example/")
    assert dashboard_url(world.settings) == "https://annie.example"
    world.configure(allowed_hosts="*")
    with pytest.raises(AnnieError, match="ANNIE_ALLOWED_HOSTS"):
        dashboard_url(world.settings)
