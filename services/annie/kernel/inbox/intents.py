"""The order to save. By ear she takes only what the owner's own phone has sent."""

import asyncio
import re
from dataclasses import replace
from datetime import timedelta

from annie.core.errors import Refused
from annie.core.wire.fields import MAX_TEXT
from annie.kernel.conversation.turns import last_exchange
from annie.kernel.inbox.clipboard import HELD_MINUTES, Clipboard
from annie.kernel.inbox.intake import Door, Intake
from annie.kernel.inbox.links import links_in
from annie.kernel.inbox.orders import Order, asks_more, read_order
from annie.kernel.inbox.share import Share, share_of_link, share_of_text
from annie.kernel.inbox.store import SaveStore
from annie.kernel.inbox.wording import acknowledgement
from annie.kernel.intents.registry import Intent
from annie.kernel.parts import Parts
from annie.kernel.queue.job import MCP, Job

_MOST_LINKS = 5
_REMARK = re.compile(r"(?:for|as|and|but|from) ", re.IGNORECASE)
_WHAT = (
    "Save what? Send me the link or the text, or send your clipboard with the phone shortcut. "
    f"I hold that for {HELD_MINUTES} minutes."
)
_ONLY_SAVED = "I've only kept the rest of your message as its note: ask me that by itself."

# Folded words have lost a link's punctuation, so `read_order` decides.
_ANYTHING = [r".+"]


def save_intents(parts: Parts, store: SaveStore, intake: Intake, held: Clipboard) -> list[Intent]:
    saving = _Saving(parts, store, intake, held)
    return [Intent("save_this", _ANYTHING, saving.save, longest=MAX_TEXT)]


class _Saving:
    def __init__(self, parts: Parts, store: SaveStore, intake: Intake, held: Clipboard) -> None:
        self._parts = parts
        self._store = store
        self._intake = intake
        self._clipboard = held

    async def save(self, _said: dict[str, str], job: Job) -> str | None:
        order = await asyncio.to_thread(read_order, job.message)
        if not order or job.channel == MCP or (job.is_overheard and (order.links or order.text)):
            return None
        try:
            shares = await self._meant(order, job)
            replies = [await self._take(share, number, job) for number, share in enumerate(shares)]
        except Refused as refusal:
            return f"I couldn't save that: {str(refusal).partition(': ')[2] or refusal}"
        if not replies:
            return await self._with_nothing_new(order, job)
        return "\n".join([*replies, *[_ONLY_SAVED] * asks_more(order.wishes.rest)])

    async def _meant(self, order: Order, job: Job) -> list[Share]:
        if order.text:
            return [(await asyncio.to_thread(share_of_text, order.text)).wishing(order.wishes)]
        links, held = order.links, self._clipboard.held()
        if not links and held:
            is_stale = order.is_vague and await self._store.has_talk_moved_on(held.after_turn)
            if not is_stale:
                self._clipboard.clear()
                return [held.share.wishing(order.wishes)]
        if not (links or job.is_overheard or await self._intake.just_shared()):
            links = tuple(links_in((await last_exchange(self._parts.pool, job.session))[0]))
        if len(links) > _MOST_LINKS:
            raise Refused(413, f"I take {_MOST_LINKS} links at a time.")
        # Otherwise each would replace the one before it.
        wishes = [order.wishes, *[replace(order.wishes, replace=False)] * len(links)]
        return [share_of_link(link).wishing(one) for link, one in zip(links, wishes, strict=False)]

    async def _take(self, share: Share, number: int, job: Job) -> str:
        door = Door(job.channel, f"chat:{job.task_id}:{number}", job.task_id)
        return (await self._intake.take(share, door)).reply

    async def _with_nothing_new(self, order: Order, job: Job) -> str | None:
        if order.wishes.replace:
            return f"I've forgotten nothing, as I have nothing to take in its place. {_WHAT}"
        rest = order.wishes.rest
        if rest and not (order.is_vague or _REMARK.match(rest)):  # "Save this. The code is…"
            return None if job.is_overheard else await self._take(share_of_text(rest), 0, job)
        save = await self._intake.just_shared()
        if save and job.created_at - save.shared_at < timedelta(minutes=HELD_MINUTES):
            door = Door(job.channel, None, job.task_id)
            save = await self._intake.grant(save, order.wishes, door)
            return acknowledgement(save, order.wishes, had_since="just now")
        return None if order.is_vague and (rest or self._parts.models.backends) else _WHAT
