"""What a capability is built from, and what it adds to the kernel."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fastapi import APIRouter

from annie.core.accounts.store import AccountStore
from annie.core.audit import Auditor
from annie.core.background import Step
from annie.core.clients import ContextClient
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.kernel.accounts.polling import Pollers
from annie.kernel.approvals.store import ApprovalStore
from annie.kernel.calendars.agenda import Agenda
from annie.kernel.chat.primers import Primes
from annie.kernel.forgetting.purge import Forgets
from annie.kernel.intents.registry import Intent
from annie.kernel.listening.keeper import Levels
from annie.kernel.models.pool import ModelPool
from annie.kernel.models.usage import Meter
from annie.kernel.outbox.moments import Moments
from annie.kernel.outbox.store import Outbox
from annie.kernel.people.register import Register
from annie.kernel.promises.desk import PromiseDesk
from annie.kernel.queue.control import JobControl
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.routines.runs import Runs
from annie.kernel.sharing.post import Post
from annie.kernel.skills.keeper import SkillKeeper
from annie.kernel.supervision.loop import Supervisor
from annie.kernel.tools.browser.browsers import Browsers
from annie.kernel.tools.tool import Tier, Tool


@dataclass(frozen=True, kw_only=True)
class Parts:
    settings: Settings
    clock: Clock
    pool: Pool
    context: ContextClient
    audit: Auditor
    jobs: JobControl
    approvals: ApprovalStore
    meter: Meter
    models: ModelPool
    supervisor: Supervisor
    desk: PromiseDesk
    book: ReminderBook
    levels: Levels
    outbox: Outbox
    moments: Moments
    runs: Runs
    register: Register
    post: Post
    skills: SkillKeeper
    browsers: Browsers
    look_seconds: float
    """How long an idle loop rests before it looks at the clock again."""
    stopping: asyncio.Event
    """Ends open streams, which would otherwise keep the server from draining."""
    pollers: Pollers = field(default_factory=Pollers)

    @property
    def accounts(self) -> AccountStore:
        return AccountStore(self.settings.home)

    @property
    def agenda(self) -> Agenda:
        return self.moments.agenda

    def forbids(self, tool: str) -> bool:
        """The owner's ban on a tool also holds for commands that do its work without it."""
        return f"{tool}={Tier.NEVER}" in self.settings.tool_tiers.split(",")


@dataclass(frozen=True, kw_only=True)
class Ability:
    tools: Sequence[Tool[Any]] = ()
    intents: Sequence[Intent] = ()
    routes: Sequence[APIRouter] = ()
    loops: Mapping[str, Step] = field(default_factory=dict)
    forgets: Sequence[Forgets] = ()
    primes: Sequence[Primes] = ()
