"""Markdown, with the front matter and wiki links of note-taking programs."""

import html
import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from annie.importers.dating import date_of, day_named
from annie.importers.decoding import lines
from annie.importers.documents import MAX_TEXT_BYTES, Block, document_segments
from annie.importers.reading import Hints, Item, Note, Source, TooLarge, Unreadable

MAX_NESTING = 100
# The parser holds up to two kilobytes for each line or table cell.
MAX_PARTS = 200_000
_FRONT_MATTER = re.compile(
    r"""\A\n*(---|\+\+\+)\n+(?:\#[^\n]*\n)*
    (["']?[\w-]+(?:\ [\w-]+){0,2}["']?\ ?[:=].*?)\n(?:\1|\.\.\.)$""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_JOURNAL_PAGE = re.compile(r"day: \S+\n(?>.*?^reasons: ).*^seal: .*", re.DOTALL | re.MULTILINE)
_DATE_FIELD = re.compile(r"^(?:date|created) ?[:=](.*)", re.MULTILINE | re.IGNORECASE)
_ANY_DATE_FIELD = re.compile(
    r"^(?:(?:creation[ _-]?)?date|(?:date[ _-]?)?created(?:[ _-]?at)?) ?[:=] *(\S.*)",
    re.MULTILINE | re.IGNORECASE,
)
_PART = re.compile(r"\n(?!\n)|\|")
_CLOCK = re.compile(r"[T ]\d\d?:\d\d.*")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]")
_TAG = re.compile(r"<[^<>]*>")
_UNSHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(style|script)\b.*?(?:</\1>|\Z)", re.DOTALL | re.I)
_LINE_BREAK = re.compile(r"<br\b", re.IGNORECASE)
_BREAKS = {"softbreak": " ", "hardbreak": "\n"}


def read_markdown(source: Source, hints: Hints) -> Iterator[Item]:
    source.refuse_above(MAX_TEXT_BYTES)
    text, fields = "\n".join(lines(source, hints)), ""
    if front := _FRONT_MATTER.match(text):
        text, fields = text[front.end() :], front[2]
    if _JOURNAL_PAGE.fullmatch(fields):
        raise Unreadable(
            "It is a page of Annie's journal: a copy of what she heard, and her thoughts on it."
        )
    tokens = _tokens(text)
    spelled = _ANY_DATE_FIELD.search(fields)
    day = day_named(_CLOCK.sub("", spelled[1][:100]), hints) if spelled else None
    dating = date_of(source, hints, heading=" ".join(_DATE_FIELD.findall(fields)), metadata=day)
    if spelled and dating.assumed and not day:
        yield Note(f"Its date, {spelled[1][:40]}, is unclear or to come; write it as 2024-03-02.")
    yield from document_segments(_blocks(tokens), dating, source, hints)


def _tokens(text: str) -> Iterator[Token]:
    """Each paragraph's own markup is parsed on the way out, which halves the memory."""
    if len(_PART.findall(text)) >= MAX_PARTS:
        raise TooLarge(f"It has more than {MAX_PARTS:,} lines and table cells. Split it.")
    outline = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable("table")
    links: dict[str, Any] = {}
    tokens = outline.disable("inline").parse(text, links)
    # At its limit the parser drops the rest of the file without a word.
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        raise TooLarge("Its lists or quotations are nested too deeply.")
    inline = MarkdownIt("commonmark")
    return (
        inline.parseInline(token.content, links)[0] if token.type == "inline" else token
        for token in tokens
    )


def _blocks(tokens: Iterator[Token]) -> Iterator[Block]:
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
            yield Block(html.unescape(_TAG.sub(" ", _UNSHOWN.sub(" ", token.content))))
        opened = token.type


def _plain(inline: Token) -> str:
    return _WIKI_LINK.sub(r"\1", "".join(map(_shown, inline.children or [])))


def _shown(token: Token) -> str:
    if token.type == "html_inline":
        return "\n" if _LINE_BREAK.match(token.content) else ""
    return _BREAKS.get(token.type, token.content)
