"""Word documents (.docx): the paragraphs, tables and text boxes of the body."""

import io
import zipfile
from collections.abc import Iterator

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement

from annie.importers.dating import date_of
from annie.importers.documents import MAX_DOCUMENT_BYTES, Block, document_segments
from annie.importers.reading import Hints, Item, Source, TooLarge, Unreadable

MAX_UNPACKED_BYTES = 200_000_000
MAX_MARKUP_BYTES = 50_000_000
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


def read_word(source: Source, hints: Hints) -> Iterator[Item]:
    source.refuse_above(MAX_DOCUMENT_BYTES)
    source.stream.seek(0)
    content = source.stream.read()
    if content.startswith(_OLD_OR_LOCKED):
        raise Unreadable("It is an old .doc, or has a password. Save it as a plain .docx.")
    try:
        _check_size(content)
        document = docx.Document(io.BytesIO(content))
        blocks, created = list(_blocks(document)), document.core_properties.created
    except TooLarge:
        raise
    except Exception:  # A damaged file can raise any kind of error in the library.
        raise Unreadable("It is damaged, or is not a Word document.") from None
    yield from document_segments(blocks, date_of(source, hints, metadata=created), source, hints)


def _check_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = package.infolist()
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    if markup > MAX_MARKUP_BYTES or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise TooLarge(
            f"It unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB, "
            f"or {MAX_MARKUP_BYTES // 10**6} MB of markup."
        )


def _blocks(document: Document) -> Iterator[Block]:
    headings = {
        style.style_id
        for style in document.styles
        if (style.name or "").startswith(("Heading", "Title"))
    }
    body = document.element.body
    outermost = ".//w:p[not(ancestor::w:tr or ancestor::w:p)] | .//w:tr[not(ancestor::w:tr)]"
    for element in body.xpath(outermost):
        if element.tag == qn("w:p"):
            yield Block(_text(element), is_heading=element.style in headings)
        else:
            yield Block(" | ".join(filter(None, map(_text, element.xpath(".//w:p")))))
    # Text boxes float, so they come last. Word saves a second copy of each for older programs.
    unseen = "ancestor::*[local-name() = 'Fallback'] or ancestor::w:del or ancestor::w:moveFrom"
    for box in body.xpath(f".//w:txbxContent[not({unseen})]"):
        yield Block("\n".join(_text(line, boxes=1) for line in box.iter(qn("w:p"))))


def _text(paragraph: BaseOxmlElement, boxes: int = 0) -> str:
    """As it reads with tracked changes accepted; the library's own `text` misses insertions."""
    kept = "not(ancestor::w:del or ancestor::w:moveFrom)"
    runs = f".//w:r[{kept} and count(ancestor::w:txbxContent) = {boxes}]"
    return "".join(run.text for run in paragraph.xpath(runs))
