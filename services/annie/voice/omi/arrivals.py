"""When each webhook was last heard from. One can fall silent while the others carry on."""

from datetime import datetime
from typing import Literal, get_args
from zoneinfo import ZoneInfo

from annie.core.wire.heard import Input
from annie.voice.spool.store import Database, read_note, write_note

Webhook = Literal["transcript", "conversation", "audio", "summary"]

_QUIET_AFTER_SECONDS = 86_400
_WINDOW_SECONDS = 600
_TOO_FAST = 1.5


def note_arrival(
    database: Database, webhook: Webhook, now: float, audio_seconds: float = 0
) -> None:
    note = read_note(database, f"arrival:{webhook}") or {"since": now, "audio": 0, "before": 0}
    if now - note["since"] >= _WINDOW_SECONDS:
        note |= {"since": now, "audio": 0, "before": note["audio"]}
    note |= {"at": now, "audio": note["audio"] + audio_seconds}
    write_note(database, f"arrival:{webhook}", note)


def list_inputs(database: Database, now: float, zone: ZoneInfo) -> list[Input]:
    inputs = []
    for webhook in get_args(Webhook):
        if not (note := read_note(database, f"arrival:{webhook}")):
            continue
        warning = None
        days = 2 if webhook == "summary" else 1
        if now - note["at"] >= days * _QUIET_AFTER_SECONDS:
            warning = "has gone quiet; check that it is still switched on in the Omi app"
        elif max(note["audio"], note["before"]) > _TOO_FAST * _WINDOW_SECONDS:
            warning = "arrives faster than real time; its sample_rate may be wrong"
        last_at = datetime.fromtimestamp(note["at"], zone)
        inputs.append(Input(name=webhook, last_at=last_at, warning=warning))
    return inputs
