"""Sending a draft: one version of it, on one approval, once. The chat waits as a task."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, replace

from annie.core.accounts.account import MailAccount
from annie.core.accounts.trouble import connect_command
from annie.core.background import to_the_end
from annie.core.errors import Refused
from annie.core.mail.outgoing import compose
from annie.kernel.approvals.policy import Verdict
from annie.kernel.approvals.store import CODE_LENGTH
from annie.kernel.mail.replies.courier import SWITCHED_OFF, WHY_ASKED, Courier, Outcome
from annie.kernel.mail.replies.drafts import Drafts
from annie.kernel.mail.replies.filing import Filer
from annie.kernel.mail.replies.letter import Draft
from annie.kernel.parts import Parts
from annie.kernel.queue.job import GaveUp, Job
from annie.kernel.queue.store import rename_task
from annie.kernel.sharing.post import SEND_MESSAGE
from annie.kernel.supervision.journal import open_journal
from annie.kernel.tools.tool import Tier

SEND_MAIL = "send_mail"

_TRIED = "I tried this before and can't tell whether it went, so they may get it twice."
_LEFT = "It is no longer in your Drafts folder: you may have sent or changed it there."


@dataclass(frozen=True)
class Posting:
    """Journalled, so that only the version which the card showed can go."""

    draft: str
    version: int
    account: str
    kind: str
    whom: str


class Sender:
    def __init__(self, parts: Parts, drafts: Drafts, filer: Filer) -> None:
        self._parts = parts
        self._drafts = drafts
        self._filer = filer
        self._courier = Courier(parts)
        self.locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """Held while a draft is sent, so that no edit crosses it."""

    async def ask(self, draft: Draft, job: Job) -> str:
        """Raises `AwaitingApproval`, unless it already waits. Raises `Refused` if it cannot go."""
        letter = draft.letter
        self._check(draft, self._drafts.account(letter.account))
        if waiting := await self._cards(draft):
            code = next(iter(waiting))[:CODE_LENGTH]
            return f"It only needs your approval: reply “approve {code}” or “deny {code}”."
        posting = Posting(draft.id, draft.version, letter.account, letter.kind, letter.whom)
        journal = await open_journal(self._parts.pool, job.task_id)
        await journal.complete(SEND_MAIL, posting, None)
        await rename_task(self._parts.pool, job, _name(posting))
        return await self.resume(posting, job)

    async def posting_of(self, job: Job) -> Posting | None:
        return (await open_journal(self._parts.pool, job.task_id)).recall(SEND_MAIL, Posting)

    async def resume(self, posting: Posting, job: Job) -> str:
        async with self.locks[posting.draft]:
            if earlier := await self._courier.outcome_of(_key(posting, job)):
                return await self._told(posting, earlier)
            draft = await self._drafts.store.get(posting.draft)
            if not draft or draft.version != posting.version:
                raise GaveUp("That draft has since been changed, sent or discarded, so I left it.")
            account = self._drafts.account(posting.account)
            self._check(draft, account)
            await self._have_approved(draft, account, replace(job, name=_name(posting)))
            return await to_the_end(self._send(posting, draft, account, job))

    async def withdraw(self, draft: Draft) -> bool:
        """Voids its card. False if there was none."""
        waiting = await self._cards(draft)
        for task_id in waiting.values():
            await self._parts.jobs.cancel(task_id)
        return bool(waiting)

    def _check(self, draft: Draft, account: MailAccount) -> None:
        if self._parts.forbids(SEND_MESSAGE):
            raise Refused(403, SWITCHED_OFF)
        if account.smtp is None:
            fix = f"Send it from your Drafts folder, or run `{connect_command(account.name)}`."
            raise Refused(409, f"Your {account.name} account has no outgoing server. {fix}")
        if not draft.letter.body:
            raise Refused(409, "It says nothing yet. What shall it say? Start with “say…”.")

    async def _have_approved(self, draft: Draft, account: MailAccount, job: Job) -> None:
        """A warning that arises after the card makes a new card."""
        letter = draft.letter
        arguments = {"account": account.name, "to": letter.whom, "text": letter.text}
        details = [*letter.headings(), *letter.remarks(), *[_TRIED] * draft.may_have_gone]
        details += [_LEFT] * await self._filer.has_left(account, draft)
        state = await self._parts.pool.fetchval(
            "SELECT state FROM approvals WHERE task_id = $1 AND state IN ('denied', 'expired')",
            job.task_id,
        )
        if not state:
            verdict = Verdict(Tier.ASK, WHY_ASKED, details=tuple(details))
            approval = await self._parts.approvals.request(job, SEND_MAIL, arguments, verdict)
            state = approval.state
        if state != "approved":
            raise GaveUp(f"The request was {state}, so nothing was sent. The draft is kept.")

    async def _send(self, posting: Posting, draft: Draft, account: MailAccount, job: Job) -> str:
        outcome = await self.post(_key(posting, job), draft, account, job.task_id)
        return await self._told(posting, outcome)

    async def post(self, key: str, draft: Draft, account: MailAccount, task_id: str) -> Outcome:
        """The caller holds the draft's lock, and has the owner's approval."""
        outgoing = draft.letter.outgoing()
        # A second try has the first's Message-ID, by which mail programs fold the two into one.
        now = self._parts.clock.now().astimezone(self._parts.settings.zone)
        message = compose(replace(outgoing, bcc=()), f"{draft.id} {draft.version}", now)
        return await self._courier.send(
            key, account, outgoing.recipients(), message.as_bytes(), task_id=task_id
        )

    async def _told(self, posting: Posting, outcome: Outcome) -> str:
        what = f"the {posting.kind} to {posting.whom}"
        if outcome.state == "sent":
            await self._drafts.store.close(posting.draft)
            return f"I sent {what} from your {posting.account} account."
        if outcome.state == "unknown":
            raise GaveUp(
                f"I can't tell whether {what} went: I was cut off before the server of your "
                f"{posting.account} account confirmed it. I have not sent it again. Look in "
                "Sent or ask them, and if it never came, say “send the draft”."
            )
        again = " Say “send the draft” to try again." * outcome.may_pass
        raise GaveUp(f"Nothing was sent. {outcome.reason} The draft is kept.{again}")

    async def _cards(self, draft: Draft) -> dict[str, str]:
        """The task of each approval that waits."""
        rows = await self._parts.pool.fetch(
            "SELECT id, task_id FROM approvals JOIN steps USING (task_id) "
            "WHERE state = 'pending' AND step = $1 AND value->>'draft' = $2",
            *(SEND_MAIL, draft.id),
        )
        return {row["id"]: row["task_id"] for row in rows}


def _key(posting: Posting, job: Job) -> str:
    return f"{posting.draft}:{job.task_id}"


def _name(posting: Posting) -> str:
    return f"Send the {posting.kind} to {posting.whom}"
