import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Query, UploadFile

from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.inbox import (
    MAX_SAVED_FILE,
    MAX_SAVED_TEXT,
    NewSave,
    Receipt,
    Saved,
    SavedInFull,
    SaveOptions,
    SaveQuery,
    Saves,
)
from annie.kernel.inbox.clipboard import Clipboard
from annie.kernel.inbox.folder import INBOX
from annie.kernel.inbox.intake import Door, Intake
from annie.kernel.inbox.page import write_page
from annie.kernel.inbox.save import Save
from annie.kernel.inbox.share import Share, share_of_file, share_of_request
from annie.kernel.inbox.shelf import Shelf
from annie.kernel.inbox.wording import holding

_BYTES_A_CHARACTER = 12  # An emoji, as JSON may escape it.
_ROOM_FOR_THE_REST = 100_000


class SavedFile(SaveOptions):
    file: UploadFile


def saving_routes(shelf: Shelf, intake: Intake, clipboard: Clipboard) -> list[APIRouter]:
    words = create_router(MAX_SAVED_TEXT * _BYTES_A_CHARACTER + _ROOM_FOR_THE_REST)
    files = create_router(MAX_SAVED_FILE + _ROOM_FOR_THE_REST)

    async def take(share: Share, options: SaveOptions) -> Receipt:
        if not options.clipboard:
            return await intake.take(share, Door(options.channel, options.request_id))
        if options.origin != "owner":
            raise Refused(422, "clipboard: only the owner has one.")
        clipboard.hold(share, await shelf.store.last_turn())
        title = share.piece.title if share.url or share.content else "clipboard"
        return Receipt(id="clipboard", title=title, reply=holding(share), kind=share.piece.kind)

    @words.post("/v1/inbox")
    async def save(new: NewSave) -> Receipt:
        """Save a link or a text. Replies once it is read; longer work goes on as a task."""
        return await take(await asyncio.to_thread(share_of_request, new), new)

    @files.post("/v1/inbox/files")
    async def save_file(
        upload: Annotated[SavedFile, Form(media_type="multipart/form-data")],
    ) -> Receipt:
        """Save a picture or a file, sent as a form."""
        name, content = upload.file.filename or "", await upload.file.read()
        return await take(await asyncio.to_thread(share_of_file, name, content, upload), upload)

    return [words, files]


def shelf_routes(settings: Settings, shelf: Shelf, intake: Intake) -> APIRouter:
    router = create_router()

    def shown(save: Save) -> Saved:
        return Saved(
            **save.model_dump(include={"id", "url", "note", "summary", "task_id"}),
            **save.piece.model_dump(include={"kind", "title", "trouble"}),
            state=save.state,
            saved_at=save.saved_at.astimezone(settings.zone),
            file=f"{INBOX}/{save.stem}.md",
        )

    async def found(save_id: str) -> Save:
        if save := await shelf.store.get(save_id):
            return save
        raise Refused(404, "No save has that id.")

    @router.get("/v1/inbox")
    async def list_saves(query: Annotated[SaveQuery, Query()]) -> Saves:
        """What was saved, the newest first."""
        span = query.bounds(settings.zone)
        total, saves = await shelf.store.between(span, query.kind, query.limit, query.offset)
        return Saves(total=total, saves=[*map(shown, saves)])

    @router.get("/v1/inbox/{save_id}")
    async def read_save(save_id: Id) -> SavedInFull:
        """One save, with the text of its file."""
        save = await found(save_id)
        markdown = write_page(save, await shelf.store.named(save.related), settings.zone)
        with suppress(FileNotFoundError):  # The owner may have moved it.
            markdown = await asyncio.to_thread(
                shelf.folder.page_of(save).read_text, "utf-8", "replace"
            )
        return SavedInFull(**dict(shown(save)), markdown=markdown)

    @router.delete("/v1/inbox/{save_id}")
    async def forget_save(save_id: Id) -> Saved:
        """Forget a save: its files, its words in memory, and any work on it."""
        await intake.forget(save := await found(save_id))
        return shown(save)

    return router
