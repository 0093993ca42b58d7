"""Bringing the store up to date with one account, in little traffic and with no change to it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from annie.core.accounts.account import MailAccount
from annie.core.accounts.login import login_of
from annie.core.batches import batches
from annie.core.creatures import Creature
from annie.core.ids import derived_id
from annie.core.mail.fetching import Fetched
from annie.core.mail.imap import Folder, Imap, open_imap
from annie.core.mail.letters import Mail
from annie.core.wire.mail import Box
from annie.kernel.mail.reading.folders import KEPT, Flags, KeptFolder, Progress
from annie.kernel.mail.reading.store import Arrival, add_mail
from annie.kernel.mail.rules.wrapping import is_her_forward
from annie.kernel.parts import Parts

WINDOW: dict[Box, int] = {"sent": 200, "inbox": 1000}
"""How many of the newest she takes at first. Sent comes first: it shows whom the owner knows."""
UNREADABLE = "(a message that I could not read)"
_AT_ONCE = 100
_LATE = timedelta(days=2)
"""What arrived longer than this before her last look was moved here, and is not new."""


class Reader:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._accounts = parts.accounts

    async def poll(self, account: MailAccount) -> None:
        login = await login_of(account, self._accounts, self._parts.clock)
        async with open_imap(account, login) as imap:
            for box in WINDOW:
                kept = KeptFolder(self._parts.pool, account.name, box)
                now = self._parts.clock.now()
                if folder := await imap.examine(box):
                    await self._follow(account, imap, folder, kept, now)
                else:  # So that what it holds when it is made counts as new.
                    await kept.begin("", 1, now)
                await kept.prune(now)

    async def _follow(
        self, account: MailAccount, imap: Imap, folder: Folder, kept: KeptFolder, now: datetime
    ) -> None:
        place = (account.imap.host, account.user or account.address, folder.name)
        progress = await kept.begin(derived_id(*place, folder.validity), folder.next_uid, now)
        mark = folder.changes and f"{folder.next_uid} {folder.count} {folder.changes}"
        if not mark or mark != progress.mark:
            if uids := await _unread(imap, folder, kept.box, progress):
                await self._fetch(imap, uids, kept, progress)
            await _compare(imap, kept, now)
        await kept.finish(folder.next_uid, mark or None, now)

    async def _fetch(
        self, imap: Imap, uids: Sequence[int], kept: KeptFolder, progress: Progress
    ) -> None:
        with self._parts.audit.working(Creature.PELICAN) as work:
            for batch in batches(uids, _AT_ONCE):
                fetched, now = await imap.fetch(batch), self._parts.clock.now()
                arrivals = [_arrival(one, progress, now) for one in fetched]
                if kept.box == "sent":  # The owner did not write these, and they are only copies.
                    arrivals = [one for one in arrivals if not is_her_forward(one.mail)]
                await add_mail(self._parts.pool, kept.account, kept.box, arrivals)
                await kept.advance(batch[-1] + 1)
            work.finish(
                "mail_fetched",
                "kept",
                "She read {messages} messages of the {box} folder, and marked none as read.",
                messages=len(uids),
                box=kept.box,
            )


async def _unread(imap: Imap, folder: Folder, box: Box, progress: Progress) -> list[int]:
    """Of those beyond her place: the newest few, and all that came while she was away."""
    if not folder.count or progress.next_uid >= folder.next_uid:
        return []
    beyond = ("UID", f"{progress.next_uid}:{folder.next_uid - 1}", "UNDELETED")
    if folder.next_uid - progress.next_uid <= WINDOW[box]:
        return await imap.search(*beyond)
    since = progress.read_at and (progress.read_at - _LATE).date()
    recent = await imap.search(*beyond, "SINCE", since) if since else []
    window = max(WINDOW[box], progress.unplaced and progress.unplaced + len(recent))
    newest = await imap.search(f"{max(1, folder.count - window + 1)}:*", *beyond)
    return sorted({*recent, *newest})[-KEPT[box] :]


async def _compare(imap: Imap, kept: KeptFolder, now: datetime) -> None:
    """Notices what the owner has read, answered, moved or deleted elsewhere."""
    span = await kept.span()
    among = [
        await imap.search("UID", span, key) if span else []
        for key in ("UNDELETED", "UNSEEN", "ANSWERED", "FLAGGED")
    ]
    await kept.renew(Flags(*among), now)


def _arrival(fetched: Fetched, progress: Progress, now: datetime) -> Arrival:
    arrived_at = min(fetched.arrived_at or now, now)
    mail = fetched.mail or Mail(subject=UNREADABLE, date=fetched.arrived_at)
    late = (progress.read_at or progress.began_at) - _LATE
    # A move to another server can give every message a new time of arrival.
    was_there = arrived_at < progress.began_at or (mail.date or now) < late
    is_old = arrived_at < late or (progress.unplaced > 0 and was_there)
    return Arrival(
        mail=mail,
        arrived_at=arrived_at,
        uid=fetched.uid,
        is_backlog=fetched.uid < progress.backlog_below or is_old,
        is_seen="seen" in fetched.flags,
        is_answered="answered" in fetched.flags,
        is_flagged="flagged" in fetched.flags,
    )
