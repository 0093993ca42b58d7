"""Forgetting mail in words. As with speech, she first says what would go."""

import re
from datetime import timedelta

from annie.core.batches import batches
from annie.core.wire.forgetting import Forget
from annie.core.wire.segments import MAX_BATCH
from annie.kernel.intents.forgetting import ASKS, DECLINED, NO, YES, open_offer
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.reading.erasing import erase_mail
from annie.kernel.mail.reading.finding import Finder, Found
from annie.kernel.mail.reading.questions import teller_for
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

_SHOWN = 3
_INSTANT = timedelta(microseconds=1)
_PERSON = re.compile(r"(?:everything|all)(?: you know)? (?:about|from) (.+)")


class Forgetter:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._finder = Finder(parts)
        self._accounts = parts.accounts

    def intents(self) -> list[Intent]:
        return [
            Intent("mail_forget_confirm", [YES], self._confirm),
            Intent("mail_forget_decline", [NO], self._decline),
            Intent(
                "mail_forget", [r"(?:forget|erase) (?!(?:about )?it$|to )(?P<it>.+)"], self._offer
            ),
        ]

    async def _offer(self, said: dict[str, str], job: Job) -> Reply | None:
        if not self._accounts.mail() or not (found := await self._meant(said["it"], job)).ids:
            return None
        await self._pool.execute(
            "INSERT INTO mail_offers VALUES ($1, $2, $3, $4) ON CONFLICT (session) "
            "DO UPDATE SET task_id = $2, mail = $3, at = $4",
            *(job.session, job.task_id, found.ids, job.created_at),
        )
        teller, count = teller_for(job, self._parts), len(found.ids)
        lines = [
            f"I would forget {_amount(count)}{'. The newest are' * (count > _SHOWN)}:",
            *(f"- {teller.heading(one)}" for one in found.mail[:_SHOWN]),
            f"Your mailbox keeps its own copy. {ASKS}",
        ]
        return Reply("\n".join(lines), items=found.ids[:_SHOWN])

    async def _meant(self, words: str, job: Job) -> Found:
        if pointed := await self._finder.pointed_at(words, job):
            return Found([one.id for one in pointed], pointed)
        if person := _PERSON.fullmatch(words):
            # If memory knows of them, forgetting them there reaches their mail too.
            if (await self._parts.context.forget(Forget(person=person[1]))).segments:
                return Found([], [])
            words = f"mail from {person[1]}"
        return await self._finder.described(words, job, _SHOWN)

    async def _confirm(self, _said: dict[str, str], job: Job) -> str | None:
        if "?" in job.message or not (offer := await open_offer(self._pool, "mail_offers", job)):
            return None
        ids, at = offer["mail"], offer["at"]
        in_memory = (f"mail-{one}{part}" for one in ids for part in ("", "-asks"))
        for segments in batches(in_memory, MAX_BATCH):
            await self._parts.context.forget(Forget(segments=segments, confirm=True))
        await erase_mail(self._pool, ids)
        # Forgetting the message that asked sets off the purge, which erases the chats that showed
        # the mail and rewrites the tables.
        await self._parts.context.forget(Forget(since=at, until=at + _INSTANT, confirm=True))
        return f"Forgotten: {_amount(len(ids))}, and all that I had made of it."

    async def _decline(self, _said: dict[str, str], job: Job) -> str | None:
        return DECLINED if await open_offer(self._pool, "mail_offers", job) else None


def _amount(count: int) -> str:
    return "one mail" if count == 1 else f"{count:,} mails"
