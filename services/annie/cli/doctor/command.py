from enum import StrEnum
from typing import Annotated

import typer

from annie.cli.doctor.report import run_checks
from annie.core.home import open_home


class Part(StrEnum):
    """The quick ones first."""

    DISK = "disk"
    PERMISSIONS = "permissions"
    CREDENTIALS = "credentials"
    LOG = "log"
    SPOOL = "spool"
    PROCESSES = "processes"
    SEARCH = "search"
    BACKUP = "backup"
    UPKEEP = "upkeep"
    SKILLS = "skills"
    MCP = "mcp"
    NEO4J = "neo4j"
    SANDBOX = "sandbox"
    BROWSER = "browser"
    SPEECH = "speech"
    TELEGRAM = "telegram"
    TUNNEL = "tunnel"
    ACCOUNTS = "accounts"
    MODELS = "models"


def doctor(
    parts: Annotated[
        list[Part] | None,
        typer.Argument(metavar="[PART]...", case_sensitive=False, help=f"{', '.join(Part)}."),
    ] = None,
) -> None:
    """Check each part, or those named, and say how to mend what fails. Safe while she runs."""
    from annie.cli.doctor.parts import checks_of

    run_checks(checks_of(open_home(), parts or []))
