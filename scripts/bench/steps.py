"""What each ranking step adds to evidence recall, on the index that the service built.

With several stores it also cross-validates: the steps are weighed afresh on all but one store,
and scored on that one.
"""

import asyncio
from dataclasses import dataclass
from statistics import mean
from typing import Any

import numpy as np
from harness import annie
from labelled import Store, holding, parser_for, read_stores
from numpy.typing import NDArray

from annie.context.search.extras import configured_embedder
from annie.context.search.index import open_index
from annie.context.search.question import read_question
from annie.context.search.ranking import STEPS, diversified
from annie.context.search.results import survey
from annie.context.service import MIGRATIONS
from annie.core.database import open_database
from annie.core.settings import Settings

_NAMES = (*STEPS, "feedback")


@dataclass(frozen=True)
class Trial:
    store: str
    points: NDArray[Any]
    """A line for each step, and a column for each candidate."""
    credit: NDArray[Any]
    """Each candidate's share of the question's evidence."""
    diverse: list[int]

    def recall(self, weights: NDArray[Any], k: int) -> float:
        return float(self.credit[np.argsort(-weights @ self.points)[:k]].sum())


async def trials_of(settings: Settings, store: Store, k: int) -> list[Trial]:
    async with (
        open_database(settings, "context", MIGRATIONS) as pool,
        open_index(settings, pool, configured_embedder(settings)) as index,
    ):
        await index.advance_meanings(pool)
        ids = np.array(await pool.fetchval("SELECT array_agg(id ORDER BY row) FROM segments"))
        trials = []
        for asked in store.questions:
            now = asked.now.astimezone(settings.zone)
            question = read_question(asked.text, now, settings.owner, index.terms, index.everything)
            field = survey(index.everything, index.meanings, question, None, k)
            assert field
            points = [step(question, field.signals) for step in STEPS.values()]
            points.append(field.scores - sum(points))
            credit = np.isin(ids[field.signals.rows], list(asked.evidence)) / len(asked.evidence)
            diverse = [place for place, _ in diversified(field.scores, field.signals, k)]
            trials.append(Trial(store.name, np.array(points), credit, diverse))
        return trials


def fitted(trials: list[Trial]) -> NDArray[Any]:
    """A softmax over each question's candidates, by damped Newton steps from zero."""
    weights = np.zeros(len(_NAMES))
    for _ in range(20):
        slope, curve = -weights, np.eye(len(weights))
        for trial in trials:
            scores = weights @ trial.points
            odds = np.exp(scores - scores.max())
            shares = odds / odds.sum()
            centred = trial.points - (trial.points @ shares)[:, None]
            slope = slope + centred @ trial.credit
            curve += trial.credit.sum() * (centred * shares) @ centred.T
        weights = weights + 0.3 * np.linalg.solve(curve, slope)
    return weights


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("-k", type=int, default=10)
    options = parser.parse_args()
    stores, trials = read_stores(options.folder), []
    for store in stores:
        with holding(store) as (settings, _):
            annie(settings.home, "down", "context")
            trials += asyncio.run(trials_of(settings, store, options.k))
    for name, so_far in zip(_NAMES, np.tri(len(_NAMES)), strict=True):
        print(f"+ {name}: {mean(trial.recall(so_far, options.k) for trial in trials):.3f}")
    print(f"+ diversity: {np.mean([trial.credit[trial.diverse].sum() for trial in trials]):.3f}")
    if len(stores) > 1:
        without = {one.name: fitted([t for t in trials if t.store != one.name]) for one in stores}
        held_out = mean(trial.recall(without[trial.store], options.k) for trial in trials)
        print(f"cross-validated by store: {held_out:.3f}")


if __name__ == "__main__":
    main()
