"""The text layer of a PDF."""

import io
from collections.abc import Iterator
from datetime import datetime

import regex
from pypdf import PdfReader
from pypdf.errors import FileNotDecryptedError

from annie.importers.dating import date_of
from annie.importers.documents import MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, Block, document_segments
from annie.importers.passages import paragraphs
from annie.importers.reading import Fault, Hints, Item, LeftOut, Source, TooLarge, Unreadable

MAX_PAGES = 2000
_BROKEN_WORD = regex.compile(r"(?<=\p{Ll})[-\xad]\n(?=\p{Ll})")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read_pdf(source: Source, hints: Hints) -> Iterator[Item]:
    source.refuse_above(MAX_DOCUMENT_BYTES)
    source.stream.seek(0)
    try:
        pdf = PdfReader(io.BytesIO(source.stream.read()))
        pages, created = list(_pages(pdf)), _created(pdf)
    except TooLarge:
        raise
    except FileNotDecryptedError:
        raise Unreadable("It is locked with a password. Save a copy without one.") from None
    except Exception:  # A damaged file can raise any kind of error in the library.
        raise Unreadable("It is damaged, or is not a PDF.") from None
    if None in pages and not any(pages):
        raise Unreadable("Its pages are damaged.")
    if not any(pages):
        raise Unreadable("It has no text, only pictures of pages. Run it through OCR first.")
    if blank := pages.count(""):
        yield LeftOut("pages without text", blank)
    yield from (Fault(f"Page {n} is damaged.") for n, page in enumerate(pages, 1) if page is None)
    blocks = (Block(text) for page in pages if page for text in paragraphs(page.splitlines()))
    yield from document_segments(blocks, date_of(source, hints, metadata=created), source, hints)


def _pages(pdf: PdfReader) -> Iterator[str | None]:
    """None stands for a page that cannot be read."""
    if len(pdf.pages) > MAX_PAGES:
        raise TooLarge(f"It has more than {MAX_PAGES:,} pages.")
    size = 0
    for page in pdf.pages:
        try:
            text = _BROKEN_WORD.sub("", page.extract_text().translate(_LIGATURES)).strip()
        except Exception:
            yield None
            continue
        size += len(text)
        if size > MAX_TEXT_BYTES:
            raise TooLarge(f"It holds more than {MAX_TEXT_BYTES:,} characters.")
        yield text


def _created(pdf: PdfReader) -> datetime | None:
    try:
        return pdf.metadata.creation_date if pdf.metadata else None
    except ValueError:
        return None
