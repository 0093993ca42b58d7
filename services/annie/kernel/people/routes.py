from typing import Annotated

from fastapi import APIRouter, Path

from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.people import BotName, ChatMoved, Invite, Pairing, People, Person
from annie.kernel.people.register import Register

PersonId = Annotated[Id, Path()]


def people_routes(register: Register) -> APIRouter:
    router = create_router()

    @router.get("/v1/people")
    async def list_people() -> People:
        """Family members, contacts and the group, with the invitations that are still good."""
        return People(people=await register.everyone())

    @router.post("/v1/people")
    async def invite(invite: Invite) -> Person:
        """Invite someone. The code works once, within 48 hours."""
        return await register.invite(invite)

    @router.delete("/v1/people/{person_id}")
    async def revoke(person_id: PersonId) -> Person:
        """Revoke a person or an invitation. What is queued for them is never sent."""
        return await register.revoke(person_id)

    @router.post("/v1/pairings", include_in_schema=False)
    async def pair(pairing: Pairing) -> Person:
        return await register.pair(pairing)

    @router.patch("/v1/pairings/{person_id}", include_in_schema=False)
    async def move(person_id: PersonId, moved: ChatMoved) -> Person:
        return await register.move(person_id, moved.chat)

    @router.put("/v1/pairings/bot", include_in_schema=False)
    async def name_bot(bot: BotName) -> BotName:
        await register.name_bot(bot.username)
        return bot

    return router
