"""Taking the kernel's outbox into the inbox, from which every reply is sent until it arrives."""

from annie.core.background import Bell
from annie.core.clients import KernelClient
from annie.core.clock import Clock
from annie.core.ids import derived_id
from annie.telegram.inbox import Inbox, Letter
from annie.telegram.owner import Owner


class Courier:
    def __init__(
        self, inbox: Inbox, owner: Owner, kernel: KernelClient, clock: Clock, arrived: Bell
    ) -> None:
        self._inbox = inbox
        self._owner = owner
        self._kernel = kernel
        self._clock = clock
        self._arrived = arrived
        self._posted = Bell()

    async def wake(self, _entries: object) -> None:
        self._posted.ring()

    async def step(self) -> None:
        """The kernel says what is owed, so a lost wake-up only delays it."""
        if (chat := self._owner.user_id) is not None:
            for message in (await self._kernel.undelivered("telegram")).messages:
                number = -int(derived_id(message.id)[:15], 16)
                await self._inbox.add(Letter(number, self._clock.now(), chat, reply=message.text))
                self._arrived.ring()
                await self._kernel.delivered("telegram", message.id)
        await self._posted.wait(10)
