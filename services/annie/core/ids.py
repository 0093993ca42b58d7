"""Ids that derive from their input, so that a replay makes the same ones."""

import hashlib
import json


def derived_id(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:24]
