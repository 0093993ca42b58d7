"""No route is open to a stranger, and none fails on what Schemathesis makes up."""

import asyncio
import re
import socket
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
import pytest
from starlette.routing import Mount, WebSocketRoute
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from annie.core.wire.fields import MAX_TEXT
from annie.core.wire.findings import PromiseNews
from scripts.openapi_documents import whole_document
from tests.certification.contracts import Outcome, generate, vary
from tests.certification.samples import SERVICES, requests
from tests.support import world as world_module
from tests.support.journal import news

PAGES = "creatures|inner|jobs|memory|sign-in|status|talk|time|today|assets"
OPEN = {
    "kernel": rf"/health|/v1/sign-in|/|/({PAGES})(/x)?",
    "context": "/health",
    "voice": "/health",
}
SOME = "/v1/(identity|temper|thoughts|mood|segments|reminders)$|/(transcript|conversation|summary)$"
"""The bench takes them all."""
ONCE_FAILED = "GET /v1/mail/messages$|(POST|PATCH) /v1/pairings|context POST /v1/spells"
DETOURS = ("/assets/..", "/assets/%2e%2e", "/today/..", "/health/..", "/omi/..", "/omi//..", "/")


@pytest.fixture
def apps(monkeypatch):
    """As they run, so that no route can be missed."""
    apps, serving = {}, world_module.serving

    def noted(app, settings, service):
        apps[service] = app
        return serving(app, settings, service)

    monkeypatch.setattr(world_module, "serving", noted)
    return apps


def ways_in(app):
    for route in app.routes:
        usual = ["GET" if isinstance(route, Mount) else "WS"]
        methods = usual if isinstance(route, Mount | WebSocketRoute) else route.methods
        for method in methods or ["POST"]:
            yield method, re.sub("{.*?}", "x", route.path)


async def knock(stranger, method, path, header):
    headers = {"Authorization": header}
    if method != "WS":
        # As it is written: httpx would resolve the dots.
        target = {"target": path.encode()}
        return await stranger.request(method, "/", headers=headers, extensions=target)
    with pytest.raises(InvalidStatus) as refusal:
        await connect(
            f"ws://{stranger.base_url.netloc.decode()}{path}",
            additional_headers=headers,
            proxy=None,
        )
    return httpx.Response(
        refusal.value.response.status_code, content=bytes(refusal.value.response.body)
    )


async def test_every_way_in_needs_the_token_and_is_in_the_documents(world, apps):
    await world.start("context", "kernel", "voice")
    token = world.settings.token.get_secret_value()
    ways = {service: {*ways_in(apps[service])} for service in SERVICES}
    ways["kernel"] |= {(m, f"/{s}{path}") for s in ("context", "voice") for m, path in ways[s]}
    wrong = ("", "Bearer", f"Bearer {token[:-1]}", f"Bearer {token}x", token)

    for service in SERVICES:
        paths = {re.sub("{.*?}", "x", path) for path in whole_document(service)["paths"]}
        own = {path for m, path in ways_in(apps[service]) if m != "WS" and path.startswith("/v1/")}
        assert own - paths == set()
        async with httpx.AsyncClient(
            base_url=getattr(world, service).base_url, verify=False
        ) as stranger:
            assert (await stranger.get("/health")).json()["status"] == "ok"
            for number, (method, path) in enumerate(sorted(ways[service])):
                if not re.fullmatch(OPEN[service], path):
                    reply = await knock(stranger, method, path, wrong[number % len(wrong)])
                    status, hint = (
                        (404, "annie up") if "/omi/x" in path[:6] else (401, "annie token")
                    )
                    assert reply.status_code == status, (service, method, path)
                    assert method == "HEAD" or hint in reply.json()["detail"]
            for detour in DETOURS:
                reply = await knock(stranger, "GET", f"{detour}/openapi.json", "")
                assert "openapi" not in reply.text


async def test_schemathesis_finds_no_server_error(world):
    world.configure(inner_life=True, guesses=True)
    await world.start("context", "kernel", "voice")
    await world.store(*news("lunch", "02T08:00"))

    outcome = Outcome()
    for service in SERVICES:
        await generate(world, service, outcome, examples=3, seed=1, only=SOME)

    for request in requests("tea"):
        if re.search(ONCE_FAILED, str(request)):
            await vary(world, request, ["\0", 2**63, "9999-12-31T23:59-23:59"], outcome)
    (report,) = (one for one in requests("a" * MAX_TEXT) if str(one) == "kernel PUT /v1/upkeep")
    report.parts["json"]["steps"][0]["counts"] = {}
    assert (await report.send(world))[0] == 204
    for edge in ("1900-01-01T00:00", "2199-12-31T23:59-23:59"):
        assert "remember" in (await world.chat("The tide is low.", said_at=edge))["reply"]
    for half in ("NaN", '"\\ud800"'):
        body = f'{{"prompt": "Hi", "schema": {{"default": {half}}}}}'
        assert "NaN" in (await world.kernel.post("/v1/completions", content=body)).text

    assert outcome.faults == {}
    assert {route.split()[0] for route in outcome.accepted} == {*SERVICES}


def test_a_promise_for_the_end_of_time_can_still_be_stored_and_expire():
    last = datetime.max.replace(tzinfo=ZoneInfo("America/New_York"))
    news = PromiseNews(segment="s", quote="by 9999-12-31", promise="p", outcome="moved", due=last)

    assert news.due.astimezone(UTC) + timedelta(days=14) == datetime(9000, 1, 15, tzinfo=UTC)


async def test_the_fence_lets_nothing_out(fence):
    with socket.create_server(("127.0.0.1", 0)) as own:
        address = own.getsockname()
        socket.create_connection(address).close()
        fence.ports.remove(address[1])
        with pytest.raises(OSError, match="outside the fence"):
            socket.create_connection(address)
        with pytest.raises(OSError, match="outside the fence"):
            await asyncio.open_connection(*address)
    with pytest.raises(socket.gaierror):
        await asyncio.get_running_loop().getaddrinfo("localhost", address[1])
