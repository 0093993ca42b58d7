"""From an order to a first draft."""

import re
from dataclasses import replace

from annie.core.errors import Refused
from annie.core.mail.outgoing import LONGEST_SUBJECT, one_line
from annie.core.words import capital
from annie.kernel.mail.replies.changes import with_words
from annie.kernel.mail.replies.chat.contacts import Contacts, could_be_name, is_called, names_in
from annie.kernel.mail.replies.chat.editing import Editor
from annie.kernel.mail.replies.chat.finding import Finder
from annie.kernel.mail.replies.chat.questions import Request, Unclear
from annie.kernel.mail.replies.composer import Composer, own_words
from annie.kernel.mail.replies.drafts import Drafts
from annie.kernel.mail.replies.letter import Draft, Letter
from annie.kernel.mail.replies.phrases.edits import read_edits
from annie.kernel.mail.replies.phrases.order import Order
from annie.kernel.mail.replies.routine.terms import is_ordered
from annie.kernel.mail.replies.routine.windows import Windows
from annie.kernel.mail.replies.style import Style
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

_ACCOUNT = "account"
_PRONOUN = re.compile(r"her|him|them", re.I)


class Writer:
    def __init__(self, parts: Parts, drafts: Drafts) -> None:
        self._drafts = drafts
        self._contacts = Contacts(parts)
        self._finder = Finder(parts)
        self._composer = Composer(parts)
        self._windows = Windows(parts)
        self._editor = Editor(parts, drafts)

    async def draft(self, order: Order, request: Request, job: Job) -> Draft | None:
        """None if the words were no such order. Raises `Unclear` or `Refused`."""
        for reading in [order, *order.unpunctuated()]:
            if blank := await self._blank(reading, request, job):
                letter = await self.addressed(blank[0], reading, request)
                if draft := await self._routine(letter, blank[1], reading, request, job):
                    return draft
                body = await self._composer.written(reading.words, letter, blank[1], job)
                letter = with_words(letter, body)
                for edit in (one for said in order.then for one in read_edits(said, [])):
                    letter = await self._editor.edited(letter, edit, request, job) or letter
                return await self._drafts.keep(job.task_id, letter, request.task_ids)
        if order.kind == "reply" and order.is_plain:
            if could_be_name(order.target):
                raise Refused(404, f"I have no mail from {order.target} to reply to.")
            raise Refused(404, "I can't tell which mail that is. Say who sent it.")
        return None

    async def _routine(
        self, blank: Letter, style: Style, order: Order, request: Request, job: Job
    ) -> Draft | None:
        """No model words it, so nothing in the mail that it answers can steer what it says."""
        letter = with_words(blank, own_words(order.words, blank, style))
        is_plain = not order.then and is_ordered(request.message, job)
        if not (is_plain and await self._windows.may_open(letter)):
            return None
        draft = await self._drafts.keep(job.task_id, letter, request.task_ids)
        await self._windows.open(draft, job)
        return draft

    async def _blank(self, order: Order, request: Request, job: Job) -> tuple[Letter, Style] | None:
        if order.kind == "reply":
            mail = await self._finder.meant(order, job, request.settled)
            return await self._drafts.blank_reply(mail, order.account) if mail else None
        shown = await self._finder.just_shown(job)
        if len(shown) == 1 and order.words:
            sender = shown[0].sender
            is_named = order.kind == "tell" and is_called(order.target, sender.address, sender.name)
            if is_named or _PRONOUN.fullmatch(order.target):
                return await self._drafts.blank_reply(shown[0], order.account)
        names = names_in(order.target)
        if order.kind == "tell" or not (names and all(map(could_be_name, names))):
            return None
        is_known = bool(await self._contacts.called(names[0]))
        # "Email Sam Thursday works" is for Sam, and "mail arrived late" is no order.
        if not is_known and (await self._starts_with_a_name(order) or not order.is_plain):
            return None
        return await self.new(order, request)

    async def _starts_with_a_name(self, order: Order) -> bool:
        shorter = [] if order.words else order.unpunctuated()
        return any([await self._contacts.called(one.target) for one in shorter])

    async def new(self, order: Order, request: Request) -> tuple[Letter, Style]:
        if not (to := await self._contacts.everyone(order.target, request.settled)):
            raise Refused(422, "A mail needs someone to go to.")
        account = order.account or request.settled.get(_ACCOUNT)
        if not account and len(names := await self._drafts.accounts_for(to[0])) > 1:
            options = {name: f"{name} ({self._drafts.account(name).address})" for name in names}
            raise Unclear("From which account?", _ACCOUNT, options)
        return await self._drafts.blank(to, "", account)

    async def addressed(self, letter: Letter, order: Order, request: Request) -> Letter:
        cc = await self._contacts.everyone(order.cc, request.settled)
        subject = one_line(capital(order.subject))[:LONGEST_SUBJECT]
        letter = replace(letter, cc=tuple(cc), subject=subject or letter.subject)
        return await self._drafts.with_everyone(letter) if order.to_everyone else letter
