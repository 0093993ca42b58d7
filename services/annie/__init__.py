"""Annie's typed client. Only the names here are public; every submodule is internal."""

from annie._client import Annie
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.wire.chat import Answer, Citation
from annie.core.wire.search import Found
from annie.core.wire.segments import NewSegment, Segment, Stored
from annie.core.wire.tasks import Task

__all__ = [
    "Annie",
    "AnnieError",
    "Answer",
    "Citation",
    "Found",
    "NewSegment",
    "Refused",
    "Segment",
    "Stored",
    "Task",
    "Unavailable",
]
