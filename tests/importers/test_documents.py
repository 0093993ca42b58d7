"""Documents, subtitles and recordings. Every one here is invented."""

import io
import wave

import av
import docx
import numpy as np
import pytest
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from annie.importers import audio, pdf
from annie.importers.passages import LONGEST_PASSAGE
from annie.importers.reading import Clip, Fault, Note, TooLarge, Unreadable
from tests.support.reading import MODIFIED, items, local, segments, spoken, texts, zipped
from tests.support.sound import hiss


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


def test_markdown_is_read_as_it_looks():
    note = (
        "---\ndate: 2024-03-02\n---\n# Boiler\n\n**Hal** serviced\nit, said [[People/Ines|Ines]].\n"
        "\n- Buy a [filter][shop]\n\n[shop]: https://example.com\n"
        "\n| Part | Cost |\n|-|-|\n| Valve | 40 |\n"
    )

    assert texts("note.md", note) == [
        "Boiler\nHal serviced it, said Ines.",
        "Buy a filter",
        "Part | Cost",
        "Valve | 40",
    ]
    assert local(segments("note.md", note)[0]) == "2024-03-02 12:00:00"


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


def cues(*lines):
    return "WEBVTT\n\nNOTE invented\n\n" + "".join(
        f"{n}\n00:00:{2 * n:02}.000 --> 00:00:{2 * n + 2:02}.000\n{line}\n\n"
        for n, line in enumerate(lines)
    )


@pytest.mark.parametrize(
    "lines",
    [
        ("<v Ines>The ferry</v>", "<v.loud Ines>leaves at <b>nine</b>.", "<v Omar>Fish &amp; tea?"),
        ("Ines: The ferry", "Ines: leaves at nine.", "Omar: Fish & tea?"),
        ("[Ines]: The ferry", "leaves at nine.\n[music]", "[Omar] Fish & tea?"),
    ],
)
def test_subtitles_give_whole_sentences_with_their_speakers(lines):
    for name, content in (("a.vtt", cues(*lines)), ("a.txt", cues(*lines).replace(".000", ",000"))):
        assert spoken(name, content) == [
            ("Ines", "The ferry leaves at nine."),
            ("Omar", "Fish & tea?"),
        ]
    assert local(segments("2024-03-02 10.00.vtt", cues(*lines))[1]) == "2024-03-02 10:00:04"


def test_a_colon_in_speech_names_nobody():
    assert spoken("a.vtt", cues("Hello.", "Remember: bring a coat.", "Bye."))[1] == (
        None,
        "Remember: bring a coat.",
    )


def test_scrolling_captions_are_read_once():
    scrolling = cues("we<00:00:01.000><c> left</c>", "we left\nat<00:00:03.000><c> nine</c>")

    assert texts("a.vtt", scrolling) == ["we left at nine"]


def test_a_cue_with_broken_times_is_named():
    broken = cues("One.", "Two.").replace("00:00:02.000 -->", "soon -->")

    assert "Line 10" in items("a.vtt", broken, Fault)[0].text


def test_a_long_recording_is_cut_where_it_is_quiet(monkeypatch):
    monkeypatch.setattr(audio, "CLIP_SECONDS", 30)

    def write(file):
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, 16_000, 0, "NONE", ""))
            sound.writeframes(hiss(24) + bytes(32_000) + hiss(15))

    first, second = items("20240302_100000.wav", saved(write), Clip)

    assert 24 < (first.ended - first.began).total_seconds() < 25
    assert second.began == first.ended
    assert (second.ended - first.began).total_seconds() == pytest.approx(40)


def test_a_word_that_a_pdf_breaks_across_lines_is_joined():
    assert texts("lease.pdf", pdf_of("The de-) Tj 0 -14 Td (posit is due.")) == [
        "The deposit is due."
    ]


def test_a_stray_nul_in_markdown_loses_no_words():
    assert texts("note.md", "Buy a\0 filter\n") == ["Buy a filter"]


SRT = """\
1
00:00:01,000 --> 00:00:02,000
Which room
is it?

2
00:00:03,000 --> 00:00:04,000
42

"""


@pytest.mark.parametrize(
    "saved_as",
    [
        SRT,
        SRT.replace("\n", "\n\n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("room\n", "room\n\n"),
        f"0\n00:00:00,000 --> 00:00:01,000\n\n{SRT}",
        f"WEBVTT\n\n00:00.000 --> 00:01.000\n\nNOTE empty\n\nfirst cue{SRT[1:]}",
    ],
    ids=["clean", "double-spaced", "no-blanks", "stray-blank", "empty-cue", "empty-then-note"],
)
def test_blank_lines_lose_no_words_and_cue_numbers_are_not_spoken(saved_as):
    assert texts("a.srt", saved_as) == ["Which room is it?", "42"]


def test_a_sound_in_brackets_names_nobody():
    film = cues("Hello.", "[LAUGHS] Funny.", "[Music] So.", "[Music] Then.", "Bye.")

    assert {speaker for speaker, _ in spoken("a.vtt", film)} == {None}


@pytest.mark.parametrize("name", ["Noor Haddad: ", "<v Noor Haddad>"])
def test_where_each_cue_is_named_one_that_is_not_is_nobodys(name):
    meeting = cues(f"{name}Hello.", f"{name}Who joined?", "I am moving to Lisbon.")

    assert [s.is_owner for s in segments("a.vtt", meeting)] == [True, True, None]


def outline(depth):
    return "".join(f"{'  ' * level}- Level {level}\n" for level in range(depth)) + "\nThe end."


def test_a_deep_outline_is_read_to_its_end_or_refused():
    assert texts("n.md", outline(12))[-2:] == ["Level 11", "The end."]
    with pytest.raises(TooLarge, match="nested"):
        texts("n.md", outline(60))


def test_html_in_markdown_is_read_as_it_looks():
    note = "Milk<br>Eggs\n\n<style>p { color: red }</style>\n\n<!-- a > b -->"

    assert texts("n.md", note) == ["Milk\nEggs"]


@pytest.mark.parametrize(
    ("fields", "when"),
    [
        ("date: 2024-03-02T23:30:00.000Z", "2024-03-03 05:00:00"),
        ("date: 2024-03-02 09:30:00 -0500", "2024-03-02 20:00:00"),
        ("# Mine\ndate created: Saturday, March 2nd 2024, 9:30 am", "2024-03-02 12:00:00"),
        ('date: "2024-3-2"', "2024-03-02 12:00:00"),
        ("date: 13/03/2024", "2024-03-13 12:00:00"),
        ("date: 02/03/2024", "2025-06-01 10:00:00"),
    ],
)
def test_front_matter_dates_a_note_or_is_named_as_unclear(fields, when):
    note = f"---\n{fields}\n---\nHello"

    assert [(s.text, local(s)) for s in segments("n.md", note)] == [("Hello", when)]
    assert ("unclear" in str(items("n.md", note, Note))) == ("02/03" in fields)


def test_a_diarys_headings_date_its_entries():
    diary = "# 2024-03-02\nRan.\n\nSwam.\n## 5 March 2024\nRested.\n## Plans for 2024-04-01\nSail."

    assert [local(s)[:10] for s in segments("d.md", diary)] == [
        *["2024-03-02"] * 2,
        *["2024-03-05"] * 2,
    ]
    assert {local(s)[:10] for s in segments("d.md", diary, date="2020-01-01")} == {"2020-01-01"}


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


def mp3(rate):
    def write(file):
        with av.open(file, "w", format="mp3") as container:
            container.metadata["title"] = "Cafe"
            stream = container.add_stream("mp3", rate=rate, layout="mono")
            frame = av.AudioFrame.from_ndarray(np.zeros((1, 2 * rate), "<i2"), "s16", "mono")
            frame.rate = rate
            container.mux(stream.encode(frame) + stream.encode(None))

    return saved(write)


def test_a_recording_is_heard_past_damage_and_whatever_its_tags():
    joined = (mp3(16_000) + mp3(22_050)).replace(b"Cafe", b"Caf\xe9")

    (clip,) = items("a.mp3", joined, Clip)

    assert (clip.ended - clip.began).total_seconds() == pytest.approx(4, abs=0.3)


def test_a_recording_with_no_date_ends_when_its_file_was_last_changed():
    assert local(segments("a.vtt", cues("One.", "Two."))[0]) == "2025-06-01 09:59:56"
    assert items("a.mp3", mp3(16_000), Clip)[0].ended == MODIFIED
