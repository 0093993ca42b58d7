"""The text of a save's file. Nothing that a page says becomes markup that loads or runs."""

import re
from collections.abc import Sequence
from zoneinfo import ZoneInfo

import yaml

from annie.core.words import capital
from annie.kernel.inbox.save import Save

ORIGINALS = "files"
YOURS = "<!-- annie:yours What you write below this line is kept. -->"

_LIVE = re.compile(r"<|(?<=[!\[])\[|(?<=\])\(|`|~(?=~~)|\\")
_DEFUSED = str.maketrans("[]<>", "()()")


def escaped(text: str) -> str:
    return _LIVE.sub(lambda mark: "&lt;" if mark[0] == "<" else f"\\{mark[0]}", text)


def fenced(code: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code.removesuffix(chr(10))}\n{fence}"


def write_page(save: Save, related: Sequence[Save], zone: ZoneInfo) -> str:
    piece = save.piece
    properties = {
        "id": save.id,
        "kind": piece.kind,
        "title": piece.title.translate(_DEFUSED),
        "source": save.url or save.channel,
        "saved": save.saved_at.astimezone(zone).isoformat(timespec="seconds"),
        "state": save.state,
    }
    front = yaml.safe_dump(properties, allow_unicode=True, sort_keys=False, width=10**6)
    body = "".join(passage.shown for passage in piece.passages)
    links = [*save.known, *(other.stem for other in related)]
    byline = "\n\n(Written by a language model.)" * save.is_models_summary
    parts = [
        f"---\n{front}---",
        f"# {escaped(piece.title)}",
        save.url and f"Source: <{save.url}>",
        _original(save),
        piece.detail and f"{capital(piece.detail)}.",
        piece.trouble and f"> {piece.trouble}",
        _section("Your note", escaped(save.note)),
        _section("Summary", escaped(save.summary) + byline),
        _section("Related", "\n".join(f"- [[{link}]]" for link in links)),
        _section("Content", fenced(body, piece.language) if piece.kind == "code" else body.strip()),
        YOURS,
    ]
    return "\n\n".join(filter(None, parts))


def _original(save: Save) -> str:
    if save.is_only_words or not save.piece.suffix:
        return ""
    shows = "!" * (save.piece.kind == "image")
    return f"{shows}[The original]({ORIGINALS}/{save.id}{save.piece.suffix})"


def _section(heading: str, text: str) -> str:
    return text and f"## {heading}\n\n{text}"
