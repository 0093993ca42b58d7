"""What Annie does with a message: obey a command, remember what it states, answer what it asks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from annie.core.audit import Auditor
from annie.core.clients import ContextClient
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool, transaction
from annie.core.ids import segment_of
from annie.core.settings import Settings
from annie.core.wire.chat import Answer
from annie.core.wire.segments import NewSegment
from annie.core.wire.talk import TALK
from annie.kernel.answers.evidence import Evidence, gather_evidence
from annie.kernel.answers.wording import quoted_answer
from annie.kernel.approvals.exposure import PRIVATE_AND_UNTRUSTED, Exposure
from annie.kernel.chat.thinker import Thinker
from annie.kernel.conversation.rules import LONGEST_RULE, MOST_RULES, add_rule
from annie.kernel.conversation.turns import add_exchange, note_exposure
from annie.kernel.intents.reading import Reading, read_message
from annie.kernel.intents.registry import Intent, obey
from annie.kernel.listening.powers import obey_overheard
from annie.kernel.models.pool import NO_MODEL
from annie.kernel.models.protocol import ModelFailed
from annie.kernel.models.routing import CLAUDE_PREFIX
from annie.kernel.queue.job import MCP, AwaitingApproval, Control, GaveUp, Job, UnderWay
from annie.kernel.queue.policy import OWNERS_OWN
from annie.kernel.thoughts.returning import NOT_EVIDENCE, without_her_thoughts
from annie.kernel.thoughts.silence import chooses_silence
from annie.kernel.tools.memory import exposure_of

_NOTED = "Noted. I'll remember that."
_NOTED_FORWARD = "Noted. I'll keep that as someone else's words."
_CANNOT_ACT = "I've noted that, but I haven't done it: I can't do that myself."
_NOT_KEPT = "If that was something to keep, start it with “remember”."
_RULE_KEPT = "(I'll keep that as a standing rule.)"
_NO_ROOM = (
    f"I can't keep that as a standing rule: I hold {MOST_RULES}, of {LONGEST_RULE} characters each."
)
# A task is an order unless it plainly states something.
_STATES = re.compile(
    r"\b(?:i|we|my|our|is|are|was|were|has|have|will|remember|note)\b", re.IGNORECASE
)


class Responder:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        pool: Pool,
        context: ContextClient,
        intents: Sequence[Intent],
        thinker: Thinker,
        audit: Auditor,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._context = context
        self._intents = intents
        self._thinker = thinker
        self._audit = audit

    async def respond(self, job: Job, control: Control) -> Answer:
        # Forwarded and overheard words in a chat are kept as they are: they ask nothing of her.
        if job.is_live and job.origin in ("outside", "overheard"):
            if not (theirs := await without_her_thoughts(self._pool, job.message)):
                return job.answer(NOT_EVIDENCE)
            await self._remember(job, theirs)
            return job.answer(_NOTED_FORWARD)
        try:
            obeyed = await (obey_overheard if job.is_overheard else obey)(self._intents, job)
        except AwaitingApproval:  # The order joins the conversation now, beside its card.
            await self._conclude(job, Reading(), job.answer(""), PRIVATE_AND_UNTRUSTED)
            raise
        if obeyed:
            answer = job.answer(obeyed.text, obeyed.citations, obeyed.confidence)
            answer = answer.model_copy(
                update={
                    "buttons": [*obeyed.buttons],
                    "intent": obeyed.intent,
                    "inner": obeyed.inner,
                }
            )
            # It names tasks and promises, whose words may be anyone's.
            return await self._conclude(job, Reading(), answer, PRIVATE_AND_UNTRUSTED, obeyed.items)
        if self._settings.inner_life and await chooses_silence(self._pool, self._audit, job):
            silence = job.answer("").model_copy(update={"silent": True})
            return await self._conclude(job, Reading(), silence, Exposure())
        reading = _read(job, self._thinker.is_for_a_tool(job))
        if reading.statement:
            theirs = await without_her_thoughts(self._pool, reading.statement)
            reading = replace(reading, statement=theirs)
            if not (theirs or reading.question or reading.wants_work or reading.wants_action):
                return await self._conclude(job, reading, job.answer(NOT_EVIDENCE), Exposure(True))
        evidence = await self._recall(job, reading.question) if reading.question else None
        if reading.statement:
            await self._remember(job, reading.statement)
        kept = [await add_rule(self._pool, rule) for rule in reading.rules if job.origin == "owner"]
        try:
            answer, exposure = await self._answer(job, control, reading, evidence)
        except (GaveUp, UnderWay, AwaitingApproval) as stop:
            said = job.answer("" if isinstance(stop, AwaitingApproval) else str(stop))
            await self._conclude(job, reading, said, PRIVATE_AND_UNTRUSTED)
            raise
        if kept:
            notice = _RULE_KEPT if all(kept) else _NO_ROOM
            answer = answer.model_copy(update={"reply": f"{answer.reply}\n{notice}"})
        return await self._conclude(job, reading, answer, exposure)

    async def _answer(
        self, job: Job, control: Control, reading: Reading, evidence: Evidence | None
    ) -> tuple[Answer, Exposure]:
        if done := await self._thinker.carry_out(job, control):
            return done
        citations = evidence.citations if evidence else []
        needs_a_model = (reading.wants_work and not citations) or (
            reading.wants_action and not job.is_live
        )
        if self._thinker.can_think(job) and not _is_best_quoted(job, reading, evidence):
            try:
                if thought := await self._thinker.think(job, control, reading, evidence):
                    return thought
            except ModelFailed as failure:
                self._report_failure(job, failure)
                if needs_a_model:
                    raise GaveUp(f"I couldn't do that. {failure}") from failure
        elif needs_a_model:
            raise GaveUp(f"{NO_MODEL} {_NOT_KEPT}" if job.is_live else NO_MODEL)
        noted = _CANNOT_ACT if reading.wants_action else _NOTED if reading.statement else None
        parts = [noted, quoted_answer(evidence) if evidence else None]
        if reading.is_doubtful and not citations:
            parts.append(_NOT_KEPT)
        reply = "\n".join(filter(None, parts)) or reading.pleasantry
        recalled = evidence.confidence if evidence else None
        return job.answer(reply, citations, recalled), exposure_of(citations)

    async def _remember(self, job: Job, statement: str) -> None:
        if job.channel == MCP:
            job = replace(job, origin="outside", channel="mcp-client", speaker="An MCP client")
        is_owner = job.origin == "owner"
        segment = NewSegment(
            id=segment_of(job.task_id),
            text=statement,
            speaker=self._settings.owner if is_owner else job.speaker,
            is_owner=is_owner,
            said_at=job.said_at,
            source=job.channel if job.channel != "api" else "chat",
            origin="overheard" if job.is_overheard else job.origin,
            scope="family" if job.origin == "family" else None,
        )
        await self._context.store([segment])

    async def _recall(self, job: Job, question: str) -> Evidence:
        with self._audit.working(Creature.ORACLE, job.task_id) as work:
            evidence = await gather_evidence(self._context, job, question, self._settings)
            work.finish(
                "memory_asked",
                "answered" if evidence.citations else "unknown",
                "Her confidence in the best evidence: {confidence}.",
                confidence=evidence.confidence,
                citations=len(evidence.citations),
            )
        return evidence

    async def _conclude(
        self,
        job: Job,
        reading: Reading,
        answer: Answer,
        exposure: Exposure,
        items: Sequence[str] = (),
    ) -> Answer:
        async with transaction(self._pool) as connection:
            if job.session and job.is_live:
                await add_exchange(
                    connection,
                    job,
                    bool(reading.statement),
                    answer,
                    exposure,
                    self._clock.now(),
                    items,
                )
            else:
                await note_exposure(connection, job.task_id, exposure)
        return answer

    def _report_failure(self, job: Job, failure: ModelFailed) -> None:
        self._audit.glance(Creature.PHOENIX_ASH, job.task_id).finish(
            "self_heal",
            "answered_without_model",
            "The model failed ({cause}), so code wrote the reply.",
            alternatives=["stay_silent"],
            cause=failure.cause,
        )


def _is_best_quoted(job: Job, reading: Reading, evidence: Evidence | None) -> bool:
    """Aloud, a model takes seconds, and no quote stands beside its words to check them by."""
    is_sure = evidence is not None and evidence.confidence == "sure"
    return job.channel == TALK and is_sure and not (reading.wants_work or reading.wants_action)


def _read(job: Job, is_for_a_tool: bool) -> Reading:
    reading = read_message(CLAUDE_PREFIX.sub("", job.message))
    # Nobody said the words of a routine or a musing, so they are never remembered or obeyed.
    is_annies = job.kind not in OWNERS_OWN
    is_order = job.session is None and not reading.rules and not _STATES.search(job.message)
    if reading.statement and (is_annies or is_order or (is_for_a_tool and not reading.rules)):
        return replace(reading, statement="", rules=(), wants_work=True)
    return replace(reading, rules=()) if job.is_overheard else reading
