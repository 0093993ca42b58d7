"""How well a result covers the question. The best of a poor field still ranks first."""

import math
from collections.abc import Mapping, Sequence

from annie.context.search.question import Question
from annie.context.search.terms import Terms
from annie.core.wire.segments import Segment

_FROM_A_NEIGHBOUR = 0.7


def confidence(
    question: Question,
    rarity: Mapping[str, float],
    terms: Terms,
    segment: Segment,
    neighbours: Sequence[Segment],
    similarity: float,
) -> float:
    own = set(terms.of_segment(segment.text))
    near = {term for neighbour in neighbours for term in terms.of_segment(neighbour.text)}
    naming = {term for terms in question.speakers.values() for term in terms}
    topic = [term for term in question.terms if term not in naming] or question.terms
    covered = sum(
        rarity[term] * (1 if term in own else _FROM_A_NEIGHBOUR * (term in near)) for term in topic
    )
    coverage = covered / (sum(rarity[term] for term in topic) or 1)
    someone_else = bool(naming) and segment.speaker not in question.speakers and not naming & own
    odds = 5 * coverage + 6 * similarity - 1.5 * someone_else - 3.9
    return 1 / (1 + math.exp(-odds))
