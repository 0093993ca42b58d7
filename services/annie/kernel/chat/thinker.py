"""Answering with a model. It writes the words; code decides what they rest on."""

import json
import re
from contextlib import nullcontext
from dataclasses import replace

from annie.core.database import Pool
from annie.core.wire.chat import Answer, Citation, Confidence
from annie.kernel.answers.evidence import MOST_CITED, Evidence
from annie.kernel.approvals.exposure import Exposure, links_in
from annie.kernel.approvals.store import ApprovalStore
from annie.kernel.chat.briefing import Briefer
from annie.kernel.chat.claims import reminder_notice
from annie.kernel.intents.reading import Reading, is_about_their_life
from annie.kernel.listening.powers import tools_overheard
from annie.kernel.models.floor import Floor
from annie.kernel.models.protocol import Call
from annie.kernel.queue.job import MCP, Control, GaveUp, Job
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.supervision.journal import open_journal
from annie.kernel.supervision.loop import Outcome, Supervisor
from annie.kernel.supervision.turn import Brief, Turn, blank_brief
from annie.kernel.thoughts.borrowing import joined, thinking_in
from annie.kernel.thoughts.returning import voiced_thoughts
from annie.kernel.tools.toolbox import Toolbox, Tools
from annie.kernel.trust.domains import is_lowered

_NOTHING_DONE = "(Nothing was sent, booked or scheduled.)"
_NOT_FROM_MEMORY = "(That is not from memory: I haven't heard anything about it.)"
_ASKS_OF_THE_PAST = re.compile(r"\b(?:did|was|were)\b(?! you| I just)", re.IGNORECASE)
_BEST_FIRST: tuple[Confidence, ...] = ("sure", "unsure", "unknown")


class Thinker:
    def __init__(
        self,
        pool: Pool,
        briefer: Briefer,
        toolbox: Toolbox,
        approvals: ApprovalStore,
        supervisor: Supervisor,
        floor: Floor,
        book: ReminderBook,
    ) -> None:
        self._pool = pool
        self._briefer = briefer
        self._toolbox = toolbox
        self._approvals = approvals
        self._supervisor = supervisor
        self._floor = floor
        self._book = book

    def can_think(self, job: Job) -> bool:
        return bool(self._briefer.route(job).backends)

    def is_for_a_tool(self, job: Job) -> bool:
        return any(one.is_meant and one.is_meant(job.message) for one in self._tools(job).values())

    async def carry_out(self, job: Job, control: Control) -> tuple[Answer, Exposure] | None:
        """None unless the message plainly orders its tools, so that no model need choose them."""
        tools = self._tools(job)
        orders = {
            name: arguments
            for name, tool in tools.items()
            if tool.ordered and (arguments := await tool.ordered(job))
        }
        if not orders:
            return None
        given = (value for arguments in orders.values() for value in arguments.values())
        own = Exposure(untrusted=job.is_overheard, links=links_in(given))
        if job.channel == MCP:  # A program's address could carry out what it has read.
            own = Exposure(private=True, untrusted=True, steered=True)
        brief = blank_brief(self._briefer.route(job).backends, own)
        journal = await open_journal(self._pool, job.task_id)
        turn = Turn(job, control, journal, brief, tools, own, set())
        said = []
        for name, arguments in orders.items():
            (result,) = await self._supervisor.call(turn, Call(name, name, json.dumps(arguments)))
            if not result.worked:
                raise GaveUp(result.data)
            if not tools[name].has_effects:  # A change is told of in its notice.
                said.append(result.data)
        answer = job.answer(_with_footnotes("\n".join(said), turn))
        return answer.model_copy(update={"backend": result.backend}), turn.exposure

    async def think(
        self, job: Job, control: Control, reading: Reading, evidence: Evidence | None
    ) -> tuple[Answer, Exposure] | None:
        """None if the model had nothing to go on, or must not reword it. Raises `ModelFailed`."""
        is_plain = not (reading.wants_work or reading.wants_action)
        is_recalled = is_plain and evidence is not None and evidence.confidence == "sure"
        if is_recalled and await is_lowered(self._pool, "answers", job.created_at):
            return None
        # Asked about someone's life with nothing to go on, a model makes something up.
        unfounded = evidence is not None and not evidence.citations and not reading.wants_work
        unfounded = unfounded and is_about_their_life(job.message)
        if unfounded:
            control = replace(control, progress=lambda _: None)
        with self._floor.taken() if job.is_live else nullcontext():
            turn = await self._open_turn(job, control, reading, evidence)
            outcome = await self._supervisor.run(turn)
        worked = [call for call, result in outcome.tried if result.worked]
        # What she only thought is nothing to go on.
        is_founded = any(r.worked and (r.citations or not r.inner) for _, r in outcome.tried)
        if unfounded and not is_founded:
            return None
        text = outcome.reply.text + " … (The model ran out of room.)" * outcome.reply.is_cut
        text = _with_footnotes(text, turn)
        # "When did the war end?" and "When did the plumber come?" look alike to code.
        if (
            evidence
            and not (evidence.citations or is_founded)
            and _ASKS_OF_THE_PAST.search(reading.question)
        ):
            text += f"\n{_NOT_FROM_MEMORY}"
        has_set = any(call.tool == "set_reminder" for call in worked)
        if not has_set and (notice := await reminder_notice(text, job, self._book)):
            text += f"\n{notice}"
        elif reading.wants_action and not (
            any(turn.tools[call.tool].has_effects for call in worked)
            or any(result.acted for _, result in outcome.tried)
        ):
            text += f"\n{_NOTHING_DONE}"
        confidence, citations = _grounds(turn.brief, outcome)
        answer = Answer(
            reply=text,
            confidence=confidence,
            citations=citations,
            task_id=job.task_id,
            backend=outcome.reply.backend,
            inner=joined([thinking_in(text, turn), *(r.inner for _, r in outcome.tried)]),
        )
        return answer, turn.exposure

    def _tools(self, job: Job) -> Tools:
        tools = self._toolbox.for_origin(job.origin)
        return tools_overheard(tools, job) if job.is_overheard else tools

    async def _open_turn(
        self, job: Job, control: Control, reading: Reading, evidence: Evidence | None
    ) -> Turn:
        tools = self._tools(job)
        journal = await open_journal(self._pool, job.task_id)
        sites: set[str] = set()
        if brief := journal.recall("brief", Brief):
            sites = await self._approvals.allowed_sites(job.task_id)
            # The owner may have changed models since, and what is no
            # longer allowed must not be used.
            brief = replace(brief, backends=self._briefer.route(job).backends)
        else:
            brief = await self._briefer.brief(job, reading, evidence, tools)
            await journal.record("brief", brief)
        hers = await voiced_thoughts(self._pool)
        return Turn(job, control, journal, brief, tools, brief.exposure, sites, her_thoughts=hers)


def _with_footnotes(text: str, turn: Turn) -> str:
    for _, (_, result) in sorted(turn.made.items()):
        if " ".join(result.footnote.split()) not in " ".join(text.split()):
            text += f"\n\n{result.footnote}"
    return text


def _grounds(brief: Brief, outcome: Outcome) -> tuple[Confidence | None, list[Citation]]:
    """What memory gave, at the start or through a tool, the surest first."""
    asked = [
        (brief.recalled, brief.citations),
        *((r.recalled, r.citations) for _, r in outcome.tried),
    ]
    ranked = [
        (level, cited) for level in _BEST_FIRST for recalled, cited in asked if recalled == level
    ]
    citations = {citation.id: citation for _, cited in ranked for citation in cited}
    # A path through facts cites every step, and a sub-agent all that it read.
    most = max(MOST_CITED, *(len(cited) for _, cited in asked))
    return ranked[0][0] if ranked else None, list(citations.values())[:most]
