from datetime import datetime
from typing import Annotated

from pydantic import Field

from annie.core.wire.fields import Wire


class SignInLink(Wire):
    url: str
    expires_at: datetime


class SignIn(Wire):
    code: Annotated[str, Field(max_length=1000)]
    """What follows `#` in a sign-in link, or the token."""


class Session(Wire):
    owner: str
    timezone: str
    inner_life: bool
    """The setting of that name."""
