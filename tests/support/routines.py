"""Waiting until the kernel and the worker have done all that is due."""

import asyncio
from datetime import datetime


async def caught_up(kernel, now, seconds):
    """The messages, newest first, once they have stayed the same across a look of the gate."""
    before, pause = None, 0.02
    async with asyncio.timeout(seconds):
        while True:
            routines, reminders, messages = [
                (await kernel.get(f"/v1/{name}", params={"limit": 1000})).json()[name]
                for name in ("routines", "reminders", "messages")
            ]
            coming = [one["next_at"] for one in routines + reminders if one["next_at"]]
            runs = [run["state"] for routine in routines for run in routine["recent"]]
            is_done = all(datetime.fromisoformat(at) > now for at in coming)
            is_done = is_done and not {"due", "running"} & set(runs)
            waiting = [one for one in messages if one["decision"] == "later"]
            is_seen = not any("yet to look" in one["reason"] for one in waiting)
            if is_done and is_seen and (not waiting or messages == before):
                return messages
            before = messages if is_done else None
            await asyncio.sleep(0.3 if is_done and is_seen else (pause := min(pause * 1.5, 0.25)))
