"""What the owner needs to know once Annie is running."""

import json
import shlex

from dotenv import dotenv_values

from annie.cli.credentials.ages import old_credentials
from annie.cli.output import command, say
from annie.cli.signing_in import show_link
from annie.core.addresses import dashboard_url, service_url
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.home import pairing_code
from annie.core.settings import SETTINGS_FILE, Settings, variable_name

_WEBHOOKS = {
    "Real-time transcript": "transcript",
    "Conversation events": "conversation",
    "Audio bytes": "audio",
    "Day summary": "summary",
}


def show_welcome(
    settings: Settings, question: str = "What did I talk about today?", *, demo: bool = False
) -> None:
    kernel = service_url(settings, "kernel")
    say(f"\nAnnie is running. Her home is {settings.home}\n", "bold green")
    try:
        show_link(settings, demo=demo)
    except AnnieError:  # A kernel on another machine may be down.
        say(f"Dashboard: {dashboard_url(settings)}/")
    show_webhooks(settings)
    say("\nAsk her something:", "bold")
    authorization = f"Authorization: Bearer {settings.token.get_secret_value()}"
    body = json.dumps({"message": question})
    say("  " + shlex.join(["curl", "-s", f"{kernel}/v1/chat", "-H", authorization, "-d", body]))
    if settings.telegram_token and settings.telegram_owner is None:
        say(f"\nTo pair Telegram, send your bot this code: {pairing_code(settings.home)}", "bold")
    for name in _unknown_settings(settings):
        say(f"\n{name} in {SETTINGS_FILE} is not a setting, and is ignored.", "yellow")
    for sentence in old_credentials(settings, SystemClock()):
        say(f"\n{sentence}", "yellow")


def show_webhooks(settings: Settings) -> None:
    root = settings.public_url or service_url(settings, "voice")
    say("\nOmi webhooks (in the app's Developer Settings):", "bold")
    for label, path in _WEBHOOKS.items():
        say(f"  {label:<21} {root}/omi/{settings.omi_secret.get_secret_value()}/{path}")
    if not settings.public_url:
        say(
            f"  Omi's cloud needs a public address for these; `{command()} setup` shows how.", "dim"
        )
    live = f"ws{root.removeprefix('http')}/omi/{settings.omi_secret.get_secret_value()}/stt"
    say(f"Or, as the app's custom transcription: {live}")
    say(f"Or with no cloud at all, over Bluetooth or a microphone: {command()} listen")


def _unknown_settings(settings: Settings) -> list[str]:
    known = {variable_name(field) for field in Settings.model_fields}
    given = dotenv_values(settings.home / SETTINGS_FILE, encoding="utf-8-sig")
    return [
        name for name in given if name.upper().startswith("ANNIE") and name.upper() not in known
    ]
