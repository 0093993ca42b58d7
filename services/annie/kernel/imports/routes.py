from contextlib import nullcontext
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile

from annie.core.clients import ContextClient, VoiceClient
from annie.core.clock import Clock
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.fields import Time
from annie.core.wire.imports import ImportOptions, ImportReport
from annie.importers.reading import Hints, Source
from annie.kernel.imports.destination import Memory
from annie.kernel.imports.importer import Importer

MAX_UPLOAD_BYTES = 2_000_000_000


class Upload(ImportOptions):
    file: UploadFile
    modified: Time | None = None
    """When the file was last changed, which dates a document that has no other date."""


def import_routes(settings: Settings, clock: Clock, context: ContextClient) -> APIRouter:
    router = create_router(MAX_UPLOAD_BYTES)

    @router.post("/v1/imports")
    async def import_file(
        upload: Annotated[Upload, Form(media_type="multipart/form-data")],
    ) -> ImportReport:
        """Import one file or zip, sent as a form. Replies once all of it is on disk."""
        file = upload.file
        source = Source(file.filename or "upload", file.file, file.size or 0, upload.modified)
        hints = Hints.of(settings, clock.now(), upload)
        async with VoiceClient(settings) as voice:
            importer = Importer(Memory(context, voice, upload), hints)
            await importer.take(source.name, nullcontext(source))
        tallies = importer.tallies
        if all(tally.errors and not (tally.stored or tally.duplicates) for tally in tallies):
            first = tallies[0]
            raise Refused(413 if first.too_large else 422, f"{first.name}: {first.errors[0]}")
        return importer.report()

    return router
