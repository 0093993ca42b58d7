"""What comes with a message, or instead of one: captions, places, voice notes and documents."""

from datetime import timedelta
from pathlib import PurePath

from telegram import Bot

from annie.core.clients import ContextClient, KernelClient, VoiceClient
from annie.core.clock import Clock
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.wire.imports import FileReport, ImportReport
from annie.core.wire.inbox import MAX_NOTE, NewSave, Receipt, SaveOptions, conversation_of
from annie.core.wire.segments import NewSegment
from annie.core.words import counted
from annie.importers.formats import SUFFIXES
from annie.telegram.bot import call
from annie.telegram.inbox import Inbox, Letter
from annie.telegram.reading import cannot_see

_PATIENCE = timedelta(minutes=2)
_FILES_NAMED = 10


class Attachments:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        bot: Bot,
        inbox: Inbox,
        context: ContextClient,
        kernel: KernelClient,
        voice: VoiceClient,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._bot = bot
        self._inbox = inbox
        self._context = context
        self._kernel = kernel
        self._voice = voice

    async def remember(self, letter: Letter, note: str) -> None:
        """Straight into memory, where nothing can take it for a command.

        The caption of a save joins its conversation, and so is forgotten with it.
        """
        segment = NewSegment(
            id=f"telegram-{derived_id(self._inbox.bot, letter.update_id, letter.received_at)}",
            text=note,
            speaker=letter.author if letter.forwarded else self._settings.owner,
            is_owner=not letter.forwarded,
            said_at=letter.said_at,
            conversation=next(iter(letter.cited), None),
            source="telegram",
            origin="outside" if letter.forwarded else "owner",
        )
        try:
            await self._context.store([segment])
        except Refused as error:
            await self._give_up(letter, "keep", error)
        else:
            await self._inbox.keep(letter, note=None)

    async def listen(self, letter: Letter, file_id: str) -> None:
        try:
            text = await self._voice.transcribe(await self._download(file_id))
        except AnnieError as error:
            await self._give_up(letter, "listen to", error)
            return
        if text.strip():
            await self._inbox.keep(letter, text=text)
        else:
            await self._inbox.keep(letter, reply="I couldn't hear any words in that.")

    async def read(self, letter: Letter, file_id: str) -> None:
        try:
            content = await self._download(file_id)
            if _is_code(letter.document_name or "", content):
                await self._inbox.keep(letter, saving="shared")
                return
            report = await self._kernel.import_file(letter.document_name or "", content)
        except AnnieError as error:
            await self._give_up(letter, "read", error)
        else:
            await self._inbox.keep(letter, reply=_told(report))

    async def save(self, letter: Letter) -> None:
        try:
            receipt = await self._saved(letter)
        except AnnieError as error:
            if letter.saving == "picture" and isinstance(error, Refused):
                await self._inbox.keep(letter, reply=cannot_see(letter.remark))
            elif letter.document_file or isinstance(error, Refused):
                await self._give_up(letter, "save", error, letter.note)
            else:
                raise  # Like any typed message, it waits for the kernel.
            return
        if letter.saving == "album":
            await self._inbox.close(letter)
        else:
            await self._inbox.keep(letter, reply=receipt.reply, cited=[conversation_of(receipt.id)])

    async def _saved(self, letter: Letter) -> Receipt:
        options = SaveOptions(
            note=(letter.remark or "")[:MAX_NOTE],
            request_id=f"telegram:{self._inbox.bot}:{letter.update_id}",
            channel="telegram",
            origin="outside" if letter.forwarded else "owner",
        )
        if not letter.document_file:
            return await self._kernel.save(NewSave(text=letter.text, **dict(options)))
        content = await self._download(letter.document_file)
        return await self._kernel.save_file(letter.document_name or "", content, options)

    async def _download(self, file_id: str) -> bytes:
        file = await call(lambda: self._bot.get_file(file_id))
        return bytes(await call(file.download_as_bytearray))

    async def _give_up(
        self, letter: Letter, verb: str, error: AnnieError, note: str | None = None
    ) -> None:
        """An outage is waited out for a while, but later messages must not wait for ever."""
        if isinstance(error, Unavailable) and self._clock.now() - letter.received_at < _PATIENCE:
            raise error
        await self._inbox.keep(letter, note=note, reply=f"I couldn't {verb} that. {error}")


def _is_code(name: str, content: bytes) -> bool:
    """Or any other text of a kind that is not imported."""
    return PurePath(name).suffix.lower() not in {*SUFFIXES, ".zip"} and b"\0" not in content


def _told(report: ImportReport) -> str:
    more = len(report.files) - _FILES_NAMED
    lines = [_outcome(file) for file in report.files[:_FILES_NAMED]]
    return "\n".join([*lines, *[f"And {more:,} more files."] * (more > 0)])


def _outcome(file: FileReport) -> str:
    if file.stored:
        outcome = f"I've read {file.name}: {counted(file.stored, 'passage')}."
    elif file.duplicates:
        outcome = f"I had already read {file.name}."
    else:
        outcome = f"I found nothing to keep in {file.name}."
    return " ".join([outcome, *file.errors[:1]])
