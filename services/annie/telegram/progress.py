"""Showing that she is at work: the typing indicator, and a reply that grows as it is written."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from telegram import Bot
from telegram.constants import ChatAction
from telegram.error import TelegramError

from annie.core.background import repeating, to_the_end
from annie.core.closings import closing_of
from annie.core.errors import Refused
from annie.telegram.bot import NO_PREVIEW, call
from annie.telegram.inbox import Inbox, Letter
from annie.telegram.markup import rendered
from annie.telegram.parts import MAX_UNITS

_TYPING_SECONDS = 4  # Telegram shows it for five.
_EDIT_SECONDS = 1.5  # Telegram allows about one message or edit a second in a chat.
_MORE = " …"


@asynccontextmanager
async def typing(bot: Bot, letter: Letter) -> AsyncIterator[None]:
    async def show() -> None:
        if closing_of(letter.text or ""):  # If she chooses silence, nothing should seem to come.
            await asyncio.sleep(_EDIT_SECONDS)
        action = ChatAction.RECORD_VOICE if letter.to_speak else ChatAction.TYPING
        with suppress(TelegramError):
            await to_the_end(bot.send_chat_action(letter.chat, action, read_timeout=2))
        await asyncio.sleep(_TYPING_SECONDS)

    is_awaited = letter.update_id > 0 and not letter.unaddressed
    async with repeating(**({"typing": show} if is_awaited else {})):
        yield


class Draft:
    """Its id is stored, so that after a crash the reply takes its place instead of following it."""

    def __init__(self, bot: Bot, inbox: Inbox, letter: Letter) -> None:
        self._bot = bot
        self._inbox = inbox
        self._letter = letter
        self._id = letter.draft_id
        self._written = self._shown = ""

    def write(self, text: str) -> None:
        self._written = text

    async def step(self) -> None:
        """It rests first, so a quick reply comes whole."""
        await asyncio.sleep(_EDIT_SECONDS)
        if self._written.strip() and self._text() != self._shown:
            with suppress(Refused):
                await call(self._show_latest)

    def _text(self) -> str:
        room = 2 * (MAX_UNITS - len(_MORE))
        text = rendered(self._written[:MAX_UNITS])[0].encode("utf-16-le")[:room]
        return text.decode("utf-16-le", errors="ignore").rstrip() + _MORE

    async def _show_latest(self) -> None:
        await to_the_end(self._show(self._text()))

    async def _show(self, text: str) -> None:
        chat = self._letter.chat
        if self._id is None:
            sent = await self._bot.send_message(chat, text, link_preview_options=NO_PREVIEW)
            self._id = sent.message_id
            await self._inbox.keep(self._letter, draft_id=self._id)
        else:
            await self._bot.edit_message_text(text, chat, self._id, link_preview_options=NO_PREVIEW)
        self._shown = text
