"""Mailboxes, rules and calendars of a given size, on real Dovecot and Radicale."""

import asyncio
from datetime import timedelta
from typing import Any

from fastapi import Response
from isolated import borrowed
from limits_clock import ClockedHome, Trial, eventually, numbers
from limits_readers import calendar

from annie.core.accounts.account import CalendarAccount
from annie.core.accounts.store import AccountStore

_decide_all = borrowed("support.deciding").decide_all
_letter = borrowed("support.mail").letter
_IN_A_SERIES = 500


class Post:
    def __init__(self, home: ClockedHome) -> None:
        self._home = home
        self._filling: dict[str, tuple[Any, int]] = {}

    async def _remove_accounts(self) -> None:
        store = AccountStore(self._home.world.home)
        for account in store.all():
            store.remove(account.name)
        await self._home.mail.poll()

    async def account(self, folder: str = "INBOX", count: int = 0) -> Any:
        """The home's only one, which held so many messages when she first read it."""
        await self._remove_accounts()
        mail, store = self._home.mail, AccountStore(self._home.world.home)
        account = self._home.smtp.serve(mail.account(f"box{next(numbers)}"))
        store.remove(account.name)
        await asyncio.to_thread(self._fill, account, folder, count)
        store.save(account)
        await self._read(account, count)
        return account

    def _fill(self, account: Any, folder: str, count: int) -> None:
        client, now = self._home.mail.client(account), self._home.world.clock.now()
        if not client.folder_exists(folder):
            client.create_folder(folder)
        head = f"From: a@a.example\r\nTo: b@a.example\r\nDate: {now:%d %b %Y %T %z}\r\n"
        notes = [f"{head}Subject: Note {next(numbers)}\r\n\r\nThe tide." for _ in range(count)]
        if notes:
            client.multiappend(folder, [{"msg": note, "date": now} for note in notes])

    async def _read(self, account: Any, count: int) -> int:
        """How many she keeps, once she has read that far."""
        world = self._home.world
        done = (
            "SELECT FROM kernel.mail_folders WHERE account = $1 AND next_uid > $2 AND read_at > $3"
        )
        before = world.clock.now()
        world.clock.advance(seconds=1)

        async def is_read() -> bool:
            await self._home.mail.poll()
            return bool(await world.sql(done, account.name, count, before))

        await eventually(is_read, self._home.seconds)
        return len(await world.sql("SELECT FROM kernel.mail WHERE account = $1", account.name))

    def at_first(self, folder: str) -> Trial:
        async def trial(count: int) -> bool:
            return await self._read(await self.account(folder, count), count) == count

        return trial

    def later(self, folder: str) -> Trial:
        async def trial(count: int) -> bool:
            account, held = self._filling.get(folder) or (await self.account(folder), 0)
            await asyncio.to_thread(self._fill, account, folder, count - held)
            self._filling[folder] = account, count
            return await self._read(account, count) == count

        return trial

    async def gone(self, seconds: int) -> bool:
        account = await self.account(count=1)
        (client := self._home.mail.client(account)).select_folder("INBOX")
        client.delete_messages(client.search())
        client.expunge()
        await self._read(account, 1)
        self._home.wait(seconds - 1)  # Reading takes the last one.
        return await self._read(account, 1) == 1

    async def _set_rule(self, senders: str) -> None:
        asked = await self._home.world.chat(f"Forward mail from {senders} to sam@example.org")
        if asked["awaits_approval"]:
            await _decide_all(self._home.world, asked["task_id"], "approve")

    async def rules(self, count: int, senders: int = 1) -> bool:
        await self.account()
        for rule in range(count):
            await self._set_rule(", ".join(f"p{rule}@s{one}.example" for one in range(senders)))
        return len((await self._home.world.kernel.get("/v1/mail/rules")).json()["rules"]) == count

    async def forwarded_whole(self, size: int) -> bool:
        home, account = self._home, await self.account()
        await self._set_rule("large.example")
        home.world.clock.advance(minutes=1)
        now, sent = home.world.clock.now(), len(home.smtp.received)
        raw = _letter("Scans", "Here.", sender="a@large.example", to=account.address, date=now)
        raw = b"\r\n".join([*raw.splitlines(), b""])
        lines, rest = divmod(size - len(raw) - 2, 78)
        home.mail.deliver(account, raw + (b"x" * 76 + b"\r\n") * lines + b"x" * rest + b"\r\n")
        await home.mail.poll()
        await eventually(lambda: home.smtp.received[sent:])
        return len(home.smtp.received[-1].content) > size

    async def lessons(self, count: int) -> bool:
        world, account = self._home.world, await self.account(count=1)
        await world.sql(
            "INSERT INTO kernel.mail_lessons (id, account, traits, pile, only_lifts, covers, at) "
            "SELECT n, $1, '{x}', 'archive', false, 'x', $2 FROM generate_series(2, $3) n",
            *(account.name, world.clock.now(), count),
        )
        await eventually(lambda: world.sql("SELECT FROM kernel.mail_verdicts"))
        ((mail,),) = await world.sql("SELECT id FROM kernel.mail")
        change = {"pile": "needs_you", "reach": "sender"}
        reply = await world.kernel.patch(f"/v1/mail/triage/{mail}", json=change)
        return reply.status_code != 429 and bool(reply.raise_for_status())

    async def _calendars(self) -> Any:
        async def read() -> Any:
            reply = await self._home.world.kernel.post("/v1/calendar/refresh")
            return reply.json()["calendars"]

        async def is_read() -> bool:
            return "ok" in [one["state"] for one in await self._home.world.listed("accounts")]

        await eventually(read, self._home.seconds)
        await eventually(is_read, self._home.seconds)
        return await read()

    async def calendars(self, count: int) -> bool:
        await self._remove_accounts()
        self._home.calendar.account(f"diary{next(numbers)}", [f"C{n}" for n in range(count)])
        return len(await self._calendars()) == count

    async def occurrences(self, count: int) -> bool:
        await self._remove_accounts()
        site, start = self._home.site, self._home.world.clock.now() - timedelta(days=300)
        whole, rest = divmod(count, _IN_A_SERIES)
        sizes = [_IN_A_SERIES] * whole + [1] * rest
        text = calendar(*(f"SUMMARY:Tea\r\nRRULE:FREQ=DAILY;COUNT={size}" for size in sizes))
        site.pages["diary"] = Response(text.replace("20260303", f"{start:%Y%m%d}"))
        account = CalendarAccount(kind="ics", name=f"diary{next(numbers)}", url=f"{site.url}/diary")
        AccountStore(self._home.world.home).save(account)
        is_whole = not (await self._calendars())[0]["faults"]
        await self._remove_accounts()
        return is_whole
