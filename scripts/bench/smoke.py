"""One pass through every service of a scratch home. Its sentences are invented."""

import sys
import time
from collections.abc import Callable
from functools import partial

import httpx
import typer
from harness import annie, http_to, scratch_home

from annie import Annie
from annie.cli.doctor.command import Part
from annie.cli.doctor.parts import checks_of
from annie.cli.doctor.report import run_checks
from annie.core.addresses import service_url
from annie.core.errors import AnnieError
from annie.core.settings import Settings

_SAID = ("The spare key is under the blue flowerpot.", "I'll send Mira the deck by Friday.")
_PATIENCE_SECONDS = 90


def awaiting(found: Callable[[], object], what: str) -> str:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not found():
        if time.monotonic() > deadline:
            raise AnnieError(f"Expected, and not seen in {_PATIENCE_SECONDS} s: {what}.")
        time.sleep(0.3)
    return what


def hear(settings: Settings, client: Annie) -> str:
    turns = [
        {"text": text, "is_user": True, "start": 10 * n, "end": 10 * n + 3}
        for n, text in enumerate(_SAID)
    ]
    url = f"{service_url(settings, 'voice')}/omi/{settings.omi_secret.get_secret_value()}"
    httpx.post(f"{url}/transcript?uid=smoke", json=turns, trust_env=False).raise_for_status()
    return awaiting(
        lambda: (
            _SAID[1] in " ".join(one.text for one in client.segments()) and not client.pending()
        ),
        "the pendant's words are stored",
    )


def answer(client: Annie) -> str:
    def is_cited() -> bool:
        citations = client.ask("Where is the spare key?").citations
        return any("flowerpot" in one.quote for one in citations)

    return awaiting(is_cited, "a question is answered with its quote")


def promise(client: Annie) -> str:
    return awaiting(lambda: any("deck" in one.what for one in client.promises()), "it is noticed")


def reminder(settings: Settings, client: Annie) -> str:
    client.ask("Remind me in 2 hours to water the ferns")
    with http_to(settings, "kernel") as kernel:
        return awaiting(lambda: "ferns" in kernel.get("/v1/reminders").text, "it is set")


def backup(settings: Settings) -> str:
    annie(settings.home, "backup", str(settings.home.with_name("backup.zip")))
    return "made and verified"


def main() -> None:
    print("Starting a scratch home…", flush=True)
    with (
        scratch_home(speaker_model="off", upkeep_time="off") as settings,
        Annie(settings.home) as client,
    ):
        run_checks(
            [
                ("pendant", partial(hear, settings, client)),
                ("answer", partial(answer, client)),
                ("promise", partial(promise, client)),
                ("reminder", partial(reminder, settings, client)),
                ("backup", partial(backup, settings)),
            ]
        )
        run_checks(checks_of(settings, [Part.PROCESSES, Part.SPEECH, Part.SANDBOX, Part.LOG]))


if __name__ == "__main__":
    try:
        main()
    except typer.Exit:
        sys.exit("The smoke test failed.")
