"""Plain and structured completions, for work that needs a model but no tools."""

import json
from dataclasses import replace

from jsonschema import Draft202012Validator, SchemaError, ValidationError
from referencing import Registry
from referencing.exceptions import Unresolvable

from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.fields import is_sendable
from annie.core.wire.models import Completion, CompletionRequest
from annie.kernel.models.pool import ModelPool
from annie.kernel.models.protocol import Message, ModelFailed, Prompt
from annie.kernel.models.routing import backends_for
from annie.kernel.models.thinking import without_thinking

_ATTEMPTS = 2


async def complete(pool: ModelPool, settings: Settings, request: CompletionRequest) -> Completion:
    schema = request.json_schema
    system = request.system or "Do as the message asks, briefly."
    prompt = Prompt(system, [Message("user", request.prompt)], max_tokens=request.max_tokens)
    if schema is not None:
        _check(schema)
        # Servers constrain the output, but most do not show the model the schema.
        system += f"\nReply with JSON that fits this schema: {json.dumps(schema)}"
        prompt = replace(prompt, system=system, schema=schema)
    names = backends_for(request.tier, pool.backends, settings)
    for _ in range(_ATTEMPTS):
        reply = await pool.complete_patiently(prompt, names, request.priority)
        text = without_thinking(reply.text, finished=True)
        if schema is None:
            return Completion(text=text, backend=reply.backend)
        try:
            data = json.loads(text.removeprefix("```json").strip("`"))
            # With an empty registry, a `$ref` to an address is never fetched.
            Draft202012Validator(schema, registry=Registry()).validate(data)
        except Unresolvable:
            raise Refused(422, "schema: it has a $ref that leads outside it.") from None
        except (ValueError, ValidationError, RecursionError):
            continue
        if is_sendable(data):
            return Completion(text=text, data=data, backend=reply.backend)
    raise ModelFailed("bad_json", "The model's reply did not fit the schema, twice.")


def _check(schema: dict[str, object]) -> None:
    if not is_sendable(schema):
        raise Refused(422, "schema: it holds NaN, an infinity or half of a character.")
    try:
        Draft202012Validator.check_schema(schema)
    except (SchemaError, RecursionError) as error:
        raise Refused(422, "schema: it is not a valid JSON Schema.") from error
