import json


async def read_events(response):
    """Each server-sent event as a dict of its fields, with `data` parsed."""
    event = {}
    async for line in response.aiter_lines():
        field, _, value = line.partition(": ")
        if field:
            event[field] = json.loads(value) if field == "data" else value
        elif not line:
            if "data" in event:
                yield event
            event = {}
