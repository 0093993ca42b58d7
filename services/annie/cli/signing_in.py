"""`annie open`, and the sign-in link that `annie up` prints."""

import os
import sys
import webbrowser
from typing import Annotated
from urllib.parse import urlsplit

import typer

from annie.cli.calling import request
from annie.cli.output import command, say
from annie.core.addresses import LOOPBACK
from annie.core.clients.base import read_reply
from annie.core.home import open_home
from annie.core.settings import Settings
from annie.core.wire.sessions import SignInLink


def open_dashboard(
    qr: Annotated[bool, typer.Option("--qr", help="Show a QR code, and open no browser.")] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Open the demo's dashboard.")] = False,
) -> None:
    """Sign a browser in to the dashboard, by a one-time link or QR code."""
    from annie.cli.demo.tour import demo_home

    settings = open_home(demo_home() if demo else None)
    link = show_link(settings, qr=qr, demo=demo)
    if _is_local(link):
        say("Only this machine can follow it. For a phone, set ANNIE_DASHBOARD_URL.", "dim")
    has_screen = sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if has_screen and sys.stdout.isatty() and not qr:
        webbrowser.open(_new_link(settings))


def show_link(settings: Settings, *, qr: bool = False, demo: bool = False) -> str:
    link = _new_link(settings)
    say(f"Dashboard: {link}")
    again = f"{command()} open{' --demo' * demo}"
    say(f"  The link signs one browser in, within 15 minutes. `{again}` makes another.", "dim")
    if qr or not _is_local(link):
        import segno

        segno.make_qr(link).terminal(compact=True, border=2)
    return link


def _is_local(link: str) -> bool:
    return urlsplit(link).hostname in LOOPBACK


def _new_link(settings: Settings) -> str:
    response = request(settings, "kernel", "POST", "/v1/sign-in-links", seconds=30)
    return read_reply(response, SignInLink).url
