"""Bringing the copies of calendars up to date with their servers."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from annie.core.accounts.account import CalendarAccount
from annie.core.accounts.login import Login, login_of
from annie.core.accounts.trouble import AccountTrouble
from annie.core.batches import batches
from annie.core.creatures import Creature
from annie.core.ids import derived_id
from annie.core.wire.fields import storable
from annie.core.wire.messages import Draft
from annie.kernel.calendars.copies import Copies, Copy, Entry, window
from annie.kernel.parts import Parts

if TYPE_CHECKING:
    from annie.core.calendars.caldav import CalDav, Home

MOST_CALENDARS = 50
MOST_ENTRIES = 50_000
_BATCH = 50
_FAULTS_TOLD = 3


class Refresher:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._store, self._copies = parts.accounts, Copies(parts.pool)
        self._homes: dict[str, Home] = {}

    async def read(self, account: CalendarAccount) -> None:
        """Or `AccountTrouble`, which leaves what was known."""
        parts = self._parts
        with parts.audit.working(Creature.PELICAN) as work:
            login = await login_of(account, self._store, parts.clock)
            read = self._read_subscription if account.kind == "ics" else self._read_server
            changed = await read(account, login)
            work.finish("calendar_read", "read", "{changed} entries changed.", changed=changed)
        await self._report_faults(account)

    async def _read_subscription(self, account: CalendarAccount, login: Login) -> int:
        from annie.core.calendars.subscription import fetch_subscription  # Slow to import.

        key = derived_id(account.name, account.url.get_secret_value())
        old = {one.id: one for one in await self._copies.all()}.get(key)
        allowed = self._parts.settings.fetch_exceptions
        published = await fetch_subscription(account, login, old.tag if old else None, allowed)
        name = published.entries.name if published else old and old.name
        # Google names a person's calendar by their address, which tells what they declined.
        copy = self._copy(key, account, name or account.name, old, [name or ""])
        if published is None:
            return await self._keep(old, copy, [], None)
        texts, known = published.entries.texts, await self._copies.etags(key)
        if len(texts) > MOST_ENTRIES:
            raise AccountTrouble(account.name, "protocol")
        entries = (Entry(uid, derived_id(text), text) for uid, text in texts.items())
        changed = await asyncio.to_thread(
            lambda: [e for e in entries if known.get(e.key) != e.etag]
        )
        count = await self._keep(old, replace(copy, tag=published.conditions), changed, texts)
        await self._copies.keep_only(account.name, [key])
        return count

    async def _read_server(self, account: CalendarAccount, login: Login) -> int:
        from annie.core.calendars.caldav import open_caldav  # Slow to import.

        known, count, troubles = {one.id: one for one in await self._copies.all()}, 0, []
        whose = derived_id(account.url.get_secret_value(), account.user)
        async with open_caldav(account, login) as server:
            # It is remembered only while it works.
            home = self._homes.pop(whose, None) or await server.discover()
            found = (await server.calendars(home))[:MOST_CALENDARS]
            self._homes[whose] = home
            listed = {derived_id(account.name, one.url): one for one in found}
            for key, one in listed.items():
                copy = self._copy(key, account, one.name, known.get(key), home.addresses)
                copy = replace(
                    copy, url=one.url, writable=one.writable, is_free=one.is_free, tag=one.tag
                )
                try:
                    count += await self._read_calendar(server, known.get(key), copy)
                except AccountTrouble as trouble:
                    if trouble.cause != "protocol":
                        raise
                    troubles.append(trouble)
        await self._copies.keep_only(account.name, listed)
        if troubles:
            raise troubles[0]
        return count

    async def _read_calendar(self, server: "CalDav", old: Copy | None, copy: Copy) -> int:
        if old and copy.tag and old.tag == copy.tag:
            return await self._keep(old, copy, [], None)
        etags, known = await server.etags(copy.url), await self._copies.etags(copy.id)
        if len(etags) > MOST_ENTRIES:
            raise AccountTrouble(copy.account, "protocol")
        wanted = [url for url, etag in etags.items() if not etag or known.get(url) != etag]
        changed: list[Entry] = []
        for batch in batches(wanted, _BATCH):
            items = await server.items(copy.url, batch)
            changed += (Entry(url, etags[url], item.text) for url, item in items.items())
        is_whole = len(changed) == len(wanted)
        return await self._keep(old, copy if is_whole else replace(copy, tag=""), changed, etags)

    def _copy(
        self,
        key: str,
        account: CalendarAccount,
        name: str,
        old: Copy | None,
        addresses: Sequence[str],
    ) -> Copy:
        from annie.core.calendars.details import one_line  # Slow to import.

        now = self._parts.clock.now()
        own = {*addresses, account.user, *(one.address for one in self._store.mail())}
        since, until = window(now, old)
        return Copy(
            id=key,
            account=account.name,
            url="",
            name=one_line(storable(name)),
            writable=False,
            is_free=False,
            tag=old.tag if old else "",
            own=sorted({one.lower() for one in own if "@" in one}),
            zone=str(self._parts.settings.zone),
            since=since,
            until=until,
            checked_at=now,
        )

    async def _keep(
        self, old: Copy | None, copy: Copy, changed: list[Entry], keys: Collection[str] | None
    ) -> int:
        count = len(changed)
        if old and not old.reads_like(copy):
            keys = await self._copies.etags(copy.id) if keys is None else keys
            changed = changed + await self._copies.entries(
                copy.id, {*keys} - {e.key for e in changed}
            )
        await self._copies.save(copy, changed, keys)
        return count

    async def _report_faults(self, account: CalendarAccount) -> None:
        """Each set of faults is told once."""
        parts = self._parts
        for one in await parts.agenda.calendars():
            if one.account != account.name or not one.faults:
                continue
            more = ["There are others: GET /v1/calendar lists them."] * (
                len(one.faults) > _FAULTS_TOLD
            )
            lines = [
                f"I couldn't read all of the calendar “{one.name}”:",
                *one.faults[:_FAULTS_TOLD],
            ]
            draft = Draft(key=derived_id(one.id, one.faults), text="\n".join([*lines, *more]))
            async with parts.pool.acquire() as connection:
                await parts.outbox.propose(connection, "calendar", draft)
