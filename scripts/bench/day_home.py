"""A home of real processes for the day, with stand-ins only for what is outside it."""

import asyncio
import json
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import httpx
from day_model import answer
from harness import annie, make_home

from annie.core.addresses import WebService, service_url
from annie.core.clock import SystemClock
from annie.core.home import open_home
from annie.core.process import serving_on
from annie.core.settings import Settings

sys.path.append(str(Path(__file__).parents[2]))

OWNER = "Noor Haddad"
_HOUR = 14  # Far from midnight, and late enough for a nudge.
_ROOTS = ("weather", "geocoding", "wikipedia", "nasa", "arxiv", "searxng")
_TIMES = ("briefing", "reflection", "digest", "review", "journal", "awakening", "upkeep")


class Missed(Exception):
    """What the owner expected did not happen."""


def support(name: str) -> ModuleType:
    return import_module(f"tests.support.{name}")


@dataclass
class Home:
    settings: Settings
    kernel: httpx.AsyncClient
    context: httpx.AsyncClient
    voice: httpx.AsyncClient
    telegram: Any
    site: Any
    smtp: Any
    mail: Any
    mailbox: Any
    calendar: Any
    diary: Any

    @property
    def now(self) -> datetime:
        return datetime.now(self.settings.zone)


@asynccontextmanager
async def open_day_home(folder: Path) -> AsyncIterator[Home]:
    async with AsyncExitStack() as stack:
        telegram = support("telegram_server").TelegramServer()
        model, site = support("model_server").ModelServer(), support("web_site").WebSite()
        model.otherwise = lambda: support("model_server").Reply(**answer(model.requests[-1]))
        for server in (telegram, model, site):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            await stack.enter_async_context(serving_on(server.app, listener))
            server.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        settings = make_home(
            folder / "home",
            **_household(folder),
            **{f"{name}_url": site.url for name in _ROOTS},
            fetch_allow=site.url.removeprefix("http://"),
            llm_url=f"{model.url}/v1",
            llm_model="stand-in",
            telegram_url=telegram.url,
            telegram_token=telegram.token,
            telegram_owner=support("telegram_server").OWNER,
        )
        pantry = [support("mcp_server").__file__, str(folder / "pantry")]
        servers = {"pantry": {"command": sys.executable, "args": pantry, "tier": 1}}
        (settings.home / "mcp.json").write_text(json.dumps({"mcpServers": servers}))
        accounts = await _accounts(stack, folder, settings.home)
        stack.push_async_callback(asyncio.to_thread, annie, settings.home, "down")
        await asyncio.to_thread(annie, settings.home, "up")
        services: tuple[WebService, ...] = ("kernel", "context", "voice")
        kernel, context, voice = [
            await stack.enter_async_context(_client(settings, name)) for name in services
        ]
        yield Home(settings, kernel, context, voice, telegram, site, *accounts)


def _household(folder: Path) -> dict[str, object]:
    """The timetable is off, since the day runs each routine by its route."""
    (folder / "backups").mkdir()
    (folder / "recipes").mkdir()
    (folder / "recipes" / "soup.md").write_text("Lentils, cumin and lemon.\n")
    cache = open_home(folder / "home").cache
    hours_west = (datetime.now(UTC).hour - _HOUR + 14) % 24 - 14
    return {
        "owner": OWNER,
        "timezone": f"Etc/GMT{hours_west:+}",
        "place": "41.15,-8.61",
        "wonder": True,
        "quiet_hours": "off",
        "heartbeat_minutes": 0,
        **{f"{name}_time": "off" for name in _TIMES},
        "backup_folder": folder / "backups",
        "speaker_model": import_module("scripts.make_speaker_model").make_model(cache),
        "code_folders": folder / "recipes",
        "code_command": support("claude_program").Claude(folder / "claude").command,
    }


async def _accounts(stack: AsyncExitStack, folder: Path, home: Path) -> tuple[Any, ...]:
    """Mail on Dovecot, with a stand-in to send it by, and a calendar on Radicale."""
    dovecot = stack.enter_context(support("dovecot").running_dovecot())
    world = SimpleNamespace(home=home, clock=SystemClock())
    mail = support("mail_server").MailServer(dovecot, world)
    stack.callback(mail.close)
    smtp = support("smtp_server").SmtpServer(home)
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # It warns of its own deprecations.
    await smtp.listen()
    stack.push_async_callback(smtp.stop)
    (folder / "radicale").mkdir()
    radicale = stack.enter_context(support("calendar_server").open_radicale(folder / "radicale"))
    calendar = support("calendar_server").CalendarServer(radicale, home)
    stack.callback(calendar.close)
    return smtp, mail, smtp.serve(mail.account()), calendar, calendar.account("diary")


def _client(settings: Settings, service: WebService) -> httpx.AsyncClient:
    async def refuse_failure(response: httpx.Response) -> None:
        if response.is_error:
            raise Missed(f"{response.status_code}: {(await response.aread()).decode()}")

    return httpx.AsyncClient(
        base_url=service_url(settings, service),
        headers={"Authorization": f"Bearer {settings.token.get_secret_value()}"},
        timeout=120,
        trust_env=False,
        event_hooks={"response": [refuse_failure]},
    )
