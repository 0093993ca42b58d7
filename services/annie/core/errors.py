"""Errors, sorted by what happens next. Their text is written for the owner and holds no content."""

from pydantic_core import ErrorDetails


def cause_of(fault: ErrorDetails) -> str:
    """What a validator said, without the words that Pydantic puts in front."""
    return fault["msg"].removeprefix("Value error, ")


class AnnieError(Exception):
    """Something went wrong; the message says what, and the way forward."""


class Unavailable(AnnieError):
    """A part is down or busy. The same request can succeed later."""


class Refused(AnnieError):
    """The request is at fault; `status` is the HTTP status that says how."""

    def __init__(self, status: int, detail: str, *, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.status = status
        self.retry_after = retry_after
