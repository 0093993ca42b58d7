"""Inputs of a given size for the readers. Each probe says whether its input was taken whole."""

import io
import json
import os
import random
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import structlog
from isolated import borrowed
from pydantic import BaseModel, ValidationError

from annie.context.search.embedder import OnnxEmbedder
from annie.context.search.model import fetch_embedding_model
from annie.core.accounts.account import CalendarAccount
from annie.core.accounts.store import AccountStore
from annie.core.calendars.series import Series, Viewpoint
from annie.core.calendars.splitting import split
from annie.core.errors import AnnieError
from annie.core.logs import configure_logging
from annie.core.mail.letters import read_mail
from annie.core.mail.outgoing import Addressee, Outgoing, compose
from annie.core.settings import Settings
from annie.core.wire.imports import ImportOptions
from annie.importers.bundles import Archive
from annie.importers.formats import read, recognise
from annie.importers.reading import Fault, Hints, Source, TooLarge
from annie.kernel.identity import document
from annie.kernel.skills.reader import Broken, read_skill
from annie.worker.feeds.entries import read_feed

Probe = Callable[[int], bool]

_seeds, _parsers = borrowed("certification.seeds"), borrowed("certification.parsers")
NOW, ZONE = _parsers.NOW, _parsers.ZONE
pdf: Callable[..., bytes] = _seeds.pdf
_HINTS = Hints("Noor", ZONE, NOW, ImportOptions())


def prose(size: int) -> str:
    sentences = "The ferry leaves at nine, and the tide is low. " * 10 + "Pack the lantern.\n\n"
    return (sentences * (size // len(sentences) + 1))[: size - 1] + "."


def padded(before: str, after: str, size: int, filler: str = "x") -> bytes:
    return (before + filler * (size - len(before) - len(after)) + after).encode()


def takes(work: Callable[[int], object]) -> Probe:
    def probe(size: int) -> bool:
        try:
            work(size)
        except (AnnieError, ValidationError, Broken):
            return False
        return True

    return probe


def fits(model: type[BaseModel], fields: Callable[[int], dict[str, Any]]) -> Probe:
    return takes(lambda size: model.model_validate(fields(size)))


def imports(name: str, content: Callable[[int], bytes | str]) -> Probe:
    def probe(size: int) -> bool:
        made, hints = content(size), _HINTS
        made = made.encode() if isinstance(made, str) else made
        source = Source(name, io.BytesIO(made), len(made), NOW)
        try:
            if name.endswith(".zip"):
                return bool(Archive(source).members)
            return not any(
                isinstance(i, Fault) for i in read(source, recognise(source, hints), hints)
            )
        except TooLarge:
            return False

    return probe


def json_value(size: int) -> str:
    return json.dumps([{"said_at": "2026-03-01", "text": "Hello", "unused": "x" * size}])


def json_path(size: int) -> str:
    return json.dumps([{"said_at": "2026-03-01", "text": "Hello", "k" * (size - len("item.")): 1}])


def zipped(
    members: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED, onto: bytes = b""
) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(onto), "a", method, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def zip_that_unpacks_to(size: int, packed: int) -> bytes:
    """Only its table of contents says so, which is all that is read before it is refused."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", b"x")
        archive.infolist()[0].file_size = size
    return file.getvalue().rjust(packed)


def word_file(size: int) -> bytes:
    plain = _seeds.files("Hello")["note.docx"]
    spare = size - len(zipped({"film.bin": b""}, zipfile.ZIP_STORED, plain))
    return zipped({"film.bin": random.randbytes(spare)}, zipfile.ZIP_STORED, plain)


def word_unpacked(size: int) -> bytes:
    plain = _seeds.files("Hello")["note.docx"]
    own = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(plain)).infolist())
    return zipped({"film.bin": bytes(size - own)}, onto=plain)


def word_markup(size: int) -> bytes:
    package = zipfile.ZipFile(io.BytesIO(_seeds.files("Hello")["note.docx"]))
    parts = {name: package.read(name) for name in package.namelist()}
    spare = size - sum(len(one) for name, one in parts.items() if name.endswith((".xml", ".rels")))
    paragraph = f"<w:p><w:r><w:t>{prose(450)}</w:t></w:r></w:p>".encode()
    more = b"<w:body>" + (paragraph * (spare // len(paragraph))).ljust(spare)
    return zipped(parts | {(main := "word/document.xml"): parts[main].replace(b"<w:body>", more)})


def subtitles(size: int) -> str:
    cue = "{}:00.000 --> {}:09.000\n" + prose(400) + "\n\n"
    times = (f"{n // 60:02}:{n % 60:02}" for n in range(size // 450))
    return ("WEBVTT\n\n" + "".join(cue.format(at, at) for at in times)).ljust(size, "\n")


def calendar(*events: str) -> str:
    """Each is the lines of one, beside its UID and its start."""
    head = "BEGIN:VEVENT\r\nUID:{}\r\nDTSTART:20260303T090000Z\r\n{}\r\nEND:VEVENT\r\n"
    body = "".join(head.format(*one) for one in enumerate(events))
    return f"BEGIN:VCALENDAR\r\n{body}END:VCALENDAR\r\n"


def large_calendar(size: int) -> str:
    return calendar(*[f"SUMMARY:Tea\r\nDESCRIPTION:{'ab ' * 1600}"] * (size // 5000)).ljust(size)


def event_of(lines: str) -> Any:
    series = Series("0", split(calendar(lines)).texts["0"], Viewpoint(ZONE))
    return series.between(NOW, NOW.replace(year=2027))[0]


def calendar_entry(size: int) -> bool:
    before, after = calendar("DESCRIPTION:|").split("|")
    return not Series("0", padded(before, after, size).decode(), Viewpoint(ZONE)).fault


def mail_text(size: int) -> bool:
    return len(read_mail(b"Subject: a\n\n" + b"a" * size).text) == size


def mail_part(size: int) -> bool:
    return "END" in read_mail(b"Subject: a\n\n" + padded("", "END", size), size + 9).text


def mail_parts(count: int) -> bool:
    parts = "".join(f"--p\nContent-Type: text/plain\n\nPart {n + 1}\n" for n in range(count))
    raw = f"Content-Type: multipart/mixed; boundary=p\n\n{parts}--p--\n"
    return f"Part {count}" in read_mail(raw.encode()).text


def recipients(count: int) -> None:
    to = tuple(Addressee(f"p{number}@a.example") for number in range(count))
    compose(Outgoing(sender=Addressee("noor@a.example"), to=to, subject="a", text="b"), "k", NOW)


def feed(count: int, length: int) -> list[Any]:
    item = "<item><title>{0}</title><guid>{0}</guid><description>{1}</description></item>"
    items = "".join(item.format(number, "a" * length) for number in range(count))
    return read_feed(f"<rss><channel>{items}</channel></rss>".encode(), "https://a.example").entries


def skill(size: int) -> None:
    read_skill("a.md", padded("---\ndescription: a\n---\n", "", size))


def identity(size: int) -> bool:
    with TemporaryDirectory() as folder:
        (file := Path(folder, "a")).write_bytes(padded("", "\n", size))
        return not document.read(file).problem


def accounts(count: int) -> None:
    with TemporaryDirectory() as folder:
        (Path(folder) / "run").mkdir()
        for number in range(count):
            account = CalendarAccount(kind="caldav", name=f"a{number}", url="https://a.example")
            AccountStore(Path(folder)).save(account)


def imported_mail(size: int) -> bool:
    """Its last line of text begins at that byte, behind an attachment."""
    head = "From: a@a.example\nDate: 1 Mar 2026 09:00 +0000\nSubject: a\n"
    head += "Content-Type: multipart/mixed; boundary=p\n\n--p\nContent-Type: image/png\n\n"
    raw = padded(head, "\n--p\nContent-Type: text/plain\n\nThis is\n", size - 1) + b"the END\n"
    source, hints = Source("a.eml", io.BytesIO(raw), len(raw), NOW), _HINTS
    return "END" in repr([*read(source, recognise(source, hints), hints)])


def is_embedded_whole(tokens: int) -> bool:
    """Two of them are the model's own marks for the start and the end."""
    embedder = OnnxEmbedder(fetch_embedding_model(Settings().cache))
    ends = (embedder.encode("the " * (tokens - 3) + last).whole for last in ("cat", "tax"))
    return bool((next(ends) != next(ends)).any())


def log_file(size: int) -> bool:
    """Whether a line that ends just short of that byte stays in the same file."""
    with TemporaryDirectory() as folder:
        (logs := Path(folder, "logs")).mkdir()
        configure_logging(logs.parent, "a")
        structlog.get_logger().info("line")
        os.truncate(file := logs / "a.log", size - 1 - file.stat().st_size)
        structlog.get_logger().info("line")
        return not (logs / "a.log.1").exists()
