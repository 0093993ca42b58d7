import pytest

from annie.kernel.intents.approvals import approval_intents
from annie.kernel.intents.jobs import job_intents
from annie.kernel.intents.registry import recognise

PHRASES = {
    "status": ["What are you working on?", "what's running right now", "Show me your tasks"],
    "cancel": [
        "Cancel that",
        "stop",
        "Please cancel the boiler task.",
        "could you cancel it please",
    ],
    "reprioritise": [
        "make that low priority",
        "Move the poem to background",
        "do it in the background",
    ],
    "hurry": ["Make that urgent!", "do the boiler one first", "prioritise 3f9a12bc"],
    "defer": ["That can wait", "deprioritize the poem"],
    "decide": ["approve", "Deny 3f9a12", "yes, approve it", "Allow site 3f9a12"],
    None: ["yes", "I approve of the new kitchen", "What is Ines working on?", "They had to cancel"],
}


@pytest.mark.parametrize(
    ("name", "phrase"), [(n, p) for n, phrases in PHRASES.items() for p in phrases]
)
def test_a_phrase_means_its_intent(name, phrase):
    found = next(recognise([*approval_intents(None), *job_intents(None, {})], phrase), None)

    assert (found and found[0].name) == name
