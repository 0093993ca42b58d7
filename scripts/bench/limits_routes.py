"""Inputs of a given size for a running home. Each probe says whether its input was taken whole."""

import io
import itertools
import json
import shutil
import time
import wave
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import av
import httpx
import numpy as np
from fastapi import Response
from isolated import borrowed
from limits_readers import Probe, calendar, padded
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import ClientConnection, connect

from annie.core.accounts.account import CalendarAccount
from annie.core.accounts.store import AccountStore

_model = borrowed("support.model_server")
_numbers = itertools.count()
_HEAD = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.bin"\r\n\r\n'
_TAIL = b"\r\n--b--\r\n"
FORM = {"Content-Type": "multipart/form-data; boundary=b"}


def silence(seconds: int) -> bytes:
    """As FLAC, so that an hour is small."""
    with av.open(file := io.BytesIO(), "w", "flac") as container:
        stream = container.add_stream("flac", rate=8000, layout="mono")
        assert isinstance(stream, av.AudioStream)
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * seconds), np.int16), layout="mono")
        frame.sample_rate = 8000
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def wav_of(size: int) -> bytes:
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((2, 2, 48_000, 0, "NONE", ""))
        sound.writeframes(bytes((size - 44) // 4 * 4))
    return file.getvalue().ljust(size, b"\0")


def form_of(size: int) -> bytes:
    return _HEAD + wav_of(size - len(_HEAD + _TAIL)) + _TAIL


class Home:
    """Its probes can be listed before it runs."""

    omi = "voice/omi/SECRET"

    def __init__(self, seconds: float = 0) -> None:
        self._seconds = seconds

    async def open(self, world: Any) -> None:
        self.world, self.model = world, _model.ModelServer()
        self.site = await borrowed("support.public_sites").public_sites(world)
        self._token = {"Authorization": world.kernel.headers["Authorization"]}
        url = await world.serve(self.model.app)
        world.configure(llm_url=f"{url}/v1", llm_model="stand-in", llm_window=200_000)

    def call(self, method: str, path: str, **request: Any) -> httpx.Response:
        """`path` begins with the service."""
        secret = self.world.settings.omi_secret.get_secret_value()
        service, _, path = path.replace("SECRET", secret).partition("/")
        url = f"{getattr(self.world, service).base_url}/{path}"
        headers = self._token | request.pop("headers", {})
        reply = httpx.request(method, url, headers=headers, timeout=self._seconds, **request)
        if reply.status_code not in (409, 413, 422, 429):
            reply.raise_for_status()
        return reply

    def sends(self, path: str, method: str = "POST", **made: Callable[[int], Any]) -> Probe:
        def probe(size: int) -> bool:
            request = {name: make(size) for name, make in made.items()}
            return self.call(method, path, **request).is_success

        return probe

    def body(self, path: str, fields: dict[str, Any]) -> Probe:
        return self.sends(path, content=lambda size: json.dumps(fields).ljust(size))

    def enrols(self, **made: Callable[[int], Any]) -> Probe:
        """Silence is no voice, so it can only get as far as being heard."""

        def probe(size: int) -> bool:
            request = {name: make(size) for name, make in made.items()}
            try:
                return self.call("POST", "voice/v1/speakers/me", **request).status_code != 413
            except httpx.HTTPStatusError as error:
                return "speaker model" in error.response.text

        return probe

    def upload(self, size: int) -> bool:
        """Streamed, and of a kind that is refused only once all of it has arrived."""
        whole, rest = divmod(size - len(_HEAD + _TAIL), 10**6)
        parts = [_HEAD, *[bytes(10**6)] * whole, bytes(rest), _TAIL]
        headers = FORM | {"Content-Length": str(size)}
        reply = self.call("POST", "kernel/v1/imports", content=parts, headers=headers)
        return reply.status_code != 413

    def says(self, message: str) -> str:
        reply = self.call("POST", "kernel/v1/chat", json={"message": message})
        return str(reply.json()["reply"])

    def tool(self, name: str, **arguments: Any) -> str:
        """What the model is told of its call."""
        self.model.script = [_model.calls(name, **arguments)]
        asked = {
            "message": f"Calculate and draw, or fetch {self.site.url}",
            "session": next(_numbers),
        }
        self.call("POST", "kernel/v1/chat", json=asked | {"session": str(asked["session"])})
        messages = self.model.requests[-1]["messages"]
        return str(next(one["content"] for one in messages if one["role"] == "tool"))

    def page(self, content: str | bytes, kind: str = "text/html", redirects: int = 0) -> str:
        """Its address."""
        page = Response(content, media_type=kind)
        for _ in range(redirects + 1):
            self.site.pages[path := f"page{next(_numbers)}"] = page
            page = Response(status_code=302, headers={"location": f"/{path}"})
        return f"{self.site.url}/{path}"

    def saved(self, **request: Any) -> str:
        """The text of its file."""
        save = self.call("POST", "kernel/v1/inbox", json=request).json()
        return self.call("GET", f"kernel/v1/inbox/{save['id']}").text

    def subscribes(self, content: str, redirects: int = 0) -> bool:
        url = self.page(content, "text/calendar", redirects)
        AccountStore(self.world.home).save(CalendarAccount(kind="ics", name="diary", url=url))
        state = self.call("POST", "kernel/v1/accounts/check").json()["accounts"][0]["state"]
        while state == "new":  # That waits only a minute.
            time.sleep(1)
            state = self.call("GET", "kernel/v1/accounts").json()["accounts"][0]["state"]
        calendars = self.call("GET", "kernel/v1/calendar").json()["calendars"]
        return bool(state == "ok" and not calendars[0]["faults"])

    def large_subscription(self, size: int) -> bool:
        before, after = calendar("ATTACH:|").split("|")
        return self.subscribes(padded(before, after, size).decode())

    def deep_skill(self, depth: int) -> bool:
        (folder := self.world.home.joinpath("skills", *["deep"] * depth)).mkdir(parents=True)
        (folder / "SKILL.md").write_text("---\ndescription: Dive\n---\nDo it.")
        is_read = "Dive" in self.call("GET", "kernel/v1/skills").text
        shutil.rmtree(self.world.home / "skills" / "deep")
        return is_read

    def triggered_skills(self, count: int) -> bool:
        files = [self.world.home / "skills" / f"ferry{number}.md" for number in range(count)]
        for file in files:
            file.write_text("---\ndescription: Sail\ntriggers: next ferry\n---\nMind the gangway.")
        self.says("Find the next ferry")
        for file in files:
            file.unlink()
        return bool(self.model.prompt().count("gangway") == count)

    def skills(self, count: int) -> bool:
        folder = self.world.home / "skills"
        for number in range(len([*folder.glob("*.md")]), count):
            (folder / f"s{number}.md").write_text(f"---\ndescription: Number {number}\n---\nDo it.")
        return len(self.call("GET", "kernel/v1/skills").json()["skills"]) == count

    def rules(self, count: int, length: int = 40) -> bool:
        for rule in self.call("GET", "kernel/v1/rules").json()["rules"]:
            self.call("DELETE", f"kernel/v1/rules/{rule['id']}")
        for number in range(count):
            self.says(f"From now on avoid {number} ".ljust(length, "x"))
        return len(self.call("GET", "kernel/v1/rules").json()["rules"]) == count

    def queue(self, priority: str) -> Probe:
        def submit(priority: str) -> httpx.Response:
            task = {"message": f"Ponder {next(_numbers)}", "priority": priority}
            return self.call("POST", "kernel/v1/tasks", json=task)

        def probe(count: int) -> bool:
            self.model.script, asked = [_model.Reply(blocks=True)], len(self.model.requests)
            running = submit("HIGH")
            while len(self.model.requests) == asked:
                time.sleep(0.02)
            waiting = [submit(priority) for _ in range(count)]
            for task in (one.json() for one in (*waiting, running) if one.is_success):
                self.call("DELETE", f"kernel/v1/tasks/{task['task_id']}")
            return all(one.is_success for one in waiting)

        return probe

    def dial(self, path: str) -> ClientConnection:
        address = f"ws://127.0.0.1:{self.world.voice.base_url.port}/{path}"
        return connect(address, additional_headers=self._token, proxy=None)

    def frames(self, path: str, made: Callable[[int], Iterator[bytes] | list[bytes]]) -> Probe:
        def probe(size: int) -> bool:
            with self.dial(path) as line:
                try:
                    if path == "v1/talk":
                        line.recv(self._seconds)
                    for frame in made(size):
                        line.send(frame)
                    while True:
                        line.recv(3)
                except (TimeoutError, ConnectionClosed) as end:
                    return isinstance(end, TimeoutError)

        return probe

    def phones(self, count: int) -> bool:
        time.sleep(1)  # For the earlier ones to be gone.
        with ExitStack() as lines:
            try:
                for _ in range(count):
                    lines.enter_context(self.dial("omi/stt"))
            except InvalidStatus:
                return False
        return True
