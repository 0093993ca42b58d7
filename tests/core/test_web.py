import httpx
import pytest

from annie.core.addresses import local_url


@pytest.mark.parametrize("service", ["context", "kernel", "voice"])
async def test_health_needs_no_token_under_the_services_own_names(world, service):
    await world.start(service)
    async with httpx.AsyncClient(base_url=local_url(world.settings, service)) as monitor:
        assert (await monitor.get("/health", headers={"Host": "proxy.example"})).is_success
    world.configure(allowed_hosts="annie.example")
    await world.restart(service)

    async with httpx.AsyncClient(base_url=local_url(world.settings, service)) as stranger:
        for host, status in {"rebound.example": 403, "192.0.2.7:80": 200, "localhost": 200}.items():
            assert (await stranger.get("/health", headers={"Host": host})).status_code == status
    named = {"Host": "rebound.example"}
    assert (await getattr(world, service).get("/health", headers=named)).status_code == 200


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain", None])
async def test_json_is_read_whatever_its_content_type(world, content_type):
    await world.start("context")
    headers = {"Content-Type": content_type} if content_type else {}
    body = '\ufeff{"segments": [{"text": "a+b=c & 100%"}]}'.encode()

    await world.context.post("/v1/segments", content=body, headers=headers)

    assert await world.texts() == ["a+b=c & 100%"]


async def test_bad_bodies_get_a_4xx_that_names_the_cause_and_store_nothing(world):
    await world.start("context")
    good = '{"text": "fine"}'
    cases = [
        (b"", 422, "body"),
        (b'{"segments": [', 400, "not valid JSON"),
        (b'{"segments": "\xff"}', 400, "not valid JSON"),
        (b"[" * 200_000, 400, "nested too deeply"),
        (b"[]", 422, "body"),
        (f'{{"segments": [{good}, {{"text": 7}}]}}', 422, "segments.1.text"),
        (f'{{"segments": [{good}, {{"text": "  "}}]}}', 422, "must not be empty"),
        ('{"segments": [{"text": "a", "is_owner": "maybe"}]}', 422, "is_owner"),
        ('{"segments": [{"text": "a", "origin": "root"}]}', 422, "origin"),
        ('{"segments": [{"text": "a", "said_at": "2026-02-30T10:00"}]}', 422, "day"),
        ('{"segments": [{"text": "a", "said_at": "0001-01-01T00:00+05:00"}]}', 422, "year"),
        ('{"segments": [{"text": "a", "said_at": "\\ud800"}]}', 422, "said_at"),
        ('{"segments": [{"text": "a", "said_at": 1e999}]}', 422, "ISO 8601"),
        (f'{{"segments": [{{"text": "{"a" * 20_001}"}}]}}', 413, "20000"),
        (f'{{"segments": [{", ".join([good] * 1001)}]}}', 413, "1000"),
        (b" " * 8_000_001, 413, "8,000,000"),
    ]
    for body, status, cause in cases:
        response = await world.context.post("/v1/segments", content=body)
        assert (response.status_code, cause in response.json()["detail"]) == (status, True), cause
    assert await world.texts() == []


async def test_a_body_with_no_stated_length_is_cut_off_at_the_limit(world):
    await world.start("kernel")

    async def chunks():
        for _ in range(11):
            yield b" " * 100_000

    response = await world.kernel.post("/v1/chat", content=chunks())

    assert response.status_code == 413
    assert "1,000,000" in response.json()["detail"]
