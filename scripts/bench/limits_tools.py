"""Videos, forms and MCP servers of a given size, for the real yt-dlp, Chromium and MCP client."""

import asyncio
import json
import resource
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi.responses import HTMLResponse, Response, StreamingResponse
from isolated import borrowed
from limits_clock import ClockedHome, Trial, eventually, just_under, numbers
from limits_readers import padded
from mcp.server import MCPServer

from annie.core.fetching.download import Downloader
from annie.kernel.tools.browser.card import cost_line
from annie.kernel.tools.video.exchange import Wanted
from annie.kernel.tools.video.fetching import NoWords
from annie.kernel.tools.video.words import VideoReader
from annie.worker.feeds.fetching import Changed, fetch

_model = borrowed("support.model_server")
_decide_all = borrowed("support.deciding").decide_all
_CHUNK = 10**6


class Tools:
    def __init__(self, home: ClockedHome) -> None:
        self._home = home

    def _page(self, page: Any, ending: str = "") -> str:
        """Its address."""
        self._home.site.pages[path := f"page{next(numbers)}{ending}"] = page
        return f"{self._home.site.url}/{path}"

    def _slow_page(self, seconds: int) -> str:
        """These waits go by the real clock."""

        async def page() -> Response:
            await asyncio.sleep(just_under(seconds).total_seconds())
            return Response("The END", media_type="text/plain")

        return self._page(page)

    async def _task(self, words: str, *replies: Any) -> tuple[str, str]:
        """Its id, and what the model was told of its calls. The owner approves everything."""
        world, model = self._home.world, self._home.model
        model.script, asked = [*replies], len(model.requests)
        task_id = await world.submit(f"{words}, number {next(numbers)}")
        await _decide_all(world, task_id, "approve")
        messages = [one for request in model.requests[asked:] for one in request["messages"]]
        return task_id, "\n".join(one["content"] for one in messages if one["role"] == "tool")

    async def feed(self, size: int) -> bool:
        before, after = "<rss><channel><!--", "--><item><title>END</title></item>"
        world, url = self._home.world, self._page(Response(padded(before, after, size)))
        got = await fetch(Downloader([world.settings.fetch_allow]), url, {}, world.clock.now())
        return isinstance(got, Changed) and bool(got.feed.entries)

    async def slow_page(self, seconds: int) -> bool:
        url = self._slow_page(seconds)
        return (
            "END" in (await self._task(f"Fetch {url}", _model.calls("fetch_webpage", url=url)))[1]
        )

    def _reader(self) -> VideoReader:
        return VideoReader(self._home.world.settings, self._home.world.clock)

    async def _downloads(self, url: str, wants: Wanted, refusal: str) -> bool:
        try:
            async with self._reader().fetched(url, wants) as (_, file):
                return file.exists()
        except NoWords as reason:
            if refusal not in str(reason):
                raise
            return False

    def _video(self, file: Any, track: str = "") -> str:
        video = f'<video src="{self._page(file, ".mp4")}">{track}</video>'
        return self._page(HTMLResponse(f"<title>Bees</title>{video}"))

    async def long_video(self, seconds: int) -> bool:
        about = {"@context": "https://schema.org", "@type": "VideoObject", "name": "Bees"}
        about |= {"duration": f"PT{seconds}S", "contentUrl": self._page(Response(b"x"), ".mp4")}
        page = HTMLResponse(f'<script type="application/ld+json">{json.dumps(about)}</script>')
        return await self._downloads(self._page(page), "sound", "longer than")

    def large(self, wants: Wanted) -> Trial:
        """The site does not say how large."""

        async def trial(size: int) -> bool:
            def chunks() -> Iterator[bytes]:
                return (bytes(min(_CHUNK, size - at)) for at in range(0, size, _CHUNK))

            async def file() -> Response:
                return StreamingResponse(chunks(), media_type="video/mp4")

            return await self._downloads(self._video(file), wants, "larger than")

        return trial

    async def captions(self, size: int) -> bool:
        text = padded("WEBVTT\n\nNOTE ", "\n\n00:01.000 --> 00:02.000\nBees hum.\n", size)
        track = f'<track kind="captions" srclang="en" src="{self._page(Response(text), ".vtt")}">'
        return (await self._reader().captions(self._video(Response(b"x"), track))).is_whole

    async def slow_sound(self, seconds: int) -> bool:
        due = self._home.world.clock.now() + just_under(seconds)

        async def file() -> Response:
            self._home.world.clock.time = due
            await asyncio.sleep(1)
            return Response(b"x", media_type="video/mp4")

        return await self._downloads(self._video(file), "sound", "too slow")

    async def _submit(self, action: str, note: str = "", clicks: int = 1) -> tuple[str, str]:
        field = f'<input type="hidden" name="note" value="{note}">'
        form = self._page(
            HTMLResponse(f'<form action="{action}">{field}<button>Go</button></form>')
        )
        moves = [_model.calls("browser_click", ref="Go")] * clicks
        opening = _model.calls("browser_navigate", url=form)
        # Chromium would inherit the cap, and reserves more than that to open any page.
        cap = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (cap[1], cap[1]))
        try:
            return await self._task(f"Use the browser at {form}", opening, *moves)
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, cap)

    async def long_form(self, size: int) -> bool:
        """The limit is on all that the card shows of it."""

        async def shown(letters: int) -> int:
            task_id, _ = await self._submit(action, "a" * letters)
            cards = [
                a for a in await self._home.world.listed("approvals") if a["task_id"] == task_id
            ]
            return sum(len(card["arguments"]["text"] + cost_line([])) for card in cards)

        action = self._page(HTMLResponse("<p>Thanks</p>"))
        return await shown(size - await shown(1) + 1) == size

    async def busy_site(self, tries: int) -> bool:
        answers = [*[Response(status_code=503)] * (tries - 1), HTMLResponse("<p>The END</p>")]
        return "END" in (await self._submit(self._page(answers), clicks=tries))[1]

    async def slow_site(self, seconds: int) -> bool:
        return "END" in (await self._submit(self._slow_page(seconds)))[1]

    async def pictures(self, count: int) -> bool:
        tables = (_model.calls("render_table", rows=[["A"], [str(n)]]) for n in range(count))
        task_id, _ = await self._task("Draw tables", _model.together(*tables))
        return (
            len((await self._home.world.kernel.get(f"/v1/tasks/{task_id}")).json()["pictures"])
            == count
        )

    @asynccontextmanager
    async def _pantry(self, tools: int) -> AsyncIterator[Any]:
        """The server as the kernel lists it."""
        world, server = self._home.world, MCPServer("pantry", log_level="CRITICAL")

        def stock(size: int) -> str:
            return padded("", "END", size).decode()

        async def ready() -> Any:
            servers = (await world.kernel.get("/v1/mcp/servers")).json()["servers"]
            return next((s for s in servers if (s["name"], s["state"]) == (name, "ready")), None)

        for number in range(tools):
            server.add_tool(stock, f"stock{number}")
        url, name = await world.serve(server.streamable_http_app()), f"pantry{next(numbers)}"
        async with server.session_manager.run():
            file = world.home / "mcp.json"
            file.write_text(json.dumps({"mcpServers": {name: {"url": f"{url}/mcp"}}}))
            yield await eventually(ready)
            file.unlink()

    async def mcp_tools(self, count: int) -> bool:
        async with self._pantry(count) as server:
            return len(server["tools"]) == count

    async def mcp_result(self, size: int) -> bool:
        async with self._pantry(1) as server:
            call = _model.calls(server["tools"][0]["name"], size=size)
            return "END" in (await self._task(f"Check the stock in {server['name']}", call))[1]
