from datetime import date, datetime
from typing import Literal

from pydantic import Field, StrictInt

from annie.core.wire.fields import Text, Wire

MAX_IDENTITY_BYTES = 4000
"""It is read before every prompt, and home models read slowly."""

Author = Literal["default", "owner", "annie"]
Route = Literal["made", "file", "api", "restored", "proposal"]
ProposalState = Literal["waiting", "pending", "applied", "refused", "stale", "expired"]


class IdentityRule(Wire):
    """One sentence of the file."""

    text: str
    checks: list[str]
    """What code counts for it, in words. Empty if it is not checkable."""


class IdentityProposal(Wire):
    """A change that she asks for. Decide it at `/v1/approvals/{approval_id}`."""

    id: str
    at: datetime
    diff: str
    """Unified."""
    reason: str
    state: ProposalState
    """`waiting` is for a good moment to ask, and `pending` for the owner."""
    approval_id: str | None


class IdentityProposals(Wire):
    proposals: list[IdentityProposal]


class Identity(Wire):
    """Who she is: the version of `IDENTITY.md` that holds now."""

    version: int
    text: str
    at: datetime
    author: Author
    tokens: int
    """About how many it adds to every prompt."""
    max_bytes: int = MAX_IDENTITY_BYTES
    problem: str | None
    """Why the file as it now is cannot be used. This version holds meanwhile."""
    rules: list[IdentityRule]
    proposal: IdentityProposal | None
    """The one that is still open."""


class IdentityBase(Wire):
    version: StrictInt = Field(ge=1, lt=2**31)
    """The version that was read. 409 if another holds now."""


class IdentityEdit(IdentityBase):
    text: Text


class IdentityVersion(Wire):
    version: int
    at: datetime
    author: Author
    route: Route
    """How it came: `file` is an edit in any editor."""
    text: str
    diff: str
    """Unified, from the version before."""


class IdentityVersions(Wire):
    total: int
    versions: list[IdentityVersion]


class RuleDrift(Wire):
    text: str
    version: int
    """The version that held when the messages were written."""
    checked: int
    broken: int
    examples: list[str]
    """The first messages that broke it, unless they have been forgotten."""


class DriftDay(Wire):
    day: date
    checked: int
    """Her messages to which a checkable rule applied."""
    strayed: int
    """Those that broke one or more."""
    drift: float | None
    """`strayed` over `checked`; None if nothing could be checked."""
    rules: list[RuleDrift]


class Drift(Wire):
    days: list[DriftDay]


class DriftRequest(Wire):
    day: date | None = None
