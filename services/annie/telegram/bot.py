"""The Bot API client, and what its errors mean for Annie."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import TypeVar

from telegram import Bot
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from annie.core.errors import Refused, Unavailable
from annie.core.settings import Settings

Result = TypeVar("Result")

os.environ.setdefault("PTB_TIMEDELTA", "1")  # The library's coming default; the old one warns.


@asynccontextmanager
async def open_bot(settings: Settings) -> AsyncIterator[Bot]:
    """Makes no request, so that Annie starts while Telegram is out of reach."""
    assert settings.telegram_token
    async with HTTPXRequest(read_timeout=30) as calls, HTTPXRequest() as polls:
        yield Bot(
            settings.telegram_token.get_secret_value(),
            base_url=f"{settings.telegram_url}/bot",
            base_file_url=f"{settings.telegram_url}/file/bot",
            request=calls,
            get_updates_request=polls,
        )


async def call(request: Callable[[], Awaitable[Result]]) -> Result:
    """Waits out a rate limit. The library's messages can hold the token, so none is passed on."""
    while True:
        try:
            return await request()
        except RetryAfter as error:
            wait = error.retry_after
            await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
        except (BadRequest, Forbidden) as error:
            raise Refused(400, f"Telegram refused the request ({type(error).__name__}).") from None
        except InvalidToken:
            raise Unavailable("Telegram refuses the token; run `annie setup`") from None
        except Conflict:
            raise Unavailable("another program is polling with this bot's token") from None
        except TelegramError:
            raise Unavailable("Telegram does not answer") from None
