"""What a message holds, as a letter."""

from dataclasses import replace

from telegram import Message, MessageOrigin, User
from telegram.constants import FileSizeLimit

from annie.core.wire.fields import storable
from annie.core.wire.people import Role
from annie.telegram.commands import HELP, OWNER_HELP, read_command
from annie.telegram.group import without_her_name
from annie.telegram.inbox import Letter, own_number

_UNREADABLE = "I can take text, voice notes, documents and places, but I can't open that."
_TOO_LARGE = "Telegram lets me fetch only 20 MB, and that is larger."
_CANNOT_SEE = "I can't see pictures or videos"
_ONLY_WORDS = "I can only take your own words here, typed or spoken."


def text_of(message: Message) -> str:
    return str(storable(message.text or message.caption or ""))


def name_of(name: str | None) -> str | None:
    return str(storable(name))[:200] if name else None


def owners_letter(letter: Letter, message: Message) -> Letter:
    text = text_of(message).strip() or None
    letter = replace(letter, said_at=message.date)
    if origin := message.forward_origin:
        letter = replace(letter, forwarded=True, author=_author(origin), said_at=origin.date)
    if place := _place(message):
        return replace(letter, note=place, reply=f"Noted. {place}")
    if attached := _attached(letter, message, text):
        return attached
    if not text:
        return replace(letter, reply=_UNREADABLE)
    if letter.forwarded or not message.text:
        return replace(letter, note=text, reply=_kept(letter))
    if command := read_command(text):
        said = command.for_kernel(is_owners=True)
        letter = replace(letter, text=said, reply=None if said else OWNER_HELP)
    else:
        letter = replace(letter, text=text)
    return replace(letter, quoted=_quoted(message))


def familys_letter(letter: Letter, message: Message, role: Role, me: User) -> Letter:
    letter = replace(letter, said_at=message.date)
    if message.forward_origin or not (message.text or message.voice):
        return replace(letter, reply=_ONLY_WORDS)
    if message.voice:
        return _attached(letter, message, None) or letter
    command = read_command(text := text_of(message))
    said = command.for_kernel(is_owners=False) if command else without_her_name(text, me)
    return replace(letter, text=said) if said else replace(letter, reply=HELP[role])


def _attached(letter: Letter, message: Message, caption: str | None) -> Letter | None:
    document = message.document
    is_image = document and (document.mime_type or "").startswith(("image/", "video/"))
    if message.photo or message.video or message.animation or is_image:
        if message.media_group_id and not caption:  # One reply does for a whole album.
            letter = replace(letter, update_id=own_number("album", message.media_group_id))
        kept = "but I've kept the caption" if caption else "so tell me in words what to remember"
        return replace(letter, note=caption, reply=f"{_CANNOT_SEE}, {kept}.")
    sound = message.voice or message.video_note
    # An audio file is a recording of someone, not the owner speaking to her.
    if not (file := sound or document or message.audio):
        return None
    letter = replace(letter, note=caption)
    if (file.file_size or 0) > FileSizeLimit.FILESIZE_DOWNLOAD:
        return replace(letter, reply=_TOO_LARGE)
    if sound:
        return replace(letter, voice_file=sound.file_id, quoted=_quoted(message))
    name = name_of(getattr(file, "file_name", None)) or "attachment"
    return replace(letter, document_file=file.file_id, document_name=name)


def _place(message: Message) -> str | None:
    venue = message.venue
    if not (where := venue.location if venue else message.location):
        return None
    named = f"{venue.title}, {venue.address}, at " if venue else ""
    return str(storable(f"Location shared: {named}{where.latitude:.5f}, {where.longitude:.5f}."))


def _kept(letter: Letter) -> str:
    if letter.forwarded:
        return "Noted. I'll keep that as someone else's words."
    return "I can't open that, but I've kept the caption."


def _quoted(message: Message) -> str | None:
    earlier = message.reply_to_message
    is_hers = earlier and earlier.from_user and earlier.from_user.is_bot
    return text_of(earlier).strip() or None if earlier and is_hers else None


def _author(origin: MessageOrigin) -> str | None:
    """A user, a chat or a channel; or only a name, from one who hides their account."""
    senders = (getattr(origin, field, None) for field in ("sender_user", "sender_chat", "chat"))
    sender = next(filter(None, senders), None)
    name = getattr(sender, "full_name", None) or getattr(sender, "title", None)
    return name_of(name or getattr(origin, "sender_user_name", None))
