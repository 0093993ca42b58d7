"""Schemathesis on each service's routes, and odd values in each field of a request that works."""

import asyncio
import re
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field

import schemathesis
from schemathesis.engine import events, from_schema

from scripts.openapi_documents import whole_document
from tests.certification.leaks import MARKER
from tests.certification.samples import aimed

ODD_TEXTS = (
    *("", " ", "\0", "\ud800", "..", "%", "\\", "{0}", "'", "\n", "²", "İ", "a" * 201, MARKER),
    *("0001-01-01", "9999-12-31", "1900-01-01T00:00+23:59", "2199-12-31T23:59-23:59"),
    *("0001-01-01T00:00+23:59", "9999-12-31T23:59-23:59", "P999999999D", "9" * 150),
)
ODD_NUMBERS = (0, -1, 2**31, 2**63, -(2**63) - 1, 10**400, 1e308, float("nan"), float("inf"))
ODD = (*ODD_TEXTS, *ODD_NUMBERS, None, True, False, [], {}, [None], {"\0": "\ud800"})

# The model is a stand-in that ignores schemas, and no speaker model is set up.
_NOT_HER_FAULT = re.compile(b"The model's reply did not fit the schema|No speaker model is loaded")
PHASES = ("coverage", "fuzzing", "stateful")
# Schemathesis would wait for their ends. `vary` reads only their heads.
_ENDLESS = ("/v1/events/stream", *(f"/v1/awakening/{way}" for way in ("stream", "text", "speech")))


@dataclass
class Outcome:
    statuses: Counter = field(default_factory=Counter)
    routes: set = field(default_factory=set)
    accepted: set = field(default_factory=set)
    """The routes that took a request."""
    faults: dict = field(default_factory=lambda: defaultdict(list))
    """By route, the requests that failed."""

    def count(self, route, status, body, request):
        self.statuses[status // 100] += 1
        self.routes.add(route)
        self.accepted |= {route} if status < 300 else set()
        if status >= 500 and not _NOT_HER_FAULT.search(body):
            self.faults[route].append(f"{status} {body[:200]} {request!a:.500}")


async def generate(world, service, outcome, *, examples, seed, phases=("fuzzing",), only=""):
    words = [text for text in ODD_TEXTS if text.isascii() and text.strip(". ")]
    odd = {"string": {"dictionary": "odd", "probability": 0.3}}
    config = {
        "seed": seed,
        "base-url": str(getattr(world, service).base_url),
        "headers": {"Authorization": world.kernel.headers["Authorization"]},
        "parameters": {"path.secret": world.settings.omi_secret.get_secret_value()},
        "dictionaries": {"odd": {"values": words}},
        "generation": {"max-examples": examples, "no-shrink": True, "database": "none"}
        | {"dictionaries": odd},
        "phases": {name: {"enabled": name in phases} for name in ("examples", *PHASES)},
        "checks": {"enabled": False},
        "cache": {"enabled": False},
        "analysis": {"constants": {"enabled": False}},
        "suppress-health-check": ["all"],
        "max-redirects": 0,
        "request-timeout": 120,
    }
    document = deepcopy(whole_document(service))
    if speech := document["components"]["schemas"].get("Speech"):
        speech["properties"]["input"]["maxLength"] = 40  # 4,096 digits take minutes to say.
    schema = schemathesis.openapi.from_dict(document, config=schemathesis.Config.from_dict(config))
    schema = schema.exclude(path=[*_ENDLESS]).include(
        lambda one: bool(re.search(only, f"{service} {one.operation.label}"))
    )
    await asyncio.to_thread(_run, schema, service, outcome)


def _run(schema, service, outcome):
    for event in from_schema(schema).execute():
        match event:
            case events.ScenarioFinished(recorder=recorder):
                for name, one in recorder.interactions.items():
                    route = f"{service} {recorder.cases[name].value.operation.label}"
                    if reply := one.response:
                        sent = one.request.uri, one.request.body
                        outcome.count(route, reply.status_code, reply.content, sent)
            case events.NonFatalError():
                outcome.faults[f"{service} {event.label}"].append(repr(event.value)[:500])
            case events.FatalError():
                raise event.exception


async def vary(world, request, values, outcome):
    request = await aimed(request, world)
    for one in (*request.variations(values), request):
        status, body = await one.send(world)
        changed = {place: part for place, part in one.parts.items() if part != request.parts[place]}
        outcome.count(str(request), status, body, changed)
