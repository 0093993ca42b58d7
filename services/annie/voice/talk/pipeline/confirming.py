"""Asking aloud for an approval. Only a clear answer to the whole question decides it.

The kernel holds the card meanwhile, and sends it by itself if this never says how it went.
"""

import asyncio
from contextlib import suppress
from typing import LiteralString

from annie.core.creatures import Creature
from annie.core.errors import AnnieError
from annie.core.wire.approvals import Approval, Decision
from annie.core.wire.chat import Answer
from annie.core.wire.talk import Said, Settled
from annie.voice.talk.parts import Parts
from annie.voice.talk.pipeline.floor import Floor
from annie.voice.talk.pipeline.frames import Turn
from annie.voice.talk.short_answers import decision_in

ANSWER_SECONDS = 8.0
_RESULT_SECONDS = 20


class Confirmer:
    def __init__(self, parts: Parts) -> None:
        self._kernel = parts.kernel
        self._audit = parts.audit
        self._asked: Approval | None = None
        self._was_heard_out = False

    @property
    def is_asking(self) -> bool:
        return self._asked is not None

    async def ask(self, answer: Answer, floor: Floor) -> None:
        """An interruption cancels this, and the turn that follows goes to `hear`."""
        if not (pending := await self._kernel.pending_approvals(answer.task_id)):
            await floor.notice("That has been decided already.")
            return
        approval, *others = pending
        self._asked, self._was_heard_out = approval, False
        for other in others:
            await self._kernel.send_card(other.id)
        question = None if others or floor.is_silent else approval.aloud
        text = question or approval.written
        await floor.show(Said(type="reply", text=text, approval=approval.id))
        if question is None:
            await self._leave_to_card(floor, "for_the_eye", "That needs a look from you")
            return
        await floor.say(question)
        self._was_heard_out = await floor.played()
        await asyncio.sleep(ANSWER_SECONDS * self._was_heard_out)
        await self._leave_to_card(floor, "silence", "I heard no answer")

    async def hear(self, turn: Turn, floor: Floor) -> None:
        approval, was_heard_out = self._asked, self._was_heard_out
        assert approval
        self._was_heard_out = False  # One answer only.
        if not was_heard_out or turn.cut_in:
            await self._leave_to_card(floor, "interrupted", "I hadn't finished asking")
        elif (decision := decision_in(turn.text)) is None:
            await self._leave_to_card(floor, "vague", "That wasn't a clear yes or no")
        else:
            self._asked = None
            await self._kernel.decide(approval.id, Decision(decision=decision))
            self._report(approval, "decided", decision)
            await floor.show(Settled(approval=approval.id))
            if decision == "deny":
                await floor.notice("All right, I won't.")
            else:
                await self._tell_result(approval, floor)

    async def give_up(self, answer: Answer | None = None) -> None:
        """On hanging up, or for an answer that came after the owner had moved on."""
        asked = [self._asked] if self._asked else []
        with suppress(AnnieError):
            for one in await self._kernel.pending_approvals(answer.task_id) if answer else asked:
                await self._kernel.send_card(one.id)
                self._report(one, "card_sent", "abandoned")

    async def _leave_to_card(self, floor: Floor, cause: str, why: str) -> None:
        approval, self._was_heard_out = self._asked, False
        assert approval
        try:
            card = await self._kernel.send_card(approval.id)
        except AnnieError:
            self._asked = None
            raise
        self._asked = None
        if card.state != "pending":
            await floor.notice(f"That has been {card.state}.")
            return
        self._report(approval, "card_sent", cause)
        where = f"I've sent the card to {card.channel.title()}" if card.channel else None
        await floor.notice(f"{why}, so {where or 'it waits for your tap on this page'}.")

    async def _tell_result(self, approval: Approval, floor: Floor) -> None:
        said = Said(type="reply", text="It's approved. I'll write when it is done.")
        async with floor.thinking():
            with suppress(TimeoutError):
                async with asyncio.timeout(_RESULT_SECONDS):
                    while True:
                        task = await self._kernel.task(approval.task_id)
                        if outcome := task.result or task.error:
                            said = Said(type="reply", text=outcome, citations=task.citations)
                            break
                        await asyncio.sleep(0.1)
        await floor.reply(said)

    def _report(self, approval: Approval, decision: LiteralString, cause: str) -> None:
        self._audit.emit(
            Creature.LYREBIRD,
            "asked_aloud",
            decision,
            "The spoken question about {tool} ended as: {cause}.",
            task_id=approval.task_id,
            alternatives=["decide" if decision == "card_sent" else "send_card"],
            approval=approval.id,
            tool=approval.tool,
            cause=cause,
        )
