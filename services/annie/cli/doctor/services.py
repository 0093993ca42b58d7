"""The checks of her processes, and of their work."""

import asyncio
from datetime import timedelta
from functools import partial

from annie import Annie
from annie.cli.doctor.report import Advice, Checks, raising
from annie.cli.processes.elsewhere import link_checks
from annie.cli.processes.health import status_of
from annie.cli.processes.names import SUPERVISOR, local_services, model_servers, private_servers
from annie.cli.processes.roster import Roster, fingerprint
from annie.core.clients import KernelClient
from annie.core.clock import Clock
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.core.wire.upkeep import Upkeep

_UPKEEP_IS_LATE = timedelta(days=2)


def process_checks(settings: Settings) -> Checks:
    roster = Roster(settings.home)
    for name in (*private_servers(settings), *model_servers(settings), *local_services(settings)):
        yield name, partial(_process, name, roster, settings)
    if roster.wanted() and not roster.running(SUPERVISOR):
        dead = AnnieError("It has died, so nothing is restarted. Run `annie up`.")
        yield SUPERVISOR, raising(dead)
    yield from link_checks(settings)


def _process(name: str, roster: Roster, settings: Settings) -> str:
    status = status_of(name, roster, settings)
    if not status.healthy:
        advice = f"See {settings.home / 'logs'}." if status.pid else "Run `annie up`."
        raise AnnieError(status.note or f"It does not answer. {advice}")
    if (running := roster.running(name)) and running.settings != fingerprint(name, settings):
        raise Advice("It runs on other settings or older code. `annie up` restarts it.")
    return status.note or "running"


def check_search(settings: Settings) -> str:
    with Annie(settings.home) as annie:
        annie.search("anything")
    return "answers"


def check_upkeep(settings: Settings, clock: Clock) -> str:
    async def ask() -> Upkeep:
        async with KernelClient(settings) as kernel:
            return await kernel.upkeep()

    upkeep = asyncio.run(ask())
    if upkeep.next_at is None:
        raise Advice("It is off, so nothing is checked or backed up. Set ANNIE_UPKEEP_TIME.")
    if upkeep.last is None:
        return f"first due at {upkeep.next_at.astimezone(settings.zone):%Y-%m-%d %H:%M}"
    ended = f"{upkeep.last.ended_at.astimezone(settings.zone):%Y-%m-%d %H:%M}"
    if failed := [step for step in upkeep.last.steps if step.state == "failed"]:
        advice = (step.advice or f"Its step `{step.name}` failed." for step in failed)
        raise AnnieError(f"As of {ended}: {' '.join(advice)}")
    if clock.now() - upkeep.last.ended_at > _UPKEEP_IS_LATE:
        raise Advice(
            f"It last ran at {ended}. Keep the worker running, or set ANNIE_UPKEEP_TIME to a time "
            "when this machine is on."
        )
    repaired = [step.name for step in upkeep.last.steps if step.state == "repaired"]
    return f"ran at {ended}" + (f", and repaired: {', '.join(repaired)}" if repaired else "")
