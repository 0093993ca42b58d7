"""A model's Markdown as plain text with Telegram's entities, so that nothing needs escaping."""

from dataclasses import dataclass, field
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

Entity = dict[str, Any]

# Lists, quotes, tables and HTML are left as they were written: Telegram has no better form.
_MARKDOWN = MarkdownIt("zero").enable(
    ["fence", "heading", "emphasis", "strikethrough", "backticks", "link"]
)
_STYLES = {"em": "italic", "strong": "bold", "s": "strikethrough"}


def units(text: str) -> int:
    """Telegram measures in UTF-16, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def rendered(markdown: str) -> tuple[str, list[Entity]]:
    page, last_line = _Page(), 0
    for token in _MARKDOWN.parse(markdown):
        if token.map and token.level == 0:
            page.write(("\n" if token.map[0] == last_line else "\n\n") * bool(page.length))
            last_line = token.map[1]
        if token.type == "fence":
            language = {"language": token.info.split()[0]} if token.info.strip() else {}
            page.write(token.content.rstrip("\n"), type="pre", **language)
        elif token.type == "heading_open":
            page.open("bold")
        elif token.type == "heading_close":
            page.close()
        for child in token.children or []:
            _write_inline(page, child)
    text = "".join(page.pieces)
    if not text.strip():
        return markdown, []
    return text, sorted(page.entities, key=lambda entity: entity["offset"])


@dataclass
class _Page:
    pieces: list[str] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    length: int = 0
    _opened: list[tuple[int, str | None, str]] = field(default_factory=list)

    def write(self, text: str, **entity: str) -> None:
        if text:
            self.pieces.append(text)
            if entity:
                self.entities.append({**entity, "offset": self.length, "length": units(text)})
            self.length += units(text)

    def open(self, style: str | None, ending: str = "") -> None:
        self._opened.append((self.length, style, ending))

    def close(self) -> None:
        start, style, ending = self._opened.pop()
        if style and self.length > start:
            self.entities.append({"type": style, "offset": start, "length": self.length - start})
        self.write(ending)


def _write_inline(page: _Page, token: Token) -> None:
    is_in_word = bool(page.pieces) and page.pieces[-1][-1].isalnum()
    if token.type == "code_inline":
        page.write(token.content, type="code")
    elif token.type == "link_open":
        # In full view: a page that the model read may have told it to disguise an address.
        page.open(None, f" ({token.attrs['href']})" * bool(token.attrs["href"]))
    elif token.nesting == 1 and (is_in_word or token.markup == "__"):
        page.write(token.markup)  # As in 2*3*4 and __init__.
        page.open(None, token.markup)
    elif token.nesting == 1:
        page.open(_STYLES[token.tag])
    elif token.nesting == -1:
        page.close()
    else:
        page.write(token.content)
