"""What counting a request costs, before its reply has gone and in all."""

import asyncio
import statistics
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annie.core.scraping import CountRequests

_REQUESTS = 20_000


async def _reply(_scope: Scope, _receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"{}"})


async def _microseconds(app: ASGIApp) -> tuple[float, float]:
    sent_at, until_sent, in_all = 0.0, [], []

    async def receive() -> Message:
        return {"type": "http.request"}

    async def send(_message: Message) -> None:
        nonlocal sent_at
        sent_at = time.perf_counter()

    for _ in range(_REQUESTS):
        began = time.perf_counter()
        await app({"type": "http", "method": "POST"}, receive, send)
        in_all.append(time.perf_counter() - began)
        until_sent.append(sent_at - began)
    return statistics.median(until_sent) * 1e6, statistics.median(in_all) * 1e6


if __name__ == "__main__":
    bare, counted = (
        asyncio.run(_microseconds(a)) for a in (_reply, CountRequests(_reply, "voice"))
    )
    print(f"{counted[0] - bare[0]:.1f} µs before the reply, {counted[1] - bare[1]:.1f} µs in all")
