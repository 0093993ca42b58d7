"""Limits of mail, calendars and what she says unasked. A probe of time is given seconds."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from typing import Any
from unittest.mock import AsyncMock, MagicMock, Mock, patch

import httpx
from fastapi import Response
from limits_clock import ClockedHome, Trial, eventually, just_under, numbers
from limits_post import Post
from limits_readers import NOW, ZONE, calendar, event_of

from annie.core.accounts.account import CalendarAccount
from annie.core.accounts.login import Login
from annie.core.accounts.store import AccountStore
from annie.core.calendars.session import Session
from annie.core.mail.outgoing import Addressee
from annie.core.settings import Settings
from annie.core.wire.journal import JournalPage, JournalQuery, JournalTurn
from annie.core.wire.segments import Segment
from annie.core.wire.temper import CYCLE
from annie.kernel.awakening.mornings import Morning
from annie.kernel.awakening.shelf import Shelf
from annie.kernel.awakening.stage import Stage
from annie.kernel.awakening.waker import Waker
from annie.kernel.awakening.wording import heading
from annie.kernel.calendars import copies
from annie.kernel.calendars.wording import numbered
from annie.kernel.mail.replies.letter import Letter
from annie.kernel.mail.replies.store import DraftStore
from annie.kernel.models.protocol import ModelFailed
from annie.kernel.outbox.gate import Moment, rule_on
from annie.kernel.outbox.limits import Reachings
from annie.kernel.people.outline import outline
from annie.telegram.responder import Responder

_CLOCK = Mock(now=lambda: NOW)
_DAY = timedelta(days=1)


def draft(size: int) -> None:
    noor, sam = Addressee("noor@a.example"), Addressee("sam@a.example")
    letter = Letter(account="a", sender=noor, to=(sam,), subject="a", body="a" * size)
    DraftStore(Mock(), _CLOCK)._checked(letter)


def slow_calendar(seconds: int) -> None:
    """The event loop's time stands still, but for the server's delay."""

    async def answer(_: httpx.Request) -> httpx.Response:
        time.return_value = just_under(seconds).total_seconds()
        for _turn in range(5):
            await asyncio.sleep(0)
        return httpx.Response(200, stream=httpx.ByteStream(calendar("SUMMARY:Tea").encode()))

    async def download() -> None:
        account = CalendarAccount(kind="ics", name="a", url="https://a.example")
        async with httpx.AsyncClient(transport=httpx.MockTransport(answer)) as http:
            session = Session(account, Login("", ""), http)
            await session.request("GET", session.url)

    with asyncio.Runner() as runner, patch.object(runner.get_loop(), "time") as time:
        time.return_value = 0
        runner.run(download())


def long_reading(seconds: int) -> bool:
    """Whether a second entry is read, when the first has taken that long."""
    copy = copies.Copy("c", "a", "", "C", False, False, None, [], "UTC", NOW, NOW + 9 * _DAY, NOW)
    entries = [copies.Entry(title, "", calendar(f"SUMMARY:{title}")) for title in ("Tea", "Golf")]
    with patch.object(copies, "time") as time:
        time.thread_time.side_effect = [0, 0, just_under(seconds).total_seconds()]
        return len(copies._rows(copy, entries)[1]) == len(entries)


def events_listed(count: int) -> bool:
    events = [event_of(f"SUMMARY:Tea{number}") for number in range(count)]
    return numbered("Tomorrow:", events, None, NOW, ZONE).text.count("Tea") == count


def spoken(size: int) -> bool:
    voice, text = AsyncMock(), "It rains. ".ljust(size - 1, "A") + "."
    asyncio.run(Responder(Mock(), AsyncMock(), Mock(), Mock(), Mock(), voice)._speak(Mock(), text))
    return bool(voice.speak.call_args.args[0].input == text)


def longest_rest(seconds: int) -> bool:
    """Whether she still rests, with far more unanswered than it takes."""
    noon = NOW.replace(hour=12)
    hers = Reachings([noon - just_under(seconds)], unanswered=50)
    return rule_on(CYCLE, Moment(noon, None, 4, timedelta(), reachings=hers)).decision != "now"


def family_day(count: int) -> bool:
    said: dict[str, Any] = {"speaker": "Ines", "is_owner": False, "said_at": NOW, "scope": "family"}
    speech = [
        Segment.model_construct(id=str(n), text=f"Club{n} is on Thursday.", origin="owner", **said)
        for n in range(count)
    ]
    context, job = AsyncMock(), Mock(asked_at=NOW, origin="family")
    context.promises.return_value.promises, context.all_segments.return_value = [], speech
    reply = asyncio.run(outline(context, Settings(), job, NOW.date(), 7))
    return reply is not None and reply.text.count("Club") == count


def _page(number: int, at: datetime) -> JournalPage:
    turn = JournalTurn(id="t", speaker=None, is_owner=True, said_at=at, text="The tide is low.")
    rest: dict[str, Any] = {"conversation": None, "footnote": None, "turns": [turn]}
    rest |= {"title": None, "speakers": [], "segments": [], "reasons": []}
    return JournalPage.model_construct(id=str(number), day=at.date(), began_at=at, **rest)


def _are_taken_up(pages: list[JournalPage]) -> bool:
    async def journal(query: JournalQuery) -> Mock:
        return Mock(pages=[page for page in pages if page.day == query.day])

    shelf = Shelf(Mock(journal=journal), _CLOCK)
    return len(asyncio.run(shelf.new_pages(NOW, set()))) == len(pages)


def pages_at_waking(count: int) -> bool:
    return _are_taken_up([_page(number, NOW - _DAY) for number in range(count)])


def old_page_at_waking(seconds: int) -> bool:
    return _are_taken_up([_page(0, NOW - math.ceil(seconds / _DAY.total_seconds()) * _DAY)])


def said_at_waking(size: int) -> bool:
    """With no model, she reads out the headings and footnotes of ten pages."""
    parts, stage = MagicMock(settings=Settings(), clock=_CLOCK), Stage(asyncio.Event(), 1)
    parts.models.backends = []
    parts.models.complete_patiently = AsyncMock(side_effect=ModelFailed("no_model", "None is set."))
    pages = {str(number): _page(number, NOW - _DAY) for number in range(10)}
    for number, page in enumerate(pages.values()):
        length = (size + number) // len(pages) - len(heading(page, NOW, parts.settings))
        pages[page.id] = page.model_copy(update={"footnote": "A" * (length - 1) + "."})
    mornings = Mock(save=AsyncMock(), is_over=lambda: False)
    waker = Waker(parts, mornings, Mock(page=AsyncMock(side_effect=pages.get)), stage)
    asyncio.run(waker._think(Morning(NOW.date(), "run", NOW, NOW, [*pages])))
    return sum(len(musing.text) for musing in stage.musings.values()) == size


class Messages:
    def __init__(self, home: ClockedHome, post: Post) -> None:
        self._home, self._post = home, post

    async def _receive(self, account: Any, subject: str, **fields: object) -> None:
        self._home.mail.deliver(account, subject, "Which day suits you? Please reply.", **fields)
        await self._home.mail.poll()
        kept = "SELECT FROM kernel.mail WHERE account = $1 AND content->>'subject' = $2"
        await eventually(lambda: self._home.world.sql(kept, account.name, subject))

    @asynccontextmanager
    async def _paired(self) -> AsyncIterator[None]:
        """As if Telegram's service had come for its messages."""
        (await self._home.world.kernel.get("/v1/outbox/telegram")).raise_for_status()
        try:
            yield
        finally:
            await self._home.world.sql("DELETE FROM kernel.preferences WHERE name LIKE 'seen:%'")

    async def digest(self, seconds: int) -> bool:
        world, account = self._home.world, await self._post.account()
        await self._receive(account, "Regatta", arrived=world.clock.now() - just_under(seconds))
        return "Regatta" in (await world.chat("Any mail?"))["reply"]

    async def forward(self, seconds: int) -> bool:
        """The outgoing server puts it off at first, and would take it after that long."""
        home, world = self._home, self._home.world
        await self._post.rules(1)
        (account,), sent = AccountStore(world.home).mail(), len(home.smtp.received)
        forwards = f"SELECT FROM kernel.mail_forwards WHERE account = '{account.name}'"
        home.smtp.refuses["sam@example.org"] = "451 Try again later"
        await self._receive(account, "Scans", sender="p0@s0.example")
        await eventually(lambda: world.sql(f"{forwards} AND due_at > at"))
        await world.stop("kernel")  # Or the first try might still be under way.
        home.smtp.refuses.clear()
        home.wait(seconds)
        await world.start("kernel")
        await eventually(lambda: world.sql(f"{forwards} AND state <> 'waiting'"))
        return len(home.smtp.received) > sent

    async def routine_replies(self, count: int) -> bool:
        world, account = self._home.world, await self._post.account()
        today = world.clock.now().astimezone(world.settings.zone)
        world.clock.time += today.replace(hour=10) + _DAY - today  # Outside quiet hours.
        await self._receive(account, "Review")
        await world.sql(
            "INSERT INTO kernel.trials (id, account, recipients, state, proposed_at) "
            "VALUES ($1, $1, '{priya@example.org}', 'kept', $2)",
            *(account.name, world.clock.now()),
        )
        async with self._paired():
            said = [
                await world.chat(f"Reply to Priya and say gate {n} works") for n in range(count)
            ]
        await self._post.account()  # The trial goes with the old one.
        return all("needs no approval" in answer["reply"] for answer in said)

    async def trial_people(self, count: int) -> bool:
        """Each has had three replies, and the owner has sent twenty drafts as they were."""
        world, account = self._home.world, await self._post.account()
        for number in range(count):
            await self._receive(account, f"Review {number}", sender=f"p{number}@a.example")
        await world.sql(
            "WITH made AS (INSERT INTO kernel.drafts (id, account, answers, filed, task_ids, at) "
            "SELECT gen_random_uuid(), account, id, 1, '{}', $2 "
            "FROM kernel.mail, generate_series(1, 3) WHERE account = $1 RETURNING id), "
            "sent AS (INSERT INTO kernel.sendings SELECT id || ':1', 'sent', $2 FROM made) "
            "INSERT INTO kernel.signals (id, kind, domain, at, edited) "
            "SELECT 'earned' || n, 'draft_sent', 'mail', $2, 0 FROM generate_series(1, 20) n",
            *(account.name, world.clock.now()),
        )
        proposed = "SELECT recipients FROM kernel.trials WHERE account = $1"
        async with self._paired():
            ((recipients,),) = await eventually(lambda: world.sql(proposed, account.name))
        await world.sql("DELETE FROM kernel.signals WHERE id LIKE 'earned%'")
        return len(recipients) == count

    def named_event(self, *, is_past: bool) -> Trial:
        async def trial(seconds: int) -> bool:
            world, site = self._home.world, self._home.site
            # Half past a second, so that the event is on a whole one.
            now = world.clock.time = world.clock.now().replace(microsecond=0) + just_under(2)
            hour, far = timedelta(hours=1), just_under(seconds)
            start = (now - far - hour if is_past else now + far).astimezone(UTC)
            text = calendar("SUMMARY:Regatta\r\nDURATION:PT1H")
            site.pages["far"] = Response(text.replace("20260303T090000", f"{start:%Y%m%dT%H%M%S}"))
            store, name = AccountStore(world.home), f"diary{next(numbers)}"
            store.save(CalendarAccount(kind="ics", name=name, url=f"{site.url}/far"))

            async def is_read() -> bool:
                return name in (await world.kernel.post("/v1/calendar/refresh")).text

            await eventually(is_read)
            answer = await world.chat(
                f"When {'was' if is_past else 'is'} the regatta?", session=name
            )
            store.remove(name)
            return str(answer["reply"]).startswith("“Regatta”")

        return trial

    async def picture(self, seconds: int) -> bool:
        """An older one's going shows a sweep."""
        world, name = self._home.world, f"picture{next(numbers)}"
        at = world.clock.now() - just_under(seconds)
        for its_id, when in ((name, at), (f"older{name}", at - 30 * _DAY)):
            await world.sql(
                "INSERT INTO kernel.outbox (id, kind, channel, session, text, state, task_ids, at, "
                "manner, reason, picture) VALUES ($1, 'comic', 'dashboard', '', 'A comic', 'sent', "
                "'{}', $2, '{}', '', 'png')",
                *(its_id, when),
            )
        await world.restart("kernel")
        swept = "SELECT FROM kernel.outbox WHERE id = $1 AND picture IS NULL"
        await eventually(lambda: world.sql(swept, f"older{name}"))
        return not await world.sql(swept, name)
