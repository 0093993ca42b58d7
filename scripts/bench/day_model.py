"""What the stand-in model says through the day. All of it is invented."""

import json
from typing import Any

ERRANDS = {
    "Look up the tide": ("search_web", {"query": "tide times"}),
    "Piece together": ("invoke_memory_dive", {"task": "the spare key"}),
    "Work out": ("execute_python", {"code": "print(84 / 4)"}),
    "Check the pantry": ("pantry__stock", {"item": "lentils"}),
    "Look in my recipes": ("claude_code_read", {"task": "What is in the soup?"}),
}
"""The tool that it calls for a request with these words."""
STORY = "Tell me more of the story"
BREAKDOWN = "What rhymes with harbour?"

_CHAPTER = "The keeper climbed the stairs, lit the lamp and watched the boats come home. " * 12
_COMIC = [
    {"who": "Noor", "says": "I have watered this fern for two years.", "mood": "proud"},
    {"who": "Sam", "says": "It's plastic.", "mood": "deadpan"},
    {"who": "Noor", "says": "And the best watered plastic in town!", "mood": "happy"},
]


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """The fields of a `Reply`."""
    last = request["messages"][-1]
    if shape := request.get("response_format"):
        return {"pieces": [json.dumps(_filled(shape["json_schema"]["schema"]))]}
    if last["role"] == "tool":
        return {"pieces": [f"This is what I found. {last['content']}"]}
    asked = last["content"].rpartition("\n")[2]
    if calls := [call for words, call in ERRANDS.items() if words in asked]:
        return {"calls": calls}
    if BREAKDOWN in asked:
        return {"status": 500}
    return {"pieces": [_CHAPTER if STORY in asked else "That is good to know."]}


def _filled(schema: dict[str, Any]) -> Any:
    """Yes to every question, and otherwise the first choice."""
    if choices := schema.get("enum"):
        return "yes" if "yes" in choices else choices[0]
    if properties := schema.get("properties"):
        return {
            name: _COMIC if name == "lines" else _filled(one) for name, one in properties.items()
        }
    return {"string": "Fern", "array": [], "boolean": True}.get(schema["type"], 0)
