"""The backup and its drill are the command line's work, so they run as a child process."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress

from pydantic import ValidationError

from annie.core.background import to_the_end
from annie.core.backups import NIGHTLY_COMMAND, Night
from annie.core.settings import Settings
from annie.core.wire.upkeep import Result

_LONGEST_SECONDS = 20 * 3600
_GRACE_SECONDS = 30
_UNFINISHED = "The backup did not finish. Run `annie backups nightly` to see why."


async def back_up(settings: Settings) -> tuple[Result, Result]:
    """How the backup went, and how the drill did. The command lowers its own priority."""
    night = await _run(settings)
    counts = {"records": night.records, "bytes": night.size, "rotated": night.removed}
    failed = Result(state="failed", advice=night.trouble)
    if night.drilled is False and night.backed_up:
        return Result(counts=counts), failed
    backup = failed if night.trouble else Result(counts=counts)
    return backup, Result(state="ok" if night.drilled else "skipped")


async def _run(settings: Settings) -> Night:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, *NIGHTLY_COMMAND),
        env=os.environ | {"ANNIE_HOME": str(settings.home), "ANNIE_CACHE": str(settings.cache)},
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=DEVNULL,
        start_new_session=True,
    )
    try:
        printed, _ = await asyncio.wait_for(child.communicate(), _LONGEST_SECONDS)
        return Night.model_validate_json(printed)
    except (TimeoutError, ValidationError):
        return Night(trouble=_UNFINISHED)
    finally:
        if child.returncode is None:
            await to_the_end(_stop(child))


async def _stop(child: Process) -> None:
    with suppress(ProcessLookupError):
        child.terminate()
        try:
            await asyncio.wait_for(child.wait(), _GRACE_SECONDS)
        except TimeoutError:
            os.killpg(child.pid, signal.SIGKILL)
            await child.wait()
