"""Taking the kernel's outbox into the inbox, from which every reply is sent until it arrives."""

from contextlib import suppress
from dataclasses import replace

from annie.core.background import Bell
from annie.core.clients import KernelClient, fields
from annie.core.clock import Clock
from annie.core.errors import Refused
from annie.core.ids import own_number
from annie.core.wire.messages import Message
from annie.telegram.inbox import Inbox, Letter
from annie.telegram.owner import Owner


class Courier:
    def __init__(self, inbox: Inbox, owner: Owner, kernel: KernelClient, clock: Clock) -> None:
        self._inbox = inbox
        self._owner = owner
        self._kernel = kernel
        self._clock = clock
        self._posted = Bell()

    async def wake(self, _entries: object) -> None:
        self._posted.ring()

    async def step(self) -> None:
        """The kernel says what is owed, so a lost wake-up only delays it."""
        if (chat := self._owner.user_id) is None:
            # The kernel learns of a pairing only by being asked, and until then posts nothing here.
            await self._owner.paired.wait(10)
            return
        for message in (await self._kernel.undelivered("telegram")).messages:
            if letter := await self._letter(message, chat):
                await self._inbox.add(letter)
            await self._kernel.delivered("telegram", message.id)
        await self._posted.wait(10)

    async def _letter(self, message: Message, owners_chat: int) -> Letter | None:
        letter = Letter(
            *(own_number(message.id), self._clock.now(), owners_chat, message.recipient),
            reply=message.text,
            buttons=[fields(button) for button in message.buttons],
            cited=message.cited,
            drawings=[picture.id for picture in message.pictures],
            silent=message.silent,
            timely=message.kind in ("reminder", "alert", "approval", "window"),
            to_speak=message.text if message.spoken else None,
        )
        if message.has_picture:
            with suppress(Refused):  # Too old to have been kept; the text still goes.
                letter = replace(letter, picture=await self._kernel.picture(message.id))
        if message.recipient is None:
            return letter
        chats = {person.id: person.chat for person in await self._kernel.people()}
        chat = chats.get(message.recipient)
        return replace(letter, chat=chat) if chat else None
