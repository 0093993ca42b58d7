"""For each route of an OpenAPI document: a request that it takes, and that with one part odd."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from urllib.parse import quote

import httpx

from scripts.openapi_documents import whole_document
from tests.support.sound import recording

SERVICES = ("kernel", "context", "voice")

_FORMATS = {"date-time": "2026-03-02T09:00:00Z", "date": "2026-03-02", "duration": "PT1H"}
_DEEPEST = 5
_ORDERS = ("segments", "conversation", "source", "person", "entity", "period")
# Where a document does not say what works: the fields to leave out, in each request that does.
_LEFT_OUT = {
    "POST /v1/forget": [{"since", "until", *_ORDERS} - {one} for one in _ORDERS] + [{*_ORDERS}],
    "PUT /v1/listening": [{"until"}, {"lasts"}],
    "POST /v1/facts": [{"value_id"}],
    "POST /v1/imports": [{"format"}],
}
_WORDS = {"encoding": "utf-8", "lasts": "1 minute", "period": "today", "relation": "likes"}
_LISTED_AT = {
    **dict.fromkeys(("entity", "subject", "into"), "/v1/entities"),
    **dict.fromkeys(("segment", "segments", "read", "rests_on"), "/v1/segments"),
}


@dataclass(frozen=True)
class Request:
    service: str
    method: str
    route: str
    parts: dict
    """By place: `path`, `query`, `header`, and `json`, `form` or `raw`."""

    def __str__(self):
        return f"{self.service} {self.method} {self.route}"

    def variations(self, values):
        """With each of `values` in each place in turn."""
        for place, part in self.parts.items():
            for changed in _changed(part, values, is_whole=place in ("json", "raw")):
                yield replace(self, parts=self.parts | {place: changed})

    def everywhere(self, value):
        """With `value` in every field, whatever it takes."""
        return replace(self, parts=_filled(self.parts, value))

    async def send(self, world):
        """The status and the body."""
        client, parts = getattr(world, self.service), self.parts
        secret = {"secret": world.settings.omi_secret.get_secret_value()}
        path = self.route.format_map(defaultdict(str, _quoted(parts["path"]) | secret))
        query = "&".join(f"{name}={value}" for name, value in _quoted(parts["query"]).items())
        sent = {"headers": _quoted(parts["header"])}
        if "form" in parts:
            form = {name: _as_bytes(value) for name, value in parts["form"].items()}
            sent["files"] = {n: (f"{n}.txt" if n == "file" else None, v) for n, v in form.items()}
        elif "json" in parts or "raw" in parts:
            sent["content"] = _as_bytes(parts.get("raw") or json.dumps(parts.get("json")))
        try:
            async with client.stream(self.method, f"{path}?{query}", **sent) as reply:
                # A server error ends its connection, which must then not be used again.
                is_endless = "content-length" not in reply.headers and self.method == "GET"
                is_left = is_endless or reply.status_code == 500
                return reply.status_code, b"" if is_left else await reply.aread()
        except httpx.TransportError as error:
            return 500, repr(error).encode()


def requests(text):
    """`text` is in each field that takes any text. What erases things comes last."""
    found = []
    for service in SERVICES:
        document = whole_document(service)
        for route, methods in document["paths"].items():
            for method, operation in methods.items():
                parts = _parts(operation, document["components"]["schemas"], text)
                for names in _LEFT_OUT.get(f"{method.upper()} {route}", [()]):
                    kept = {place: _without(part, names) for place, part in parts.items()}
                    found.append(Request(service, method.upper(), route, kept))
    return sorted(found, key=lambda one: (one.method == "DELETE", one.route == "/v1/forget"))


async def aimed(request, world):
    """At things that exist: its path at the first that its parent lists, its fields at the last."""
    client, parts = getattr(world, request.service), request.parts
    for name, route in _LISTED_AT.items():
        if request.service == "context" and f"'{name}':" in repr(parts):
            for id in (await _ids(client, route))[-1:]:
                parts = _with(parts, name, id)
    if request.route == "/v1/identity" and "json" in parts:
        parts = _with(parts, "version", (await client.get(request.route)).json()["version"])
    if request.service == "voice" and "form" in parts:
        parts = _with(parts, "file", recording("yes"))
    parent, _, rest = request.route.partition("/{")
    if rest and parent != "/omi":
        for id in (await _ids(client, parent))[:1]:
            parts = parts | {"path": parts["path"] | {rest.partition("}")[0]: id}}
    return replace(request, parts=parts)


async def _ids(client, route):
    listing = (await client.get(route)).json()
    things = [one for some in listing.values() if isinstance(some, list) for one in some]
    keys = ("id", "task_id", "number", "name")
    named = (one for one in things if isinstance(one, dict) and one.keys() & keys)
    return [next(one[key] for key in keys if key in one) for one in named]


def _with(part, name, value):
    """With `value` in each field of that name."""
    if isinstance(part, list):
        return [_with(inner, name, value) for inner in part]
    if not isinstance(part, dict):
        return part
    return {k: _filled(v, value) if k == name else _with(v, name, value) for k, v in part.items()}


def _without(part, names):
    return {k: v for k, v in part.items() if k not in names} if isinstance(part, dict) else part


def _parts(operation, schemas, text):
    parts = {"path": {}, "query": {}, "header": {}}
    for one in operation.get("parameters", ()):
        if one["name"] != "wait":  # It would hold the reply back.
            parts[one["in"]][one["name"]] = _example(
                one["schema"], schemas, _WORDS.get(one["name"], text)
            )
    for kind, body in operation.get("requestBody", {}).get("content", {}).items():
        parts["form" if "form" in kind else "json"] = _example(body["schema"], schemas, text)
    return parts


def _example(schema, schemas, text, depth=0):
    if "$ref" in schema:
        return _example(schemas[schema["$ref"].rpartition("/")[2]], schemas, text, depth)
    if ways := schema.get("anyOf") or schema.get("oneOf"):
        is_special = any("pattern" in way for way in ways) or depth > _DEEPEST
        return None if is_special else _example(ways[0], schemas, text, depth)
    if "const" in schema or "enum" in schema:
        return schema.get("default") or schema.get("enum", [schema.get("const")])[0]
    match schema.get("type"):
        case "object":
            rest = schema.get("additionalProperties")
            fields = schema.get("properties", {text: rest if isinstance(rest, dict) else {}})
            return {
                name: _example(one, schemas, _WORDS.get(name, text), depth + 1)
                for name, one in fields.items()
            }
        case "array":
            items = schema.get("prefixItems") or [schema.get("items", {})]
            return [_example(one, schemas, text, depth + 1) for one in items]
        case "integer" | "number":
            return schema.get("default") or max(int(schema.get("minimum", 1)), 1)
        case "boolean":
            return schema.get("default", False)
    return _FORMATS.get(schema.get("format"), text[: schema.get("maxLength")])


def _changed(part, values, is_whole):
    if is_whole:
        yield from values
    if isinstance(part, dict):
        for name, inner in part.items():
            yield {key: value for key, value in part.items() if key != name or not is_whole}
            yield from (part | {name: one} for one in _changed(inner, values, is_whole=True))
    elif isinstance(part, list) and part:
        yield from ([one, *part[1:]] for one in _changed(part[0], values, is_whole=True))


def _filled(part, value):
    if isinstance(part, dict):
        return {name: _filled(inner, value) for name, inner in part.items()}
    return [_filled(inner, value) for inner in part] if isinstance(part, list) else value


def _as_bytes(value):
    value = value[0] if isinstance(value, list) and value else value
    return value if isinstance(value, bytes) else str(value).encode(errors="surrogatepass")


def _quoted(values):
    given = {name: value for name, value in values.items() if value is not None}
    return {name: quote(_as_bytes(value), safe="") for name, value in given.items()}
