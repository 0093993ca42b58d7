"""The names that `annie` offers."""

from annie._client import Annie
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.wire.chat import Answer, Citation
from annie.core.wire.entities import Entity, EntityDetail, Fact, NewFact
from annie.core.wire.forgetting import Forget, Forgetting
from annie.core.wire.inbox import Receipt, Saved
from annie.core.wire.lists import ListChange, ListChanged, ListItem
from annie.core.wire.perceptions import Perception
from annie.core.wire.promises import NewPromise, Promise, PromiseChange
from annie.core.wire.search import Found
from annie.core.wire.segments import NewSegment, Segment, SegmentChange, Stored
from annie.core.wire.tasks import Task

__all__ = [
    "Annie",
    "AnnieError",
    "Answer",
    "Citation",
    "Entity",
    "EntityDetail",
    "Fact",
    "Forget",
    "Forgetting",
    "Found",
    "ListChange",
    "ListChanged",
    "ListItem",
    "NewFact",
    "NewPromise",
    "NewSegment",
    "Perception",
    "Promise",
    "PromiseChange",
    "Receipt",
    "Refused",
    "Saved",
    "Segment",
    "SegmentChange",
    "Stored",
    "Task",
    "Unavailable",
]
