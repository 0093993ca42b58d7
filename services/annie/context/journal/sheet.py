"""A page as markdown. Any text can be read back from it, character for character."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from urllib.parse import quote, unquote

from annie.core.wire.journal import JournalTurn

_NAMELESS = "*Someone*"
# One line in which no dialect of markdown finds anything to interpret.
_PLAIN = re.compile(r"(?!\d+[.)])[^\W_][^\\*_`\[\]<>&|~#$%=^]*(?<! )")
_ACTIVE = re.compile(r"[^\w .,'-]|_|^ | $")
_ENTITY = re.compile(r"&#(\d+);")
_HEAD = re.compile(
    r"---\nday: (?P<day>\d{4}-\d\d-\d\d)\n(?:conversation: \"(?P<conversation>\S+)\"\n)?"
    r"reasons: \[(?P<reasons>[a-z, ]*)\]\n(?P<revised>revised: true\n)?"
    r"(?P<sealing>seal: \"(?P<seal>\w{8})\"\n)---\n\n# .*\n"
)
_TURN = re.compile(
    r"\n(?:\*\*(?P<speaker>[^*\n]+)\*\*|\*Someone\*), [\d:]+ <!-- (?P<id>\S+) -->\n"
    r"(?:> (?P<plain>.*)|(?P<fence>`{3,})text\n(?P<fenced>(?s:.*?))\n(?P=fence))\n"
)
_RULE = "\n---\n\n"
_ID = re.compile(r"<!-- (\S+) -->")


@dataclass(frozen=True)
class Heading:
    day: date
    conversation: str | None
    reasons: Sequence[str]
    revised: bool = False


@dataclass(frozen=True)
class Line:
    id: str
    speaker: str | None
    text: str


@dataclass(frozen=True)
class Sheet:
    heading: Heading
    lines: Sequence[Line]
    footnote: str | None


def render(
    heading: Heading, turns: Sequence[JournalTurn], footnote: str | None, zone: tzinfo
) -> bytes:
    began = turns[0].said_at.astimezone(zone)
    front = f"---\nday: {heading.day}\n"
    if heading.conversation:
        front += f'conversation: "{_token(heading.conversation)}"\n'
    front += f"reasons: [{', '.join(heading.reasons)}]\n" + "revised: true\n" * heading.revised
    body = f"---\n\n# {began:%A} {began.day} {began:%B %Y, %H:%M}\n"
    for turn in turns:
        said_at = turn.said_at.astimezone(zone)
        body += f"\n{_name(turn.speaker)}, {said_at:%H:%M:%S} <!-- {_token(turn.id)} -->\n"
        body += f"{_quoted(turn.text)}\n"
    if footnote:
        body += f"{_RULE}{footnote}\n"
    return f'{front}seal: "{_seal(front + body)}"\n{body}'.encode()


def parse(content: bytes) -> Sheet | None:
    """None unless it is as she wrote it."""
    text = content.decode(errors="replace")
    head = _HEAD.match(text)
    if not head or head["seal"] != _seal(text.replace(head["sealing"], "", 1)):
        return None
    try:
        return _read(text, head)
    except (ValueError, OverflowError):  # A day or a character that does not exist.
        return None


def _read(text: str, head: re.Match[str]) -> Sheet:
    lines, reached = [], head.end()
    while turn := _TURN.match(text, reached):
        speaker = turn["speaker"] and _ENTITY.sub(lambda one: chr(int(one[1])), turn["speaker"])
        lines.append(Line(unquote(turn["id"]), speaker, turn["plain"] or turn["fenced"]))
        reached = turn.end()
    heading = Heading(
        date.fromisoformat(head["day"]),
        head["conversation"] and unquote(head["conversation"]),
        re.findall(r"\w+", head["reasons"]),
        bool(head["revised"]),
    )
    return Sheet(heading, lines, text[reached:].removeprefix(_RULE).removesuffix("\n") or None)


def turn_ids(text: str) -> set[str]:
    """Those that a page marks, however it has been edited."""
    return set(map(unquote, _ID.findall(text)))


def _quoted(text: str) -> str:
    if text.isprintable() and _PLAIN.fullmatch(text):
        return f"> {text}"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _name(speaker: str | None) -> str:
    def escaped(found: re.Match[str]) -> str:
        is_harmless = not found[0].isascii() and found[0].isprintable()
        return found[0] if is_harmless else f"&#{ord(found[0])};"

    return f"**{_ACTIVE.sub(escaped, speaker)}**" if speaker else _NAMELESS


def _token(identifier: str) -> str:
    return quote(identifier, safe=":").replace("--", "-%2D")


def _seal(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
