"""What in the family's group is for her. The rest is neither stored nor answered."""

import re

from telegram import Message, User

from annie.core.household.errands import errands_in
from annie.core.words import sentences
from annie.telegram.commands import read_command

_BY_NAME = re.compile(r"^\W*(?:(?:hey|hi|hello|ok|okay)\W+)?annie\b(?!['’])|,\s*annie\W*$", re.I)
_THE_LIST = re.compile(
    r"\b(?:shopping|grocery|groceries) list\b|\b(?:the|our) list(?: too| please)?\W*$", re.I
)


def is_addressed(message: Message, text: str, me: User) -> bool:
    if command := read_command(text):
        return command.is_for(me.username or "")
    earlier = message.reply_to_message
    is_reply = bool(earlier and earlier.from_user and earlier.from_user.id == me.id)
    return is_reply or bool(_BY_NAME.search(text) or _mention(me).search(text))


def is_about_the_list(text: str) -> bool:
    """And about nothing else, since all of it would be kept."""
    if len(sentences(text)) != 1:
        return False
    return bool(_THE_LIST.search(text)) or any(errand.is_all for errand in errands_in(text))


def without_her_name(text: str, me: User) -> str:
    return _BY_NAME.sub("", _mention(me).sub("", text)).strip(" ,:\n")


def _mention(me: User) -> re.Pattern[str]:
    return re.compile(rf"\s*@{re.escape(me.username or '')}\b", re.IGNORECASE)
