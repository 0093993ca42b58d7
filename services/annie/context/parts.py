"""What a store beside the log is built from, and what it adds to context."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from fastapi import APIRouter

from annie.context.forgetting.eraser import Forgets
from annie.context.log.ledger import Ledger
from annie.context.search.embedder import Embedder
from annie.core.audit import Auditor
from annie.core.background import Step
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Parts:
    settings: Settings
    clock: Clock
    pool: Pool
    ledger: Ledger
    embedder: Embedder
    audit: Auditor


@dataclass(frozen=True, kw_only=True)
class Keeping:
    routes: Sequence[APIRouter] = ()
    loops: Mapping[str, Step] = field(default_factory=dict)
    forgets: Sequence[Forgets] = ()
    sweeps: Sequence[Step] = ()
    """Each drops what has expired."""
    mends: Mapping[str, Callable[[], Awaitable[int]]] = field(default_factory=dict)
    """Each checks some files at night, and says how many it put right."""
