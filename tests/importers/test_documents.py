"""Text, PDF and Word documents. Every one here is invented."""

import io

import docx
import pytest
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from annie.importers import pdf
from annie.importers.passages import LONGEST_PASSAGE
from annie.importers.reading import Fault, Note, TooLarge, Unreadable
from tests.support.reading import items, local, segments, texts, zipped


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def named(**entries):
    return DictionaryObject(
        {NameObject(f"/{k}"): NameObject(v) if type(v) is str else v for k, v in entries.items()}
    )


def pdf_of(*pages, password=None):
    writer = PdfWriter()
    writer.add_metadata({"/CreationDate": "D:20240302100000Z"})
    for text in pages:
        page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        font = named(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
        page[NameObject("/Resources")] = named(Font=named(F=font))
        content.set_data(f"BT /F 12 Tf 50 700 Td ({text}) Tj ET".encode())
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    return saved(writer.write)


def test_wrapped_lines_are_joined_and_long_text_is_cut_between_sentences():
    assert texts("n.txt", "We stayed by\nthe harbour.\n\nMilk\nEggs") == [
        "We stayed by the harbour.",
        "Milk\nEggs",
    ]
    long = " ".join(f"Sentence {number} is here." for number in range(200))
    pieces = texts("n.txt", long)
    assert " ".join(pieces) == long
    assert all(len(piece) <= LONGEST_PASSAGE and piece.endswith(".") for piece in pieces)
    assert "".join(texts("n.txt", "字" * 30_000)) == "字" * 30_000


@pytest.mark.parametrize(
    ("name", "when"),
    [
        ("2024-03-02.txt", "2024-03-02 12:00:00"),
        ("Note 2024-03-02 at 9.15.30 PM.txt", "2024-03-02 21:15:30"),
        ("GMT20240302-093000_Recording.txt", "2024-03-02 15:00:00"),
        ("Note 2024-03-02 at 9.15.30 pm.txt", "2024-03-02 21:15:30"),
        ("20240302T093000Z.txt", "2024-03-02 15:00:00"),
        ("invoice due 2026-09-01.txt", "2025-06-01 10:00:00"),
        ("invoice 20249999.txt", "2025-06-01 10:00:00"),
    ],
)
def test_a_document_is_dated_by_its_name_or_its_last_change(name, when):
    assert local(segments(name, "Hello")[0]) == when
    assert bool(items(name, "Hello", Note)) == name.startswith("invoice")
    assert local(segments(name, "Hello", date="2020-01-01T08:00")[0]) == "2020-01-01 08:00:00"


def test_a_renamed_copy_repeats_but_another_days_note_does_not():
    def id_in(name):
        return segments(name, "Went for a run.")[0].id

    assert id_in("notes.txt") == id_in("notes (1).txt")
    assert id_in("2024-03-02.txt") != id_in("2024-03-03.txt")


def test_a_document_is_the_owners_only_if_they_say_so():
    assert [segments("d.txt", "I ran.", mine=m)[0].is_owner for m in (False, True)] == [None, True]


@pytest.mark.parametrize("password", [None, ""])
def test_a_pdf_gives_its_text_and_its_date(password):
    (segment,) = segments("lease.pdf", pdf_of("The rent is 900.", "", password=password))

    assert (segment.text, local(segment)) == ("The rent is 900.", "2024-03-02 15:30:00")


def test_word_gives_paragraphs_tables_and_tracked_insertions():
    document = docx.Document()
    document.add_heading("Lease")
    paragraph = document.add_paragraph("The rent is ")
    for change, text in (("w:del", "800"), ("w:ins", "900")):
        tracked = OxmlElement(change)
        tracked.append(paragraph.add_run(text)._r)
        paragraph._p.append(tracked)
    deposit, amount = document.add_table(1, 2).rows[0].cells
    deposit.text, amount.text = "Deposit", "1800"

    assert texts("l.docx", saved(document.save)) == ["Lease\nThe rent is 900", "Deposit | 1800"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf_of(""), "OCR"),
        ("locked.pdf", pdf_of("Hello", password="secret"), "password"),
        ("cut.pdf", pdf_of("Hello")[:200], "damaged"),
        ("old.doc", b"\xd0\xcf\x11\xe0 and so on", r"plain \.docx"),
        ("other.docx", zipped({"a.txt": "a"}), "not a Word document"),
        ("words.srt", "Only words", "no cue times"),
        ("words.mp3", "Only words", "not audio"),
        ("bare.txt", "Hello there".encode("utf-16le"), "--encoding utf-16le"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(Unreadable, match=cause):
        items(name, content)


def test_documents_past_a_limit_are_refused(monkeypatch):
    with pytest.raises(TooLarge, match="lines"):
        items("long.md", "- a\n" * 200_001)
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    with pytest.raises(TooLarge, match="pages"):
        items("long.pdf", pdf_of("One", "Two"))
    with pytest.raises(TooLarge, match="unpacks"):
        items("packed.docx", zipped({"word/document.xml": bytes(51_000_000)}))


def test_a_word_that_a_pdf_breaks_across_lines_is_joined():
    assert texts("lease.pdf", pdf_of("The de-) Tj 0 -14 Td (posit is due.")) == [
        "The deposit is due."
    ]


def test_a_text_box_in_word_is_read_once():
    box = "<w:txbxContent><w:p><w:r><w:t>Gate code 1234</w:t></w:r></w:p></w:txbxContent>"
    document = docx.Document()
    both = f'<w:r {nsdecls("w")} xmlns:mc="mc"><mc:Choice>{box}</mc:Choice>'
    document.add_paragraph("Lease")._p.append(
        parse_xml(f"{both}<mc:Fallback>{box}</mc:Fallback></w:r>")
    )

    assert texts("l.docx", saved(document.save)) == ["Lease", "Gate code 1234"]


def test_a_damaged_page_costs_only_itself():
    content = pdf_of("One.", "Two.) Tj <zz> (")

    assert texts("l.pdf", content) == ["One."]
    assert items("l.pdf", content, Fault) == [Fault("Page 2 is damaged.")]
