from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.web import create_router
from annie.core.wire.fields import Page
from annie.core.wire.identity import (
    Drift,
    DriftDay,
    DriftRequest,
    Identity,
    IdentityBase,
    IdentityEdit,
    IdentityProposals,
    IdentityRule,
    IdentityVersion,
    IdentityVersions,
)
from annie.kernel.identity import history, proposals
from annie.kernel.identity.drift import DriftMeter
from annie.kernel.identity.keeper import IdentityKeeper
from annie.kernel.identity.rules import rules_in
from annie.kernel.models.protocol import tokens_in
from annie.kernel.parts import Parts

Number = Annotated[int, Path(ge=1, lt=2**31)]
Paged = Annotated[Page, Query()]


def identity_routes(parts: Parts, keeper: IdentityKeeper, meter: DriftMeter) -> APIRouter:
    router, pool, zone = create_router(), parts.pool, parts.settings.zone

    @router.get("/v1/identity")
    async def read_identity() -> Identity:
        """Who she is, which of its sentences are checkable, and her open proposal."""
        held, proposal = await keeper.refresh(), await proposals.still_open(pool)
        return Identity(
            version=held.version,
            text=held.text,
            at=held.at.astimezone(zone),
            author=held.author,
            tokens=tokens_in(keeper.text),
            problem=keeper.problem,
            rules=[
                IdentityRule(text=rule.text, checks=[*map(str, rule.checks)])
                for rule in rules_in(held.text)
            ],
            proposal=proposal.shown(zone) if proposal and proposal.base == held.version else None,
        )

    @router.put("/v1/identity")
    async def edit_identity(edit: IdentityEdit) -> Identity:
        """Replace `IDENTITY.md`. 409 if it has changed since `version`."""
        await keeper.change(edit.version, edit.text, "owner", "api")
        return await read_identity()

    @router.get("/v1/identity/versions")
    async def list_identity_versions(page: Paged) -> IdentityVersions:
        """Every version, newest first, with its author and its diff."""
        await keeper.refresh()
        return await history.listed(pool, page, zone)

    @router.post("/v1/identity/versions/{number}/restore")
    async def restore_identity(number: Number, base: IdentityBase | None = None) -> Identity:
        """Make an earlier text the newest version. Given `version`, 409 if another holds."""
        text = (await history.kept(pool, number, zone)).text
        await keeper.change((base or await keeper.refresh()).version, text, "owner", "restored")
        return await read_identity()

    @router.delete("/v1/identity/versions/{number}")
    async def erase_identity_version(number: Number) -> IdentityVersion:
        """Erase an earlier version's text."""
        if number == (await keeper.refresh()).version:
            raise Refused(409, "That version holds now. Edit it first.")
        version = await history.kept(pool, number, zone)
        await history.erase(pool, number)
        reasoning = "The owner erased version {version}."
        parts.audit.emit(Creature.PHOENIX, "identity_erased", "erased", reasoning, version=number)
        return version

    @router.get("/v1/identity/proposals")
    async def list_identity_proposals(page: Paged) -> IdentityProposals:
        """The changes that she has proposed, newest first, and what became of each."""
        listed = await proposals.listed(pool, page)
        return IdentityProposals(proposals=[one.shown(zone) for one in listed])

    @router.get("/v1/identity/drift")
    async def list_drift(page: Paged) -> Drift:
        """How far each day's messages strayed from the checkable rules, newest first."""
        return await meter.listed(page)

    @router.post("/v1/identity/drift")
    async def measure_drift(request: DriftRequest | None = None) -> DriftDay:
        """Measure a day now; by default, yesterday."""
        if not parts.settings.inner_life:
            raise Refused(409, "The inner life is off (ANNIE_INNER_LIFE).")
        await keeper.refresh()
        return await meter.measure((request and request.day) or meter.today() - timedelta(days=1))

    return router
