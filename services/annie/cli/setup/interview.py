"""The questions. Enter keeps what is set. A new one goes last, for the sake of scripts."""

import re
import time
from contextlib import suppress
from datetime import timedelta

import typer

from annie import Annie
from annie.cli.output import say
from annie.cli.processes.names import local_services
from annie.cli.setup.checks import check_bot, check_tunnel
from annie.cli.setup.gpu import OFFERS
from annie.cli.setup.machine import this_machine
from annie.cli.setup.model import ask_model, try_model
from annie.cli.setup.prompting import Answers, prompt, settle
from annie.cli.starting import start
from annie.cli.welcome import show_webhooks, show_welcome
from annie.core.addresses import local_url
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.home import pairing_code, save_settings
from annie.core.settings import Settings, load_settings

_WAIT_SECONDS = 300


def interview(settings: Settings) -> None:
    say("Enter keeps what is shown in brackets, or skips a question.")
    settings = settle(settings, _ask_name, lambda s: f"Hello, {s.owner}.")
    settings = settle(settings, _ask_zone, _tell_time)
    settings = settle(settings, _ask_telegram, _try_telegram)
    settings = settle(settings, ask_model, try_model)
    say("\nStarting Annie…")
    start(settings)
    settings = settle(settings, _ask_tunnel, check_tunnel)
    start(settings)
    if settings.public_url:
        show_webhooks(settings)
        if typer.confirm("Paste those into the Omi app. Wait for your first words?", True):
            _await_first_words(settings)
    if offer_gpu(settings):
        start(load_settings(settings.home))
    show_welcome(load_settings(settings.home))
    if not local_services(settings):
        say("\nRestart her services for this to count: `docker compose restart`.", "yellow")


def _ask_name(settings: Settings) -> Answers:
    name = prompt("\nYour name", settings.owner if "owner" in settings.model_fields_set else None)
    return {"owner": name} if name else {}


def _ask_zone(settings: Settings) -> Answers:
    return {"timezone": prompt("Your time zone", settings.timezone)}


def _tell_time(settings: Settings) -> str:
    return f"It is {SystemClock().now().astimezone(settings.zone):%A %H:%M} in {settings.timezone}."


def _ask_telegram(settings: Settings) -> Answers:
    say("\nTo talk on Telegram, send /newbot to @BotFather and copy the token that it gives.")
    token = prompt("New bot token" if settings.telegram_token else "Bot token", secret=True)
    return {"telegram_token": token} if token else {}


def _try_telegram(settings: Settings) -> str:
    name = check_bot(settings)
    if settings.telegram_owner is not None:
        return f"@{name} works, and is paired with you."
    link = f"https://t.me/{name}?start={pairing_code(settings.home)}"
    return f"@{name} works. To pair it with you, open {link}"


def _ask_tunnel(settings: Settings) -> Answers:
    say("\nOmi's cloud can post only to a public address. This one exposes /omi/ and nothing else:")
    say(f"  tailscale funnel --bg --set-path /omi {local_url(settings, 'voice')}/omi")
    say("It prints an address such as https://machine.tailnet.ts.net. The docs have other tunnels.")
    kept = f" (now {settings.public_url})" if settings.public_url else ""
    url = prompt(f"Public address{kept}").rstrip("/").removesuffix("/omi")
    return {"public_url": url} if url else {}


def offer_gpu(settings: Settings) -> bool:
    """Returns whether anything was added."""
    if not (machine := this_machine()).has_cuda:
        return False
    say(f"\nWith your {machine.gpu} she can use:")
    say("\n".join(f"  {name:<11} {offer.description}" for name, offer in OFFERS.items()))
    has_added = False
    for name in _ask_offers():
        try:
            save_settings(settings.home, OFFERS[name].install(settings))
        except AnnieError as error:
            say(f"  ✗ {name}: {error}", "red")
        else:
            has_added = True
            say(f"  ✓ {name} runs on the GPU.", "green")
    return has_added


def _ask_offers() -> list[str]:
    try:
        answer = prompt(f"Add: all, none, or any of {', '.join(OFFERS)}")
    except typer.Abort:  # A script's answers have run out.
        return []
    words = set(re.findall(r"\w+", answer.lower())) - {"and", "none", "no", "n"}
    if not words <= {"all", *OFFERS}:
        return _ask_offers()
    return [name for name in OFFERS if words & {name, "all"}]


def _await_first_words(settings: Settings) -> None:
    say("Say something near the pendant. Ctrl-C stops waiting.")
    # Speech is dated from when it began, which can be a while before it arrives.
    since = SystemClock().now() - timedelta(minutes=2)
    deadline = time.monotonic() + _WAIT_SECONDS
    with suppress(KeyboardInterrupt), Annie(settings.home) as annie:
        while time.monotonic() < deadline:
            for segment in annie.segments(since=since):
                if segment.source.startswith("omi-"):
                    say(f"  ✓ Annie heard: “{segment.text}”", "green")
                    return
            time.sleep(0.5)
    say("  Nothing has arrived yet. `annie status` shows when each webhook last did.", "yellow")
