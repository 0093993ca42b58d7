import uuid
from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.web import create_router
from annie.core.wire import triage as wire
from annie.core.wire.fields import Id
from annie.kernel.mail.triage.bills.ledger import Ledger
from annie.kernel.mail.triage.learning.lessons import Lessons
from annie.kernel.mail.triage.piles import Piles
from annie.kernel.mail.triage.sorter import Sorter
from annie.kernel.parts import Parts


def triage_routes(parts: Parts, sorter: Sorter, lessons: Lessons) -> APIRouter:
    router, piles = create_router(), Piles(parts)

    @router.get("/v1/mail/triage")
    async def list_sorted_mail(query: Annotated[wire.SortedQuery, Query()]) -> wire.SortedMail:
        """Received mail with its pile and the reason, the newest first."""
        await sorter.catch_up()
        return await piles.page(query)

    @router.patch("/v1/mail/triage/{mail_id}")
    async def correct_pile(mail_id: Annotated[Id, Path()], change: wire.Correction) -> wire.Sorted:
        """Put a message on another pile, which she learns from."""
        await sorter.catch_up()
        if not (found := await piles.these([mail_id])):
            raise Refused(404, "No received mail has that id. `GET /v1/mail/triage` lists it.")
        await lessons.correct(derived_id("lesson", uuid.uuid4()), found[0], change)
        return (await piles.these([mail_id]) or found)[0].sorted

    @router.get("/v1/mail/lessons")
    async def list_lessons() -> wire.Lessons:
        """What corrections have taught her, the newest first."""
        return wire.Lessons(lessons=await lessons.listed())

    @router.delete("/v1/mail/lessons/{lesson_id}")
    async def unlearn(lesson_id: Annotated[Id, Path()]) -> wire.Lessons:
        """Take a correction back. Returns those that remain."""
        if not await lessons.unlearn([lesson_id]):
            raise Refused(404, "There is no lesson with that id.")
        return await list_lessons()

    return router


def bill_routes(parts: Parts, sorter: Sorter, ledger: Ledger) -> APIRouter:
    router = create_router()

    @router.get("/v1/mail/bills")
    async def list_bills(query: Annotated[wire.BillQuery, Query()]) -> wire.Bills:
        """Bills and renewals that are due, the soonest first. `all` adds receipts and the past."""
        await sorter.catch_up()
        bills = await ledger.bills(parts.clock.now())
        bills = [bill for bill in bills if bill.is_open or query.state == "all"]
        return wire.Bills(total=len(bills), bills=query.cut_from(bills))

    @router.patch("/v1/mail/bills/{bill_id}")
    async def mark_bill(bill_id: Annotated[Id, Path()], change: wire.BillChange) -> wire.Bill:
        """Say that a bill is paid, or that it is not."""
        return await ledger.settle(bill_id, change.is_paid)

    return router
