"""Typed clients with which one service calls another."""

from annie.core.clients.base import Reply, fields, read_reply, unreachable
from annie.core.clients.context import (
    ContextClient,
    entity_path,
    list_path,
    promise_path,
    segment_path,
)
from annie.core.clients.kernel import KernelClient
from annie.core.clients.voice import VoiceClient

__all__ = [
    "ContextClient",
    "KernelClient",
    "Reply",
    "VoiceClient",
    "entity_path",
    "fields",
    "list_path",
    "promise_path",
    "read_reply",
    "segment_path",
    "unreachable",
]
