"""A stranger's RSS or Atom file, as feedparser reads it."""

import io
import re
from typing import Any

import feedparser

from annie.core.errors import AnnieError

_OPENS, _CLOSES = re.compile(rb"<(?:item|entry)[\s>]"), re.compile(rb"</(?:item|entry)>")
# An entity that is long or made of others turns kilobytes into gigabytes.
_SWELLING = re.compile(rb"""<!ENTITY\s(?!\s*(?:%|\w+\s+(["'])(?:[^&"']{0,40}|&#\w{1,7};)\1))""")


class NotAFeed(AnnieError, ValueError):
    pass


def parsed(body: bytes, content_type: str = "") -> Any:
    body, headers = _without_broken_end(body), {"content-type": content_type or "application/xml"}
    try:
        if _SWELLING.search(feedparser.encodings.convert_to_utf8(headers, body, {})):
            raise NotAFeed("its entities could swell without limit")
        # As a stream: given bytes, feedparser would first try them as the name of a file.
        document = feedparser.parse(io.BytesIO(body), response_headers=headers)
    except NotAFeed:
        raise
    except Exception:  # A damaged file can raise any kind of error in the library.
        document = {}
    if not document.get("version"):
        raise NotAFeed("not a feed")
    return document


def _without_broken_end(body: bytes) -> bytes:
    """A file that was cut short must not pass off half an entry as a whole one."""
    last_end = max((found.end() for found in _CLOSES.finditer(body)), default=0)
    broken = _OPENS.search(body, last_end)
    return body[: broken.start()] if broken else body
