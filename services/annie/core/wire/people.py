from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from annie.core.wire.fields import BigInt, Id, Name, Text, Wire

Role = Literal["family", "contact", "group"]

CODE_LENGTH = 12


class Invite(Wire):
    name: Annotated[Text, Field(max_length=40), AfterValidator(lambda name: " ".join(name.split()))]
    role: Role
    """`family` and the one `group` may ask of the family's side; a `contact` only receives."""


class Person(Wire):
    """A family member, a contact or the family's group."""

    id: str
    name: str
    role: Role
    state: Literal["invited", "paired"]
    chat: int | None
    """Their Telegram chat."""
    joined_at: datetime | None
    code: str | None
    """Pairs the first account that sends it to the bot."""
    link: str | None
    """Sends the code in one tap. There is none until the bot has reached Telegram."""
    expires_at: datetime | None


class People(Wire):
    people: list[Person]


class Pairing(Wire):
    """A code that came from a chat."""

    code: Id
    chat: BigInt
    is_group: bool
    account: Name
    """What that chat calls itself."""


class ChatMoved(Wire):
    chat: BigInt


class BotName(Wire):
    username: str = Field(pattern=r"^[A-Za-z0-9_]{1,64}$")
