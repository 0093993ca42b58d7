"""Has the Annie of a commit write a small home, and keeps it as a fixture that must always open.

Usage: format_fixture.py COMMIT FOLDER, such as `HEAD tests/context/homes/4` once the log has a
new format. All that is said is invented. The databases are kept as SQL, and the index is left out.
"""

import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import uvicorn
from harness import annie, from_tests, http_to, make_home, running

from annie.cli.processes.lifecycle import bring_up, take_down
from annie.cli.processes.servers import programs
from annie.core.addresses import WebService, database_url
from annie.core.home import save_settings
from annie.core.settings import Settings

_SETTINGS = {
    "owner": "Noor",
    "timezone": "Asia/Kolkata",
    "speaker_model": "off",
    "tool_tiers": "save_note=3",  # So that a task comes to wait for approval.
    "heartbeat_minutes": 0,
    **dict.fromkeys(("briefing_time", "reflection_time", "digest_time", "upkeep_time"), "off"),
}
_SAID = [
    ("Noor", "I'll send Mira the deck next month."),
    ("Mira", "The gate code is 4471."),
    ("Noor", "My sister Priya lives in Lisbon."),
    ("Mira", "Das Café öffnet um neun. 明天见"),
    ("Mira", "The safe opens with marmalade."),
]
_FILES = ("log", "entities", "SHADOWS.jsonl", "inbox", "journal", "IDENTITY.md", "version.json")
_READ: dict[WebService, str] = {
    "context": "segments conversations notes summaries promises?state=all entities lists/groceries",
    "kernel": "tasks approvals reminders rules turns inbox",
    "voice": "inputs",
}


def call(settings: Settings, service: WebService, method: str, path: str, body: Any = None) -> Any:
    """None if that Annie has no such route."""
    with http_to(settings, service) as http:
        reply = http.request(method, path, json=body)
    return None if reply.status_code in (404, 405) else reply.raise_for_status().json()


def settle(settings: Settings) -> None:
    time.sleep(3)
    while call(settings, "context", "GET", "/health")["pending"]:
        time.sleep(0.5)


def live(settings: Settings) -> None:
    began = datetime.now(UTC) - timedelta(hours=3)
    segments = [
        {"id": f"s{n}", "speaker": who, "is_owner": who == "Noor", "text": text}
        | {"said_at": (began + timedelta(seconds=10 * n)).isoformat()}
        for n, (who, text) in enumerate(_SAID)
    ]
    call(settings, "context", "POST", "/v1/segments", {"segments": segments})
    settle(settings)
    omi = f"/omi/{settings.omi_secret.get_secret_value()}"
    turn = {"text": "The plumber comes at noon.", "is_user": True, "start": 0, "end": 2}
    steps: list[tuple[WebService, str, str, Any]] = [
        ("voice", "POST", f"{omi}/transcript?uid=u1", [turn]),
        ("voice", "POST", f"{omi}/summary?uid=u1", {"summary": "A quiet day."}),
        ("context", "PUT", "/v1/notes/n1", {"title": "Coat", "text": "The blue one."}),
        ("context", "POST", "/v1/lists/groceries", {"add": ["oat milk"]}),
        ("context", "PATCH", "/v1/guesses", {"enabled": True}),
        ("context", "DELETE", "/v1/segments/s4", None),
        ("kernel", "POST", "/v1/chat", {"message": "What is the gate code?"}),
        ("kernel", "POST", "/v1/chat", {"message": "From now on, answer briefly."}),
        ("kernel", "POST", "/v1/reminders", {"text": "Water the ferns", "when": "in 3 days"}),
        ("kernel", "POST", "/v1/inbox", {"text": "Ferns like shade and damp soil."}),
    ]
    for step in steps:
        call(settings, *step)
    settle(settings)


def leave_an_approval(settings: Settings) -> None:
    """Only a model asks for one, so the kernel is given a stand-in."""
    stand_in = from_tests("model_server")
    model = stand_in.ModelServer()
    model.otherwise = stand_in.calls("save_note", title="Bank", text="Call the bank.")
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(model.app, log_level="error"))
    Thread(target=server.run, args=([listener],), daemon=True).start()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
    save_settings(settings.home, {"llm_url": url, "llm_model": "stand-in"})
    annie(settings.home, "up", "kernel")
    call(settings, "kernel", "POST", "/v1/tasks", {"message": "Save a note about the bank"})
    time.sleep(10)
    if not call(settings, "kernel", "GET", "/v1/approvals")["approvals"]:
        sys.exit("No task came to wait for approval.")


def replies(settings: Settings) -> dict[str, Any]:
    return {
        f"{service} /v1/{path}": reply
        for service, paths in _READ.items()
        for path in paths.split()
        if (reply := call(settings, service, "GET", f"/v1/{path}"))
    }


def keep(settings: Settings, folder: Path) -> None:
    home = settings.home
    for path in (home / name for name in _FILES):
        for file in filter(Path.is_file, [path, *path.rglob("*")]):
            copy = folder / "home" / file.relative_to(home)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    with closing(sqlite3.connect(home / "spool" / "voice.sqlite")) as spool:
        (version,) = spool.execute("PRAGMA user_version").fetchone()
        lines = [*spool.iterdump(), f"PRAGMA user_version = {version};\n"]
    (folder / "spool.sql").write_text("\n".join(lines), encoding="utf-8")
    bring_up(settings, ["postgres"])
    try:
        options = ("--rows-per-insert=1000", "--no-owner", "--no-acl", database_url(settings))
        dump = subprocess.check_output([programs(settings.cache) / "pg_dump", *options], text=True)
    finally:
        take_down(home)
    # Without its comments, and the commands that only psql knows.
    dump = re.sub(r"(?m)^(?:\n*--(?: .*)?\n+|\\(?:un)?restrict .*\n)", "", dump)
    (folder / "postgres.sql").write_text(dump, encoding="utf-8")


def main(commit: str, folder: Path) -> None:
    folder.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        source = subprocess.check_output(["git", "archive", commit, "services"])
        subprocess.run(["tar", "-x", "-C", scratch], input=source, check=True)
        os.environ["PYTHONPATH"] = f"{scratch}/services"
        settings = make_home(Path(scratch) / "home", **_SETTINGS)
        with running(settings.home):
            live(settings)
            leave_an_approval(settings)
            seen = {"at": datetime.now(UTC).isoformat(), "replies": replies(settings)}
        keep(settings, folder)
    name = subprocess.check_output(["git", "rev-parse", "--short", commit], text=True).strip()
    written = json.dumps({"commit": name} | seen, indent=1, ensure_ascii=False)
    (folder / "seen.json").write_text(f"{written}\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
