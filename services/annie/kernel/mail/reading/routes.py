from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.errors import Refused
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.mail import KeptMail, MailPage, MailQuery
from annie.kernel.mail.reading.asking import Sought
from annie.kernel.mail.reading.finding import Finder
from annie.kernel.mail.reading.store import MailStore
from annie.kernel.parts import Parts


def mail_routes(parts: Parts) -> APIRouter:
    router, finder, store = create_router(), Finder(parts), MailStore(parts)

    @router.get("/v1/mail/messages")
    async def list_mail(query: Annotated[MailQuery, Query()]) -> MailPage:
        """The mail that she keeps, the newest first."""
        sought = Sought(who=query.person, about=query.q, box=query.box, account=query.account)
        ids = (await finder.find(sought, 0)).ids
        page = await store.these(query.cut_from(ids))
        return MailPage(total=len(ids), messages=page)

    @router.get("/v1/mail/messages/{mail_id}")
    async def get_mail(mail_id: Annotated[Id, Path()]) -> KeptMail:
        """One message, without its attachments' content."""
        if not (mail := await store.get(mail_id)):
            raise Refused(404, "No mail has that id. `GET /v1/mail/messages` lists it.")
        return mail

    return router
