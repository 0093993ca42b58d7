"""Yes or no to an offer. A yes only makes a draft, or a card."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from annie.core.wire.calendar import CalendarEvent
from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.intents.yes_or_no import NO, yes
from annie.kernel.occasions.forgetting import erase_offers, forget_lateness
from annie.kernel.occasions.offers import Kind, Offer, Offers
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

Acceptance = Callable[[Offer, CalendarEvent, Job], Awaitable[Reply]]

_BUTTON = r" offer (?P<id>[0-9a-f]{24})"
_YES = [
    f"accept{_BUTTON}",
    yes(
        "(?:draft|write) (?:it|one|a note)",
        "(?:tell|warn) (?:them|him|her)|let (?:them|him|her) know",
    ),
]
_NO = [f"decline{_BUTTON}", NO]
_WHEREABOUTS = (
    r"(?:forget|erase|delete|clear) (?:(?:all )?my (?:locations?|positions?|whereabouts)"
    r"(?: history| data)?|where i(?: am| was| have been|'ve been))"
)


def answer_intents(parts: Parts, acceptances: Mapping[Kind, Acceptance]) -> list[Intent]:
    offers, agenda = Offers(parts), parts.agenda

    async def meant(said: dict[str, str], job: Job) -> Offer | None:
        return await (offers.get(said["id"]) if said.get("id") else offers.just_made(job))

    async def accept(said: dict[str, str], job: Job) -> str | Reply | None:
        if not (offer := await meant(said, job)):
            return "That offer has lapsed." if said.get("id") else None
        if not (event := await agenda.event(offer.event)):
            return "That is no longer in your calendar, so I drafted nothing."
        return await acceptances[offer.kind](offer, event, job)

    async def decline(said: dict[str, str], job: Job) -> str | None:
        if not (offer := await meant(said, job)):
            return "That offer has lapsed." if said.get("id") else None
        if offer.state == "offered":
            await offers.keep(replace(offer, state="declined"), job)
        return "All right. I won't bring it up again."

    async def forget(_said: dict[str, str], job: Job) -> str | None:
        """One that came of a chat is forgotten with that chat."""
        last, offer = await last_reply(parts.pool, job.session), await offers.just_made(job)
        if not (last and offer) or last.task_id:
            return None
        await erase_offers(parts.pool, [offer.id])
        return "Forgotten: that offer, and what I had noted for it."

    async def forget_whereabouts(_said: dict[str, str], _job: Job) -> str:
        await forget_lateness(parts.pool)
        return "Forgotten: your arrival times, and my offers about them. I keep no positions."

    return [
        Intent("offer_accept", _YES, accept),
        Intent("offer_decline", _NO, decline),
        Intent("offer_forget", ["forget (?:about )?(?:that|this|it)"], forget),
        Intent("location_forget", [_WHEREABOUTS], forget_whereabouts),
    ]
