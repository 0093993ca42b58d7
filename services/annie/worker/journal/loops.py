"""The journal's work between routines, which a slow model must not hold up."""

from datetime import timedelta

from annie.core.audit import Auditor
from annie.core.background import Step, every
from annie.core.clients import ContextClient, KernelClient
from annie.core.clock import Clock
from annie.core.settings import Settings
from annie.worker.journal.routine import look_back
from annie.worker.journal.scribe import Scribe
from annie.worker.routines.occasion import Occasion

_LAST_LOOK_HOUR = 4


def journal_loops(
    settings: Settings,
    clock: Clock,
    context: ContextClient,
    kernel: KernelClient,
    audit: Auditor,
    rest_seconds: float,
) -> dict[str, Step]:
    async def last_look() -> None:
        """What was said after the journal's time should be there when she wakes."""
        now = clock.now().astimezone(settings.zone)
        yesterday = now.date() - timedelta(days=1)
        if now.hour >= _LAST_LOOK_HOUR and (await context.journal_bookmark()).open_day == yesterday:
            await look_back(Occasion("", now, settings, context, kernel, audit, None), yesterday)

    if not settings.inner_life:
        return {}
    loops = {"last_look": every(4 * rest_seconds, last_look)}
    if settings.has_model:
        scribe = Scribe(settings, context, kernel, audit, rest_seconds)
        loops["footnotes"] = every(rest_seconds, scribe.step)
    return loops
