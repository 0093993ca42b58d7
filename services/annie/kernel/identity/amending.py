"""The text that results from a proposal. Its line is always one of code's own."""

import re

from annie.kernel.identity.document import COMMENT, problem_in
from annie.kernel.identity.rules import rules_in

_HEADING = re.compile(r"^\s*#|:[*_ ]*$", re.MULTILINE)


def says_already(text: str, line: str) -> bool:
    """In those words, or as a limit that is at least as strict."""
    limits = _limits(line)
    return any(
        rule.text == line or any(one.most <= limits.get(one.kind, -1) for one in rule.checks)
        for rule in rules_in(text)
    )


def amended(text: str, line: str) -> str | None:
    """With `line` in place of a looser limit, or else at the end. None if it has no place."""
    if says_already(text, line):
        return None
    # As an item under "Never:" or "In emails:", it would mean something else.
    bullet = "\n" if _HEADING.search(text) else "- "
    result, limits = f"{text.rstrip()}\n{bullet}{line}\n", _limits(line)
    for rule in rules_in(text):
        if len(rule.checks) == 1 and rule.checks[0].kind in limits:
            result = _replaced(text, rule.text, line) or result
    return None if problem_in(result) else result


def _limits(line: str) -> dict[str, int]:
    return {check.kind: check.most for rule in rules_in(line) for check in rule.checks}


def _replaced(text: str, sentence: str, line: str) -> str | None:
    uncommented = COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    found = re.search(re.escape(sentence), uncommented)
    return text[: found.start()] + line + text[found.end() :] if found else None
