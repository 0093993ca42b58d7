"""What forgetting does to saves, whoever ordered it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from annie.core.database import Pool
from annie.core.wire.forgetting import Forget, Purge
from annie.core.words import folded_words, telling_words
from annie.kernel.inbox.save import NOUNS, Save
from annie.kernel.inbox.shelf import Shelf
from annie.kernel.inbox.store import SaveStore

_OF_A_SAVE = re.compile(r"save-([0-9a-f]{24})(?:-[0-9a-f]{12})?")


async def save_called(words: str, pool: Pool) -> Forget | None:
    """All of the latest save that "the article about tide mills" or "the dal recipe" can mean."""
    said = telling_words(words) - {"saved", "called"}
    nouns = said & NOUNS
    if not nouns or not (telling := said - nouns):
        return None
    for save in (await SaveStore(pool).between())[1]:
        name = f"{save.piece.title} {save.url or ''}"
        if nouns & save.nouns and telling <= set(folded_words(name)):
            return Forget(conversation=save.head)
    return None


async def forget_saves(shelf: Shelf, purges: Sequence[Purge]) -> set[str]:
    """A save loses the forgotten passages, or goes whole. Returns the tasks that copy it."""
    hit: dict[str, set[str]] = defaultdict(set)
    for purge in purges:
        for found in filter(None, map(_OF_A_SAVE.fullmatch, purge.segments)):
            hit[found[1]].add(found[0])
        for span in purge.spans:  # Memory may never have heard of it.
            for card in (await shelf.store.between(span))[1]:
                hit[card.id].add(card.head)
    for save_id, segments in hit.items():
        save = await shelf.store.get(save_id)
        if save is None or _goes_whole(save, segments):
            await shelf.discard(save_id)
        else:
            await shelf.redact(save_id, partial(_without, segments))
    return await shelf.store.tasks_of_forgotten(list(hit))


def _goes_whole(save: Save, segments: set[str]) -> bool:
    passages = [save.segment_of(one) for one in save.piece.passages if one.text]
    # Such a one is named by its first words.
    named_by = passages[:1] if save.piece.kind in ("text", "code", "image") else []
    return not segments.isdisjoint([save.head, *named_by]) or segments.issuperset(passages)


def _without(segments: set[str], save: Save) -> Save:
    save = save.but(forgotten=save.forgotten | segments, known=(), is_models_summary=False)
    return save.done("film").owing("index")
