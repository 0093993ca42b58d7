"""The servers and services that a home uses but does not run: whether they are fit to rely on."""

import asyncio
from collections.abc import Sequence
from functools import partial

from annie.cli.calling import request
from annie.cli.doctor.report import Checks
from annie.cli.output import say
from annie.cli.processes.names import WEB_SERVICES, is_outpost, local_services
from annie.core.addresses import WebService
from annie.core.errors import AnnieError, Unavailable, aside
from annie.core.settings import Settings, variable_name


def check_links(settings: Settings, starting: Sequence[str]) -> None:
    """Refuses what is set wrongly. What is only down is waited for, since it may be starting."""
    if is_outpost(settings):
        _require_servers(settings, starting)
    for _, check in link_checks(settings):
        try:
            check()
        except Unavailable as error:
            say(str(error), "yellow")


def link_checks(settings: Settings) -> Checks:
    if settings.database_url or settings.redis_url:
        from annie.cli.processes.own_servers import check_postgres, check_redis  # Slow to import.

    if settings.database_url:
        yield "postgres", lambda: asyncio.run(check_postgres(settings))
    if settings.redis_url:
        yield "redis", lambda: asyncio.run(check_redis(settings))
    for name, service in WEB_SERVICES.items():
        if name not in local_services(settings):
            yield name, partial(_check_service, settings, service)


def _require_servers(settings: Settings, starting: Sequence[str]) -> None:
    """With a private Redis, voice would acknowledge speech that context could never read."""
    keep_tables = {"context", "kernel", "telegram"}
    if settings.feeds or settings.moltbook:
        keep_tables.add("worker")
    needs = {"redis_url": set(starting), "database_url": keep_tables.intersection(starting)}
    for field, services in needs.items():
        if services and not getattr(settings, field):
            raise AnnieError(
                f"Context runs in another home, so {min(services)} needs {variable_name(field)} "
                "set to the server that context uses. ANNIE_SERVICES names what this home runs."
            )


def _check_service(settings: Settings, service: WebService) -> str:
    variable = variable_name(f"{service}_url")
    try:
        response = request(settings, service, "GET", "/metrics")
    except Unavailable as error:
        raise Unavailable(
            f"The {service} service does not answer{aside(error)}. Start it, or check {variable}."
        ) from None
    if response.status_code == 401:
        raise AnnieError(
            f"The {service} service has another token. Give both homes the same ANNIE_TOKEN."
        )
    if response.status_code == 403:
        raise AnnieError(
            f"The {service} service refuses this home. Give both the same ANNIE_TOKEN, and add "
            f"the name in {variable} to ANNIE_ALLOWED_HOSTS there."
        )
    if f'service="{service}"' not in response.text:
        raise Unavailable(f"What answers at {variable} is not this version's {service} service.")
    return "elsewhere, and takes this token"
