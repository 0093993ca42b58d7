"""Which checks each part has. One that is not set up has none."""

from collections.abc import Callable, Sequence
from functools import partial

from annie.cli.backup.checkup import backup_checks
from annie.cli.backup.contents import SPOOL
from annie.cli.connecting.checkup import account_checks
from annie.cli.doctor import files, services, tools
from annie.cli.doctor.command import Part
from annie.cli.doctor.models import model_checks
from annie.cli.doctor.report import Checks, raising
from annie.cli.doctor.speech import speech_checks
from annie.cli.setup.checks import check_bot, check_tunnel
from annie.core.clock import SystemClock
from annie.core.settings import Settings


def checks_of(settings: Settings, chosen: Sequence[Part]) -> Checks:
    for part in chosen or Part:
        try:
            checks = list(_checks(settings, part))
        except Exception as error:
            checks = [(part, raising(error))]
        if chosen and not checks:
            checks = [(part, lambda: "not set up")]
        yield from checks


def _checks(settings: Settings, part: Part) -> Checks:
    def single(check: Callable[[Settings], str], is_set_up: object = True) -> Checks:
        return [(part, partial(check, settings))] if is_set_up else []

    clock = SystemClock()
    parts: dict[Part, Callable[[], Checks]] = {
        Part.DISK: lambda: single(files.check_disk),
        Part.PERMISSIONS: lambda: single(files.check_permissions),
        Part.CREDENTIALS: lambda: files.credential_checks(settings, clock),
        Part.LOG: lambda: single(files.check_log, (settings.home / "log").is_dir()),
        Part.SPOOL: lambda: single(files.check_spool, (settings.home / SPOOL).exists()),
        Part.PROCESSES: lambda: services.process_checks(settings),
        Part.SEARCH: lambda: single(services.check_search),
        Part.BACKUP: lambda: backup_checks(settings, clock),
        Part.UPKEEP: lambda: single(partial(services.check_upkeep, clock=clock)),
        Part.SKILLS: lambda: single(tools.check_skills),
        Part.MCP: lambda: tools.mcp_checks(settings),
        Part.NEO4J: lambda: single(tools.check_neo4j, settings.neo4j_url),
        Part.SANDBOX: lambda: single(tools.check_sandbox),
        Part.BROWSER: lambda: single(tools.check_browser),
        Part.SPEECH: lambda: speech_checks(settings),
        Part.TELEGRAM: lambda: (
            [("bot", partial(check_bot, settings))] * bool(settings.telegram_token)
        ),
        Part.TUNNEL: lambda: single(check_tunnel, settings.public_url),
        Part.ACCOUNTS: lambda: account_checks(settings),
        Part.MODELS: lambda: model_checks(settings),
    }
    return parts[part]()
