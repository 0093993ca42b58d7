"""How a message ends. Where it can, it points the owner towards somebody other than her."""

from collections.abc import Sequence

from annie.core.words import capital

CLOSINGS = {
    "owed_to": (
        "I haven't heard whether it came through. A word with {name} would settle it.",
        "If it's still open, it could be a good reason to catch up with {name}.",
        "I don't know how that ended. Tell me if it's done, and I'll close it.",
    ),
    "owed_by": (
        "No hurry. If you'd like a reminder for it, give me a day.",
        "If it's still to do, {name} may be glad to hear from you about it.",
        "If it's done, or no longer matters, I can let it go.",
    ),
    "plan": (
        "If it went ahead, how did it go?",
        "I hope it went well. {name} might like to hear how it was.",
        "I hope it went the way you wanted.",
        "However it went, it could be worth telling a friend about.",
    ),
    "echo": (
        "{name} was there for the earlier one, and might like to hear.",
        "I liked seeing the two side by side.",
        "It might be a nice thing to share with a friend.",
        "There seems to be a thread there.",
    ),
    "article": (
        "It may be one to pass on to {name}.",
        "It can wait for a quiet moment.",
        "Someone you know might enjoy it too.",
        "In case it's of interest.",
    ),
}


def closing(form: str, name: str | None, earlier: Sequence[str]) -> tuple[str, str]:
    """Its id and its words: the one that has rested longest. `earlier` has the newest id first."""
    fitting = {
        f"{form}:{number}": words
        for number, words in enumerate(CLOSINGS[form])
        if name or "{name}" not in words
    }
    chosen = max(fitting, key=lambda one: earlier.index(one) if one in earlier else len(earlier))
    return chosen, capital(fitting[chosen].format(name=name))
