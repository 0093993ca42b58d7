"""Putting an approved message for someone else into the outbox, and the tool that does so."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.ids import derived_id
from annie.core.wire.fields import Id, Text
from annie.core.wire.messages import Manner
from annie.core.wire.people import Person
from annie.kernel.outbox.store import Outbox
from annie.kernel.people.register import Register, called
from annie.kernel.queue.job import Job
from annie.kernel.sharing.links import is_address, ready_links
from annie.kernel.tools.result import ToolResult, done, permanent
from annie.kernel.tools.tool import Tier, Tool, Use

SEND_MESSAGE = "send_message"


class Sending(BaseModel):
    to: Id
    text: Annotated[Text, Field(max_length=4000)]


class Post:
    def __init__(self, clock: Clock, pool: Pool, register: Register, outbox: Outbox) -> None:
        self._clock = clock
        self._pool = pool
        self._register = register
        self._outbox = outbox

    async def reachable(self, name: str, job: Job) -> list[Person]:
        """One who was paired after the owner asked cannot be the one that the owner meant."""
        everyone = [] if is_address(name) else await self._register.everyone()
        return called(name, [p for p in everyone if p.joined_at and p.joined_at <= job.created_at])

    async def send(
        self, job: Job, to: str, text: str, cited: Sequence[str] = (), picture_of: str | None = None
    ) -> bool:
        """Once for each task, person and text. False if they have been revoked."""
        # Its own channel and session keep it from the owner's conversation and from copies.
        paired = await self._pool.fetchval(
            """
            WITH person AS (SELECT id FROM people WHERE id = $2 FOR SHARE), queued AS (
                INSERT INTO outbox (id, kind, channel, session, recipient, text, state, task_ids,
                                    at, manner, picture)
                SELECT $1, 'share', 'telegram', 'shared:' || id, id, $3, 'waiting', $4, $5, $6,
                       (SELECT picture FROM outbox WHERE outbox.id = $7)
                FROM person ON CONFLICT DO NOTHING
            ) SELECT true FROM person
            """,
            *(derived_id("share", job.task_id, to, text), to, text, [job.task_id]),
            *(self._clock.now(), Manner(cited=list(cited)).model_dump(mode="json"), picture_of),
        )
        self._outbox.bell.ring()
        return bool(paired)


def send_tool(post: Post) -> Tool[Sending]:
    async def send_message(sending: Sending, use: Use) -> ToolResult:
        people = await post.reachable(sending.to, use.job)
        if len(people) > 1:
            names = " or ".join(person.name for person in people)
            return permanent("refused", f"Nothing was sent: that could be {names}.")
        if people and await post.send(use.job, people[0].id, sending.text):
            return done(f"It is on its way to {people[0].name}.")
        links = ready_links(sending.to, sending.text)
        return done(f"I sent nothing: {sending.to} isn't paired. You can send it:\n\n{links}")

    return Tool(
        SEND_MESSAGE,
        "Send a message to a person. `to` is their name, phone number or email address.",
        Sending,
        send_message,
        Tier.ASK,
        cues=r"\b(?:send|share|forward|message|text|e?mail|whatsapp|tell (?!me|us))\b",
        has_effects=True,
        idempotent=True,
    )
