"""Each limit: its page in docs/, that page's words with the figure in braces, and its probe."""
# ruff: noqa: E501 - one limit a line

from datetime import timedelta
from typing import Any

import limits_readers as r
from limits_readers import NOW, Probe, event_of, fits, imports, padded, prose, takes
from limits_routes import FORM, Home, form_of, silence, wav_of

from annie.kernel.inbox.readers.text import read_text
from annie.kernel.tools.pictures.subjects import Chart, Drawing, Table
from annie.kernel.tools.python import Code
from annie.telegram.parts import split_message

Limit = tuple[str, str, Probe]


def _chart(kind: str, points: int, series: int = 1) -> dict[str, Any]:
    rows = {"values": [[1] * points] * series, "series": ["s"] * series}
    return {"kind": kind, "labels": ["a"] * points, **rows}


def _span(days: int) -> dict[str, str]:
    return {"since": f"{NOW:%F}", "until": f"{NOW + timedelta(days):%F}"}


def _guests(count: int) -> str:
    return "\r\n".join(f"ATTENDEE:mailto:p{number}@a.example" for number in range(count))


# fmt: off
READERS: list[Limit] = [
    ("import", "{1,000,000} characters a line", imports("a.text", lambda n: "a" * n)),
    ("import", "{5,000,000} characters a value", imports("a.json", r.json_value)),
    ("import", "{4,300} digits in a row", imports("a.json", lambda n: r.json_value(0).replace('""', "9" * n))),
    ("import", "{4,096} in the path of keys", imports("a.json", r.json_path)),
    ("import", "Text, Markdown, subtitles | {20 MB}", imports("a.text", prose)),
    ("import", "Markdown, subtitles | {20 MB}", imports("a.md", prose)),
    ("import", "subtitles | {20 MB}", imports("a.vtt", r.subtitles)),
    ("import", "{200,000} lines and table cells", imports("a.md", lambda n: "- a\n" * n)),
    ("import", "lists {48} deep", imports("a.md", lambda n: "- " * n + "a")),
    ("import", "PDF | {100 MB}", imports("a.pdf", lambda n: r.pdf("Hello").ljust(n, b"\n"))),
    ("import", "{2,000} pages", imports("a.pdf", lambda n: r.pdf("Hello", n))),
    ("import", "Calendar | {25 MB}", imports("a.ics", r.large_calendar)),
    ("import", "Word | {100 MB}", imports("a.docx", r.word_file)),
    ("import", "unpacked, {200 MB}", imports("a.docx", r.word_unpacked)),
    ("import", "{50 MB} markup", imports("a.docx", r.word_markup)),
    ("import", "{100,000} files", imports("a.zip", lambda n: r.zipped({f"{i}.txt": b"" for i in range(n)}, 0))),
    ("import", "unpack to {4 GB}", imports("a.zip", lambda n: r.zip_that_unpacks_to(n, 30 * 10**6))),
    ("import", "{200} times the zip's", imports("a.zip", lambda n: r.zip_that_unpacks_to(n * 10**6, 10**6))),
    ("calendar", "entries of {2 MB} each", r.calendar_entry),
    ("calendar", "{200} characters of title", lambda n: len(event_of(f"SUMMARY:{'a' * n}").title) == n),
    ("calendar", "{200} characters of title and of place", lambda n: len(event_of(f"LOCATION:{'a' * n}").place) == n),
    ("calendar", "{1,000} of notes", lambda n: len(event_of(f"DESCRIPTION:{'a' * n}").notes) == n),
    ("calendar", "{50} guests", lambda n: len(event_of(_guests(n)).attendees) == n),
    ("mail", "Of a message | {20,000} characters", r.mail_text),
    ("mail", "at most {300 kB} of each", r.mail_part),
    ("mail", "each of {5} text parts", r.mail_parts),
    ("mail-replies", "{50} recipients", takes(r.recipients)),
    ("accounts", "up to {50} accounts", takes(r.accounts)),
    ("feeds", "the newest {60} whole entries", lambda n: len(r.feed(n, 9)) == n),
    ("feeds", "keeps {1,000} characters", lambda n: len(r.feed(1, n)[0].text) == n),
    ("skills", "up to {100,000} bytes", takes(r.skill)),
    ("identity", "over {4,000} bytes", r.identity),
    ("inbox", "{500,000} characters or", lambda n: not read_text(f"{'a' * 500}\n\n" * (n // 500) + "b" * (n % 500), "T").trouble),
    ("inbox", "{3,000} passages", lambda n: not read_text("It rains.\n\n" * n, "T").trouble),
    ("pictures", "Code | {20,000} characters", fits(Code, lambda n: {"code": "1" * n})),
    ("pictures", "{30} rows", fits(Table, lambda n: {"rows": [["Heading"], *[["a"]] * n]})),
    ("pictures", "{6} columns", fits(Table, lambda n: {"rows": [["a"] * n] * 2})),
    ("pictures", "{200} characters a cell", fits(Table, lambda n: {"rows": [["a" * n]] * 2})),
    ("pictures", "{4} series", fits(Chart, lambda n: _chart("line", 2, n))),
    ("pictures", "{32} bars", fits(Chart, lambda n: _chart("bar", n))),
    ("pictures", "{400} points", fits(Chart, lambda n: _chart("line", n))),
    ("pictures", "{10} slices", fits(Chart, lambda n: _chart("pie", n))),
    ("pictures", "`svg` | {20,000} characters", fits(Drawing, lambda n: {"svg": "a" * n})),
    ("telegram", "longer than {4,096} UTF-16", lambda n: len(split_message("😀" + "a" * (n - 2))) == 1),
]


def served(home: Home) -> list[Limit]:
    sends, body, omi, said = home.sends, home.body, home.omi, {"text": "Yes."}
    segments, inbox, chat = "context/v1/segments", "kernel/v1/inbox", "kernel/v1/chat"
    transcribe, perception = "voice/v1/audio/transcriptions", {"kind": "article", "source": "a", "title": "a"}
    return [
        ("api", "Body | {1 MB}", body(chat, {"message": "Hello"})),
        ("api", "{8 MB} for segments", body(segments, {"segments": [said]})),
        ("api", "{8 MB} for segments, Omi's audio", sends(f"{omi}/audio?sample_rate=48000", content=bytes)),
        ("api", "{8 MB} for segments, Omi's audio and Omi's conversations", body(f"{omi}/conversation", {"id": "c"})),
        ("speech", "{25 MB} with the rest of the form", sends(transcribe, content=form_of, headers=lambda _: FORM)),
        ("api", "Audio file | {60} minutes", sends(transcribe, files=lambda n: {"file": silence(60 * n)})),
        ("api", "{1,000} segments", sends(segments, json=lambda n: {"segments": [said] * n})),
        ("api", "{1,000} segments or live fragments", sends(f"{omi}/transcript", json=lambda n: [said] * n)),
        ("api", "Text of a segment, message or query | {20,000}", sends(segments, json=lambda n: {"segments": [{"text": prose(n)}]})),
        ("api", "message or query | {20,000}", sends(chat, json=lambda n: {"message": prose(n)})),
        ("api", "query | {20,000}", sends("context/v1/search", json=lambda n: {"q": prose(n)})),
        ("api", "Ids and names | {200}", sends(segments, json=lambda n: {"segments": [said | {"id": "a" * n}]})),
        ("api", "names | {200}", sends(segments, json=lambda n: {"segments": [said | {"speaker": "a" * n}]})),
        ("api", "{150} for Omi's ids", sends(f"{omi}/conversation", json=lambda n: {"id": "a" * n})),
        ("api", "Page | {1,000} items", sends(segments, "GET", params=lambda n: {"limit": n})),
        ("api", "files up to {200} more", sends("context/v1/perceptions", json=lambda n: {"perceptions": [perception] * n})),
        ("api", "from 1900 to {2199}", sends(segments, "GET", params=lambda n: {"since": f"{n}-12-31"})),
        ("knowledge", "up to {20,000} characters", sends("context/v1/profile", "PUT", json=lambda n: {"text": prose(n)})),
        ("thoughts", "at most {1,000} characters", sends("context/v1/thoughts", json=lambda n: {"text": prose(n), "written_by": "code"})),
        ("mood", "{92} at most", sends("context/v1/mood/days", "GET", params=_span)),
        ("tasks", "`kind: trigger` | {3}", home.queue("HIGH")),
        ("tasks", "and `saved` | {5}", home.queue("NORMAL")),
        ("tasks", "`kind: routine` | {3}", home.queue("LOW")),
        ("tasks", "`kind: musing` | {5}", home.queue("BACKGROUND")),
        ("tasks", "reads up to {2 MB}", lambda n: "END" in home.tool("fetch_webpage", url=home.page(padded("<p>Hi</p><!--", "--><p>The END", n)))),
        ("tasks", "returns up to {20,000} characters", lambda n: "END" in home.tool("fetch_webpage", url=home.page(padded("", "END", n), "text/plain"))),
        ("pictures", "The first {4,000} characters", lambda n: "Cut at" not in home.tool("execute_python", code=f"print('a' * {n}, end='')")),
        ("models", "standing rules: up to {20}", home.rules),
        ("models", "of {300} characters each", lambda n: home.rules(1, n)),
        ("skills", "{500} are read", home.skills),
        ("calendar", "A download | {25 MB}", home.large_subscription),
        ("calendar", "{5} redirects", lambda n: home.subscribes(r.calendar("SUMMARY:Tea"), n)),
        ("talk", "up to {4,096} characters", sends("voice/v1/audio/speech", json=lambda n: {"input": "Hello".ljust(n)})),
        ("talk", "{8,000} bytes a frame", home.frames("v1/talk", lambda n: [bytes(n + n % 2)])),
        ("pendant", "frames of up to {1 MB}", home.frames("omi/stt", lambda n: [bytes(n)])),
        ("pendant", "from {4} phones at most", home.phones),
        ("pendant", "up to {8 MB} and 5 minutes", sends("voice/inference", content=wav_of)),
        ("pendant", "up to 8 MB and {5} minutes", sends("voice/inference", content=lambda n: silence(60 * n))),
        ("inbox", "{2,000} for a note", sends(inbox, json=lambda n: {"text": "Tea", "note": prose(n)})),
        ("inbox", "{2,000} for a note or a link", sends(inbox, json=lambda n: {"url": f"{home.site.url}/".ljust(n, "a")})),
        ("inbox", "File | {50 MB}", sends(f"{inbox}/files", files=lambda n: {"file": ("a.pdf", r.pdf("Hello").ljust(n, b"\n"))})),
        ("inbox", "The first {5 MB} of a page", lambda n: "END" in home.saved(url=home.page(padded(f"<p>{prose(400)}</p><!--", "--><p>This is the END", n)))),
        ("inbox", "Text | {200,000} characters", sends(inbox, json=lambda n: {"text": prose(n)})),
        ("import", "Upload | {2 GB}", home.upload),
        ("calendar", "{50,000} entries", lambda n: home.subscribes(r.calendar(*["SUMMARY:Tea"] * n))),
        ("api", "{20,000} turns in a finished", sends(f"{omi}/conversation", json=lambda n: {"id": "long", "transcript_segments": [said] * n})),
    ]
# fmt: on
