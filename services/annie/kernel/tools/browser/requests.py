"""What a page tries to send, and whether that is reading or submitting."""

import base64
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from email import message_from_string
from typing import Literal
from urllib.parse import parse_qsl, unquote, unquote_plus, urlsplit

from annie.core.ids import derived_id

Field = tuple[str, str]
Doing = Literal["looking", "opening", "clicking", "typing", "submitting"]

NOT_REACHED = 0
_SCRIPTED = ("XHR", "Fetch")
# These differ each time a page is loaded, and say nothing of what is asked for.
_ONE_OFF = re.compile(
    r".*(?:[cx]srf|nonce|authenticity.?token|verificationtoken|viewstate|eventvalidation"
    r"|idempotency).*|_token|request.?id",
    re.IGNORECASE | re.DOTALL,
)
_HOUSEKEEPING = re.compile(
    r"consent|gdpr|cookie[-_/]?(?:pref|sett|polic|banner|notice|accept)|analytics|telemetry",
    re.IGNORECASE,
)
_ONE_OFF_VALUE = "(a one-off code of the site's)"


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    kind: str
    """As Chromium calls it: Document, XHR, Fetch, Ping, Image and so on."""
    body: str = ""
    content_type: str = ""
    origin: str = ""
    """Of the frame that sends it."""

    @property
    def site(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def address(self) -> str:
        return self.url.partition("?")[0]

    @property
    def reads(self) -> bool:
        return self.method in ("GET", "HEAD", "OPTIONS") and self.kind != "Ping"

    @property
    def fields(self) -> list[Field]:
        sent = [*_pairs(urlsplit(self.url).query), *_body_fields(self.body, self.content_type)]
        return [(name, _ONE_OFF_VALUE if _ONE_OFF.fullmatch(name) else v) for name, v in sent]

    @property
    def identity(self) -> str:
        """The same when the same form is filled in the same way again."""
        return derived_id(self.method, self.address, self.fields)

    def is_near(self, site: str) -> bool:
        """It may go to the site's own API, or to an embedded widget's. A guess, to ask by."""
        return self.site.split(".")[-2:] == site.split(".")[-2:] or (
            self.origin.partition("://")[2] == self.site
        )

    def shows(self, typed: tuple[str, ...]) -> bool:
        """Plainly, that is. No check could see through every disguise."""
        sent = unquote_plus(f"{self.url} {self.body}").casefold()
        return any(form.casefold() in sent for text in typed for form in _forms(text))


@dataclass(frozen=True)
class Response:
    status: int
    """`NOT_REACHED` if no connection was made."""
    headers: tuple[tuple[str, str], ...] = ()
    body: str = ""
    """As text where it can be, so that forgetting finds its words in the journal."""
    is_base64: bool = False

    @property
    def is_taken(self) -> bool:
        return NOT_REACHED < self.status < 400

    @property
    def is_busy(self) -> bool:
        return self.status in (NOT_REACHED, 408, 429, 503)


@dataclass(frozen=True)
class Situation:
    doing: Doing = "looking"
    site: str = ""
    links: frozenset[str] | None = None
    """Where the page's links led before she acted. None once the site has answered a form."""
    typed: tuple[str, ...] = ()
    """What the page has been given, and may not yet send."""
    is_private: bool = False
    """Some of that may come from memory."""

    def after_leaving(self) -> "Situation":
        """What the next page asks for as it loads is not her doing."""
        return self if self.doing == "looking" else replace(self, doing="opening")


def ruling(request: Request, now: Situation) -> Literal["pass", "hold", "drop"]:
    """What is held waits for approval. What is dropped is the page's own affair, or a leak."""
    is_acting = now.doing not in ("looking", "opening")
    if request.reads and not (is_acting and _is_form(request, now)) and not _may_leak(request, now):
        return "pass"
    return "hold" if is_acting and _is_worth_asking(request, now) else "drop"


def _is_form(request: Request, now: Situation) -> bool:
    if now.doing == "submitting":
        return request.kind in ("Document", *_SCRIPTED)
    is_link = now.links is None or "?" not in request.url or unquote(request.url) in now.links
    return request.kind == "Document" and not is_link


def _may_leak(request: Request, now: Situation) -> bool:
    """A date picker may still ask its own site for times, unless the page knows a secret."""
    is_for_a_click = request.site == now.site and now.doing in ("clicking", "opening")
    return bool(now.typed) and (now.is_private or not is_for_a_click or request.shows(now.typed))


def _is_worth_asking(request: Request, now: Situation) -> bool:
    if request.kind not in ("Ping", *_SCRIPTED):
        return request.kind == "Document"
    if _HOUSEKEEPING.search(request.address) and not request.shows(now.typed):
        return False
    if now.doing == "typing":  # Not suggestions, but a form that is sent on a change.
        return request.is_near(now.site) and not request.reads
    # Trackers mostly send plain text, and APIs JSON or a form.
    is_for_an_api = request.kind != "Ping" and bool(re.search("json|form", request.content_type))
    return (
        now.doing == "submitting"
        or is_for_an_api
        or request.is_near(now.site)
        or request.shows(now.typed)
    )


def weight(request: Request, now: Situation) -> tuple[bool, ...]:
    """Of several requests at once, the weightiest is the submission, and the rest count clicks."""
    return (
        request.kind == "Document",
        request.kind != "Ping",
        request.is_near(now.site) and not request.reads,
        request.shows(now.typed),
    )


def _forms(text: str) -> list[str]:
    encoded = [base64.b64encode(text.encode()).decode()[:-4], text.encode().hex()]
    return [*re.findall(r"\w{3,}", text), *(form for form in encoded if len(form) >= 6)]


def _pairs(query: str) -> list[Field]:
    return parse_qsl(query, keep_blank_values=True)


def _body_fields(body: str, content_type: str) -> list[Field]:
    if "x-www-form-urlencoded" in content_type and not body.startswith(("{", "[")):
        return _pairs(body)
    if content_type.startswith("multipart/"):
        parts = message_from_string(f"Content-Type: {content_type}\n\n{body}").get_payload()
        if isinstance(parts, list):
            return [
                (str(part.get_param("name", "", "content-disposition")), str(part.get_payload()))
                for part in parts
                if not isinstance(part, str)
            ]
    with suppress(ValueError, RecursionError):
        return list(_flattened("", json.loads(body)))
    return [("body", body)] if body else []


def _flattened(name: str, value: object) -> Iterator[Field]:
    if isinstance(value, dict | list) and value:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(f"{name}.{key}" if name else str(key), part)
    else:
        yield name or "body", value if isinstance(value, str) else json.dumps(value)
