"""Voice's dealings with the kernel: taking its orders, and bringing it spells and requests."""

import asyncio
from contextlib import suppress

from annie.core.audit import Auditor
from annie.core.background import Step
from annie.core.clients import KernelClient
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import Refused, Unavailable
from annie.core.wire.listening import Spells, SpokenRequest
from annie.voice.manners.filter import Manners
from annie.voice.manners.requests import mark_answered, next_request
from annie.voice.manners.spells import mark_told, save_spells, untold_spells
from annie.voice.spool.store import Spool
from annie.voice.talk.calls import Calls

_LOOK_SECONDS = 0.5
_IDLE_SECONDS = 60
_FIRST_ANSWER_SECONDS = 2


class Liaison:
    def __init__(
        self,
        spool: Spool,
        manners: Manners,
        kernel: KernelClient,
        calls: Calls,
        clock: Clock,
        audit: Auditor,
    ) -> None:
        self._spool = spool
        self._kernel = kernel
        self._calls = calls
        self._clock = clock
        self._audit = audit
        self._version = ""
        self._telling = asyncio.Lock()
        self._news = manners.new_bell()
        self._asked = {whispered: manners.new_bell() for whispered in (True, False)}

    async def catch_up(self) -> None:
        """Call before taking deliveries, in case an order came while voice was stopped."""
        with suppress(Unavailable, Refused, TimeoutError):
            async with asyncio.timeout(_FIRST_ANSWER_SECONDS):
                await self._take_orders()

    def steps(self) -> dict[str, Step]:
        """Whispers have a loop of their own, so that they never wait behind another request."""
        return {
            "orders": self._follow,
            "spells": self._report_spells,
            "requests": lambda: self._ask(whispered=False),
            "whispers": lambda: self._ask(whispered=True),
        }

    async def _follow(self) -> None:
        try:
            await self._take_orders()
        except Unavailable:
            await asyncio.sleep(_LOOK_SECONDS)  # Never longer: a pause may be the next thing.

    async def _take_orders(self) -> None:
        orders = await self._kernel.follow_spells(self._version)
        if orders.version != self._version:
            await self._spool.transact(lambda db: save_spells(db, orders.spells, told=True))
            self._version = orders.version

    async def _report_spells(self) -> None:
        await self._tell()
        await self._news.wait(_IDLE_SECONDS)

    async def _tell(self) -> None:
        async with self._telling:
            while spells := await self._spool.transact(untold_spells):
                await self._kernel.note_spells(Spells(spells=spells))
                await self._spool.transact(lambda database: mark_told(database, spells))

    async def _ask(self, *, whispered: bool) -> None:
        waiting = await self._spool.transact(lambda db: next_request(db, whispered=whispered))
        if waiting is None or waiting[1] > self._clock.now().timestamp():
            await self._asked[whispered].wait(_LOOK_SECONDS if waiting else _IDLE_SECONDS)
            return
        request, _ = waiting
        await self._tell()  # The kernel must know of a spoken pause before it gives it a length.
        try:
            where = await self._answer(request)
        except Refused:
            where = "refused"
        await self._spool.transact(lambda database: mark_answered(database, request.id))
        self._audit.emit(
            Creature.ARMADILLO,
            "request_heard",
            "refused" if where == "refused" else "passed_on",
            "The owner's voice asked something; the answer: {where}.",
            alternatives=["store_as_speech"],
            where=where,
            whispered=request.is_whispered,
        )

    async def _answer(self, request: SpokenRequest) -> str:
        """A crash before it is marked repeats the id, which the kernel answers as before."""
        answer = await self._kernel.answer_spoken(request)
        if request.is_thought:
            return "research"
        if await self._calls.tell(answer.text, aloud=not request.is_whispered):
            return "talk_page"
        await self._kernel.answer_spoken(request.model_copy(update={"write": True}))
        return "outbox"
