"""Comparing what a home holds after its faults with what it acknowledged."""

import asyncio
import re
from collections import Counter
from contextlib import suppress

from tests.support.world import FINISHED

_UNKNOWN = "can't tell whether it took effect"


async def judge(load, patience):
    """What was lost or doubled, once the work has had `patience` seconds to end, and figures."""
    verdict = ["She never answered."], {}
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            while True:
                await load.decide()
                is_settled = (await load.call("GET", "context/health"))["pending"] == 0
                faults, figures = await _look(load)
                verdict = faults + ["Work is still pending."] * (not is_settled), figures
                if not verdict[0]:
                    break
                await asyncio.sleep(1)
    return verdict


async def _look(load):
    segments = await load.listed("context", "segments")
    stored = [one["text"].lower() for one in segments if one["source"] != "omi-audio"]
    faults = _differences("segment", [text.lower() for text in load.said], stored)

    messages = await load.listed("kernel", "messages", kind="reminder")
    faults += _differences("reminder", load.reminders, _reminders(one["text"] for one in messages))
    # Telegram cannot tell her whether a message arrived, so after a crash she sends it again.
    delivered = _reminders(load.telegram.texts())
    faults += _differences("delivery", load.reminders, set(delivered))

    approvals = {one["id"]: one for one in await load.listed("kernel", "approvals")}
    for name, decision in load.decisions.items():
        if approvals.get(name, {}).get("state") != _STATES[decision]:
            faults.append(f"The decision on approval {name} is lost.")
    decided = Counter(one["task_id"] for one in approvals.values())
    faults += [f"Task {task} asked twice." for task, count in decided.items() if count > 1]

    tasks = {one["task_id"]: one for one in await load.listed("kernel", "tasks")}
    ordered = [one["task_id"] for one in tasks.values() if "errand" in one["name"]]
    faults += _differences("task", load.tasks.values(), ordered)
    states = {one["task_id"]: one["state"] for one in approvals.values()}
    endings = Counter()
    for errand, task in load.tasks.items():
        if task in tasks:
            ending = _ending(tasks[task], states.get(task), load.site.hits[errand])
            endings[ending] += 1
            faults += [f"{errand}: {ending}"] * (ending not in _SOUND)
    faults += [
        f"{n} answers were {code}." for code, n in load.refusals.items() if code not in _BUSY
    ]
    return faults, {
        "segments": len(load.said),
        "reminders": len(load.reminders),
        "reminders that Telegram got twice": len(delivered) - len(set(delivered)),
        "decisions": len(load.decisions),
        "tasks": len(load.tasks),
        **{f"tasks {ending}": count for ending, count in endings.items()},
    }


_STATES = {"approve": "approved", "deny": "denied"}
_BUSY = (429, 503)
_SOUND = ("done once", "denied and not done", "told as unknown", "failed for want of the model")


def _ending(task, approval, actions):
    told = f"{task['result']} {task['error']}"
    if actions > (approval == "approved"):
        return f"acted {actions} times, {approval}"
    if task["state"] not in FINISHED:
        return task["state"]
    if _UNKNOWN in told:
        return "told as unknown"
    if task["state"] == "FAILED" and "model" in told:
        return "failed for want of the model"
    if approval == "denied":
        return "denied and not done"
    return "done once" if actions and task["state"] == "COMPLETED" else f"{task['state']}, {told}"


def _reminders(texts):
    return [found for text in texts for found in re.findall(r"water pot \d+", text.lower())]


def _differences(kind, acknowledged, found):
    acknowledged, found = Counter(acknowledged), Counter(found)
    return [f"Lost {kind}: {one}" for one in acknowledged - found] + [
        f"Extra {kind}: {one}" for one in found - acknowledged
    ]
