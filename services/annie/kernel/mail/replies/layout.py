"""Taking a mail's text apart into greeting, body, sign-off, name and signature."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from annie.core.words import folded_words

OPENER = (
    r"hi there|hello there|hey there|hi|hiya|hello|hey|dear|dearest|greetings|namaste|yo"
    r"|(?:good )?(?:morning|afternoon|evening)|hallo|moin|liebe[rs]?|guten (?:tag|morgen)"
    r"|sehr geehrte[rs]?|bonjour|salut|cher|chère|hola|estimad[oa]|querid[oa]|ciao|olá|hej|hoi"
)
SIGN_OFF = (
    r"(?:with )?(?:(?:very )?(?:best|kind|kindest|warm|warmest) )?(?:regards|wishes)"
    r"|(?:all the |my )?(?:very )?best|cheers|ta|warmly|take care|br|rgds|thx|respectfully"
    r"|(?:many |with )?thanks(?: again| a lot| so much| (?:and|&) regards)?|thank you"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|(?:sincerely )?yours|cordially"
    r"|(?:lots of |much |with |all my )?love|hugs|(?:talk|speak|chat|see you) soon"
    r"|(?:viele|liebe|beste|mit freundlichen) gr(?:ü|ue)(?:ß|ss)en?|cordialement|saludos|un abrazo"
)

_GREETING = re.compile(rf"(?:{OPENER})\b(?:,? [^\s,!:?]+){{0,5}}? ?(?:[,!:]|$)", re.I)
_BARE_NAME = re.compile(r"(?:[^\W\d_][\w.'’-]*+ ?){1,3}[,:]")
_CLOSING = re.compile(rf"((?:{SIGN_OFF})(?:[,.!]|$))(?: +(\S+(?: \S+)?))?", re.I)
_OWN_CLOSING = re.compile(r"(?:[^\s,]++ ?){1,5},")
_ADDED = re.compile(r"p\.? ?s\b|sent from (?:my|outlook|mail)\b|get outlook for\b", re.I)
_LONGEST_ENDING = 16
_LONGEST_LINE = 60


@dataclass(frozen=True)
class Layout:
    greeting: str
    body: str
    sign_off: str
    name: str
    signature: str


def take_apart(text: str, own_names: Collection[str]) -> Layout:
    """`own_names` are the folded words of the writer's name."""
    lines = [line.rstrip() for line in text.strip().splitlines()] or [""]
    greeting = _greeting(lines[0], is_alone=len(lines) > 1)
    lines[0] = lines[0][len(greeting) :].strip()
    del lines[next((n for n, line in enumerate(lines) if n and _ADDED.match(line)), len(lines)) :]
    dashes = lines.index("--") if "--" in lines else len(lines)
    lines, block = lines[:dashes], lines[dashes + 1 :]
    start, sign_off, name, after = _ending(lines, own_names)
    signature = "\n".join([*lines[after:], *["-- "] * bool(block), *block]).strip("\n")
    return Layout(greeting, "\n".join(lines[:start]).strip(), sign_off, name, signature)


def _greeting(line: str, is_alone: bool) -> str:
    if found := _GREETING.match(line[: 2 * _LONGEST_LINE]):
        whole = is_alone and len(line.split()) <= 5 and line.endswith(",")
        return line if whole else found[0] if is_alone or found[0] != line else ""
    is_name = is_alone and len(line) < _LONGEST_LINE and _BARE_NAME.fullmatch(line)
    return line if is_name and not _CLOSING.fullmatch(line) else ""


def _ending(lines: list[str], own_names: Collection[str]) -> tuple[int, str, str, int]:
    """Where the body stops, the sign-off, the name, and where the signature starts."""
    first = next((n for n, line in enumerate(lines) if line), 0) + 1
    places = [n for n in range(first, len(lines)) if 0 < len(lines[n]) < _LONGEST_LINE]
    places = [n for n in places if n >= len(lines) - _LONGEST_ENDING]
    for place in reversed(places):
        line = lines[place].strip()
        below = next((n for n in range(place + 1, len(lines)) if lines[n]), None)
        name = "" if below is None else lines[below].strip()
        closing = _CLOSING.fullmatch(line)
        if closing and closing[2] and is_signed(closing[2], own_names):
            return place, closing[1], closing[2], place + 1
        is_known = closing and not closing[2]
        if is_known and below is None:
            return place, line, "", len(lines)
        is_named = is_signed(name, own_names) or (is_known and _could_be_name(name))
        if below and is_named and (is_known or _OWN_CLOSING.fullmatch(line)):
            return place, line, name, below + 1
    signed = next((n for n in places if is_signed(lines[n], own_names)), None)
    if signed is None:
        return len(lines), "", "", len(lines)
    return signed, "", lines[signed].strip(), signed + 1


def is_signed(line: str, own_names: Collection[str]) -> bool:
    """As "Noor", "N", "— NH" and "Dr Noor Haddad" are."""
    said = [word for word in folded_words(line) if set(word) - set("xo") or word in own_names]
    initials = "".join(name[0] for name in own_names)
    is_initial = len(said) == 1 and initials.startswith(said[0])
    return is_initial or (
        0 < len(said) <= 4 and sum(w not in own_names for w in said) * 2 <= len(said)
    )


def _could_be_name(line: str) -> bool:
    return len(line.split()) <= 4 and not line.endswith((".", "?", "!", ","))
