"""Sending a letter's reply, part by part. The words arrive even if their trimmings cannot."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, LiteralString

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity
from telegram.error import TelegramError

from annie.core.audit import Auditor
from annie.core.background import to_the_end
from annie.core.clients import KernelClient
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.ids import own_number
from annie.core.wire.people import Person
from annie.telegram.bot import NO_PREVIEW, Unchanged, call, is_unconfirmed
from annie.telegram.inbox import Inbox, Letter
from annie.telegram.owner import Owner
from annie.telegram.parts import Part, parts_of

_NOT_DELIVERED = "Telegram would not deliver your message to {name}. They may have blocked me."
_UNKNOWN = (
    "I was cut off while sending your message to {name}, so I can't tell whether it arrived. "
    "I have not sent it again."
)


class _Withdrawn(Exception):
    """Its words were forgotten, or its reader revoked, while it waited."""


class Sender:
    def __init__(
        self, bot: Bot, inbox: Inbox, owner: Owner, kernel: KernelClient, audit: Auditor
    ) -> None:
        self._bot = bot
        self._inbox = inbox
        self._owner = owner
        self._kernel = kernel
        self._audit = audit

    async def chat_for(self, letter: Letter) -> int | None:
        """Asked anew each time, so that revoking someone stops what is queued for them."""
        if letter.person is None:
            return letter.chat
        person = await self._person(letter)
        return person.chat if person else None

    async def send(self, letter: Letter) -> None:
        parts = parts_of(letter)
        with self._audit.working(Creature.FIREFLY) as work:
            outcome = await self._deliver(letter, parts)
            await self._inbox.close(letter)
            work.finish(
                "reply_delivered",
                outcome,
                "The message has {parts} parts.",
                failed=outcome == "refused_by_telegram",
                update=letter.update_id,
                parts=len(parts),
            )

    async def _deliver(self, letter: Letter, parts: list[Part]) -> LiteralString:
        outcome = "sent"
        try:
            # A repeat does the owner no harm, but what was approved once goes at most once.
            if letter.is_share and letter.in_flight:
                outcome = "unknown"
                await self._tell_owner(letter, _UNKNOWN)
            elif (draft := letter.draft_id) and not parts:  # A request for approval says it all.
                await call(lambda: self._bot.delete_message(letter.chat, draft))
            else:
                for number, part in enumerate(parts[letter.parts_sent :], letter.parts_sent + 1):
                    await self._send_somehow(letter, number, part)
        except _Withdrawn:
            outcome = "withdrawn"
        except Refused:
            outcome = "refused_by_telegram"  # Later messages must not wait on this.
            if letter.is_share:
                await self._tell_owner(letter, _NOT_DELIVERED)
        return outcome

    async def _send_somehow(self, letter: Letter, number: int, part: Part) -> None:
        if part.drawing:
            try:
                part = Part(picture=await self._kernel.drawing(part.drawing))
            except Refused:
                return None  # It has expired, or been forgotten.
        *forms, plainest = _forms(part, letter.draft_id if number == 1 else None)
        for form in forms:
            try:
                return await self._send_part(letter, number, *form)
            except Refused as refusal:
                if refusal.status == 403:
                    raise
        if plainest[0].text:  # A voice note or a picture that has no words can be left out.
            await self._send_part(letter, number, *plainest)
        return None

    async def _send_part(self, letter: Letter, number: int, part: Part, draft: int | None) -> None:
        async def send_and_mark(chat: int) -> None:
            """Only a crash, never a stop, can come between the two."""
            if not await self._inbox.keep(letter, in_flight=True):
                raise _Withdrawn
            try:
                await self._request(chat, part, draft, letter.silent)
            except TelegramError as error:
                if not is_unconfirmed(error):
                    await self._inbox.keep(letter, in_flight=False)
                raise
            await self._inbox.keep(letter, parts_sent=number, in_flight=False)

        async def attempt() -> None:
            if (chat := await self.chat_for(letter)) is None:
                raise _Withdrawn
            await to_the_end(send_and_mark(chat))

        with suppress(Unchanged):  # A crash came just after this edit.
            await call(attempt)

    async def _request(self, chat: int, part: Part, draft: int | None, silent: bool) -> None:
        entities = [MessageEntity(**entity) for entity in part.entities]
        rows = [
            [InlineKeyboardButton(one["label"], callback_data=one["says"]) for one in row]
            for row in part.keyboard
        ]
        keys = InlineKeyboardMarkup(rows) if rows else None
        shown: dict[str, Any] = {"reply_markup": keys}
        if part.picture or part.voice:
            shown |= {"caption": part.text or None, "caption_entities": entities}
        else:
            shown |= {"text": part.text, "entities": entities, "link_preview_options": NO_PREVIEW}
        if draft:
            await self._bot.edit_message_text(chat_id=chat, message_id=draft, **shown)
            return
        shown["disable_notification"] = silent
        if part.picture:
            await self._bot.send_photo(chat, part.picture, **shown)
        elif part.voice:
            await self._bot.send_voice(chat, part.voice, filename="annie.ogg", **shown)
        else:
            await self._bot.send_message(chat, **shown)

    async def _person(self, letter: Letter) -> Person | None:
        return next((one for one in await self._kernel.people() if one.id == letter.person), None)

    async def _tell_owner(self, share: Letter, news: str) -> None:
        if (person := await self._person(share)) and (chat := self._owner.user_id):
            number, text = own_number("news", share.update_id), news.format(name=person.name)
            await self._inbox.add(Letter(number, share.received_at, chat, reply=text))


def _forms(part: Part, draft: int | None) -> Iterator[tuple[Part, int | None]]:
    """Each with the draft that it replaces. The next is tried when Telegram refuses one."""
    unformatted = replace(part, entities=()) if part.entities else part
    worded = replace(unformatted, picture=None, voice=None)
    forms = [(part, draft), (unformatted, draft), (worded, None), (Part(part.text), None)]
    return (form for number, form in enumerate(forms) if form not in forms[:number])
