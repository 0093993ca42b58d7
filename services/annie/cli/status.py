"""`annie status`."""

import json
from contextlib import suppress
from dataclasses import asdict

from annie import Annie, AnnieError
from annie.cli.calling import request
from annie.cli.connecting.listing import accounts_of, show_accounts
from annie.cli.output import say
from annie.cli.processes.health import status_of
from annie.cli.processes.names import (
    PROCESSES,
    SERVERS,
    SERVICES,
    SUPERVISOR,
    local_services,
    model_servers,
    private_servers,
)
from annie.cli.processes.roster import Roster
from annie.core.addresses import WebService
from annie.core.clients.base import Reply, read_reply
from annie.core.settings import Settings
from annie.core.wire.heard import Input, Inputs
from annie.core.wire.listening import Listening
from annie.core.wire.speakers import KnownSpeakers
from annie.core.wire.status import HomeStatus, ServiceStatus

_STATES = {"up": "healthy", "waiting": "healthy", "down": "unhealthy", "unknown": "unknown"}


def show_status(settings: Settings, as_json: bool) -> bool:
    """Returns whether all is healthy."""
    roster = Roster(settings.home)
    here = {*private_servers(settings), *local_services(settings), *roster.wanted()}
    here.update(model_servers(settings))
    statuses = [status_of(name, roster, settings) for name in PROCESSES if name in here]
    has_voice = roster.running("voice") or settings.voice_url or "voice" not in here
    has_kernel = roster.running("kernel") or settings.kernel_url or "kernel" not in here
    elsewhere = _elsewhere(settings, here) if has_kernel else []
    inputs = heard_from(settings) if has_voice else []
    listening = level_of(settings) if has_kernel else None
    problems = _problems(settings) if listening else []
    accounts = accounts_of(settings) if listening else None
    voices = _ask(settings, "voice", "speakers", KnownSpeakers) if has_voice else None
    is_unwatched = any(status.pid for status in statuses) and not roster.running(SUPERVISOR)
    if as_json:
        listed = [heard.model_dump(mode="json") for heard in inputs]
        found: dict[str, object] = {"services": list(map(asdict, statuses)), "inputs": listed}
        found["elsewhere"] = [one.model_dump(mode="json") for one in elsewhere]
        found["problems"] = problems + (accounts.problems if accounts else [])
        found["accounts"] = accounts.model_dump(mode="json")["accounts"] if accounts else []
        parts = {"speakers": voices, "listening": listening}
        print(json.dumps(found | {k: v and v.model_dump(mode="json") for k, v in parts.items()}))
    else:
        for status in statuses:
            state = "healthy" if status.healthy else "unhealthy" if status.pid else "stopped"
            _show_process(status.name, state, status.pid, status.note)
        for one in elsewhere:
            _show_process(one.name, _STATES[one.state], "elsewhere", one.note)
        if listening:
            say(listening.description, None if listening.level == "full" else "yellow")
        show_inputs(inputs)
        if accounts:
            show_accounts(accounts)
        if voices:
            say("\n".join(voices.notes))
        for problem in problems:
            say(problem, "yellow")
        if is_unwatched:
            say("The supervisor has died, so nothing is restarted. Run `annie up`.", "red")
    are_well = [status.healthy for status in statuses]
    return not is_unwatched and all(are_well + [_STATES[o.state] == "healthy" for o in elsewhere])


def _show_process(name: str, state: str, where: int | str | None, note: str | None) -> None:
    line = f"{name:<9} {state:<10} {where or '':<9} {note or ''}"
    say(line.rstrip(), None if state == "healthy" else "red")


def _elsewhere(settings: Settings, here: set[str]) -> list[ServiceStatus]:
    """What this home relies on and does not run, as the kernel finds it."""
    if not (names := [name for name in SERVERS + SERVICES if name not in here]):
        return []
    if home := _ask(settings, "kernel", "status", HomeStatus):
        return [one for name in names for one in home.services if one.name == name]
    note = "It does not answer, or has another token. `annie doctor` says which."
    return [ServiceStatus(name="kernel", state="down", note=note)] * ("kernel" in names)


def level_of(settings: Settings) -> Listening | None:
    """None when the kernel does not answer."""
    with suppress(AnnieError), Annie(settings.home, timeout=5) as annie:
        return annie.listening()
    return None


def _problems(settings: Settings) -> list[str]:
    """With the owner's skills and MCP servers. Annie is healthy in spite of them."""
    with suppress(AnnieError), Annie(settings.home, timeout=5) as annie:
        return [*(one.line() for one in annie.skills().broken), *annie.mcp_servers().problems]
    return []


def show_inputs(inputs: list[Input]) -> None:
    for heard in inputs:
        line = f"{heard.label} last arrived {heard.last_at:%Y-%m-%d %H:%M}"
        if heard.battery is not None:
            line += f" with {heard.battery}% of its battery"
        say(f"{line}, and {heard.warning}." if heard.warning else f"{line}.")


def heard_from(settings: Settings) -> list[Input]:
    """Empty when voice does not answer."""
    found = _ask(settings, "voice", "inputs", Inputs)
    return found.inputs if found else []


def _ask(settings: Settings, service: WebService, route: str, shape: type[Reply]) -> Reply | None:
    with suppress(AnnieError):
        return read_reply(request(settings, service, "GET", f"/v1/{route}"), shape)
    return None
