"""Who an update is from, and so whether it is stored, and as whose."""

import re
from contextlib import suppress
from dataclasses import replace

from telegram import (
    Bot,
    BotCommandScopeChat,
    CallbackQuery,
    InlineKeyboardMarkup,
    Message,
    Update,
    User,
)
from telegram.constants import ChatType
from telegram.error import TelegramError

from annie.core.audit import Auditor
from annie.core.clients import KernelClient
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.ids import CODE_LETTERS
from annie.core.wire.fields import storable
from annie.core.wire.people import CODE_LENGTH, ChatMoved, Pairing, Person
from annie.telegram.commands import FAMILY_MENU, HELP, WELCOME
from annie.telegram.group import is_about_the_list, is_addressed
from annie.telegram.inbox import Inbox, Letter
from annie.telegram.owner import Owner
from annie.telegram.reading import albums_reply, familys_letter, name_of, owners_letter, text_of

_PAIRED = f"Paired: from now on I answer only you. {WELCOME}"
_INVITATION = re.compile(rf"\s*(?:/start(?:@\w+)?\s+)?([{CODE_LETTERS}]{{{CODE_LENGTH}}})\s*", re.I)


class Intake:
    def __init__(
        self,
        bot: Bot,
        inbox: Inbox,
        owner: Owner,
        kernel: KernelClient,
        clock: Clock,
        audit: Auditor,
    ) -> None:
        self._bot = bot
        self._inbox = inbox
        self._owner = owner
        self._kernel = kernel
        self._clock = clock
        self._audit = audit

    async def take(self, update: Update, me: User) -> None:
        """If the kernel cannot say who someone is, this raises and Telegram keeps the update."""
        if update.callback_query:
            await self._take_tap(update.update_id, update.callback_query)
            return
        message = update.message  # None for an edit, which must never run again.
        if not (message and message.from_user):
            return
        empty = Letter(update.update_id, self._clock.now(), message.chat_id)
        is_private = message.chat.type == ChatType.PRIVATE
        if is_private and not message.forward_origin and self._owner.is_code(text_of(message)):
            await self._store(replace(empty, reply=_PAIRED))
            self._owner.pair(message.from_user.id)
        elif is_private and message.from_user.id == self._owner.user_id:
            await self._store(letter := owners_letter(empty, message, me))
            if letter.saving == "album":
                await self._inbox.add(albums_reply(empty, message))
        elif self._owner.user_id and (guests := await self._guests(empty, message, me)):
            await self._store(guests)
        else:
            self._ignore()

    async def _guests(self, empty: Letter, message: Message, me: User) -> Letter | None:
        if joined := await self._joined(message):
            return replace(empty, person=joined.id, reply=HELP[joined.role])
        people = {person.chat: person for person in await self._kernel.people()}
        person = people.get(message.migrate_from_chat_id or message.chat_id)
        if person is None or person.role == "contact":
            return None
        if message.migrate_from_chat_id or message.migrate_to_chat_id:
            moved = ChatMoved(chat=message.migrate_to_chat_id or message.chat_id)
            with suppress(Refused):
                await self._kernel.move_group(person.id, moved)
            return None
        assert message.from_user
        letter = replace(empty, person=person.id, author=self._name(message.from_user, people))
        if person.role == "group" and not is_addressed(message, text_of(message), me):
            if message.forward_origin or not is_about_the_list(message.text or ""):
                return None
            letter = replace(letter, unaddressed=True)
        return familys_letter(letter, message, person.role, me)

    async def _joined(self, message: Message) -> Person | None:
        assert message.from_user
        is_group = message.chat.type != ChatType.PRIVATE
        code = _INVITATION.fullmatch(message.text or "")
        # Everyone in a group gets to see the family's side, so only the owner picks the group.
        if not code or (is_group and message.from_user.id != self._owner.user_id):
            return None
        account = name_of(message.chat.title or message.from_user.full_name) or ""
        try:
            person = await self._kernel.pair(
                Pairing(code=code[1], chat=message.chat_id, is_group=is_group, account=account)
            )
        except Refused:
            return None
        menu = FAMILY_MENU if person.role != "contact" else {"help": FAMILY_MENU["help"]}
        with suppress(TelegramError):
            await self._bot.set_my_commands([*menu.items()], BotCommandScopeChat(message.chat_id))
        return person

    def _name(self, user: User, people: dict[int | None, Person]) -> str | None:
        if user.id == self._owner.user_id:
            return self._owner.name or name_of(user.first_name)
        return people[user.id].name if user.id in people else name_of(user.first_name)

    async def _take_tap(self, update_id: int, tap: CallbackQuery) -> None:
        owner, says = self._owner.user_id, storable(tap.data or "").strip()
        counts = says and tap.from_user.id == owner and tap.message and tap.message.chat.id == owner
        if counts:
            await self._store(
                Letter(update_id, self._clock.now(), tap.from_user.id, text=says, tapped=True)
            )
        else:
            self._ignore()
        # Courtesies: the tap is stored, and a second one does no harm.
        with suppress(TelegramError):
            await self._bot.answer_callback_query(tap.id)
        if counts and isinstance(tap.message, Message) and tap.message.reply_markup:
            rows = tap.message.reply_markup.inline_keyboard
            left = [row for row in rows if all(one.callback_data != tap.data for one in row)]
            with suppress(TelegramError):
                await self._bot.edit_message_reply_markup(
                    owner, tap.message.message_id, reply_markup=InlineKeyboardMarkup(left)
                )

    async def _store(self, letter: Letter) -> None:
        with self._audit.working(Creature.HUMMINGBIRD) as work:
            is_new = await self._inbox.add(letter)
            work.finish(
                "update_received",
                "paired" if letter.reply == _PAIRED else "stored" if is_new else "already_stored",
                "Update {update} came from {sender}.",
                update=letter.update_id,
                sender="a_guest" if letter.person else "the_owner",
            )

    def _ignore(self) -> None:
        self._audit.emit(
            Creature.HUMMINGBIRD,
            "update_ignored",
            "stranger",
            "The sender may not ask her anything, or was not speaking to her.",
        )
