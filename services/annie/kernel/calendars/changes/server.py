"""Reading an event afresh and writing it, once, however often that is tried."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from annie.core.accounts.account import CalendarAccount
from annie.core.accounts.login import login_of, renewing
from annie.core.accounts.trouble import AccountTrouble
from annie.core.calendars.caldav import CalDav, Changed, Item, NotWritten, open_caldav
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.kernel.calendars.changes.documents import is_at, new_event, with_move
from annie.kernel.calendars.changes.plans import Plan
from annie.kernel.parts import Parts

Result = TypeVar("Result")

_CHANGED = "“{0}” was changed or removed elsewhere meanwhile, so I left it. Ask me again."


class Server:
    """Every method raises `Refused`, in words for the owner."""

    def __init__(self, parts: Parts) -> None:
        self._clock, self._zone = parts.clock, parts.settings.zone
        self._store = parts.accounts

    async def version_to_move(self, plan: Plan) -> str:
        """It also tries the move on paper, so that nobody is asked to approve one in vain."""
        try:
            item = await self._on(plan, lambda server: server.get(plan.url))
        except AccountTrouble as trouble:
            raise Refused(409, f"I changed nothing. {trouble}") from None
        if item is None:
            raise Refused(409, _CHANGED.format(plan.title))
        await asyncio.to_thread(self._moved, plan, item)
        return _version(item)

    async def write(self, plan: Plan) -> None:
        is_in_doubt = False

        async def put(server: CalDav) -> None:
            nonlocal is_in_doubt
            item = await server.get(plan.url)
            if text := await asyncio.to_thread(self._wanted, plan, item):
                is_in_doubt = True
                await server.put(plan.url, text, (item.etag or "*") if item else None)

        try:
            await self._on(plan, put)
        except Changed:
            raise Refused(409, _CHANGED.format(plan.title)) from None
        except NotWritten as refusal:
            raise Refused(409, f"{refusal} It may be read-only. Nothing changed.") from None
        except AccountTrouble as trouble:
            doubt = "I can't tell whether it was written, so look before you ask again."
            raise Refused(
                409, f"{doubt if is_in_doubt else 'I changed nothing.'} {trouble}"
            ) from None

    def _wanted(self, plan: Plan, item: Item | None) -> str | None:
        """None if the server has it already, as it does after a crash."""
        if plan.old is None:
            now = self._clock.now()
            return None if item else new_event(plan.uid, plan.title, plan.slot, now, self._zone)
        if item and is_at(item.text, plan.recurrence_id, plan.slot, self._zone):
            return None
        if item is None or _version(item) != plan.version:
            raise Refused(409, _CHANGED.format(plan.title))
        return self._moved(plan, item)

    def _moved(self, plan: Plan, item: Item) -> str:
        if not (plan.old and is_at(item.text, plan.recurrence_id, plan.old, self._zone)):
            raise Refused(409, _CHANGED.format(plan.title))
        now = self._clock.now()
        return with_move(item.text, plan.recurrence_id, plan.old, plan.slot, now, self._zone)

    async def _on(self, plan: Plan, work: Callable[[CalDav], Awaitable[Result]]) -> Result:
        account = self._store.named(plan.account)
        if not isinstance(account, CalendarAccount):
            raise Refused(409, f"“{plan.account}” is no longer connected, so I changed nothing.")

        async def attempt() -> Result:
            login = await login_of(account, self._store, self._clock)
            async with open_caldav(account, login) as server:
                return await work(server)

        # Not inside `Watch.using`: a success here would pass for having read the calendars.
        return await renewing(account, self._store, attempt)


def _version(item: Item) -> str:
    return item.etag or derived_id(item.text)
