"""Markdown, with the front matter and wiki links of note-taking programs."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from annie.importers.dating import date_of
from annie.importers.decoding import lines
from annie.importers.documents import MAX_TEXT_BYTES, Block, document_segments
from annie.importers.reading import Hints, Item, Source

_FRONT_MATTER = re.compile(r"\A\n*(---|\+\+\+)\n+([\w-]+ ?[:=].*?)\n\1$", re.DOTALL | re.MULTILINE)
_DATE_FIELD = re.compile(r"^(?:date|created) ?[:=](.*)", re.MULTILINE | re.IGNORECASE)
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]")
_TAG = re.compile(r"<[^<>]*>")
_BREAKS = {"softbreak": " ", "hardbreak": "\n"}


def read_markdown(source: Source, hints: Hints) -> Iterator[Item]:
    source.refuse_above(MAX_TEXT_BYTES)
    text, heading = "\n".join(lines(source, hints)), ""
    if front := _FRONT_MATTER.match(text):
        text, heading = text[front.end() :], " ".join(_DATE_FIELD.findall(front[2]))
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    dating = date_of(source, hints, heading=heading)
    yield from document_segments(_blocks(tokens), dating, source, hints)


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    opened = ""
    cells: list[str] = []
    for token in tokens:
        if token.type == "inline" and opened in ("th_open", "td_open"):
            cells.append(_plain(token))
        elif token.type == "inline":
            yield Block(_plain(token), is_heading=opened == "heading_open")
        elif token.type == "tr_close":
            yield Block(" | ".join(filter(None, cells)))
            cells = []
        elif token.type in ("fence", "code_block"):
            yield Block(token.content)
        elif token.type == "html_block":
            yield Block(html.unescape(_TAG.sub(" ", token.content)))
        opened = token.type


def _plain(inline: Token) -> str:
    parts = (
        _BREAKS.get(child.type, child.content)
        for child in inline.children or []
        if child.type != "html_inline"
    )
    return _WIKI_LINK.sub(r"\1", "".join(parts))
