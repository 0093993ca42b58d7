"""Reading invented files, with no service running."""

import io
import json
import zipfile
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from annie.core.wire.imports import ImportOptions
from annie.core.wire.segments import NewSegment
from annie.importers.formats import read, recognise
from annie.importers.reading import Hints, Source

ZONE = ZoneInfo("Asia/Kolkata")
NOW = datetime(2026, 3, 2, 3, 30, tzinfo=UTC)
MODIFIED = datetime(2025, 6, 1, 4, 30, tzinfo=UTC)


def as_bytes(content):
    if isinstance(content, list | dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def source_of(name, content):
    content = as_bytes(content)
    return Source(name, io.BytesIO(content), len(content), MODIFIED)


def items(name, content, kind=object, **options):
    source = source_of(name, content)
    hints = Hints("Noor Haddad", ZONE, NOW, ImportOptions(**options))
    found = read(source, recognise(source, hints), hints)
    return [item for item in found if isinstance(item, kind)]


def segments(name, content, **options):
    return items(name, content, NewSegment, **options)


def spoken(name, content, **options):
    return [(segment.speaker, segment.text) for segment in segments(name, content, **options)]


def texts(name, content, **options):
    return [segment.text for segment in segments(name, content, **options)]


def local(segment):
    return f"{segment.said_at.astimezone(ZONE):%Y-%m-%d %H:%M:%S}"


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return file.getvalue()
