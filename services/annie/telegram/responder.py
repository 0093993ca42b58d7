"""Answering the inbox in order. Each step is stored, so a crash resumes at the next."""

from collections import Counter
from itertools import takewhile

import structlog
from telegram import Bot

from annie.core.background import repeating
from annie.core.clients import KernelClient, VoiceClient, fields
from annie.core.errors import AnnieError, Refused
from annie.core.outages import OUTAGES
from annie.core.wire.chat import Answer, ChatRequest, Pointing
from annie.core.wire.fields import MAX_TEXT
from annie.core.wire.speech import Speech
from annie.core.words import sentence_spans
from annie.telegram.attachments import Attachments
from annie.telegram.inbox import Inbox, Lane, Letter
from annie.telegram.markup import rendered
from annie.telegram.progress import Draft, typing
from annie.telegram.sender import Sender

log = structlog.get_logger()

_LONGEST_SPEECH = 1500  # Characters; about a minute and a half.
_ATTEMPTS = 3
_FAILED = "Something went wrong with that, so I have left it."


class Responder:
    def __init__(
        self,
        bot: Bot,
        inbox: Inbox,
        attachments: Attachments,
        sender: Sender,
        kernel: KernelClient,
        voice: VoiceClient,
    ) -> None:
        self._bot = bot
        self._inbox = inbox
        self._attachments = attachments
        self._sender = sender
        self._kernel = kernel
        self._voice = voice
        self._failures: Counter[int] = Counter()

    async def step(self, lane: Lane) -> None:
        letter = await self._inbox.oldest_open(lane)
        if letter is None:
            await self._inbox.bells[lane].wait(5)
            return
        try:
            await self._advance(letter)
        except OUTAGES:
            raise
        except Exception:
            self._failures[letter.update_id] += 1
            if self._failures[letter.update_id] == _ATTEMPTS:
                del self._failures[letter.update_id]
                await self._give_up(letter)
            raise

    async def _give_up(self, letter: Letter) -> None:
        """On the step that keeps failing, since all that came after it is waiting."""
        if letter.reply is None or letter.note:
            await self._inbox.keep(letter, note=None, reply=_FAILED)
        elif letter.to_speak:
            await self._inbox.keep(letter, to_speak=None)
        else:
            await self._inbox.close(letter)

    async def _advance(self, letter: Letter) -> None:
        if not await self._sender.chat_for(letter):
            await self._inbox.close(letter)
        elif letter.note and not (letter.saving and letter.reply is None):  # Saved first.
            await self._attachments.remember(letter, letter.note)
        elif letter.reply is not None and not letter.to_speak:
            await self._sender.send(letter)
        else:
            async with typing(self._bot, letter):
                await self._work_on(letter)

    async def _work_on(self, letter: Letter) -> None:
        if letter.to_speak:
            await self._speak(letter, letter.to_speak)
        elif letter.saving:
            await self._attachments.save(letter)
        elif letter.text:
            await self._ask(letter, letter.text)
        elif letter.document_file:
            await self._attachments.read(letter, letter.document_file)
        else:
            await self._attachments.listen(letter, letter.voice_file or "")

    async def _ask(self, letter: Letter, text: str) -> None:
        if len(text) > MAX_TEXT:
            await self._inbox.keep(letter, reply="That is too long for me; send it in parts.")
            return
        try:
            if letter.quoted:
                await self._kernel.point_at(Pointing(text=letter.quoted))
                await self._inbox.keep(letter, quoted=None)
            answer = await self._answer(letter, text)
        except Refused as error:
            await self._inbox.keep(letter, reply=f"I couldn't answer that. {error}")
            return
        if answer.silent or (letter.unaddressed and not (answer.intent or "").startswith("list_")):
            await self._inbox.close(letter)
            return
        # Only a model writes Markdown. Quotes and what people typed are never taken for it.
        reply, entities = rendered(answer.reply) if answer.backend else (answer.reply, [])
        await self._inbox.keep(
            letter,
            text=None,
            reply=answer.model_copy(update={"reply": reply}).with_sources(),
            entities=entities,
            buttons=[] if letter.person else [fields(button) for button in answer.buttons],
            cited=answer.drawn_from(),
            drawings=[picture.id for picture in answer.pictures],
            to_speak=reply if letter.voice_file and not letter.forwarded else None,
        )

    async def _answer(self, letter: Letter, text: str) -> Answer:
        request = ChatRequest(
            message=text,
            request_id=f"telegram:{self._inbox.bot}:{letter.update_id}",
            channel="telegram",
            origin="family" if letter.person else "outside" if letter.forwarded else "owner",
            session=letter.person,
            speaker=letter.author,
            said_at=letter.said_at,
            may_be_silent=True,
        )
        # A voice note cannot grow, and a group allows only twenty messages and edits a minute.
        if letter.voice_file or letter.person:
            return await self._kernel.chat(request)
        draft = Draft(self._bot, self._inbox, letter)
        async with repeating(draft=draft.step):
            return await self._kernel.streamed_chat(request, draft.write)

    async def _speak(self, letter: Letter, text: str) -> None:
        ends = takewhile(lambda end: end <= _LONGEST_SPEECH, (b for _, b in sentence_spans(text)))
        speech = Speech(input=text[: max(ends, default=_LONGEST_SPEECH)], response_format="opus")
        try:
            voice = await self._voice.speak(speech)
        except AnnieError as error:
            log.warning("not_spoken", error=error)  # The text still goes.
            voice = None
        await self._inbox.keep(letter, to_speak=None, voice=voice)
