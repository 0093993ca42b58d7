"""The night's visit. What she asks for is the same in every home, and no model sees the answer."""

import asyncio
from datetime import timedelta
from functools import partial

from pydantic import ValidationError

from annie.core.audit import Auditor
from annie.core.clients import ContextClient, KernelClient
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.fetching.download import UNREACHABLE, Downloader, Page, Unfetched
from annie.core.fetching.guard import Forbidden
from annie.core.fetching.waiting import seconds_asked
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.wire.messages import Notice
from annie.worker.forum.nights import Night, Spent
from annie.worker.forum.posts import MOST_POSTS, hypotheses
from annie.worker.forum.transport import POSTS, ReadOnly

_LISTINGS = ("hot", "rising", "top")
_HOURS = range(1, 6)
_RETRY = timedelta(minutes=15)
_UNTIL_MORNING = timedelta(hours=12)
_SECONDS = 20
_REFUSED = (
    "Moltbook won't let me read it. Set ANNIE_MOLTBOOK_KEY to a key that it accepts, "
    "or turn ANNIE_MOLTBOOK off."
)


class Observer:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        pool: Pool,
        context: ContextClient,
        kernel: KernelClient,
        audit: Auditor,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._context = context
        self._kernel = kernel
        self._audit = audit

    async def step(self) -> None:
        now = self._clock.now()
        local = now.astimezone(self._settings.zone)
        if local.hour not in _HOURS:
            return
        night = Night(self._pool, local.date())
        read = await night.claim(now, until=now + _RETRY)
        if read is None or not (unread := [one for one in _LISTINGS if one not in read]):
            return
        with self._audit.working(Creature.SQUIRREL) as work:
            try:
                filed = [await self._read(night, listing) for listing in unread]
            except Unfetched as error:
                said = "The forum could not be read: {cause}."
                work.finish("forum_read", "failed", said, failed=True, cause=str(error))
            else:
                work.finish("forum_read", "read", "{posts} posts were new.", posts=sum(filed))

    async def _read(self, night: Night, listing: str) -> int:
        page, now = await self._get(night, listing), self._clock.now()
        status = page.response.status_code
        if status in (401, 403):
            await self._report_refusal()
            await night.rest(now + _UNTIL_MORNING)
        elif seconds := seconds_asked(page.response, now):
            await night.rest(now + timedelta(seconds=seconds))
        if not page.response.is_success:
            raise Unfetched(f"HTTP {status}")
        try:
            posts = await asyncio.to_thread(hypotheses, page.body, self._settings.moltbook_url, now)
        except ValidationError:
            raise Unfetched("not a list of posts") from None
        stored = await self._context.perceive(posts)
        await night.note_read(listing)
        return stored.stored

    async def _get(self, night: Night, listing: str) -> Page:
        root, key = self._settings.moltbook_url, self._settings.moltbook_key
        web = Downloader(
            self._settings.fetch_exceptions,
            through=partial(ReadOnly, root, key, night.count_request),
        )
        try:
            async with asyncio.timeout(_SECONDS):
                return await web.get(f"{root}{POSTS}?sort={listing}&limit={MOST_POSTS}")
        except Spent:
            raise Unfetched("the night's requests are spent") from None
        except Forbidden:
            raise Unfetched("forbidden") from None
        except UNREACHABLE:
            raise Unfetched("no answer") from None

    async def _report_refusal(self) -> None:
        """Once for each key."""
        key = self._settings.moltbook_key
        tried = derived_id(self._settings.moltbook_url, key and key.get_secret_value())
        await self._kernel.notify(Notice(kind="feed", key=f"moltbook-{tried}", text=_REFUSED))
