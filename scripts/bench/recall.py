"""Evidence recall of /v1/search, and how far /v1/chat's confidence can be trusted, over HTTP."""

import time
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean

from harness import percentiles
from labelled import Asked, Store, holding, parser_for, read_stores

from annie import Annie

_BANDS = (0, 0.5, 0.8, 0.9, 1.01)


@dataclass(frozen=True)
class Outcome:
    answerable: bool
    recall: float
    probability: float
    in_top_three: bool
    confidence: str | None
    cited: bool
    seconds: float


def outcome(client: Annie, asked: Asked, k: int, *, chat: bool) -> Outcome:
    began = time.perf_counter()
    found = client.search(asked.text, limit=k, now=asked.now)
    seconds = time.perf_counter() - began
    ids = [segment.id for segment in found]
    answer = client.ask(asked.text, now=asked.now) if chat else None
    return Outcome(
        answerable=bool(asked.evidence),
        recall=len(asked.evidence.intersection(ids)) / max(len(asked.evidence), 1),
        probability=found[0].confidence if found else 0,
        in_top_three=not asked.evidence.isdisjoint(ids[:3]),
        confidence=answer.confidence if answer else None,
        cited=bool(answer and asked.evidence & {one.id for one in answer.citations}),
        seconds=seconds,
    )


def report_changes(client: Annie, store: Store) -> None:
    first = said = 0
    for asked, old in store.changed:
        best = client.search(asked.text, now=asked.now)[0]
        first += best.id in asked.evidence
        said += best.id in asked.evidence and best.replaces is not None and best.replaces.id == old
    print(f"{len(store.changed)} changed facts: newest first {first}, with what it replaced {said}")


def report_answers(outcomes: list[Outcome]) -> None:
    answerable = [one for one in outcomes if one.answerable]
    for level in ("sure", "unsure", "unknown"):
        given = [one for one in answerable if one.confidence == level]
        wrongly = sum(one.confidence == level and not one.answerable for one in outcomes)
        print(
            f"{level}: {len(given)} of {len(answerable)} questions, "
            f"{sum(one.cited for one in given)} citing evidence; "
            f"{wrongly} of {len(outcomes) - len(answerable)} unanswerable"
        )
    for low, high in pairwise(_BANDS):
        if band := [one for one in outcomes if low <= one.probability < high]:
            print(
                f"confidence from {low}: mean {mean(one.probability for one in band):.2f}, "
                f"right {mean(one.in_top_three for one in band):.2f} of {len(band)}"
            )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("-k", type=int, default=10)
    parser.add_argument("--chat", action="store_true", help="also ask /v1/chat")
    parser.add_argument("--set", nargs=2, action="append", default=[], metavar=("SETTING", "VALUE"))
    options = parser.parse_args()
    everything: list[Outcome] = []
    for store in read_stores(options.folder):
        with holding(store, *["kernel"] * options.chat, **dict(options.set)) as (_, client):
            if store.changed:
                report_changes(client, store)
            questions = store.questions + store.unanswerable * options.chat
            outcomes = [outcome(client, one, options.k, chat=options.chat) for one in questions]
        print(f"{store.name}: {mean(one.recall for one in outcomes if one.answerable):.3f}")
        everything += outcomes
    shares = [one.recall for one in everything if one.answerable]
    print(f"recall@{options.k}: {mean(shares):.3f} over {len(shares)} questions")
    print(f"search {percentiles([one.seconds for one in everything])}")
    if options.chat:
        report_answers(everything)


if __name__ == "__main__":
    main()
