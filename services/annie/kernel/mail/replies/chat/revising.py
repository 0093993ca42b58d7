"""Changing, showing, discarding and sending the draft that is being spoken of."""

import re
from collections.abc import Sequence
from dataclasses import replace

from annie.core.errors import Refused
from annie.kernel.intents.registry import Reply
from annie.kernel.mail.replies.chat.editing import Editor, is_for
from annie.kernel.mail.replies.chat.focus import focus_of
from annie.kernel.mail.replies.chat.questions import Request, Unclear
from annie.kernel.mail.replies.drafts import Drafts
from annie.kernel.mail.replies.filing import Filer
from annie.kernel.mail.replies.letter import Draft, Letter
from annie.kernel.mail.replies.phrases.edits import DICTATED, Edit
from annie.kernel.mail.replies.sending import Sender
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

_DRAFT = "draft"
_MOST_OFFERED = 8
_NAMES_A_DRAFT = re.compile(r"\b(?:the|that|my) (?:last |latest )?(?:draft|sign[- ]?off)\b", re.I)
# These mean a draft even when a little else was said since. The rest could mean that instead.
_ONLY_OF_MAIL = {"send", "part", "cut_part", "name", "copy", "everyone", "account", "hold", "went"}
_ONLY_AT_ONCE = DICTATED - {"rewrite"} | {"unread"}
_MAY_MEAN_OTHER_THINGS = {
    *("replace", "cut", "words", "tell"),
    *("send", "copy", "uncopy", "readdress"),
}
_VOID = "The approval that I asked for is void."
_NOT_FILED = "I couldn't save it in your Drafts folder yet, and will keep trying."


class Reviser:
    def __init__(self, parts: Parts, drafts: Drafts, filer: Filer, sender: Sender) -> None:
        self._pool = parts.pool
        self._drafts = drafts
        self._store = drafts.store
        self._filer = filer
        self._sender = sender
        self._editor = Editor(parts, drafts)

    async def revise(self, edits: Sequence[Edit], request: Request, job: Job) -> Reply | None:
        """All of the edits or none. None if they were not about a draft after all."""
        if not (draft_id := await self._meant(edits, request, job)):
            return None
        kinds = {edit.kind for edit in edits}
        async with self._sender.locks[draft_id]:
            if not (draft := await self._store.get(draft_id)):
                is_plain = kinds <= _ONLY_OF_MAIL and not edits[0].names_a_recipient
                return Reply(await self._store.fate(draft_id)) if is_plain else None
            if "answer" in kinds:  # A yes brings up the card, and never stands in for it.
                said = edits[0]
                edits = [Edit(said.value) if draft.letter.body else Edit("words", said.what)]
                kinds = {edits[0].kind}
            if "discard" in kinds:
                return await self._discard(draft, job)
            was = draft
            if job.task_id not in draft.task_ids:  # Or else this chat is being made again.
                try:
                    if not (letter := await self._edited(draft.letter, edits, request, job)):
                        return None
                    draft = await self._kept(draft, letter, edits, request, job)
                except (Refused, Unclear):
                    await self._store.mention(draft, job.task_id)
                    raise
            is_void = (draft is not was or "hold" in kinds) and await self._sender.withdraw(was)
        if "hold" in kinds:
            await self._store.mention(draft, job.task_id)
            return Reply("I won't send it. It stays in your Drafts.", items=[draft.item])
        return await self.present(draft, job, *[_VOID] * is_void, sends="send" in kinds)

    async def present(self, draft: Draft, job: Job, *remarks: str, sends: bool = False) -> Reply:
        await self._store.mention(draft, job.task_id)
        account = self._drafts.account(draft.letter.account)
        is_filed = draft.filed == draft.version or await self._filer.file_now(account)
        remarks = (*remarks, "It is in your Drafts folder." if is_filed else _NOT_FILED)
        if sends and draft.letter.body:
            try:
                return Reply(await self._sender.ask(draft, job), items=[draft.item])
            except Refused as refusal:
                return Reply("\n".join([*draft.letter.lines(), str(refusal)]), items=[draft.item])
        return Reply(draft.shown(*remarks), items=[draft.item])

    async def _meant(self, edits: Sequence[Edit], request: Request, job: Job) -> str | None:
        if _DRAFT in request.settled:
            return request.settled[_DRAFT]
        is_named = _NAMES_A_DRAFT.search(request.message) and edits[0].kind not in _ONLY_AT_ONCE
        is_of_mail = any(e.kind in _ONLY_OF_MAIL and not e.names_a_recipient for e in edits)
        focus = await focus_of(self._pool, job)
        if focus and not is_named:
            return focus.draft if focus.is_last or is_of_mail else None
        waiting = await self._store.latest(_MOST_OFFERED) if is_named else []
        if edits[-1].names_a_recipient:
            waiting = [one for one in waiting if is_for(one.letter, edits[-1].what)]
        if focus and (not waiting or focus.draft in {one.id for one in waiting}):
            return focus.draft
        if len(waiting) > 1:
            raise which_draft("Which draft?", waiting)
        return waiting[0].id if waiting else None

    async def _edited(
        self, letter: Letter, edits: Sequence[Edit], request: Request, job: Job
    ) -> Letter | None:
        for edit in sorted(edits, key=lambda edit: edit.kind != "account"):
            if edit.kind == "tell" and is_for(letter, edit.value):
                edit = replace(edit, kind="add")
            if edit.kind != "tell" and (
                made := await self._editor.edited(letter, edit, request, job)
            ):
                letter = made
            elif len(edits) == 1 and edit.kind in _MAY_MEAN_OTHER_THINGS:
                return None
            else:
                raise Refused(422, "I couldn't find that in the draft, so I changed nothing.")
        return letter

    async def _kept(
        self, draft: Draft, letter: Letter, edits: Sequence[Edit], request: Request, job: Job
    ) -> Draft:
        if letter == draft.letter:
            return draft
        if letter.account == draft.letter.account:
            letter = replace(letter, earlier=replace(draft.letter, earlier=None))
            before, kept = draft.letter, await self._store.revise(draft, letter, request.task_ids)
        elif draft.may_have_gone:
            raise Refused(409, "That one may have gone already. Discard it, and write a new one.")
        else:
            moved = Edit("account", letter.account)
            before = await self._editor.edited(draft.letter, moved, request, job) or letter
            kept = await self._drafts.keep(
                job.task_id, letter, [*draft.task_ids, *request.task_ids]
            )
            await self._store.close(draft.id)
        wish = next((edit.wish for edit in edits if edit.wish), None)
        await self._drafts.lessons.note(before, letter, wish, job.task_id)
        return kept

    async def _discard(self, draft: Draft, job: Job) -> Reply:
        await self._store.mention(draft, job.task_id)
        await self._store.discard(draft.id)
        await self._sender.withdraw(draft)
        return Reply(f"I discarded the {draft.letter.kind} to {draft.letter.whom}.")


def which_draft(question: str, drafts: Sequence[Draft]) -> Unclear:
    labels = {
        d.id: f"To {d.letter.whom}, “{d.letter.subject}” ({d.letter.account})" for d in drafts
    }
    return Unclear(question, _DRAFT, labels)
