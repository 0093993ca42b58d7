"""Taking the owner's message as an order to write, an edit, or the answer to her question."""

from collections.abc import Sequence

from annie.core.errors import Refused
from annie.core.wire.fields import MAX_TEXT
from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.replies.chat.finding import MAIL
from annie.kernel.mail.replies.chat.questions import Question, Request, Unclear
from annie.kernel.mail.replies.chat.revising import Reviser, which_draft
from annie.kernel.mail.replies.chat.writing import Writer
from annie.kernel.mail.replies.drafts import Drafts, id_for
from annie.kernel.mail.replies.filing import Filer
from annie.kernel.mail.replies.phrases.edits import read_edits, read_words
from annie.kernel.mail.replies.phrases.orders import read_order
from annie.kernel.mail.replies.routine.windows import Windows
from annie.kernel.mail.replies.sending import Sender
from annie.kernel.parts import Parts
from annie.kernel.queue.job import GaveUp, Job
from annie.kernel.sharing import orders as sharing
from annie.kernel.supervision.journal import open_journal
from annie.kernel.trust.offers import WINDOW_MINUTES

_QUESTION = "draft_question"
_ROUTINE = (
    "That is a routine reply to {whom}, so it needs no approval. I'm showing it to you in "
    f"Telegram, and it goes {WINDOW_MINUTES} minutes after that unless you say “stop”."
)
_LONGEST_ANSWER = 200
_MOST_LISTED = 8
_PLAIN_ORDERS = [
    r"(?:reply|write back) (?:all )?to .+",
    r"(?:draft|write) an? (?:reply|email) to .+",
]
_LISTING = [
    r"(?:(?:show|list|read)(?: me)? |what are )?(?:my |the |all )?(?:e?mail )?drafts",
    r"(?:(?:what|which|any) drafts(?: do i have| are there)?|(?:do i have|are there) any drafts)"
    r"(?: (?:are )?(?:waiting|open|unsent))?",
]


class Desk:
    def __init__(self, parts: Parts, drafts: Drafts, filer: Filer, sender: Sender) -> None:
        self._pool = parts.pool
        self._accounts = parts.accounts
        self._drafts = drafts
        self._writer = Writer(parts, drafts)
        self._sender = sender
        self._windows = Windows(parts)
        self._reviser = Reviser(parts, drafts, filer, self._sender)

    def intents(self) -> list[Intent]:
        """An edit can be any words. `draft_write` is for telling an overheard voice no."""
        return [
            Intent("draft_list", _LISTING, self._list),
            Intent("draft_write", _PLAIN_ORDERS, self._take, longest=MAX_TEXT),
            Intent("draft", [r".*"], self._take, longest=MAX_TEXT, resumes=True),
        ]

    async def _take(self, _said: dict[str, str], job: Job) -> Reply | None:
        accounts = [one.name for one in self._accounts.mail()]
        if job.kind != "request" or (job.is_live and not accounts):
            return None
        request = Request(job.message, (job.task_id,))
        try:
            if posting := await self._sender.posting_of(job):
                return Reply(await self._sender.resume(posting, job))
            if not accounts:
                return None
            request = await self._answered(job) or request
            return await self._carry_out(request, accounts, job)
        except Unclear as unclear:
            return await self._ask(unclear, request, job)
        except Refused as refusal:
            if job.is_live:
                return Reply(str(refusal))
            raise GaveUp(str(refusal)) from None

    async def _carry_out(self, request: Request, accounts: Sequence[str], job: Job) -> Reply | None:
        order = read_order(request.message, accounts)
        words = [] if order else read_words(job.message)
        for edits in filter(None, [read_edits(request.message, accounts), words]):
            if reply := await self._reviser.revise(edits, request, job):
                return reply
        shared = sharing.read_order(request.message)
        if not order or (shared and shared.names_someone() and not shared.words):
            return None
        draft = await self._drafts.store.get(id_for(job.task_id))
        if draft := draft or await self._writer.draft(order, request, job):
            if (routine := await self._windows.get(draft.id)) and routine.state == "waiting":
                return Reply(_ROUTINE.format(whom=draft.letter.whom), items=[draft.item])
            return await self._reviser.present(draft, job, sends=order.sends)
        return None

    async def _answered(self, job: Job) -> Request | None:
        last = len(job.message) <= _LONGEST_ANSWER and await last_reply(self._pool, job.session)
        if not (last and last.task_id):
            return None
        question = (await open_journal(self._pool, last.task_id)).recall(_QUESTION, Question)
        return question.answered(job.message, job.task_id) if question else None

    async def _ask(self, unclear: Unclear, request: Request, job: Job) -> Reply:
        question = Question(request, unclear.key, unclear.options)
        await (await open_journal(self._pool, job.task_id)).complete(_QUESTION, question, None)
        # The mail that it names is listed, so that the question is forgotten with it.
        named = [value for value, _ in unclear.options] if unclear.key == MAIL else []
        return Reply(str(unclear), items=named)

    async def _list(self, _said: dict[str, str], job: Job) -> Reply | None:
        if not self._accounts.mail():
            return None
        if not (drafts := await self._drafts.store.latest(_MOST_LISTED)):
            return Reply("No draft of mine is waiting.")
        if len(drafts) == 1:
            return await self._reviser.present(drafts[0], job)
        unclear = which_draft("These are waiting. Which shall I show?", drafts)
        return await self._ask(unclear, Request("show the draft", (job.task_id,)), job)
