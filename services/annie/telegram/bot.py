"""The Bot API client, and what its errors mean for Annie."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import TypeVar

import httpx
from telegram import Bot, LinkPreviewOptions
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)
from telegram.request import HTTPXRequest

from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.settings import Settings

Result = TypeVar("Result")

os.environ.setdefault("PTB_TIMEDELTA", "1")  # The library's coming default; the old one warns.

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
"""A preview would have Telegram fetch any address that Annie happens to quote."""

_AFTER_SENDING = (httpx.ReadError, httpx.ReadTimeout, httpx.RemoteProtocolError)


class Unchanged(Refused):
    """An edit would leave the message as it is."""


@asynccontextmanager
async def open_bot(settings: Settings) -> AsyncIterator[Bot]:
    """Makes no request, so that Annie starts while Telegram is out of reach."""
    assert settings.telegram_token
    async with (
        HTTPXRequest(connection_pool_size=8, read_timeout=30) as calls,
        HTTPXRequest() as polls,
    ):
        yield Bot(
            settings.telegram_token.get_secret_value(),
            base_url=f"{settings.telegram_url}/bot",
            base_file_url=f"{settings.telegram_url}/file/bot",
            request=calls,
            get_updates_request=polls,
        )


async def call(request: Callable[[], Awaitable[Result]]) -> Result:
    """Waits out a rate limit."""
    while True:
        try:
            return await request()
        except RetryAfter as error:
            wait = error.retry_after
            await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
        except TelegramError as error:
            raise _meaning(error) from None


def is_unconfirmed(error: TelegramError) -> bool:
    """The request went out and no answer came back, so it may have taken effect."""
    return isinstance(error.__cause__, _AFTER_SENDING)


def _meaning(error: TelegramError) -> AnnieError:
    """The library's messages can hold the token, so none is passed on."""
    match error:
        case BadRequest() if "not modified" in error.message:
            return Unchanged(400, "The message already says that.")
        case BadRequest() | ChatMigrated():
            return Refused(400, "Telegram refused the request.")
        case Forbidden():
            return Refused(403, "Telegram refused the request: the bot is blocked there.")
        case InvalidToken():
            return Unavailable("Telegram refuses the token; run `annie setup`")
        case Conflict():
            return Unavailable("another program is polling with this bot's token")
    return Unavailable("Telegram does not answer")
