"""What Annie does with a message: remember what it states, and answer what it asks."""

from annie.core.audit import Auditor
from annie.core.clients import ContextClient
from annie.core.creatures import Creature
from annie.core.settings import Settings
from annie.core.wire.chat import Answer
from annie.core.wire.segments import NewSegment
from annie.kernel.answers.evidence import Evidence, gather_evidence
from annie.kernel.answers.phrasing import Phraser
from annie.kernel.answers.wording import quoted_answer
from annie.kernel.intents.reading import Reading, is_about_their_life, read_message
from annie.kernel.queue.job import Job, Progress

_NOTED = "Noted. I'll remember that."
_NOTED_FORWARD = "Noted. I'll keep that as someone else's words."
_CANNOT_ACT = (
    "I've noted that, but I haven't done it: I can remember and answer, but not act or remind."
)


class Responder:
    def __init__(
        self, settings: Settings, context: ContextClient, phraser: Phraser, audit: Auditor
    ) -> None:
        self._settings = settings
        self._context = context
        self._phraser = phraser
        self._audit = audit

    async def respond(self, job: Job, progress: Progress) -> Answer:
        # Forwarded and overheard words are kept as they are: they ask nothing of her.
        if job.origin in ("outside", "overheard"):
            await self._remember(job, job.message)
            return _plain(job, _NOTED_FORWARD)
        reading = read_message(job.message)
        evidence = await self._recall(job, reading.question) if reading.question else None
        if reading.statement:
            await self._remember(job, reading.statement)
        plain = _plain(job, _without_a_model(reading, evidence), evidence)
        # Asked about someone's life with nothing to go on, a model makes something up; told to
        # act, it says that it has.
        unfounded = evidence and not evidence.citations and is_about_their_life(job.message)
        if unfounded or reading.wants_action:
            return plain
        return await self._phraser.phrase(job, evidence, plain, progress)

    async def _remember(self, job: Job, statement: str) -> None:
        is_owner = job.origin == "owner"
        segment = NewSegment(
            id=f"chat-{job.task_id}",  # So a task that runs again stores nothing twice.
            text=statement,
            speaker=self._settings.owner if is_owner else None,
            is_owner=is_owner,
            said_at=job.created_at,
            source=job.channel if job.channel != "api" else "chat",
            origin=job.origin,
            scope="family" if job.origin == "family" else None,
        )
        await self._context.store([segment])

    async def _recall(self, job: Job, question: str) -> Evidence:
        evidence = await gather_evidence(self._context, job, question, self._settings)
        self._audit.emit(
            Creature.ORACLE,
            "memory_asked",
            "answered" if evidence.citations else "unknown",
            "The best evidence made her {confidence}.",
            task_id=job.task_id,
            confidence=evidence.confidence,
            citations=len(evidence.citations),
        )
        return evidence


def _without_a_model(reading: Reading, evidence: Evidence | None) -> str:
    noted = _CANNOT_ACT if reading.wants_action else _NOTED if reading.statement else None
    parts = [noted, quoted_answer(evidence) if evidence else None]
    return "\n".join(filter(None, parts)) or reading.pleasantry


def _plain(job: Job, reply: str, evidence: Evidence | None = None) -> Answer:
    return Answer(
        reply=reply,
        confidence=evidence.confidence if evidence else None,
        citations=evidence.citations if evidence else [],
        task_id=job.task_id,
    )
