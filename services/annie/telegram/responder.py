"""Answering the inbox in order. Each step is stored, so a crash resumes at the next."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from telegram import Bot, LinkPreviewOptions
from telegram.constants import ChatAction

from annie.core.audit import Auditor
from annie.core.background import Bell, to_the_end
from annie.core.clients import KernelClient, VoiceClient
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.wire.chat import ChatRequest
from annie.core.wire.fields import MAX_TEXT
from annie.telegram.bot import call
from annie.telegram.inbox import Inbox, Letter
from annie.telegram.parts import split_message

_PATIENCE_WITH_VOICE = timedelta(minutes=2)
# A preview would have Telegram fetch any address that Annie happens to quote.
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Responder:
    def __init__(
        self,
        bot: Bot,
        inbox: Inbox,
        kernel: KernelClient,
        voice: VoiceClient,
        clock: Clock,
        arrived: Bell,
        audit: Auditor,
    ) -> None:
        self._bot = bot
        self._inbox = inbox
        self._kernel = kernel
        self._voice = voice
        self._clock = clock
        self._arrived = arrived
        self._audit = audit

    async def step(self) -> None:
        letter = await self._inbox.oldest_open()
        if letter is None:
            await self._arrived.wait(5)
        elif letter.reply is not None:
            await self._send(letter, letter.reply)
        else:
            with suppress(AnnieError):
                await call(lambda: self._bot.send_chat_action(letter.chat, ChatAction.TYPING))
            await (self._listen(letter) if letter.text is None else self._ask(letter, letter.text))

    async def _listen(self, letter: Letter) -> None:
        try:
            file = await call(lambda: self._bot.get_file(letter.voice_file or ""))
            text = await self._voice.transcribe(bytes(await call(file.download_as_bytearray)))
        except AnnieError as error:
            waited = self._clock.now() - letter.received_at
            if isinstance(error, Unavailable) and waited < _PATIENCE_WITH_VOICE:
                raise
            await self._inbox.keep_reply(letter, f"I couldn't listen to that. {error}")
            return
        if text.strip():
            await self._inbox.keep_text(letter, text)
        else:
            await self._inbox.keep_reply(letter, "I couldn't hear any words in that.")

    async def _ask(self, letter: Letter, text: str) -> None:
        if len(text) > MAX_TEXT:
            await self._inbox.keep_reply(letter, "That is too long for me; send it in parts.")
            return
        request = ChatRequest(
            message=text,
            request_id=f"telegram:{self._inbox.bot}:{letter.update_id}",
            channel="telegram",
            origin="outside" if letter.forwarded else "owner",
            speaker=letter.author,
            said_at=letter.said_at,
        )
        try:
            reply = (await self._kernel.chat(request)).with_sources()
        except Refused as error:
            reply = f"I couldn't answer that. {error}"
        await self._inbox.keep_reply(letter, reply)

    async def _send_part(self, letter: Letter, number: int, part: str) -> None:
        """Only a crash, never a stop, can come between the two and so repeat the part."""

        async def send_and_mark() -> None:
            await self._bot.send_message(letter.chat, part, link_preview_options=_NO_PREVIEW)
            await self._inbox.mark_sent(letter, number)

        await to_the_end(send_and_mark())

    async def _send(self, letter: Letter, reply: str) -> None:
        """As plain text, so nothing that is quoted can be taken for markup."""
        parts = split_message(reply)
        delivered = True
        try:
            for number, part in enumerate(parts[letter.parts_sent :], letter.parts_sent + 1):
                await call(partial(self._send_part, letter, number, part))
        except Refused:
            delivered = False  # The owner blocked the bot; later messages must not wait on this.
        await self._inbox.close(letter)
        self._audit.emit(
            Creature.FIREFLY,
            "reply_delivered",
            "sent" if delivered else "refused_by_telegram",
            "The reply to update {update} has {parts} parts.",
            update=letter.update_id,
            parts=len(parts),
        )
