"""Mixed load on a home, and a record of what she acknowledged. All of it is invented."""

import asyncio
import itertools
import json
import re
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

import httpx

from tests.support.model_server import Reply, calls, says
from tests.support.web_site import article

_ACTION_SECONDS = 0.5  # So that kills land in the middle of one.


class Load:
    """Each sender repeats a request until it is acknowledged, as Omi and Telegram do."""

    def __init__(self, home, telegram, model, site):
        self.telegram, self.site = telegram, site
        self.said, self.reminders, self.tasks, self.decisions = [], [], {}, {}
        self.refusals = Counter()
        self.is_model_hung = False
        self._home, self._model = home, model
        self._stopping = False
        token = home.settings.token.get_secret_value()
        self.http = httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=30)
        model.otherwise = self._think

    @asynccontextmanager
    async def running(self):
        pauses = {
            self._speak: 0.2,
            self._post: 0.3,
            self._write: 3,
            self._remind: 3,
            self._order: 2.5,  # Fetches are limited to 30 a minute.
        }
        async with asyncio.TaskGroup() as senders:
            for send, pause in pauses.items():
                senders.create_task(self._repeat(send, pause))
            senders.create_task(self._repeat(lambda _: self.decide(), 0.5))
            yield
            self._stopping = True

    async def call(self, method, url, settled=(), **request):
        """`url` may begin with a service's name."""
        service, _, path = url.partition("/")
        if service in self._home.ports:
            url = f"http://127.0.0.1:{self._home.ports[service]}/{path}"
        while True:
            with suppress(httpx.TransportError):
                reply = await self.http.request(method, url, **request)
                if reply.is_success or reply.status_code in settled:
                    return reply.json()
                self.refusals[reply.status_code] += 1
            await asyncio.sleep(0.3)

    async def listed(self, service, name, **query):
        found = []
        while True:
            page = {"limit": 1000, "offset": len(found), **query}
            if not (more := (await self.call("GET", f"{service}/v1/{name}", params=page))[name]):
                return found
            found += more

    async def decide(self):
        for approval in await self.listed("kernel", "approvals", state="pending"):
            errand = approval["arguments"]["url"].rpartition("/")[2]
            decision = "deny" if errand.endswith("4") else "approve"
            # 409 says that a try whose answer was lost did take effect.
            path = f"kernel/v1/approvals/{approval['id']}"
            await self.call("POST", path, settled=[409], json={"decision": decision})
            self.decisions[approval["id"]] = decision

    async def _repeat(self, send, pause):
        for number in itertools.count():
            await send(number)
            await asyncio.sleep(pause)
            if self._stopping:
                return

    async def _speak(self, number):
        for half, text in enumerate((f"Live {number}", "ends.")):
            start = (2 * number + half) / 100
            fragment = {"id": f"{number:035}{half}", "text": text, "start": start, "end": start}
            await self.call("POST", self._home.omi_url("transcript"), json=[fragment])
        self.said.append(f"Live {number} ends.")

    async def _post(self, number):
        batch = [{"id": f"{number}-{n}", "text": f"Batch {number} {n}."} for n in range(3)]
        await self.call("POST", "context/v1/segments", json={"segments": batch})
        self.said += [segment["text"] for segment in batch]

    async def _write(self, number):
        self.telegram.receive(f"Remember that crate {number} is blue.", date=int(time.time()))
        self.said.append(f"Crate {number} is blue.")

    async def _remind(self, number):
        now = datetime.now(UTC)
        reminder = {
            "text": f"water pot {number}",
            "when": (now + timedelta(seconds=4)).isoformat(),
            "now": now.isoformat(),
            "request_id": f"pot-{number}",
        }
        await self.call("POST", "kernel/v1/reminders", json=reminder)
        self.reminders.append(reminder["text"])

    async def _order(self, number):
        async def act():
            await asyncio.sleep(_ACTION_SECONDS)
            return article("It is done.")

        errand = f"errand-{number}"
        self.site.pages[errand] = act
        task = {"message": f"Run {errand}", "request_id": errand}
        self.tasks[errand] = (await self.call("POST", "kernel/v1/tasks", json=task))["task_id"]

    def _think(self):
        """A model that acts once on each errand."""
        messages = self._model.requests.pop()["messages"]
        if self.is_model_hung:
            return Reply(blocks=True)
        errands = re.findall(r"Run (errand-\d+)", json.dumps(messages[-1]))
        if errands and messages[-1]["role"] == "user":
            return calls("fetch_webpage", url=f"{self.site.url}/{errands[-1]}")
        return says("Finished.")
