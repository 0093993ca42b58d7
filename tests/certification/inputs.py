"""A phrase through every way in that is not a plain route, both well formed and broken.

Each step waits until the phrase shows where it belongs, so that none passes by doing nothing.
"""

import asyncio
import io
import json
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from fastapi.responses import HTMLResponse, Response
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.certification.seeds import files
from tests.support.calendar_server import event
from tests.support.deciding import decide_all
from tests.support.model_server import ModelServer, Reply, calls, says, together
from tests.support.omi import post, said
from tests.support.public_sites import item, public_sites, rss
from tests.support.sound import hiss
from tests.support.telegram_server import OWNER, TelegramServer
from tests.support.web_site import article
from tests.support.world import eventually

SERVICES = ("context", "kernel", "worker", "voice", "telegram")
ROUTINES = ("heartbeat", "briefing", "reflection", "cycle", "journal", "review", "awakening")


@dataclass
class Inputs:
    world: Any
    phrase: str
    sound: bytes
    """16 kHz PCM in which the world's recogniser hears the phrase."""
    mail: Any
    calendar: Any
    mcp_app: Any

    async def start(self):
        world, phrase = self.world, self.phrase
        self.word = phrase.split()[-1]
        self.model, self.telegram = ModelServer(), TelegramServer()
        self.site = site = await public_sites(world)
        self.model.otherwise = Reply((f"I thought of the {phrase}.",), reasoning=(phrase,))
        site.results = [{"title": phrase, "url": f"{site.url}/{self.word}", "content": phrase}]
        site.pages = {
            self.word: article(f"All about the {phrase}, and where to find one. " * 20),
            f"bad-{self.word}": HTMLResponse(phrase, 404, {"x-why": phrase}),
            f"feed-{self.word}": rss(phrase, item(phrase, phrase, site.url, world.clock.now())),
            f"torn-{self.word}": Response(f"<rss {phrase}", media_type="text/xml"),
        }
        servers = {"pantry": {"url": f"{await world.serve(self.mcp_app)}/mcp", "tier": 1}}
        servers["pantry"]["headers"] = {"Authorization": f"Bearer {self.word}"}
        servers["absent"] = {"command": f"/nowhere/{self.word}", "env": {"KEY": phrase}}
        (world.home / "mcp.json").write_text(json.dumps({"mcpServers": servers}))
        world.configure(
            llm_url=f"{await world.serve(self.model.app)}/v1",
            llm_model="stand-in",
            llm_key=self.word,
            llm_window=32_000,
            telegram_url=await world.serve(self.telegram.app),
            telegram_token=self.telegram.token,
            telegram_owner=OWNER,
            searxng_url=site.url,
            feeds=f"{site.url}/feed-{self.word} {site.url}/torn-{self.word}",
            owner=f"Noor {self.word.title()}",
            place=phrase,
            inner_life=True,
            guesses=True,
            quiet_hours="off",
        )
        self._mailbox, self._diary = self.mail.account(), self.calendar.account("diary", [phrase])
        await world.start(*SERVICES)

    async def send_all(self):
        await self._pendant()
        # These neither move the clock nor script the model, so their waits can overlap.
        async with asyncio.TaskGroup() as group:
            for step in (self._sockets, self._imports, self._accounts, self._files, self._pages):
                group.create_task(step())
        for step in (self._chats, self._tools, self._telegram, self._routines):
            await step()

    async def _shows(self, client, path, **query):
        async def is_there():
            return self.word in (await client.get(path, params=query)).text.lower()

        await eventually(is_there)

    async def _pendant(self):
        world, phrase = self.world, self.phrase
        lines = [
            said(f"I'll send Mira the {phrase} by Friday.", is_user=True),
            said(f"I got the job at {phrase.title()}! I love it.", 2, speaker_name=self.word),
            said(f"Congratulations, I'm so proud of you. We need {phrase}.", 4, is_user=True),
        ]
        await post(world, *lines, params={"uid": self.word})
        await world.omi("conversation", json={"id": phrase, "transcript_segments": lines})
        await world.omi("summary", json={"summary": repr({"headline": phrase})})
        await world.omi("audio", params={"sample_rate": 16000}, content=self.sound + hiss(2))
        await world.omi("inference", content=phrase)
        await world.voice.post(f"/omi/{phrase}/transcript", content=phrase)
        world.clock.advance(seconds=3)
        await self._shows(world.context, "/v1/promises")
        await self._shows(world.context, "/v1/summaries")

    async def _sockets(self):
        token = {"Authorization": self.world.voice.headers["Authorization"]}
        for client, path in ((self.world.voice, "omi/stt"), (self.world.kernel, "v1/talk")):
            address = f"ws://127.0.0.1:{client.base_url.port}/{path}?uid={self.word}"
            async with connect(address, additional_headers=token, proxy=None) as line:
                sound = self.sound + hiss(2.5)
                for start in range(0, len(sound), 3200):
                    await line.send(sound[start : start + 3200])
                async with asyncio.timeout(120):
                    while self.word not in str(await line.recv()).lower():
                        continue
                with suppress(WebSocketException):
                    await line.send(json.dumps({"type": self.phrase, "text": self.phrase}))
                    await line.send(self.phrase)

    async def _imports(self):
        bundle = io.BytesIO()
        with zipfile.ZipFile(bundle, "w") as archive:
            for name, content in files(self.phrase).items():
                archive.writestr(f"{self.phrase} {name}", content)
                archive.writestr(f"torn {self.phrase} {name}", content[: len(content) * 2 // 3])
        file = {"file": (f"{self.phrase}.zip", bundle.getvalue())}
        report = (await self.world.kernel.post("/v1/imports", files=file)).json()
        read = {one["format"] for one in report["files"] if one["stored"] or one["duplicates"]}
        assert len(read) == len(files("")), report

    async def _accounts(self):
        world, phrase = self.world, self.phrase
        await self.mail.poll()
        sender = f"{phrase} <{self.word}@{self.word}.example>"
        asked = f"Could you pay the invoice of $40.00 for the {phrase} by Friday?"
        self.mail.deliver(self._mailbox, phrase, asked, sender=sender, attachments=[(phrase, b"")])
        self.mail.deliver(self._mailbox, f"From: <{phrase}\r\nDate: {phrase}\r\n\r\n\xff".encode())
        soon = world.clock.now() + timedelta(hours=3)
        self.calendar.put(self._diary, event(phrase, soon, uid=phrase), calendar=phrase)
        await self.mail.poll()
        await self._shows(world.kernel, "/v1/mail/triage")
        await self._shows(world.kernel, "/v1/calendar")

    async def _files(self):
        world, phrase = self.world, self.phrase
        front = f"---\ndescription: {phrase}\ntriggers: {phrase}\n"
        (world.home / "skills" / f"{self.word}.md").write_text(f"{front}---\nMind the {phrase}.")
        (world.home / "skills" / f"torn {phrase}.md").write_text(f"{front}[{phrase}\n---\n")
        (world.home / "IDENTITY.md").write_text(f'You are Annie.\n- Never say "{phrase}".\n')
        await self._shows(world.kernel, "/v1/skills")
        await self._shows(world.kernel, "/v1/identity")

    async def _pages(self):
        kernel = self.world.kernel
        for path in self.site.pages:
            await kernel.post("/v1/inbox", json={"url": f"{self.site.url}/{path}"})
        await kernel.post("/v1/inbox", json={"url": f"https://{self.word}.invalid/"})
        await self._shows(kernel, "/v1/inbox")
        await self._shows(self.world.context, "/v1/perceptions")

    async def _chats(self):
        for order in (
            *("Remind me tomorrow at 9 about the {}", "Add {} to the groceries", "Who is {}?"),
            *("Never mention the {}", "Search my mail for {}", "Reply to {} that I agree"),
            *("Put {} in my calendar tomorrow at 3", "Tell {} that I am late", "/{}"),
            *("What are you thinking about the {}?", "Forget about the {}", "No, not the {}"),
        ):
            await self.world.chat(order.format(self.phrase))

    async def _tools(self):
        phrase, url = self.phrase, self.site.url
        self.model.script = [
            together(
                calls("search_memory", query=phrase),
                calls("search_web", query=phrase),
                calls("fetch_webpage", url=f"{url}/{self.word}"),
                calls("fetch_webpage", url=f"{url}/bad-{self.word}"),
                calls("use_skill", name=self.word),
                calls("pantry__stock", item=phrase),
                calls(self.word, **{self.word: phrase}),
                calls("search_memory", **{self.word: phrase}),
            ),
            together(
                calls("save_note", title=phrase, text=phrase),
                calls("set_reminder", text=phrase, when=phrase),
                calls("send_message", to=phrase, text=phrase),
                calls("execute_python", code=f"raise ValueError({phrase!r})"),
                calls("render_svg", svg=f"<svg>{phrase}"),
                calls("cancel_task", task_id=phrase),
            ),
            says(json.dumps({"name": self.word, "arguments": {self.word: phrase}})),
            Reply((phrase,), breaks=True),
        ]
        task = await self.world.submit(f"Look into the {phrase}", name=phrase)
        await decide_all(self.world, task, "approve")
        await self._shows(self.world.context, "/v1/notes")
        assert self.word in json.dumps(self.site.searches)

    async def _telegram(self):
        telegram, phrase = self.telegram, self.phrase
        stranger = {"id": 99, "is_bot": False, "first_name": phrase, "username": self.word}
        telegram.receive(f"/start {self.word}", sender=99, **{"from": stranger})
        telegram.receive_voice(phrase.encode())
        telegram.receive(document=telegram.file(phrase.encode(), file_name=f"{phrase}.pdf"))
        telegram.receive(f"Remind me on Friday at 9 to wash the {phrase}")
        await eventually(lambda: any(f"wash the {phrase}" in text for text in telegram.texts()))

    async def _routines(self):
        self.world.clock.advance(minutes=10)
        await self.world.settle()
        for name in ROUTINES:
            (await self.world.kernel.post(f"/v1/routines/{name}/run")).raise_for_status()

        async def have_run():
            runs = [run for one in await self.world.listed("routines") for run in one["recent"]]
            return not {"due", "running"} & {run["state"] for run in runs}

        await eventually(have_run, 300)
