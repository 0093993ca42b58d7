"""With no model, a bare "that's wrong" would be filed away as something to remember."""

from functools import partial

from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.registry import Intent
from annie.kernel.mail.replies.letter import ITEM
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job
from annie.kernel.trust.phrases import Reaction
from annie.kernel.trust.reactions import phrases_of, reaction_in

_APOLOGIES: dict[Reaction, str] = {
    "wrong": "Sorry. Tell me what is right, and I'll remember it.",
    "unwanted": "Sorry. Tell me what you want instead.",
    "repeated": "Sorry that you had to say it again. Tell me once more, and I'll keep it.",
    "unwelcome": "Sorry. I'll leave it there.",
}


def apology_intents(parts: Parts) -> list[Intent]:
    """None with a model, which can put things right as well."""

    async def apologise(reaction: Reaction, _said: dict[str, str], job: Job) -> str | None:
        last = await last_reply(parts.pool, job.session)
        if not last or any(item.startswith(ITEM) for item in last.items):
            return None
        return _APOLOGIES[reaction] if reaction_in(job.message) == reaction else None

    return [
        Intent(f"offer_apology_{reaction}", [phrases_of(reaction)], partial(apologise, reaction))
        for reaction in ([] if parts.settings.has_model else _APOLOGIES)
    ]
