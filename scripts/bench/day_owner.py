"""The doors that an owner has: the pendant, a call, Telegram, chat, tasks and routines."""

import asyncio
import time
import uuid
from collections.abc import Callable
from datetime import datetime
from typing import Any

from day_home import OWNER, Home, Missed, support
from websockets.asyncio.client import ClientConnection, connect

Line = tuple[str, str]
"""A speaker, and what they say."""

PATIENCE = 60
_FRAME_BYTES = 3200


def expect(words: str, text: object) -> None:
    if words not in str(text):
        raise Missed(f"{words!r} is not in {str(text)[:300]!r}")


async def until(what: str, check: Callable[[], Any]) -> Any:
    try:
        return await support("world").eventually(check, PATIENCE)
    except TimeoutError:
        raise Missed(f"waited {PATIENCE} s for {what}") from None


def fragments(*lines: Line) -> list[dict[str, Any]]:
    return [
        {"id": str(uuid.uuid4()), "text": text, "start": 4 * n, "end": 4 * n + 3}
        | ({"is_user": True} if speaker == OWNER else {"speaker_name": speaker})
        for n, (speaker, text) in enumerate(lines)
    ]


async def omi(home: Home, webhook: str, **request: Any) -> None:
    await home.voice.post(
        f"/omi/{home.settings.omi_secret.get_secret_value()}/{webhook}", **request
    )


async def finished(home: Home, began: datetime, said: list[dict[str, Any]]) -> None:
    conversation = {"id": str(uuid.uuid4()), "started_at": began.isoformat()}
    await omi(home, "conversation", json=conversation | {"transcript_segments": said})


async def remembered(home: Home, words: str) -> None:
    """Waits until they are stored, and all that is stored is understood."""

    async def is_understood() -> bool:
        is_stored = words in (await home.context.get("/v1/segments")).text
        return is_stored and not (await home.context.get("/health")).json()["pending"]

    await until(repr(words), is_understood)


async def speak(home: Home, path: str, recording: str, wanted: str) -> str:
    """Plays a recording into a socket, and returns the first message that has `wanted` in it."""
    sounds = support("sound")
    sound = sounds.pcm(recording) + sounds.hiss(3)
    address = str(home.voice.base_url.copy_with(scheme="ws", path=path))
    token = {"Authorization": home.voice.headers["Authorization"]}
    async with connect(address, additional_headers=token, proxy=None, max_queue=None) as line:
        if path == "/v1/talk":
            await _message(line, '"ready"')
        for start in range(0, len(sound), _FRAME_BYTES):
            await line.send(sound[start : start + _FRAME_BYTES])
            await asyncio.sleep(0.1)
        return await _message(line, wanted)


async def _message(line: ClientConnection, wanted: str) -> str:
    async with asyncio.timeout(PATIENCE):
        while not (isinstance(message := await line.recv(), str) and wanted in message):
            continue
    return message


async def chat(home: Home, message: str) -> str:
    return str((await home.kernel.post("/v1/chat", json={"message": message})).json()["reply"])


async def text(home: Home, message: str, wanted: str) -> Any:
    """Writes to her on Telegram, and returns her first message since that has `wanted` in it."""
    before = len(home.telegram.sent)
    home.telegram.receive(message, date=int(time.time()))
    return await delivered(home, wanted, before)


async def delivered(home: Home, wanted: str, before: int = 0) -> Any:
    def found() -> Any:
        shown = {str(one): one for one in home.telegram.sent[before:]}
        return next((one for written, one in shown.items() if wanted in written), None)

    return await until(f"{wanted!r} on Telegram", found)


async def task(home: Home, message: str) -> str:
    """Its result. The owner approves whatever it asks."""
    task_id = (await home.kernel.post("/v1/tasks", json={"message": message})).json()["task_id"]

    async def outcome() -> str | None:
        pending = await home.kernel.get("/v1/approvals", params={"state": "pending"})
        for one in pending.json()["approvals"]:
            await home.kernel.post(f"/v1/approvals/{one['id']}", json={"decision": "approve"})
        now = (await home.kernel.get(f"/v1/tasks/{task_id}")).json()
        return str(now["result"] or now["error"] or "") or None

    return str(await until(f"the task {message!r}", outcome))


async def routine(home: Home, name: str) -> None:
    await home.kernel.post(f"/v1/routines/{name}/run")

    async def all_have_run() -> bool:
        routines = (await home.kernel.get("/v1/routines")).json()["routines"]
        return not {"due", "running"} & {run["state"] for one in routines for run in one["recent"]}

    await until(f"the {name}", all_have_run)
