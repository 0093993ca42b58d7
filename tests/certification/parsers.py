"""Each parser of files and payloads: sound inputs to start from, and the errors it may raise."""

import io
import json
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from annie.cli.listening.packets import Decoder
from annie.context.journal import sheet
from annie.context.log import lines
from annie.context.vault.pages import read_page
from annie.core.calendars import multistatus, splitting
from annie.core.calendars.series import Series, Viewpoint
from annie.core.errors import AnnieError
from annie.core.mail.letters import read_mail
from annie.core.settings import SETTINGS_FILE, load_settings
from annie.core.wire.imports import ImportOptions
from annie.core.wire.omi import FinishedConversation, heard_conversation
from annie.importers import formats
from annie.importers.bundles import Archive
from annie.importers.reading import Hints, Source
from annie.kernel.identity import document
from annie.kernel.identity.rules import rules_in
from annie.kernel.inbox.readers.files import read_file
from annie.kernel.inbox.readers.media import newest_episode
from annie.kernel.mail.triage.bills.notices import notice_in
from annie.kernel.mcp.config import read_config
from annie.kernel.models.protocol import Reply
from annie.kernel.skills.reader import Broken, read_skill
from annie.kernel.supervision.hooks import replies
from annie.kernel.tools.video.transcript import read_captions
from annie.telegram.markup import rendered
from annie.voice.omi.payloads import SummaryDelivery, Transcript
from annie.voice.omi.summaries import heard_summary
from annie.worker.feeds.entries import read_feed
from annie.worker.forum.posts import hypotheses
from tests.certification import seeds, texts
from tests.support.sound import recording

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2026, 3, 2, 9, tzinfo=ZONE)


@dataclass(frozen=True)
class Parser:
    read: Callable[[bytes], object]
    seeds: list
    errors: tuple = ()
    """Besides `AnnieError`: those that its callers put into words."""
    longest: int = 1_000_000
    """No more than this ever reaches it."""

    def __call__(self, content):
        with suppress(AnnieError, *self.errors):
            self.read(content[: self.longest])


def _importer(name):
    hints = Hints("Noor", ZONE, NOW, ImportOptions())

    def read(source):
        return [*formats.read(source, formats.recognise(source, hints), hints)]

    def read_all(content):
        source = Source(name, io.BytesIO(content), len(content), NOW)
        if not name.endswith(".zip"):
            return read(source)
        for member in (archive := Archive(source)).members:
            with archive.open(member) as inner:
                read(inner)
        return None

    return read_all


def _zipped(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/b.txt", text)
    return file.getvalue()


def _calendar(content):
    for uid, text in splitting.split(splitting.decoded(content)).texts.items():
        series = Series(uid, text, Viewpoint(ZONE, own=["m@a.b"]))
        series.span(), series.between(NOW, NOW + timedelta(days=365))


def _mail(content):
    mail = read_mail(content)
    mail.model_dump_json(), mail.told, mail.signature, mail.is_bulk, mail.is_automatic
    notice_in(mail, NOW, is_personal=False)


def _omi(model, then):
    def read(content):
        try:
            payload = model.model_validate(json.loads(content))
        except (ValueError, RecursionError):  # The route's 400 and 422.
            return
        then(payload)

    return read


def _packets(content):
    decoder = Decoder(int.from_bytes(content[:1]))
    return [decoder.decode(one) for one in content[1:].split(b"\n")]


def _log_record(content):
    """Damage must show in the checksum. Whatever has a good one must be a record, or be named."""
    lines.seq_of(content)
    line = content + b',"crc":"%08x"}\n' % zlib.crc32(content)
    if lines.seq_of(line) is not None:
        lines.decode(line)


def _from_file(name, read):
    def through_a_file(content):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, name)).write_bytes(content)
            read(path)

    return through_a_file


def _identity(path):
    text = document.for_prompts(document.read(path).text or "")
    return [check.is_broken_by(text) for rule in rules_in(text) for check in rule.checks]


def _model_text(content):
    text, turn = seeds.as_text(content), SimpleNamespace(brief=SimpleNamespace(offered={"f": 0}))
    reply = replies.recover_written_call(turn, replies.strip_thinking(turn, Reply(text)))
    replies.is_stray_call(reply.text), replies.shown_so_far(text)


def _texts(*some):
    return [one.encode() for one in some]


_FILES = seeds.files("The ferry leaves at nine")
_SOUND = b"".join(b"%c\0\0\xb8sound and more sound\n" % number for number in range(6))

PARSERS = {
    **{f"import {name}": Parser(_importer(name), [one]) for name, one in _FILES.items()},
    "import zip": Parser(_importer("a.zip"), [_zipped("Hello. " * 9)]),
    "import audio": Parser(_importer("a.ogg"), [recording("yes")]),
    "calendar": Parser(_calendar, [_FILES["diary.ics"]]),
    "CalDAV": Parser(multistatus.resources, _texts(texts.MULTISTATUS)),
    "mail": Parser(_mail, [_FILES["letter.eml"], texts.PLAIN_MAIL.encode()]),
    "feed": Parser(lambda c: read_feed(c, "https://a.example"), _texts(texts.FEED)),
    "podcast": Parser(newest_episode, _texts(texts.FEED)),
    "forum": Parser(
        lambda c: hypotheses(c, "https://a.example", NOW), _texts(texts.FORUM), (ValidationError,)
    ),
    "saved page": Parser(lambda c: read_file("a.html", c), _texts(texts.PAGE)),
    "saved text": Parser(lambda c: read_file("a.txt", c), _texts(texts.RECIPE, texts.MARKDOWN)),
    "captions": Parser(read_captions, [_FILES["call.vtt"]]),
    "Omi conversation": Parser(
        _omi(FinishedConversation, lambda one: heard_conversation(one, NOW, "Noor")),
        _texts(json.dumps(seeds.omi_conversation("Hello"))),
    ),
    "Omi transcript": Parser(
        _omi(Transcript, lambda one: [part.speaker_for("Noor") for part in one.segments]),
        _texts(json.dumps(seeds.omi_conversation("Hello")["transcript_segments"])),
    ),
    "Omi summary": Parser(
        _omi(SummaryDelivery, lambda one: heard_summary(one, NOW, ZONE).model_dump_json()),
        _texts(json.dumps({"summary": repr({"date": "2026-03-01", "headline": "A gate"})})),
    ),
    "Bluetooth": Parser(_packets, [bytes([codec]) + _SOUND for codec in (0, 1, 10, 11, 20, 21)]),
    "skill": Parser(lambda c: read_skill("a.md", c).as_file(), _texts(texts.SKILL), (Broken,)),
    "IDENTITY.md": Parser(_from_file("a", _identity), _texts(document.DEFAULT + texts.RULES)),
    "entity file": Parser(
        lambda c: read_page(c.decode(errors="replace")).statements, _texts(texts.ENTITY)
    ),
    "journal page": Parser(
        lambda c: (sheet.parse(c), sheet.turn_ids(seeds.as_text(c))), [seeds.journal_page()]
    ),
    "log record": Parser(_log_record, seeds.log_records(), (ValidationError,)),
    "settings": Parser(
        _from_file(SETTINGS_FILE, lambda p: load_settings(p.parent)), _texts(texts.SETTINGS)
    ),
    "mcp.json": Parser(read_config, _texts(texts.MCP)),
    "model text": Parser(_model_text, _texts(*texts.MODEL_TEXTS)),
    "Telegram markup": Parser(
        lambda c: rendered(seeds.as_text(c)), _texts(texts.MARKDOWN), longest=100_000
    ),
}
