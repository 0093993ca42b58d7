"""Links that open a ready message in the owner's own apps. Making one sends nothing."""

import re
from typing import Literal
from urllib.parse import quote

App = Literal["whatsapp", "mail"]

_EMAIL = re.compile(r"[^\s@,;<>]+@[\w-]+(?:\.[\w-]+)+")
_PHONE = re.compile(r"\+?\(?\d[\d\s().-]{5,}\d")


def is_address(to: str) -> bool:
    return bool(_EMAIL.fullmatch(to) or _PHONE.fullmatch(to))


def ready_links(to: str, text: str, app: App | None = None) -> str:
    """One for each app that could reach `to`. With no address, the app asks for one."""
    email = to if _EMAIL.fullmatch(to) else ""
    is_phone = _PHONE.fullmatch(to)
    # WhatsApp needs the country's code, and would take a local number for a foreign one.
    is_international = is_phone and to.startswith(("+", "00"))
    number = re.sub(r"\D", "", to.replace("(0)", "")).lstrip("0") if is_international else ""
    body = quote("\r\n".join(text.splitlines()), safe="")
    links = {
        "whatsapp": f"WhatsApp: https://wa.me/{number}?text={quote(text, safe='')}",
        "mail": f"Mail: mailto:{quote(email, safe='@')}?body={body}",
    }
    app = app or ("mail" if email else "whatsapp" if is_phone else None)
    return links[app] if app else "\n\n".join(links.values())
