"""A promise's life, worked out from what was said and ordered, in the order of time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from annie.context.log.records import PromiseChanged
from annie.core.wire.findings import BELIEVED, Checked, Promised, PromiseNews
from annie.core.wire.promises import PromiseEvidence, PromiseState
from annie.core.wire.segments import Segment

_STALE_PAST_DUE = timedelta(days=14)
_STALE_UNMENTIONED = timedelta(days=30)
_WORTH_CHECKING = 0.3
_BEYOND_DOUBT = 0.85


@dataclass(frozen=True)
class Entry:
    at: datetime
    event: Promised | PromiseNews | Checked | PromiseChanged
    segment: Segment | None = None
    """None for an order."""


@dataclass
class Life:
    made: Promised
    first: Segment
    what: str
    last_at: datetime
    confidence: float = 0
    state: PromiseState = "open"
    due: datetime | None = None
    all_day: bool = False
    snoozed_until: datetime | None = None
    verdict: bool | None = None
    is_owners_word: bool = False
    """The owner has acted on it, which settles that it is a promise."""
    evidence: list[PromiseEvidence] = field(default_factory=list)

    @property
    def listed(self) -> bool:
        is_believed = self.confidence >= BELIEVED if self.verdict is None else self.verdict
        return bool(self.what) and (is_believed or self.is_owners_word)

    @property
    def doubted(self) -> bool:
        is_settled = self.verdict is not None or self.is_owners_word
        return not is_settled and _WORTH_CHECKING <= self.confidence < _BEYOND_DOUBT

    @property
    def expires_at(self) -> datetime:
        latest = max(filter(None, (self.last_at, self.due, self.snoozed_until)))
        return latest + (_STALE_PAST_DUE if self.due else _STALE_UNMENTIONED)

    def state_at(self, now: datetime) -> PromiseState:
        return "expired" if self.state == "open" and self.expires_at <= now else self.state

    def hear(self, finding: Promised | PromiseNews, segment: Segment) -> None:
        if isinstance(finding, Promised):
            self.confidence = max(self.confidence, finding.confidence)
            kind = "made" if finding is self.made else "repeated"
        elif self.state == "open":
            kind = finding.outcome
            self.state = "open" if finding.outcome == "moved" else finding.outcome
        else:
            return
        if finding.due:
            self.due, self.all_day = finding.due, finding.all_day
        self.evidence.append(
            PromiseEvidence.model_validate(
                dict(segment, kind=kind, segment=segment.id, quote=finding.quote)
            )
        )

    def obey(self, order: PromiseChanged) -> None:
        self.is_owners_word = True
        self.state = order.state or self.state
        self.snoozed_until = order.snoozed_until or self.snoozed_until
        if order.due:
            self.due, self.all_day = order.due, order.all_day


def _rank(entry: Entry) -> tuple[bool, datetime]:
    """The first words that were believed make the promise, though a "maybe" came before."""
    return isinstance(entry.event, Promised) and entry.event.confidence < BELIEVED, entry.at


def life_of(entries: Sequence[Entry]) -> Life | None:
    """None if no words that make the promise are left."""
    making = [entry for entry in entries if isinstance(entry.event, Promised)]
    first = min(making, key=_rank, default=None)
    if first is None:
        return None
    assert isinstance(first.event, Promised) and first.segment
    life = Life(first.event, first.segment, first.event.what, first.at)

    def order(entry: Entry) -> tuple[bool, datetime]:
        # An order comes after the promise, even one whose words are dated in the future.
        return entry is not first, entry.at

    for entry in sorted(entries, key=order):
        if isinstance(entry.event, PromiseChanged):
            life.obey(entry.event)
        elif isinstance(entry.event, Checked):
            life.verdict = entry.event.is_promise
            life.what = life.what or entry.event.what or ""
        elif entry.segment and entry.at >= first.at:
            life.hear(entry.event, entry.segment)
        life.last_at = max(life.last_at, entry.at)
    return life
