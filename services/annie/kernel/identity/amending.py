"""The text that results from a proposal. Its line is always one of code's own."""

import re

from annie.kernel.identity.document import COMMENT, problem_in
from annie.kernel.identity.rules import rules_in


def amended(text: str, line: str) -> str | None:
    """With `line` in place of a looser limit, or else at the end. None if it says nothing new."""
    (new,) = rules_in(line)
    rules = rules_in(text)
    if any(rule.text == line for rule in rules):
        return None
    result = f"{text.rstrip()}\n- {line}\n"
    limits = {check.kind: check.most for check in new.checks if not check.phrase}
    for rule in rules:
        alike = [check for check in rule.checks if check.kind in limits]
        if any(check.most <= limits[check.kind] for check in alike):
            return None
        if alike and len(rule.checks) == 1:
            result = _replaced(text, rule.text, line) or result
    return None if problem_in(result) else result


def _replaced(text: str, sentence: str, line: str) -> str | None:
    uncommented = COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    found = re.search(re.escape(sentence), uncommented)
    return text[: found.start()] + line + text[found.end() :] if found else None
