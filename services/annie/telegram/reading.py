"""What a message holds, as a letter."""

from dataclasses import replace

from telegram import Message, MessageOrigin, MessageOriginUser, User
from telegram.constants import FileSizeLimit

from annie.core.ids import own_number
from annie.core.wire.fields import storable
from annie.core.wire.people import Role
from annie.telegram.commands import HELP, OWNER_HELP, read_command
from annie.telegram.group import without_her_name
from annie.telegram.inbox import Letter
from annie.telegram.saving import asks_to_import, is_question, only_link, order_to_save, shared_link

_UNREADABLE = "I can take text, voice notes, documents and places, but I can't open that."
_TOO_LARGE = "Telegram lets me fetch only 20 MB, and that is larger."
_CANNOT_SEE = "I can't see pictures or videos"
_HER_OWN = "Those are my own words, so I don't keep them as something that I heard."
_ONLY_WORDS = "I can only take your own words here, typed or spoken."


def text_of(message: Message) -> str:
    return storable(message.text or message.caption or "")


def name_of(name: str | None) -> str | None:
    return storable(name)[:200] if name else None


def owners_letter(letter: Letter, message: Message, me: User) -> Letter:
    text = text_of(message).strip() or None
    letter = replace(letter, said_at=message.date)
    if origin := message.forward_origin:
        if isinstance(origin, MessageOriginUser) and origin.sender_user.id == me.id:
            return replace(letter, reply=_HER_OWN)
        letter = replace(letter, forwarded=True, author=_author(origin), said_at=origin.date)
    if place := _place(message):
        return replace(letter, note=place, reply=f"Noted. {place}")
    if attached := _to_save(letter, message, text) or _attached(letter, message, text):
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


def albums_reply(letter: Letter, message: Message) -> Letter:
    """One does for all its pictures, which arrive as a message each."""
    number = own_number("saved album", message.media_group_id)
    return replace(letter, update_id=number, reply=f"{_CANNOT_SEE}, but I'm saving that album.")


def cannot_see(caption: str | None) -> str:
    kept = "but I've kept the caption" if caption else "so tell me in words what to remember"
    return f"{_CANNOT_SEE}, {kept}."


def _to_save(letter: Letter, message: Message, text: str | None) -> Letter | None:
    if text and not letter.forwarded and (remark := order_to_save(text)) is not None:
        return _ordered(replace(letter, saving="shared", remark=remark), message)
    if _is_picture(message) and not is_question(text or ""):
        is_one_of_many = message.media_group_id and not text
        letter = replace(letter, saving="album" if is_one_of_many else "picture")
        return _with_file(replace(letter, note=text, remark=text), message)
    if _is_pdf(message) and not asks_to_import(text or ""):
        return _with_file(replace(letter, saving="shared", note=text, remark=text), message)
    if letter.forwarded and message.text and (link := shared_link(message)):
        return replace(letter, saving="shared", note=text, text=link)
    return None


def _ordered(letter: Letter, message: Message) -> Letter | None:
    """The order means the file that it comes with, what it replies to, or what follows /save."""
    if not message.text:
        return _with_file(letter, message)
    is_command = message.text.startswith("/")
    earlier = message.reply_to_message
    # Said of a message of hers, such as a draft, the words may mean something else.
    if earlier and (is_command or not _quoted(message)) and not only_link(message):
        is_the_owners = not (earlier.forward_origin or _quoted(message))
        said = (not is_the_owners and only_link(earlier)) or text_of(earlier).strip()
        return _with_file(letter, earlier) or (replace(letter, text=said) if said else None)
    if is_command and letter.remark:
        return replace(letter, text=letter.remark, remark=None)
    return replace(letter, saving=None, text="Save this") if is_command else None


def _with_file(letter: Letter, message: Message) -> Letter | None:
    largest = max(message.photo, key=lambda size: size.width, default=None)
    if not (file := largest or message.document or message.video or message.audio):
        return None
    if (file.file_size or 0) > FileSizeLimit.FILESIZE_DOWNLOAD:
        return replace(letter, saving=None, reply=_TOO_LARGE)
    unnamed = "photo.jpg" if largest else "video.mp4" if message.video else "attachment"
    name = name_of(getattr(file, "file_name", None)) or unnamed
    return replace(letter, document_file=file.file_id, document_name=name)


def _is_picture(message: Message) -> bool:
    kind = (message.document and message.document.mime_type) or ""
    return bool(message.photo) or (kind.startswith("image/") and not message.animation)


def _is_pdf(message: Message) -> bool:
    return bool(message.document and (message.document.file_name or "").lower().endswith(".pdf"))


def _attached(letter: Letter, message: Message, caption: str | None) -> Letter | None:
    document = message.document
    is_image = document and (document.mime_type or "").startswith(("image/", "video/"))
    if message.photo or message.video or message.animation or is_image:
        if message.media_group_id and not caption:  # One reply does for a whole album.
            letter = replace(letter, update_id=own_number("album", message.media_group_id))
        return replace(letter, note=caption, reply=cannot_see(caption))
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
    return replace(letter, document_file=file.file_id, document_name=name, remark=caption)


def _place(message: Message) -> str | None:
    venue = message.venue
    if not (where := venue.location if venue else message.location):
        return None
    named = f"{venue.title}, {venue.address}, at " if venue else ""
    return storable(f"Location shared: {named}{where.latitude:.5f}, {where.longitude:.5f}.")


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
