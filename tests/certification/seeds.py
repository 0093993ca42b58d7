"""A small, sound file of each kind that Annie reads. All are invented."""

import io
import json
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import docx
import pypdf
from pypdf.generic import DictionaryObject as Dictionary
from pypdf.generic import NameObject as Name

from annie.context.journal.sheet import Heading, render
from annie.core.wire.fields import storable
from tests.certification.texts import MIME_MAIL
from tests.support.calendar_server import event, ics

_ZONE = (
    "BEGIN:VTIMEZONE\r\nTZID:Home\r\nBEGIN:STANDARD\r\nDTSTART:19701025T030000\r\n"
    "RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU\r\nTZOFFSETFROM:+0200\r\nTZOFFSETTO:+0100\r\n"
    "END:STANDARD\r\nEND:VTIMEZONE"
)


@cache
def files(text):
    """By name, one for each importer but audio. Each holds `text`."""
    written = {
        "WhatsApp Chat.txt": f"[13/03/2026, 09:00:01] Mira: {text}\nand more\n"
        f"[13/03/2026, 21:00:05] Noor: <Media omitted>\n[14/03/2026, 09:01:00] Noor: {text} too\n",
        "result.json": json.dumps(_telegram(text)),
        "conversations.json": json.dumps([_chatgpt(text)]),
        "omi.json": json.dumps([omi_conversation(text)]),
        "call.vtt": f"WEBVTT\n\n1\n00:00:01.000 --> 00:00:03.500\n<v Mira>{text} &amp; more\n",
        "turns.jsonl": json.dumps({"text": text, "speaker": "Mira", "said_at": "2026-03-01T09:00"}),
        "2026-03-01.md": f"---\ndate: 2026-03-01\n---\n# A\n- *{text}* [[Mira]]\n\n|a|\n|-|\n|b|",
        "diary.text": f"1 March 2026\n\nMira: {text}.\nNoor: Yes.\n",
        "diary.ics": calendar(text),
        "letter.eml": MIME_MAIL.format(text),
        "note.pdf": pdf(text),
        "note.docx": _word(text),
    }
    return {name: one if isinstance(one, bytes) else one.encode() for name, one in written.items()}


def calendar(text):
    rule = ("RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=9;BYDAY=MO,TU", "EXDATE;TZID=Home:20260303T090000")
    more = ("DURATION:PT1H", f"LOCATION:{text}", "ATTENDEE;CN=Mira;PARTSTAT=ACCEPTED:mailto:m@a.b")
    moved = "RECURRENCE-ID;TZID=Home:20260316T090000"
    return ics(
        _ZONE,
        event(text, ";TZID=Home:20260302T090000", None, *rule, *more, uid="1"),
        event(text, ":20260316T100000Z", ":20260316T110000Z", moved, "SEQUENCE:2", uid="1"),
        event("Away", ";VALUE=DATE:20260305", None, "RDATE;VALUE=DATE:20260309", uid="2"),
    )


def omi_conversation(text):
    turn = {
        "id": "s1",
        "text": text,
        "speaker": "SPEAKER_01",
        "speaker_id": 1,
        "start": 0,
        "end": 2,
    }
    return {"id": "c1", "started_at": "2026-03-01T10:15:00Z", "transcript_segments": [turn]}


def _telegram(text):
    message = {"id": 1, "type": "message", "date": "2026-03-01T09:00:00", "from": "Mira"}
    message |= {"date_unixtime": "1772355600", "from_id": "user7", "forwarded_from": None}
    message["text"] = [text, {"type": "bold", "text": " indeed"}]
    return {"name": "Mira", "type": "personal_chat", "id": 7, "messages": [message]}


def _chatgpt(text):
    message = {"id": "m", "author": {"role": "user"}, "create_time": 1772355600.5, "metadata": {}}
    message["content"] = {"content_type": "text", "parts": [text]}
    mapping = {
        "r": {"id": "r", "message": None, "parent": None, "children": ["m"]},
        "m": {"id": "m", "message": message, "parent": "r", "children": []},
    }
    return {"id": "c", "title": text, "create_time": 1, "current_node": "m", "mapping": mapping}


def pdf(text, pages=1):
    writer = pypdf.PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = Dictionary({Name(key): Name(value) for key, value in font.items()})
    for _ in range(pages):
        page, ink = writer.add_blank_page(600, 800), pypdf.generic.StreamObject()
        ink.set_data(f"BT /F 12 Tf 50 700 Td ({text}.) Tj ET".encode())
        page[Name("/Resources")] = Dictionary({Name("/Font"): Dictionary({Name("/F"): font})})
        page.replace_contents(ink)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def _word(text):
    document = docx.Document()
    document.add_paragraph(f"{text}.")
    document.save(file := io.BytesIO())
    return file.getvalue()


def as_text(content):
    """As a route hands it on."""
    return storable(content.decode(errors="replace"))


def journal_page():
    at = datetime(2026, 3, 2, tzinfo=UTC)
    turns = [
        SimpleNamespace(id="s1", speaker=who, said_at=at, text=text)
        for who, text in (("Mira *", "I got the job"), (None, "```\n# No"))
    ]
    return render(Heading(at.date(), "c 1", ["news"]), turns, "A footnote.", UTC)


def log_records():
    file = Path(__file__).parents[1] / "context/formats/1/000000000001.jsonl"
    return [line.rpartition(b',"crc"')[0] for line in file.read_bytes().splitlines()]
