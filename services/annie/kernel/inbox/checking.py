"""The nightly look at `inbox/`. A page can be written again from its row; an original cannot."""

import asyncio
from contextlib import suppress

from annie.core.database import Pool
from annie.core.wire.upkeep import Result
from annie.kernel.inbox.save import Save
from annie.kernel.inbox.shelf import Gone, Shelf
from annie.kernel.preferences import preference, set_preference

_LOST = "upkeep:lost originals"
_AT_ONCE = 200
_ADVICE = (
    "The original of {count} of your saves is gone from inbox/files. I still have the words. "
    "If you did not delete it, a backup from before has it."
)


async def check_files(pool: Pool, shelf: Shelf) -> Result:
    filed = await asyncio.to_thread(shelf.folder.filed)
    seen, written, lost = 0, 0, set[str]()
    while saves := (await shelf.store.between(limit=_AT_ONCE, offset=seen))[1]:
        seen += len(saves)
        for save in saves:
            if save.id not in filed or _lacks_original(shelf, save):
                with suppress(Gone):
                    async with shelf.lock:  # It may have been in the middle of a change.
                        save = await shelf.get(save.id)
                        has_page = await asyncio.to_thread(shelf.folder.has_page, save)
                        lost |= {save.id} if _lacks_original(shelf, save) else set()
                    if not (has_page or save.id in filed or "file" in save.owed):
                        await shelf.file(save.id)
                        written += 1
    newly_lost = lost - set(await preference(pool, _LOST) or ())
    await set_preference(pool, _LOST, sorted(lost))
    return Result(
        state="failed" if newly_lost else "repaired" if written else "ok",
        counts={"saves": seen, "pages_written": written, "originals_lost": len(lost)},
        advice=_ADVICE.format(count=len(newly_lost)) if newly_lost else None,
    )


def _lacks_original(shelf: Shelf, save: Save) -> bool:
    has_one = save.piece.suffix and not (save.is_only_words or save.owed or save.forgotten)
    return bool(has_one) and not shelf.folder.original_of(save).exists()
