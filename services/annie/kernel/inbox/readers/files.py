"""A file, known by its first bytes and its name. One that cannot be read is still kept."""

import io
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from zoneinfo import ZoneInfo

import webencodings

from annie.core.wire.imports import Format, ImportOptions
from annie.core.wire.segments import NewSegment
from annie.core.words import counted
from annie.importers.formats import FORMAT_OF_SUFFIX, read
from annie.importers.reading import Fault, Hints, Source, Unreadable
from annie.kernel.inbox.readers.passages import one_line, piece_of, prose, reading_time
from annie.kernel.inbox.readers.text import LANGUAGE_OF, read_code, read_text
from annie.kernel.inbox.readers.webpage import MOST_PAGE_BYTES, read_webpage
from annie.kernel.inbox.save import Piece

_FIRST_BYTES = {
    ".pdf": rb"(?:\xef\xbb\xbf)?\s*%PDF-",
    ".jpg": rb"\xff\xd8\xff",
    ".png": rb"\x89PNG",
    ".gif": rb"GIF8[79]a",
    ".webp": rb"RIFF....WEBP",
    ".heic": rb"....ftyphei[cx]",
    ".avif": rb"....ftypavif",
    ".html": rb"(?i)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)",
}
_IMAGES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".heic", ".avif", ".bmp", ".tif", ".tiff")
FILMS = (".mp4", ".m4v", ".mov", ".mkv", ".webm")
_DOCUMENTS: dict[Format, str] = {"pdf": "PDF", "word": "Word document"}
_LONGEST_FIRST_LINE = 100


def suffix_of(name: str, content: bytes) -> str:
    found = (one for one, start in _FIRST_BYTES.items() if re.match(start, content[:500], re.S))
    given = PurePosixPath(name).suffix.lower()
    return next(found, given if re.fullmatch(r"\.[a-z0-9]{1,8}", given) else ".file")


def is_sound(suffix: str) -> bool:
    return FORMAT_OF_SUFFIX.get(suffix) == "audio"


def read_file(name: str, content: bytes, caption: str = "", charset: str | None = None) -> Piece:
    suffix, name = suffix_of(name, content), one_line(name)
    if suffix in _IMAGES:
        piece = _image(name, content, caption)
    elif is_sound(suffix):
        piece = Piece(kind="podcast", title=name, noun="recording", unheard_from=0)
    elif suffix in FILMS:
        piece = Piece(kind="video", title=name, unheard_from=0)
    elif suffix in (".html", ".htm"):
        piece = read_webpage(content[:MOST_PAGE_BYTES], "", name, charset)
    elif (format := FORMAT_OF_SUFFIX.get(suffix)) in _DOCUMENTS:
        piece = _document(name, content, format)
    else:
        piece = _text(name, content, suffix, charset)
    kind = "file" if piece.kind == "link" else piece.kind
    return piece.but(kind=kind, suffix=suffix, title=piece.title or name)


def _image(name: str, content: bytes, caption: str) -> Piece:
    from PIL import Image

    detail = ""
    with suppress(Exception), Image.open(io.BytesIO(content)) as image:  # HEIC is not known to it.
        detail = f"{image.width} by {image.height} pixels"
    return Piece(kind="image", title=one_line(caption) or name, noun="picture", detail=detail)


def _document(name: str, content: bytes, format: Format) -> Piece:
    noun = _DOCUMENTS[format]
    hints = Hints("", ZoneInfo("UTC"), datetime.fromtimestamp(0, UTC), ImportOptions())
    try:
        items = list(read(Source(name, io.BytesIO(content), len(content)), format, hints))
    except Unreadable as why:
        return Piece(kind="document", title=name, noun=noun, trouble=str(why))
    texts = [item.text for item in items if isinstance(item, NewSegment)]
    passages = [passage for text in texts for passage in prose(text)]
    trouble = next((item.text for item in items if isinstance(item, Fault)), None)
    title, detail = _of_a_pdf(content) if format == "pdf" else ("", reading_time(passages))
    first_line = texts[0].partition("\n")[0] if texts else ""
    if not title and len(first_line) <= _LONGEST_FIRST_LINE and len(first_line.split()) > 1:
        title = first_line
    trouble = trouble if texts else "I found no text in it."
    return piece_of("document", title, passages, noun=noun, detail=detail, trouble=trouble)


def _of_a_pdf(content: bytes) -> tuple[str, str]:
    """Its title, unless that is only what the program that made it put there; and its length."""
    from pypdf import PdfReader

    pdf, title = PdfReader(io.BytesIO(content)), ""
    with suppress(Exception):  # Damaged metadata can raise any kind of error in the library.
        title = str((pdf.metadata and pdf.metadata.title) or "")
    is_made_up = re.search(r"^(?:untitled|microsoft word)|\.\w{3,4}$", title, re.IGNORECASE)
    return "" if is_made_up else title, counted(len(pdf.pages), "page")


def _text(name: str, content: bytes, suffix: str, charset: str | None) -> Piece:
    encoding = webencodings.lookup(charset or "") or webencodings.UTF8
    try:
        text = webencodings.decode(content, encoding, errors="strict")[0][:MOST_PAGE_BYTES]
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or not text.strip():
        trouble = "It is neither UTF-8 text nor another kind of file that I can read."
        return Piece(kind="file", title=name, trouble=trouble)
    if language := LANGUAGE_OF.get(suffix[1:]):
        return read_code(text, language, name)
    return read_text(text, name)
