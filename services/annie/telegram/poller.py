"""Fetching updates. The library's own loop confirms them while they are still only in memory."""

from dataclasses import replace
from datetime import datetime, timedelta

from telegram import Bot, Message, MessageOrigin, Update
from telegram.constants import ChatType, FileSizeLimit

from annie.core.audit import Auditor
from annie.core.background import Bell
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import AnnieError
from annie.core.vitals import Vitals
from annie.core.wire.fields import storable
from annie.telegram.bot import call
from annie.telegram.inbox import Inbox, Letter
from annie.telegram.owner import Owner

_POLL = timedelta(seconds=25)
_DEAF_AFTER = timedelta(seconds=90)

WELCOME = (
    "I'm Annie. Ask me about anything I've heard, or tell me something to remember, "
    "in text or in a voice note."
)
_PAIRED = f"Paired: from now on I answer only you. {WELCOME}"
_UNREADABLE = "I can read text and listen to voice notes, but I can't open that."
_TOO_LARGE = "Telegram lets me fetch only 20 MB, and that recording is larger."


class Poller:
    def __init__(self, bot: Bot, inbox: Inbox, owner: Owner, clock: Clock, audit: Auditor) -> None:
        self._bot = bot
        self._inbox = inbox
        self._owner = owner
        self._clock = clock
        self._audit = audit
        self.arrived = Bell()
        self._confirm: int | None = None
        self._started_at = clock.now()
        self._last_good: datetime | None = None
        self._problem: str | None = None

    def vitals(self) -> Vitals:
        age = self._clock.now() - (self._last_good or self._started_at)
        notes = [
            self._problem,
            None if self._owner.user_id else "not paired; run `annie pair`",
            f"last good poll {age.total_seconds():.0f} s ago" if self._last_good else None,
        ]
        return Vitals(healthy=age < _DEAF_AFTER, note="; ".join(filter(None, notes)) or None)

    async def step(self) -> None:
        try:
            updates = await self._poll()
        except AnnieError as error:
            self._problem = str(error)
            raise
        # The offset is used once. After a quiet week ids restart at random, and a kept offset
        # would throw the next update away.
        self._last_good, self._problem, self._confirm = self._clock.now(), None, None
        for update in updates:
            await self._take(update)
        self._confirm = updates[-1].update_id + 1 if updates else None

    async def _poll(self) -> tuple[Update, ...]:
        is_sound = self._last_good is not None and self._problem is None
        if not is_sound:
            await call(self._bot.delete_webhook)  # Polling fails while one is set.
        return await call(
            lambda: self._bot.get_updates(
                self._confirm,
                timeout=_POLL if is_sound else timedelta(),
                allowed_updates=[Update.MESSAGE],
            )
        )

    async def _take(self, update: Update) -> None:
        message = update.message  # None for an edit, which must never run again.
        if not (message and message.from_user and message.chat.type == ChatType.PRIVATE):
            return
        text = str(storable(message.text or message.caption or ""))
        pairs = not message.forward_origin and self._owner.is_code(text)
        if not pairs and message.from_user.id != self._owner.user_id:
            self._audit.emit(
                Creature.HUMMINGBIRD, "update_ignored", "stranger", "The sender is not the owner."
            )
            return
        empty = Letter(update.update_id, self._clock.now(), message.chat_id)
        letter = replace(empty, reply=_PAIRED) if pairs else _filled(empty, message, text)
        is_new = await self._inbox.add(letter)
        if pairs:
            self._owner.pair(message.from_user.id)
        self.arrived.ring()
        self._audit.emit(
            Creature.HUMMINGBIRD,
            "update_received",
            "paired" if pairs else "stored" if is_new else "already_stored",
            "Update {update} came from the owner.",
            update=update.update_id,
        )


def _author(origin: MessageOrigin) -> str | None:
    """A user, a chat or a channel; or only a name, from one who hides their account."""
    senders = (getattr(origin, field, None) for field in ("sender_user", "sender_chat", "chat"))
    sender = next(filter(None, senders), None)
    name = getattr(sender, "full_name", None) or getattr(sender, "title", None)
    name = name or getattr(origin, "sender_user_name", None)
    return str(storable(name))[:200] if name else None


def _filled(letter: Letter, message: Message, text: str) -> Letter:
    letter = replace(letter, said_at=message.date)
    if origin := message.forward_origin:
        letter = replace(letter, forwarded=True, author=_author(origin), said_at=origin.date)
    if sound := message.voice or message.audio or message.video_note:
        if (sound.file_size or 0) > FileSizeLimit.FILESIZE_DOWNLOAD:
            return replace(letter, reply=_TOO_LARGE)
        return replace(letter, voice_file=sound.file_id)
    if not text.strip():
        return replace(letter, reply=_UNREADABLE)
    if text.startswith("/") and not letter.forwarded:
        return replace(letter, reply=WELCOME)
    return replace(letter, text=text)
