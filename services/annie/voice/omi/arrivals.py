"""When each way in was last heard from. One can fall silent while the others carry on."""

from datetime import datetime
from typing import Literal, get_args
from zoneinfo import ZoneInfo

from annie.core.wire.heard import Input
from annie.voice.spool.store import Database, notes_under, read_note, write_note

Webhook = Literal["transcript", "conversation", "audio", "summary"]

_DAY = 86_400
_LISTED_DAYS = 30
_WINDOW_SECONDS = 600
_TOO_FAST = 1.5
_LOW_BATTERY = 15
_LABELS = {
    **{webhook: f"Omi's {webhook} webhook" for webhook in get_args(Webhook)},
    "omi-stt": "Omi's live transcription",
    "omi-inference": "Omi's polled transcription",
    "listen-pendant": "The pendant over Bluetooth",
    "listen-microphone": "The microphone",
}


def note_arrival(
    database: Database, name: str, now: float, audio_seconds: float = 0, battery: int | None = None
) -> None:
    """`name` is a webhook, or another source of sound."""
    note = read_note(database, f"arrival:{name}") or {"since": now, "audio": 0, "before": 0}
    if now - note["since"] >= _WINDOW_SECONDS:
        note |= {"since": now, "audio": 0, "before": note["audio"]}
    note |= {"at": now, "audio": note["audio"] + audio_seconds, "battery": battery}
    write_note(database, f"arrival:{name}", note)


def list_inputs(database: Database, now: float, zone: ZoneInfo) -> list[Input]:
    inputs = []
    for name, note in notes_under(database, "arrival:").items():
        route, _, sender = name.partition(":")
        quiet_days, battery = (now - note["at"]) / _DAY, note.get("battery")
        if sender and quiet_days > _LISTED_DAYS:
            continue
        warning = None
        if quiet_days >= (2 if route == "summary" else 1):
            is_ours = route.startswith("listen-")
            check = "`annie listen` is running" if is_ours else "it is switched on in the Omi app"
            warning = f"has gone quiet; check that {check}"
        elif max(note["audio"], note["before"]) > _TOO_FAST * _WINDOW_SECONDS:
            warning = "arrives faster than real time; its sample_rate may be wrong"
        elif battery is not None and battery <= _LOW_BATTERY:
            warning = "needs charging"
        inputs.append(
            Input(
                name=name,
                label=f"{_LABELS[route]} ({sender})" if sender else _LABELS[route],
                last_at=datetime.fromtimestamp(note["at"], zone),
                battery=battery,
                warning=warning,
            )
        )
    return inputs
