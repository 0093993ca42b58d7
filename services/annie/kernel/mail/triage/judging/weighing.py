"""Weighing a message's words where no rule is sure: ridge regression on invented examples."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from annie.core.wire.triage import Pile
from annie.core.words import folded_words
from annie.kernel.mail.triage.judging import asking, cues
from annie.kernel.mail.triage.judging.invented import examples_in
from annie.kernel.mail.triage.judging.rules import by_rules
from annie.kernel.mail.triage.judging.verdicts import ANY, Judged, Verdict
from annie.kernel.mail.triage.phrases import prose

Weights = Mapping[str, Sequence[float]]
"""For each feature, what it adds to each pile of `ANY`."""

EXAMPLES = Path(__file__).with_name("examples")
_CUES = (
    *(asking.REQUEST, asking.UNMARKED_QUESTION, asking.COURTESY, asking.PRESSING),
    *(cues.MASS_FOOTER, cues.SELLING, cues.URGENCY, cues.CHATTER, cues.PITCH, cues.SCAM),
    *(cues.MUST_ACT, cues.NOTICE, cues.NOTHING_TO_DO),
)
_READ, _STEM = 700, 5
# Chosen by leaving out one example at a time.
_RIDGE, _OF_A_CUE, _OF_THE_RULE, _OF_A_CIRCUMSTANCE = 0.6, 0.17, 0.14, 0.3
_FAMILIAR = 0.5
"""With a smaller share of words that the examples have, it is in another language."""
_BENEFIT_OF_DOUBT = {"machine": 0.05, "stranger": 0.1}
"""Hiding what matters costs more than showing what does not."""
_TO_ALARM = 0.1
"""Most mail that asks nothing outright does want nothing."""
_CLOSE = 0.25
_REASONS: dict[tuple[bool, Pile], str] = {
    (True, "needs_you"): "It reads as if they want something of you",
    (True, "worth_knowing"): "It seems to ask nothing of you",
    (True, "archive"): "It reads like a pitch, a scam or a form letter",
    (False, "needs_you"): "It reads like a notice to act on",
    (False, "worth_knowing"): "It reads like news that touches you",
    (False, "archive"): "It reads like routine mail or marketing",
}


def weighed(one: Judged, weights: Weights) -> Judged:
    if not one.verdict.may_be:
        return one
    stems = _stems(_opening(one))
    if sum(stem in weights for stem in stems) <= _FAMILIAR * len(stems):
        return one
    known = [(weights[name], value) for name, value in _features(one).items() if name in weights]
    scores = {pile: sum(its[n] * value for its, value in known) for n, pile in enumerate(ANY)}
    scores["archive"] -= _BENEFIT_OF_DOUBT.get(one.writer, 0)
    if one.verdict.pile != "needs_you":
        scores["worth_knowing"] += _TO_ALARM
    best, second, *_ = sorted(one.verdict.may_be, key=lambda pile: -scores[pile])
    is_close = scores[best] - scores[second] < _CLOSE
    if is_close and not one.mail.is_bulk and (best, second) == ("archive", "needs_you"):
        best = "worth_knowing"  # It may need the owner, so it is not hidden.
    verdict = one.verdict
    if best != verdict.pile:
        weight = 2 if one.writer == "known" else 1
        verdict = Verdict(best, _REASONS[one.writer != "machine", best], weight)
    return replace(one, verdict=replace(verdict, runner_up=second if is_close else None))


@cache
def usual_weights() -> Weights:
    """Fitted when first needed, so that they always fit the rules as they are."""
    examples = [one for file in sorted(EXAMPLES.glob("*.txt")) for one in examples_in(file)]
    judged = [by_rules(one.mail, one.circle, ZoneInfo("UTC")) for one in examples]
    return fitted(judged, [one.pile for one in examples])


def fitted(judged: Sequence[Judged], piles: Sequence[Pile]) -> Weights:
    import numpy as np  # Slow to import, and many homes have no mail.

    described = [_features(one) for one in judged]
    columns = {name: place for place, name in enumerate(sorted(set().union(*described)))}
    rows = np.zeros((len(described), len(columns)), np.float32)
    for row, features in zip(rows, described, strict=True):
        row[[columns[name] for name in features]] = list(features.values())
    wanted = np.array([[pile == one for one in ANY] for pile in piles], np.float32)
    likeness = rows @ rows.T + _RIDGE * np.eye(len(rows), dtype=np.float32)
    return dict(zip(columns, (rows.T @ np.linalg.solve(likeness, wanted)).tolist(), strict=True))


def _opening(one: Judged) -> str:
    return prose(f"{one.mail.subject}\n{one.mail.body}")[:_READ]


def _stems(text: str) -> set[str]:
    return {re.sub(r"\d+", "0", word)[:_STEM] for word in folded_words(text)}


def _features(one: Judged) -> dict[str, float]:
    mail, text = one.mail, _opening(one)
    stems = _stems(text)
    said = {stem: len(stems) ** -0.5 for stem in stems}
    said |= {f"cue {place}": _OF_A_CUE for place, its in enumerate(_CUES) if its.first(text)}
    said |= {"cue ?": _OF_A_CUE * ("?" in text), f"rule {one.verdict.pile}": _OF_THE_RULE}
    # Each counts again for its kind of sender: "can you help?" differs from a friend and a list.
    kind = "known" if one.writer == "known" else "bulk" if mail.is_bulk else "other"
    circumstances = (
        f"by {one.writer}",
        f"bulk {mail.is_bulk}",
        f"automatic {mail.is_automatic}",
        f"copies {bool(mail.cc)}",
    )
    return {
        **{name: 0.8 * value for name, value in said.items()},
        **{f"{kind}: {name}": 0.6 * value for name, value in said.items()},
        **dict.fromkeys(circumstances, _OF_A_CIRCUMSTANCE),
    }
