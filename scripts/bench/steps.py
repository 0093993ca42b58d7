"""What each ranking step adds to evidence recall, on the index that the service built."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean

import numpy as np
from harness import annie
from labelled import Store, holding, parser_for, read_stores
from numpy.typing import NDArray

from annie.context.search.extras import configured_embedder
from annie.context.search.index import open_index
from annie.context.search.question import Question, read_question
from annie.context.search.ranking import STEPS, diversified, sum_of
from annie.context.search.results import Field, survey
from annie.context.service import MIGRATIONS
from annie.core.database import open_database
from annie.core.settings import Settings


def orders(question: Question, field: Field, k: int) -> Iterator[tuple[str, NDArray[np.intp]]]:
    for count, step in enumerate(STEPS, 1):
        yield step, np.argsort(-sum_of(list(STEPS)[:count], question, field.signals))
    yield "feedback", np.argsort(-field.scores)
    yield "diversity", np.array([place for place, _ in diversified(field.scores, field.signals, k)])


async def measure(
    settings: Settings, store: Store, k: int, recalls: dict[str, list[float]]
) -> None:
    async with (
        open_database(settings, "context", MIGRATIONS) as pool,
        open_index(settings, pool, configured_embedder(settings)) as index,
    ):
        await index.advance_meanings(pool)
        ids = np.array(
            [row["id"] for row in await pool.fetch("SELECT id FROM segments ORDER BY row")]
        )
        for asked in store.questions:
            now = asked.now.astimezone(settings.zone)
            question = read_question(asked.text, now, settings.owner, index.terms, index.everything)
            field = survey(index.everything, index.meanings, question, None, k)
            assert field
            for step, order in orders(question, field, k):
                found = asked.evidence.intersection(ids[field.signals.rows[order[:k]]])
                recalls[step].append(len(found) / len(asked.evidence))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("-k", type=int, default=10)
    options = parser.parse_args()
    recalls: dict[str, list[float]] = defaultdict(list)
    for store in read_stores(options.folder):
        with holding(store) as (settings, _):
            annie(settings.home, "down", "context")
            asyncio.run(measure(settings, store, options.k, recalls))
    for step, shares in recalls.items():
        print(f"+ {step}: {mean(shares):.3f}")


if __name__ == "__main__":
    main()
