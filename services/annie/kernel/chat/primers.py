"""What a capability tells the model before a request, such as a lesson or how she feels."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from annie.kernel.approvals.exposure import Exposure
from annie.kernel.queue.job import Job


@dataclass(frozen=True)
class Primer:
    text: str
    exposure: Exposure = field(default_factory=Exposure)
    """What reading it exposes the turn to. Words drawn from speech are private and untrusted."""


Primes = Callable[[Job], Awaitable[Primer | None]]
